"""How the page behaves around the game: links, tabs, frames, focus, clicks and conflicts."""

import pytest
from playwright.sync_api import expect

from tests.support.scenes import lose_history

PLAN = {"rules": "legs", "name": "The pass", "stages": [{"name": "Scree"}, {"name": "Col", "hidden": True}]}


@pytest.fixture
def wren(gm):
    return gm.add_character("Wren")


@pytest.fixture
def journey(gm, wren):
    return gm.set_out(PLAN)


@pytest.fixture
def player(gm, wren):
    return gm.admit("Pat", wren)


pytestmark = pytest.mark.usefixtures("journey")


def test_two_tabs_keep_their_own_seats_and_no_secret_stays_in_the_address(seated, gm, player):
    first = seated(gm)
    second = seated(player, beside=first)

    for sitter, name in ((first, "GM: live"), (second, "Pat: live")):
        assert "cw_" not in sitter.page.url
        sitter.page.reload()
        expect(sitter.button(name)).to_be_visible()


def test_a_pasted_code_seats_a_player_until_the_gm_removes_them(visit, service, gm, wren, journey):
    code = gm.post("invitations", {"name": "Sam", "characters": [wren]})["code"]
    sam = visit(service.url)
    sam.enter({"Pairing code, link or token": code.lower()}, sam.root)
    sam.page.keyboard.press("Enter")
    sam.sees("Wren's move")

    seat = next(each for each in gm.all("tokens") if each["name"] == "Sam")
    gm.request("DELETE", f"tokens/{seat['id']}").raise_for_status()

    sam.sees("Join a table")


def test_a_live_update_keeps_the_focus_and_what_is_being_typed(seated, player, journey):
    pat = seated(player)
    pat.button("Feed the crew").focus()
    journey.send("pick-from-road-table", row=2)
    pat.sees("fog")
    expect(pat.button("Feed the crew")).to_be_focused()

    pat.unfold("More actions")
    pat.press("Add a note")
    pat.page.keyboard.type("We press")
    journey.send("pick-from-road-table", row=1)
    pat.sees("river")
    pat.page.keyboard.type(" on\n")

    expect(pat.panel("The story")).to_contain_text("We press on")


def test_a_double_click_sends_once(seated, gm):
    table = seated(gm)

    table.button("Roll on the road table").click()
    table.button("Confirm").dblclick()
    table.sees("road table:")
    table.unfold("Adjustments, secrets", "Telegraphs")
    table.button("Telegraph: ").dblclick(delay=150)
    table.sees("Row 1 of the road table")

    assert len(table.asked_for("roll-on-road-table")) == len(table.asked_for("pick-from-road-table")) == 1


def test_an_ending_is_refused_once_another_gm_has_ended_that_leg(seated, gm, journey):
    table = seated(gm)
    table.press("End the leg")
    journey.send("end-leg")
    table.sees("Leg 2")

    table.press("End the leg", table.dialog)

    expect(table.dialog.get_by_role("alert")).to_contain_text("moved on")
    assert journey.get()["leg"] == 2


def test_a_decision_is_put_to_whoever_owes_it(seated, player, journey, wren):
    pat = seated(player)
    journey.send("find-way", character=wren, faces=[1], against=1)

    pat.press("Take the tie", pat.panel("A choice"))

    pat.sees("The way is found")


def test_the_gm_can_view_as_a_player(seated, gm):
    table = seated(gm)
    table.sees("Col")

    table.press("GM: live")
    table.press("View as a player")

    table.sees("You see what players see")
    for secret in ("Col", "The GM's tools"):
        expect(table.root.locator("#screen")).not_to_contain_text(secret)


def test_the_gm_settles_an_amendments_conflict(seated, gm, journey, wren):
    journey.send("buy-action", character=wren)
    journey.send("defend", character=wren)
    journey.send("hold-action", character=wren)
    table = seated(gm)
    table.go("Timeline")

    table.press("Amend: Buy action")
    table.enter({"Amendment": "Remove it"})
    expect(table.dialog).to_contain_text("1 conflict to settle")
    table.enter({"Settle it": "Leave that command out"})
    expect(table.dialog).to_contain_text("No conflicts")
    table.confirm("Amend")

    (after,) = journey.get()["characters"]
    assert (after["resolve"], after["defending"], after["holding"]) == (2, True, False)


def test_it_plays_in_another_origins_sandboxed_frame(visit, service, player, journey):
    vtt = visit(f"{service.url.replace('127.0.0.1', 'localhost')}/health/live")
    link = f"{service.url}/#token={player.token}"
    vtt.page.set_content(f'<iframe sandbox="allow-scripts" width="400" height="700" src="{link}"></iframe>')
    vtt.root = vtt.page.frame_locator("iframe")

    vtt.press("Defend")
    vtt.confirm("Confirm")

    expect(vtt.card("Wren")).to_contain_text("Defending")
    assert vtt.page.frames[1].evaluate("() => { try { localStorage } catch { return 'throws' } }") == "throws"


def test_it_works_below_a_path_prefix(visit, service, player, journey):
    prefix = f"{service.url}/games/cairnway"
    pat = visit("about:blank")
    asked = []

    def proxy(route):
        asked.append(route.request.url)
        route.continue_(url=route.request.url.replace(prefix, service.url))

    pat.page.route("**", proxy)
    pat.page.goto(f"{prefix}/#token={player.token}")

    pat.sees("Wren's move")
    assert [url for url in asked if not url.startswith(prefix)] == []


def test_a_page_that_was_open_while_its_history_was_lost_says_so_and_shows_the_new_one(
    service, seated, gm, journey, player
):
    kept = journey.get()["version"]
    sitter = seated(player, phone=True)
    journey.send("note", text="A wolf howls.")
    sitter.sees("A wolf howls.")

    lose_history(service, gm, kept)
    journey.send("note", text="All is quiet.")

    expect(sitter.root.get_by_text("put back to an earlier moment")).to_be_visible()
    sitter.sees("All is quiet.")
    expect(sitter.root.get_by_text("A wolf howls.")).to_have_count(0)
