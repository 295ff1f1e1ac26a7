"""Dice, checks and weather, at the table and in a world."""

import json

import pytest
from playwright.sync_api import expect

from api.demo import vale
from tests.page.evening import MARKUP
from tests.page.test_acting_once import press_through_a_lost_reply

AMBUSH = {"name": "Ambush", "rows": [{"text": f"Wolves {MARKUP}", "notes": "They are starving."}]}
QUIET = {"name": "Birdsong", "rows": [{}]}


@pytest.fixture
def world(gm):
    gm.post("tables", {"tables": [QUIET, AMBUSH]}, format="json")
    return gm.make_world("The Vale", map=vale.upload(gm))


def test_the_dice_box_rolls_once_and_keeps_the_gms_secrets(seated, scene, world):
    sitter = seated(scene.gm, f"#/journey/{scene.gm.id}", phone=True)
    box = sitter.panel("Dice")

    sitter.press("Add a d6"), sitter.press("Add a d6"), sitter.press("Add a d4")
    sitter.unfold("Whose", within=box)
    sitter.enter({"In secret": True, "Faces rolled": "6 5 1", "What for": "The spy"}, box)
    scene.gm.send("join", character=scene.campaign.add_character("Odo"))
    expect(box.get_by_label("Whose dice")).to_contain_text("Odo")
    start = scene.player.get()["version"]
    with sitter.line.losing_replies(to="receipt"):
        with sitter.line.losing_replies():
            sitter.press("Roll", box)
            expect(box).to_contain_text("it will not be done twice")
        sitter.press("Roll", box)
        expect(box).to_contain_text("2d6+d4 = 12")
    expect(box.get_by_label("What for")).to_have_value("")
    sitter.page.reload()
    expect(sitter.button("Roll in secret", box)).to_be_visible()
    sitter.enter({"In secret": False}, box)
    scene.campaign.post("tables", {"name": "Omen", "rows": [{"text": "Owls", "effect": "tell_gm"}]})
    sitter.press("Roll on a table")
    expect(sitter.dialog.get_by_role("option")).to_have_text(["Ambush", "Birdsong", "Omen"])
    sitter.enter({"Table": "Omen"})
    sitter.confirm("Roll")
    expect(box).to_contain_text("Players saw nothing of this roll")
    expect(sitter.panel("The story").locator(".line.secret", has_text="Owls")).to_contain_text("Secret")
    sitter.enter({"In secret": True}, box)
    sitter.press("Roll on a table")
    sitter.enter({"Search the tables": "amb"})
    expect(sitter.dialog.get_by_label("Table", exact=True)).to_have_text("Ambush")
    sitter.confirm("Roll")

    expect(box).to_contain_text("They are starving")
    expect(sitter.panel("The story").locator(".die.secret")).to_have_count(5)
    assert len(scene.gm.all("events", type="secret_dice_counted")) == 1
    assert scene.player.all("events", after=start) == []


def test_a_check_stops_a_march_beside_the_hexs_key_and_the_company_marches_on(seated, gm, world):
    rain = {"name": "Rain", "terrain": {"swamp": 1}}
    world.send("set-climates", climates=[{"name": "Wet", "weather": [rain]}])
    always = {"when": "hex", "die": 1, "effect": "encounter"}
    world.send("set-check", settings=always | {"name": "Birds", "table": "Birdsong"})
    world.send("set-check", settings=always | {"name": "Pack", "table": "Ambush", "terrain": ["woodland"]})
    wren = gm.add_character("Wren")
    journey = gm.set_out({"rules": "hexes", "name": "East", "world": world.id, "start": {"col": 4, "row": 4}})
    journey.send("march", path=[{"col": 5, "row": 5}, {"col": 6, "row": 4}, {"col": 7, "row": 4}])
    table, pat = (seated(who, f"#/journey/{journey.id}") for who in (gm, gm.admit("Pat", wren)))

    pat.sees("An encounter has stopped the march in hex 0604.")
    expect(pat.panel("Today")).to_contain_text("+1 to enter swamp")
    expect(table.panel("What was rolled")).to_contain_text(f"Wolves {MARKUP}GM only They are starving.")
    expect(table.panel("The key of hex 0604")).to_be_visible()
    expect(table.root.get_by_role("button", name="End the encounter")).to_have_count(1)
    expect(table.panel("The story")).not_to_contain_text("Bird")
    table.press("Veto")
    expect(table.dialog).to_contain_text("Its encounter ends, and the journey goes on.Players are told")
    table.confirm("Confirm")

    pat.sees("To march on, pick a hex")
    expect(pat.root.locator("body")).not_to_contain_text("starving")
    world.send("set-check", settings=always | {"name": "Wordless"})
    journey.send("march", path=[{"col": 5, "row": 5}])
    expect(table.panel("What was rolled")).to_contain_text("End the encounter")
    journey.send("end-encounter"), journey.send("begin-encounter")
    table.line.settle()
    expect(table.panel("What was rolled")).not_to_contain_text("End the encounter")
    expect(table.root.get_by_role("button", name="End the encounter")).to_have_count(1)
    for sitter, dice, answer in ((pat, "d1+6", "d1+6 = 7"), (table, "d0", "d0")):
        field = sitter.panel("Dice").get_by_label("Dice to roll")
        field.fill(dice)
        field.press("Enter")
        expect(sitter.panel("Dice")).to_contain_text(answer)
        expect(field).to_be_focused()
    table.go("Timeline")
    table.sees("Birds, at 1 in 1")


def test_a_check_is_written_from_the_worlds_own_names_and_reads_as_a_sentence(seated, gm, world):
    sitter = seated(gm, phone=True)
    sitter.press("Checks")
    sitter.press("Add a check")
    sitter.unfold("Only in some places")
    sitter.enter({"Name": "Pack", "Out of": 10, "Table": "Ambush", "forest": True, "swamp": True})
    sitter.enter({"Road": "Only off the road", "For wandering encounters": True})
    press_through_a_lost_reply(sitter, sitter.send)
    sitter.sees("On entering forest or swamp off the road, 1 in 10: roll on Ambush, and begin an encounter.")
    sitter.sees("Pack Wandering")
    sitter.line.settle()
    [check] = world.get("travel")["checks"]
    sitter.press("Edit: Pack")
    sitter.enter({"swamp": False, "Search the tables": "bird"})
    expect(sitter.dialog).to_contain_text("roll on Birdsong")
    sitter.enter({"Search the tables": ""})
    theirs = check["settings"] | {"terrain": ["forest", "swamp", "woodland"]}
    world.send("set-check", check=check["id"], settings=theirs)
    sitter.press("I have looked")
    sitter.confirm("Save")
    sitter.sees("On entering forest or woodland off the road, 1 in 10: roll on Ambush")
    sitter.line.settle()
    sitter.press("Switch off: Pack")
    expect(sitter.button("Switch on: Pack")).to_be_visible()

    [check] = world.get("travel")["checks"]
    gm.delete(f"tables/{check['settings']['table']}")

    assert check["settings"]["active"] is False
    sitter.sees("Its table was deleted")
    sitter.press("Remove: Pack")
    sitter.confirm("Remove")
    sitter.press("Use the starter")
    sitter.confirm("Add them")
    sitter.sees("During a rest, 1 in 6")


def test_editing_a_climate_changes_only_what_was_changed_and_the_forecast_can_be_overruled(seated, gm):
    sitter = seated(gm)
    sitter.press("Make one with no map")
    expect(sitter.dialog.get_by_role("checkbox")).not_to_be_checked()
    sitter.enter({"Name": "The Fells", "Start with weather and encounters": True})
    sitter.confirm("Make the world")
    sitter.page.wait_for_url("**/campaign/*")
    sitter.line.settle()
    sitter.press("Weather")
    world = gm.world(gm.all("worlds")[0]["id"])
    [before] = world.get("travel")["climates"]
    other = {"name": "Dry", "regions": ["The Waste"], "weather": [{"name": "Sun"}]}

    sitter.press("Edit: Temperate")
    sitter.dialog.get_by_label("Name", exact=True).filter(visible=True).nth(4).fill("Gale")
    expect(sitter.dialog).to_contain_text("that name Storm will no longer match")
    before["weather"][4]["sight"] = -2
    before["weather"].append(before["weather"][0] | {"name": "Hail"})
    before["odds"][0]["weights"] |= {"Storm": 77, "Hail": 5}
    before["odds"].append({"seasons": [], "after": ["Storm", "Hail"], "weights": {"Storm": 2}})
    world.send("set-climates", climates=[other, before])
    theirs = json.dumps(world.get("travel")["climates"])
    sitter.press("I have looked")
    sitter.confirm("Save")

    assert world.get("travel")["climates"] == json.loads(theirs.replace('"Storm"', '"Gale"'))

    for _ in range(2):
        sitter.page.reload()
        sitter.sees("The forecast")
    sitter.press("Later")
    eighth = world.get("weather")["days"][7]["date"]["text"]
    sitter.press(f"Change the weather of {eighth}")
    sitter.enter({"Weather": "Snow"})
    sitter.confirm("Set the weather")
    day = world.get("weather")["days"][7]
    assert (day["weather"]["name"], day["overruled"]) == ("Snow", True)
    sitter.sees("Snow Overruled")
    sitter.press(f"Change the weather of {eighth}")
    sitter.enter({"Weather": "Leave it to the dice"})
    sitter.confirm("Set the weather")
    assert world.get("weather")["days"][7]["overruled"] is False


def test_the_gm_is_told_of_a_result_that_stops_nobody_and_can_set_a_lost_company_right(seated, gm, world):
    gm.add_character("Wren")
    world.send("set-check", settings={"name": "Mist", "when": "dawn", "chance": 6, "effect": "lost"})
    journey = gm.set_out({"rules": "hexes", "name": "Out", "world": world.id, "start": {"col": 11, "row": 7}})
    sitter = seated(gm, f"#/journey/{journey.id}")

    sitter.press("Show what was rolled")

    results = sitter.panel("What was rolled")
    expect(results).to_contain_text("Each step off a road veers 1 hexside")
    expect(results.get_by_role("button", name="bearings")).to_be_visible()
