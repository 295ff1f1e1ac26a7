"""The module, from the zip that the service serves, against a stand-in for Foundry on another origin."""

import json

import pytest
from playwright.sync_api import expect

from tests.hosting.people import dressed_up, names_in
from tests.plugins.foundry import enter_code, heard, join, pair_gm, posted, public_since, say, seat_gm
from tests.plugins.sites import invite
from tests.support.scenes import lose_history, set_scene
from tests.support.services import Service

# Stops a tab's short timers until `resume()`, so that a slow machine cannot make it think the poster gone.
HOLD_TIMERS = """() => {
    const [real, held] = [setTimeout, []];
    window.setTimeout = (then, ms) => (ms < 10_000 ? void held.push(then) : real(then, ms));
    window.resume = () => { window.setTimeout = real; held.forEach((then) => then()); };
}"""


def test_the_token_stays_in_one_browser_for_one_user_of_one_world(world, new_machine, scene):
    machine = new_machine()
    page = seat_gm(world, machine, scene.campaign)

    address, _, token = page.locator("iframe").get_attribute("src").partition("#lent&token=")

    assert scene.campaign.holding(token).get("/v1/me")["role"] == "gm"
    assert "?" not in address
    assert token not in json.dumps(world.changes)
    another_tab = join(world, machine, with_table=True)
    expect(another_tab.frame_locator("iframe").locator("body")).to_contain_text("To the abbey")
    for stranger in (join(world, machine, user="player1"), join(world, machine, name="another")):
        expect(stranger.get_by_label("Pairing code")).to_be_visible()


def test_opening_the_window_again_neither_reloads_the_table_nor_shows_another(world, new_machine, gm):
    page = seat_gm(world, new_machine(), gm)
    frame = page.locator("iframe").element_handle()

    page.evaluate("game.modules.get('cairnway').api.openTable()")
    page.get_by_role("button", name="Open Cairnway").click()

    assert frame.evaluate("frame => frame.isConnected")
    assert page.locator(".application").count() == 1


def test_a_wrong_code_is_explained_and_a_player_can_pair_and_unpair(world, new_machine, scene):
    page = join(world, new_machine(), "player1")

    enter_code(page, "ABCD-EFGH")
    expect(page.get_by_role("alert")).to_contain_text("code")
    enter_code(page, dressed_up(invite(scene.campaign, "player", scene.wren)))
    expect(page.locator("iframe")).to_be_visible()
    assert "A player" in names_in(scene.campaign)
    expect(page.get_by_role("button", name="Add actors")).to_have_count(0)
    page.get_by_role("button", name="Unpair").click()

    expect(page.get_by_label("Pairing code")).to_be_visible()
    assert page.evaluate("game.settings.get('cairnway', 'seats')") == {}
    assert world.changes == []
    assert "A player" not in names_in(scene.campaign)


def test_the_last_gm_unpairs_only_after_being_shown_a_way_back(world, new_machine, gm):
    machine = new_machine()
    page = seat_gm(world, machine, gm)
    another_tab = join(world, machine)
    gm.delete("/v1/me")

    page.get_by_role("button", name="Unpair").click()
    code = page.get_by_label("Your way back").input_value()
    page.get_by_role("button", name="Unpair now").click()

    for tab in (page, another_tab):
        expect(tab.get_by_label("Pairing code")).to_be_visible()
    back = gm.holding(gm.post("/v1/pair", {"code": code})["token"])
    assert names_in(back) == ["A gm"]


def test_unpairing_with_no_connection_forgets_the_token_and_says_that_it_lives(world, new_machine, gm):
    page = join(world, new_machine(), "player1")
    enter_code(page, invite(gm))
    expect(page.locator("iframe")).to_be_visible()
    page.route("**/v1/**", lambda route: route.abort())

    page.get_by_role("button", name="Unpair").click()

    expect(page.locator("#notifications")).to_contain_text("could not be revoked")
    assert page.evaluate("game.settings.get('cairnway', 'seats')") == {}


def test_picked_actors_become_characters_once(world, new_machine, gm):
    page = seat_gm(world, new_machine(), gm)
    page.get_by_role("button", name="Add actors").click()
    expect(page.get_by_label("Wren <b>the Bold</b>")).to_be_checked()
    page.get_by_label("Mule").check()
    gm.post("characters", {"name": "Mule, by another GM", "vtt_id": "mule000000000000"})

    page.get_by_role("button", name="Add to the campaign").click()

    expect(page.locator("fieldset")).to_have_count(0)
    assert [(each["name"], each["vtt_id"]) for each in gm.all("characters")] == [
        ("Mule, by another GM", "mule000000000000"),
        ("Wren <b>the Bold</b>", "wren000000000000"),
    ]
    page.get_by_role("button", name="Add actors").click()
    expect(page.locator("fieldset label")).to_have_text(["Goblin"])


def test_chat_gets_real_rolls_and_plain_text_and_no_secret(world, new_machine, scene):
    page = seat_gm(world, new_machine(), scene.campaign)
    start = scene.player.get()["version"]
    markup = "<img src=x> [[/r 1d20]] @UUID[Actor.x]{y} &Reference[prone] https://example.com & so on"

    scene.gm.send("note", text="The abbot is a ghoul", secret=True)
    scene.campaign.post("tables", {"name": "Crypt", "rows": [{"text": "A ghoul"}]}, format="json")
    scene.gm.send("roll-on-table", table="Crypt", secret=True)
    scene.gm.send("roll-dice", dice="d20", label="The ghoul", secret=True)
    scene.player.send("roll-dice", dice="100d6")
    rolled = scene.player.send("find-way", character=scene.wren)["events"]
    rolled += scene.player.send("roll-dice", dice="d66+d100")["events"]
    say(scene, markup, page)

    assert posted(world) == public_since(scene, start)
    assert "ghoul" not in json.dumps(world.changes)
    expect(page.locator("#chat img, #chat .enriched")).to_have_count(0)
    dice = [die for event in rolled if event["type"] == "dice_rolled" for die in event["dice"]]
    rolls = [roll for message in world.messages for roll in message.get("rolls", [])]
    assert dice
    assert rolls == [{"formula": f"1d{die['sides']}", "total": die["face"]} for die in dice]


def test_chat_gets_what_is_done_to_a_cairnway_world_and_its_undoing(world, new_machine, scene):
    page = seat_gm(world, new_machine(), scene.campaign)
    vale = scene.campaign.make_world("The Vale")
    [written] = vale.send("write-rumour", text="The mill is haunted.", notes="By a ghoul.")["events"]

    vale.send("tell-rumour", rumour=written["rumour"]["id"])
    expect(page.locator("#chat li").last).to_contain_text("The mill is haunted.")
    vale.post("undo")
    say(scene, "Forget that", page)

    assert posted(world)[-2] == vale.all("events", view="player")[-1]["command_id"]
    assert "ghoul" not in json.dumps(world.changes)


def test_a_check_with_a_modifier_is_one_summed_roll_and_an_amendment_throws_nothing(world, new_machine):
    page = join(world, new_machine())
    dice = [{"sides": 6, "face": 4}, {"sides": 6, "face": 5}]
    event = {
        "command_id": "a" * 20,
        "type": "dice_rolled",
        "narration": "A check",
        "dice": dice,
        "modifier": -2,
    }
    render = "async (it) => (await import('/modules/cairnway/foundry/cards.js')).cardOf([it])"

    assert page.evaluate(render, event)["rolls"] == [{"formula": "1d6 + 1d6 - 2", "total": 7}]
    replayed = page.evaluate(render, event | {"replaces": "b" * 20})
    assert ("<p>Amended: A check</p>" in replayed["content"], replayed["rolls"]) == (True, [])


def test_each_command_is_posted_once_by_many_gms_tabs_and_machines(world, new_machine, scene, thorough):
    machine = new_machine()
    first = seat_gm(world, machine, scene.campaign)
    others = [join(world, machine), seat_gm(world, new_machine(), scene.campaign, "gm2")]
    if thorough:
        others.append(seat_gm(world, new_machine(), scene.campaign))
    start = scene.player.get()["version"]
    for page in others:
        page.evaluate(HOLD_TIMERS)

    scene.gm.send("end-leg")
    say(scene, "With everyone here", first, *others)
    assert posted(world) == public_since(scene, start)

    first.close()
    scene.gm.send("end-leg")
    for page in others:
        page.evaluate("resume()")
    say(scene, "With the poster gone", *others)
    # On a slow enough machine two rivals both post, and Foundry keeps one message for each id.
    stored = {message["_id"]: message["flags"]["cairnway"]["command"] for message in world.messages}
    assert list(stored.values()) == public_since(scene, start)


def test_a_reload_posts_what_was_missed_but_not_a_cleared_chat_or_a_flood(world, new_machine, scene):
    machine = new_machine()
    page = seat_gm(world, machine, scene.campaign)
    say(scene, "Before", page)
    page.close()
    world.change({"cleared": True})

    say(scene, "Missed")
    page = join(world, machine)
    heard(page, scene, "Missed")
    expect(page.locator("#chat li")).to_have_count(1)
    page.close()

    for number in range(53):
        say(scene, f"Line {number}")
    page = join(world, machine)
    heard(page, scene, "Line 52")
    expect(page.locator("#chat li")).to_have_count(51)
    expect(page.locator("#notifications")).to_contain_text("older commands")


def test_what_was_undone_while_the_gm_was_away_is_not_posted(world, new_machine, scene):
    machine = new_machine()
    page = seat_gm(world, machine, scene.campaign)
    say(scene, "Before", page)
    page.close()
    say(scene, "A slip")
    scene.gm.post("undo", {})
    say(scene, "After")

    page = join(world, machine)

    heard(page, scene, "After")
    notice = "The GM takes something back; the journey is in leg 1."
    expect(page.locator("#chat li")).to_have_text(["GM: Before", notice, "GM: After"])


def test_a_tab_that_was_open_before_the_pairing_can_take_over_the_chat(world, new_machine, scene):
    world.change({"setting": {"name": "cairnway.posted", "value": {"campaign": "earlier", "position": 1}}})
    machine = new_machine()
    early = join(world, machine)
    seat_gm(world, machine, scene.campaign).close()

    say(scene, "From the other tab", early)

    expect(early.locator("#notifications li")).to_have_count(0)


def test_a_first_pairing_that_a_reload_cuts_short_still_starts_the_chat(world, new_machine, scene):
    page = join(world, new_machine())
    page.route("**/stream?*", lambda route: route.abort())
    enter_code(page, invite(scene.campaign, "gm"))
    expect(page.locator("#notifications li")).to_contain_text(["disconnected"])

    page.reload()
    page.unroute_all()

    page.wait_for_function("window.game?.ready && game.settings.get('cairnway', 'poster')")
    say(scene, "Begun", page)


def test_a_new_pairing_moves_the_chat_to_its_campaign(world, new_machine, service, scene):
    displaced = seat_gm(world, new_machine(), scene.campaign)
    sequel = set_scene(service.admin.create_campaign("A sequel"))
    page = seat_gm(world, new_machine(), sequel.campaign, "gm2")
    page.wait_for_function(f"game.settings.get('cairnway', 'posted').campaign === '{sequel.campaign.id}'")

    say(sequel, "New", page)
    say(scene, "Old")

    expect(displaced.locator("#notifications")).to_contain_text("another Cairnway campaign")
    displaced.reload()
    expect(displaced.locator("#notifications")).to_contain_text("another Cairnway campaign")
    expect(page.locator("#chat li")).to_have_text(["GM: New"])


def test_it_shows_a_lost_connection_until_it_is_back_and_a_revoked_token(world, new_machine, scene):
    page = seat_gm(world, new_machine(), scene.campaign)
    notices = page.locator("#notifications li")
    page.route("**/stream?*", lambda route: route.abort())

    page.reload()
    expect(notices).to_contain_text(["disconnected"])
    say(scene, "Meanwhile")
    page.unroute_all()

    heard(page, scene, "Meanwhile")
    expect(notices).to_have_count(0)
    paired = next(each for each in scene.campaign.all("tokens") if each["name"] == "A gm")
    scene.campaign.request("DELETE", f"tokens/{paired['id']}")
    expect(notices).to_contain_text(["pair again"])


@pytest.mark.thorough
def test_chat_goes_on_after_the_service_has_restarted(world, database, new_machine):
    with Service(database) as first:
        scene = set_scene(first.admin.create_campaign("A campaign"))
        page = join(world, new_machine())
        page.get_by_label("Cairnway's address").fill(first.url)
        pair_gm(page, scene.campaign)
        notices = page.locator("#notifications li")
        say(scene, "Before", page)

        first.stop()
        expect(notices).to_contain_text(["disconnected"])
        with Service(database, "--port", first.port):
            say(scene, "After", page)
            expect(notices).to_have_count(0)
            assert len(world.messages) == 2


def test_chat_goes_on_after_the_database_has_gone_back_in_time(world, new_machine, service, scene):
    kept = scene.gm.get()["version"]
    page = seat_gm(world, new_machine(), scene.campaign)
    for text in ("Lost.", "Lost too."):
        say(scene, text, page)

    lose_history(service, scene.campaign, kept)

    page.wait_for_function(f"game.settings.get('cairnway', 'posted').position === {kept}")
    say(scene, "Kept.", page)
