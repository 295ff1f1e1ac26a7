"""A world as the campaign's home, from a map file to two parties on it."""

import json

import pytest
from playwright.sync_api import expect

from api.demo import vale
from tests.page.evening import MARKUP
from tests.page.sitter import Wiretap


def at(col, row):
    return {"col": col, "row": row}


def a_file(name, content):
    return {"name": name, "mimeType": "application/json", "buffer": json.dumps(content).encode()}


@pytest.fixture
def world(gm):
    return gm.make_world("The Vale", map=vale.upload(gm))


def test_a_new_campaign_leads_from_a_map_file_to_setting_out_in_its_world(seated, gm):
    table = seated(gm)

    table.press("Choose a map file")
    table.dialog.get_by_label("Map file").set_input_files(a_file("vale.json", vale.map_file()))
    table.confirm("Read the file")
    table.confirm("Upload")
    table.enter({"Name": "The Vale"})
    table.confirm("Make the world")
    table.page.wait_for_url("**/campaign/*")
    table.line.settle()
    table.press("Add a character")
    table.enter({"Name": "Wren"})
    table.confirm("Save")
    table.go("On a hex journey")
    table.enter({"Name": "North"}, table.root)
    table.pick(2, 3)
    table.press("Start here")
    table.press("Set out")
    table.sees("Firstday, 1 Thaw 1")
    table.go("The world")

    expect(table.panel("Parties")).to_contain_text("Wren")
    expect(table.root.locator('[data-mark="party"]')).to_contain_text("North")
    expect(table.panel("First steps")).to_have_count(0)


def test_a_player_pins_a_note_in_the_fog_and_follows_the_world_without_its_secrets(visit, service, gm, world):
    pat = visit("about:blank", phone=True)
    tap = Wiretap(pat.page)
    pat.page.goto(f"{service.url}/#token={gm.admit('Pat').token}")
    pat.sees("Pick any hex")

    pat.pick(4, 1)
    pat.sees("0401: unexplored")
    pat.press("Pin a note")
    pat.enter({"Note, which everyone reads": MARKUP})
    pat.confirm("Confirm")
    pat.sees(f"Pinned by Pat {MARKUP}")
    world.post("undo")
    expect(pat.root.locator('[data-mark="pin"]')).to_have_count(0)
    world.post("redo")

    plan = {"rules": "hexes", "name": MARKUP, "world": world.id, "start": at(4, 2)}
    journey = gm.set_out(plan | {"characters": [gm.add_character("Wren")]})
    journey.send("note", text="An owl calls.")
    journey.send("note", text="The owl is a spy.", secret=True)
    journey.send("end-journey")
    world.send("spread-rumour", hex=at(6, 2), point="A tower")
    for mark in ("party", "entered", "rumoured", "pin"):
        expect(pat.root.locator(f'[data-mark="{mark}"]')).to_have_count(1)
    pat.root.get_by_role("searchbox").fill("owl")
    pat.press("Show hex 0402", pat.panel("Search"))
    expect(pat.panel("The map")).to_contain_text("An owl calls.")

    assert pat.fits_its_screen()
    assert "spy" not in tap.heard
    assert "badger" not in tap.heard
    pat.go(f"Open {MARKUP}")
    pat.pick(4, 1)
    pat.sees(f"Pinned by Pat {MARKUP}")


def test_the_gm_keys_a_hex_and_takes_it_back_after_a_dry_run(seated, gm, world):
    table = seated(gm)
    table.pick(4, 1)
    table.sees("a badger")

    table.unfold("Paint and key")
    table.press("Write a hex's notes")
    table.enter({"Your notes, which players never see": "It has moved out."})
    table.page.reload()
    world.send("paint-hexes", hex=at(4, 1), notes="Now a badger and her cubs.")
    table.pick(4, 1)
    table.sees("her cubs")
    table.unfold("Paint and key")
    table.press("Write a hex's notes")
    expect(table.dialog).to_contain_text("has changed to: Now a badger and her cubs.")
    table.press("I have looked")
    table.confirm("Confirm")
    expect(table.panel("The map")).to_contain_text("It has moved out.")
    table.press("Record")
    table.press("Undo “Paint hexes”")
    expect(table.dialog).to_contain_text("Nothing that players have seen")
    table.confirm("Undo")
    expect(table.panel("The map")).to_contain_text("a badger")
    table.press("Redo")
    table.confirm("Redo")
    expect(table.panel("The map")).to_contain_text("It has moved out.")

    table.press("GM: live")
    table.press("View as a player")
    table.sees("You see what players see")
    table.pick(4, 1)
    table.sees("0401: unexplored")


def test_the_gm_keeps_rumours_characters_the_calendar_and_the_map_between_journeys(seated, gm):
    sheet = {"rules": "hexes", "mount": "A mule", "inventory": {"rations": 3, "materials": 2}}
    gm.add_character("Wren", sheet), vale.upload(gm), gm.make_world("Elsewhere")
    world = gm.make_world("The Roads")
    world.send("write-rumour", text="The mill is haunted.", notes="By the\nmiller.")
    table = seated(gm, phone=True)
    table.go("The Roads")

    table.press("Rumours")
    table.press("Rewrite")
    table.enter({"It is true": False})
    table.confirm("Save")
    table.press("Hand out")
    table.confirm("Hand out")
    [rumour] = world.all("rumours")
    assert (rumour["true"], rumour["heard"], rumour["notes"]) == (False, True, "By the\nmiller.")

    table.press("Characters")
    table.press("For hex journeys: change Wren")
    table.dialog.locator("details").evaluate_all("(folds) => folds.forEach((each) => (each.open = true))")
    table.enter({"Rations": 0, "Mount": ""})
    table.confirm("Save")
    [changed] = [each for each in world.all("characters")[0]["sheets"] if each["rules"] == "hexes"]
    assert (changed["mount"], changed["inventory"]) == (None, {"materials": 2})

    table.press("Map and calendar")
    table.press("Import a calendar")
    calendar = {"months": [{"name": "Wet", "days": 9}, {"name": "Dry", "days": 9}], "seasons": []}
    table.dialog.get_by_label("Calendar file").set_input_files(a_file("year.json", calendar))
    table.confirm("Read the file")
    table.enter({"Day": 4, "Month": "Dry", "Year": 77})
    table.confirm("Use this calendar")
    table.press("Move the date on")
    table.confirm("Confirm")
    table.sees("5 Dry 77")
    table.press("Correct the date")
    expect(table.dialog.get_by_label("Month").locator(":checked")).to_have_text("Dry")
    table.enter({"Day": 2, "Month": "Wet"})
    table.confirm("Confirm")
    table.sees("2 Wet 77")
    table.press("Use a stored map")
    table.confirm("Use this map")
    expect(table.hex(4, 1)).to_be_visible()
    assert table.fits_its_screen()


def test_the_gm_reads_what_happened_last_time_and_renames_the_world(seated, gm, world):
    gm.add_character("Wren")
    journey = gm.set_out({"rules": "hexes", "name": "Out", "world": world.id, "start": at(4, 2)})
    journey.send("note", text=f"An *owl* calls @all \\ {MARKUP}")
    journey.send("end-journey")
    table = seated(gm)

    table.press("Map and calendar")
    table.press("Rename the world")
    table.enter({"Name": "The Dale"})
    table.confirm("Rename")
    table.press("What happened last time")

    expect(table.dialog.get_by_role("heading", name="The Dale")).to_be_visible()
    assert f"An *owl* calls @all \\ {MARKUP}" in table.dialog.inner_text()


def test_a_key_for_the_worlds_map_is_offered_to_the_world(seated, gm, world):
    table = seated(gm)
    key = {"name": "key.csv", "mimeType": "text/csv", "buffer": b"hex,notes\n0401,A fox now.\n"}

    table.press("Map and calendar")
    table.press("Add a key")
    table.dialog.get_by_label("Key file").set_input_files(key)
    table.confirm("Read the file")
    table.confirm("Upload")
    table.confirm("Use this map")

    table.pick(4, 1)
    table.sees("A fox now.")


def test_a_players_map_of_distant_parties_opens_on_one_of_them(seated, gm):
    hexes = b"hex,terrain\n0370,plains\n9520,plains\n"
    land = gm.request("POST", "maps", content=hexes, params={"name": "Wide"}).json()
    world = gm.make_world("Wide", map=land["id"])
    for name, start in (("West", at(3, 70)), ("East", at(95, 20))):
        plan = {"rules": "hexes", "name": name, "world": world.id, "start": start}
        gm.set_out(plan | {"characters": [gm.add_character(name)]})
    pat = seated(gm.admit("Pat"), phone=True)

    expect(pat.hex(95, 20)).to_be_in_viewport()
    pat.press("Show the whole map")
    expect(pat.root.locator(".marks text")).to_have_count(2)
