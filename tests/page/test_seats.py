"""Taking a seat, giving it up, and what the GM and the admin see of who has one."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.hosting.people import HURRY, dressed_up, names_in
from tests.hosting.streams import eventually
from tests.support.browser import find_chromium
from tests.support.services import ADMIN_TOKEN

DOOR = "Pairing code, link or token"
STORED = "JSON.stringify([localStorage, sessionStorage])"
# Only a page that comes back from the cache still has these listeners, to say what was kept of it.
ON_RESTORING = """addEventListener("pagehide", () => {
    const kept = document.body.textContent.trim();
    addEventListener("pageshow", () => (localStorage.restored = kept));
})"""


@pytest.fixture(scope="module")
def whole_browser(browser):
    """With the back/forward cache that people's browsers have, and Playwright turns off."""
    options = {
        "executable_path": find_chromium(whole=True),
        "ignore_default_args": ["--disable-back-forward-cache"],
    }
    with browser.browser_type.launch(**options, args=["--disable-gpu"]) as caching:
        yield caching


@pytest.fixture
def seated(visit, service):
    def seat(token, **options):
        sitter = visit(f"{service.url}/#token={token}", **options)
        sitter.sees("The admin's desk" if token == ADMIN_TOKEN else "Journeys")
        return sitter

    return seat


def invite(gm, name):
    return gm.post("invitations", {"name": name})


def begin_signing_out(sitter, name):
    sitter.press(f"{name}: ")
    sitter.press("Sign out")
    expect(sitter.dialog).to_contain_text("Sign out?")


def lose_replies(sitter, pattern):
    """Such requests are carried out and not answered, until the routes are dropped."""
    sitter.page.evaluate(HURRY)
    sitter.page.route(pattern, lambda route: (route.fetch(), route.abort()))


def test_signing_out_ends_every_tab_and_every_link_of_that_person_and_nobody_elses(seated, service, gm):
    links = [gm.admit("Pat"), gm.admit("Pat")]
    first = seated(gm.token, phone=True)
    first.page.goto(f"{service.url}/#token={links[0].token}")
    second = seated(links[1].token, beside=first)
    second.page.evaluate("sessionStorage['cairnway / draft of mine'] = '1'")

    begin_signing_out(first, "Pat")
    first.confirm("Sign out")

    expect(first.root.get_by_text("You are signed out")).to_be_visible()
    assert names_in(gm) == ["GM"]
    for tab in (first, second):
        expect(tab.panel("Welcome back").locator("strong")).to_have_text(["GM"])
        assert not any(
            each in tab.page.evaluate(STORED) for each in (links[0].token, links[1].token, "draft")
        )


@pytest.mark.parametrize("who", ["gm", pytest.param("admin", marks=pytest.mark.thorough)])
def test_back_restores_nothing_of_someone_who_has_signed_out(
    seated, new_browser, whole_browser, service, gm, who
):
    token = gm.admit("Ana", role="gm").token if who == "gm" else ADMIN_TOKEN
    away = seated(token, context=new_browser(whole_browser, reduced_motion="reduce"))
    away.page.evaluate(ON_RESTORING)
    away.page.goto(f"{service.url}/health/live")
    other = seated(token, beside=away)
    if who == "gm":
        begin_signing_out(other, "Ana")
    other.press("Sign out", other.dialog if who == "gm" else None)
    other.sees("Join a table")
    # Playwright loses hold of a page that comes from the cache, so the page itself says what it shows.
    tab = away.page.context.new_cdp_session(away.page)

    def read(expression):
        return tab.send("Runtime.evaluate", {"expression": expression})["result"].get("value")

    read("history.back()")

    other.page.wait_for_function("() => 'restored' in localStorage")
    assert other.page.evaluate("localStorage.restored") == ""
    eventually(lambda: "Join a table" in read("document.body.textContent"))
    assert token not in read(STORED)


def test_the_last_gm_is_shown_a_way_back_before_anything_is_revoked(seated, gm):
    table, ana = seated(gm.token), gm.admit("Ana", role="gm")
    begin_signing_out(table, "GM")
    ana.delete("/v1/me")
    table.confirm("Sign out")
    expect(table.root.get_by_text("so you are still signed in")).to_be_visible()
    begin_signing_out(table, "GM")
    table.press("Cancel", table.dialog)
    eventually(lambda: not gm.all("invitations"))
    begin_signing_out(table, "GM")
    link = table.dialog.get_by_label("Your way back").input_value()
    [way_back] = gm.all("invitations")
    assert datetime.fromisoformat(way_back["expires_at"]) > datetime.now(UTC) + timedelta(weeks=4)

    table.confirm("Sign out")

    expect(table.root.get_by_text("You are signed out")).to_be_visible()
    assert gm.request("GET").status_code == 401
    assert link[-5:] not in table.page.evaluate(STORED)
    table.page.goto(link)
    table.sees("GM (you)")


def test_signing_out_offline_forgets_the_seat_and_says_that_its_token_lives(seated, gm):
    table = seated(gm.admit("Ana", role="gm").token)
    table.page.evaluate(HURRY)
    table.page.context.set_offline(True)
    begin_signing_out(table, "Ana")
    expect(table.dialog).to_contain_text("No way back")

    table.confirm("Sign out")

    expect(table.dialog).to_contain_text("could not be revoked")
    assert "cw_" not in table.page.evaluate(STORED)
    table.page.context.set_offline(False)
    table.confirm("Try again")
    assert names_in(gm) == ["GM"]


def test_a_code_seats_once_through_lost_replies_and_its_used_link_unseats_nobody(visit, service, gm):
    code, pat = invite(gm, "Pat")["code"], visit(service.url)
    lose_replies(pat, "**/v1/pair")
    pat.page.goto(f"{service.url}/#code={invite(gm, 'Sam')['code']}")
    pat.sees("No word from Cairnway")
    pat.page.unroute_all()
    pat.page.reload()
    pat.press("Sam: ")
    pat.press("Change seat")

    lose_replies(pat, "**/v1/pair")
    pat.enter({DOOR: dressed_up(code)}, pat.root)
    pat.press("Take your seat")
    pat.sees("No answer came")
    pat.page.unroute_all()
    pat.press("Take your seat")
    pat.sees("Journeys")

    pat.page.goto(f"{service.url}/#code=AAAAA-AAAAA")
    expect(pat.root.get_by_text("wrong, used or expired")).to_be_visible()
    pat.sees("Journeys")
    assert "404" in pat.complaints.pop()
    pat.press("Pat: ")
    pat.press("Change seat")
    pat.page.goto(f"{service.url}/#code={code}")

    expect(pat.button("Pat: ")).to_be_visible()
    assert names_in(gm) == ["GM", "Sam", "Pat"]


def test_a_seat_of_the_first_release_opens_and_viewing_as_a_player_outlasts_a_reload(visit, service, gm):
    table = visit(f"{service.url}/health/live")
    keys = json.dumps([{"token": gm.token, "name": "GM", "campaign": "A campaign"}])
    table.page.evaluate("keys => localStorage['cairnway / keys'] = keys", keys)
    table.page.goto(service.url)
    table.press("GM: ")
    table.press("View as a player")
    table.sees("You see what players see")

    table.page.reload()

    table.sees("You see what players see")
    expect(table.panel("People")).to_have_count(0)


def test_people_follows_every_change_without_a_reload(seated, service, gm):
    table = seated(gm.token)
    expect(table.button("GM: live")).to_be_visible()

    def shows(*names):
        expect(table.panel("People").locator("strong")).to_have_text(["GM (you)", *names])

    ana, ben = invite(gm, "Ana"), invite(gm, "Ben")
    shows("Ana", "Ben")
    gm.delete(f"invitations/{ben['id']}")
    shows("Ana")
    paired = gm.post("/v1/pair", {"code": ana["code"]})
    expect(table.panel("People")).not_to_contain_text("Invited")
    table.press("Edit Ana")
    expect(table.dialog.get_by_label("Name")).to_have_value("Ana")
    gm.request("PUT", f"tokens/{paired['id']}", json={"name": "Anna"})
    expect(table.dialog.get_by_label("Name")).to_have_value("Anna")
    table.press("Cancel", table.dialog)
    invite(gm, "Cy")
    shows("Anna", "Cy")
    service.sql("UPDATE invitations SET expires_at = now() + '1 s' WHERE campaign_id = %s", gm.id)
    gm.holding(paired["token"]).delete("/v1/me")
    shows()


def test_a_plugins_seat_is_not_stored_and_a_removal_there_survives_a_lost_reply(visit, service, gm):
    gm.admit("Pat")
    table = visit(f"{service.url}/#lent&token={gm.token}")
    table.press("Remove Pat")
    lose_replies(table, "**/tokens/*")

    table.confirm("Remove")

    assert gm.token not in table.page.evaluate(STORED)
    assert names_in(gm) == ["GM"]


def test_the_admin_lets_a_named_gm_in_by_a_code_and_cancelling_leaves_nothing(seated, service):
    gm = service.admin.create_campaign(name := "A campaign with no GM at hand")
    desk = seated(ADMIN_TOKEN)
    while not desk.button(f"New GM link for {name}").count():
        with desk.page.expect_response("**/v1/campaigns?*"):
            desk.press("Show more")
    desk.press(f"New GM link for {name}")
    desk.press("Cancel")
    assert (names_in(gm), gm.all("invitations")) == (["GM"], [])

    desk.press(f"New GM link for {name}")
    desk.enter({"The GM's name": "Ana"})
    desk.confirm("Make a code")

    assert "#code=" in desk.dialog.get_by_label("Send this link").input_value()
    assert (names_in(gm), [each["name"] for each in gm.all("invitations")]) == (["GM"], ["Ana"])


def test_an_export_from_the_page_imports_at_the_desk_and_leaves_one_gm(seated, gm, tmp_path):
    gm.add_character("Wren")
    table = seated(gm.token)
    with table.page.expect_download() as saving:
        table.press("Export")
    (wrong := tmp_path / "notes.txt").write_text("Buy rope.")
    desk = seated(ADMIN_TOKEN, beside=table)
    desk.press("Import a campaign")

    desk.dialog.get_by_label("Exported file").set_input_files(wrong)
    desk.press("Import", desk.dialog)
    expect(desk.dialog).to_contain_text("not a Cairnway export")
    desk.dialog.get_by_label("Exported file").set_input_files(saving.value.path())
    desk.enter({"The GM's name": "Ana"})
    desk.confirm("Import")
    desk.press("Open as the GM")

    desk.sees("Wren")
    expect(desk.panel("People").locator("strong")).to_have_text(["Ana (you)"])
    assert ADMIN_TOKEN not in desk.page.evaluate(STORED)
