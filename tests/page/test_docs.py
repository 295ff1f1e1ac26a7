"""The API's documentation, as a plugin's author tries it out."""

import json

from playwright.sync_api import expect


def opened(page, name):
    page.get_by_placeholder("Search the operations").fill(name)
    operation = page.locator(f'.opblock[id$="-{name}"]')
    operation.get_by_role("button").first.click()
    return operation


def authorize(page, token):
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".auth-container input").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close").click()


def sign_out(page):
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_role("button", name="Remove authorization").click()
    page.get_by_role("button", name="Close").click()


def test_the_docs_find_an_operation_keep_a_token_for_the_tab_and_send_an_example(new_browser, service, scene):
    page, asked, errors = new_browser().new_page(), [], []
    stranger = service.admin.create_campaign("Another campaign")
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(f"{service.url}/docs")

    page.get_by_placeholder("Search the operations").fill("Undo")
    expect(page.locator('.opblock[id$="-findWay"]')).to_have_count(0)
    expect(page.locator('.opblock[id$="-undo"]')).to_be_visible()

    find_way = opened(page, "findWay")
    expect(find_way).to_contain_text("The example's ids are made up")
    authorize(page, stranger.token)
    expect(find_way.get_by_placeholder("campaign_id")).to_have_value(stranger.id)
    expect(find_way).to_contain_text("Give an id of your own for journey_id, character.")
    sign_out(page)
    assert page.evaluate("sessionStorage.length") == 0
    authorize(page, scene.gm.token)
    expect(find_way.get_by_placeholder("campaign_id")).to_have_value(scene.campaign.id)
    expect(find_way).to_contain_text(scene.wren)
    expect(find_way).not_to_contain_text("made up")

    page.reload()
    find_way.get_by_role("button", name="Try it out").click()
    with page.expect_response(f"**/journeys/{scene.gm.id}/commands/find-way") as sent:
        find_way.get_by_role("button", name="Execute").click()
    assert (sent.value.status, json.loads(sent.value.request.post_data)["character"]) == (200, scene.wren)

    erase = opened(page, "eraseCampaign")
    expect(erase.get_by_placeholder("campaign_id")).to_have_value("")

    assert page.context.storage_state() == {"cookies": [], "origins": []}
    assert [url for url in asked if not url.startswith(service.url)] == errors == []
