"""Setting up webhooks, on the page."""

from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.page.axe import Axe
from tests.support.listeners import HANG, add_webhook
from tests.support.scenes import set_scene


def test_a_gm_on_a_phone_adds_tests_resumes_and_removes_webhooks(gm, seated, listener):
    sitter = seated(gm, phone=True)
    panel, axe = sitter.panel("Discord and webhooks"), Axe(sitter)

    sitter.press("Add a webhook")
    sitter.enter({"URL": "the channel", "Name": "<b>The road</b>"})
    sitter.send()
    expect(sitter.dialog.get_by_label("URL")).to_have_attribute("aria-invalid", "true")
    axe.check("dialog")
    sitter.enter({"URL": listener.url})
    sitter.confirm("Add")
    assert "a test from Cairnway" in listener.next().json["content"]
    expect(panel).to_contain_text("<b>The road</b>")
    expect(panel).to_contain_text("Delivered.")

    listener.script.append(404)
    set_scene(gm)
    listener.next()
    expect(panel).to_contain_text("nothing at this URL")
    axe.check()
    sitter.press("Resume", panel)
    sitter.enter({"Skip what it has missed": True})
    sitter.confirm("Resume")
    expect(panel).not_to_contain_text("Stopped")
    sitter.press("Remove", panel)
    sitter.confirm("Remove")

    sitter.press("Add a webhook")
    sitter.enter({"Send to": "A program (Standard Webhooks)", "URL": listener.url})
    sitter.confirm("Add")
    secret = sitter.dialog.get_by_label("Secret", exact=True).input_value()
    sitter.press("Close", sitter.dialog)
    sitter.press("Test Standard Webhook")
    received = listener.next()
    assert Webhook(secret).verify(received.body, received.headers)["type"] == "webhook.test"
    expect(panel).to_contain_text("Delivered.")
    assert "a-secret-path" not in sitter.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_an_open_page_shows_that_a_webhook_has_begun_to_fail(gm, seated, listener):
    listener.script += [HANG, (503, {"Retry-After": 3_000})]
    add_webhook(gm, listener)
    gm.add_character("Wren")
    gm.add_character("Bram")
    panel = seated(gm, phone=True).panel("Discord and webhooks")
    expect(panel).to_contain_text("Nothing sent yet.")

    listener.released.set()

    expect(panel).to_contain_text("Failing")
    expect(panel).to_contain_text("The listener answered 503.")
