import pytest
from playwright.sync_api import expect

from tests.page.evening import MARKUP, begin_character, found_campaign, invite

HIDDEN_POINT = "Smugglers' Cave"
MAP = f"""col,row,terrain,poi
1,1,plains,
1,2,plains,
1,3,squelch,
1,4,plains,
3,1,caves,{HIDDEN_POINT}
"""


def test_a_gm_and_a_player_play_a_hex_journey_from_set_up_to_arrival(visit, service):
    gm = found_campaign(visit, service)
    begin_character(gm, MARKUP, "Sheet for hex journeys")
    gm.enter({"Rations": 3})
    gm.press("Add skill")
    gm.enter({"Name": "Survival", "Value": 2})
    gm.confirm("Save")
    player, tap = invite(visit, gm, MARKUP)
    upload_the_map(gm)
    plan_the_crossing(gm)
    player.go("Open Over the moss")
    expect(player.card(MARKUP)).to_contain_text("Rations 3")

    pan_and_zoom(gm)
    march_and_undo(gm, player)
    camp_and_amend(gm, player)
    rest_and_look_back(gm, player)
    march(player, 1, 3, "unknown terrain")
    player.sees("Swamp, hex 0103")
    march(player, 1, 4, "unknown terrain")

    for sitter in (gm, player):
        sitter.sees("you have arrived")
        expect(sitter.root.locator("img")).to_have_count(0)
    assert "<svg" in tap.heard
    assert [secret for secret in ("Smugglers", "#cw-caves", 'data-col="3"') if secret in tap.heard] == []
    assert player.fits_its_screen()


def upload_the_map(gm):
    gm.press("Upload a map")
    file = {"name": "The moss.csv", "mimeType": "text/csv", "buffer": MAP.encode()}
    gm.dialog.get_by_label("Map file").set_input_files(file)
    gm.confirm("Read the file")
    gm.enter({"“squelch”, in 1 hex": "Swamp"})
    expect(gm.dialog).to_contain_text("swamp 1")
    gm.confirm("Upload")
    expect(gm.panel("Maps").get_by_role("button", name="View")).to_have_count(1)


def plan_the_crossing(gm):
    gm.go("New hex journey")
    gm.enter({"Name": "Over the moss"}, gm.panel("The plan"))
    gm.enter({"Map": "The moss (5 hexes)"}, gm.panel("The land"))
    expect(gm.hex(1, 3)).to_contain_text("swamp")
    for row, choice in ((1, "Start here"), (4, "End here")):
        gm.hex(1, row).click()
        gm.press(choice)
    gm.press("Set out")
    gm.sees("Plains, hex 0101")
    expect(gm.hex(3, 1)).to_contain_text(HIDDEN_POINT)


def pan_and_zoom(gm):
    start = gm.hex(1, 1)
    before = start.bounding_box()
    start.hover()
    gm.page.mouse.down()
    gm.page.mouse.move(before["x"] + before["width"] / 2 + 80, before["y"] + before["height"] / 2, steps=2)
    gm.page.mouse.up()
    assert start.bounding_box()["x"] == pytest.approx(before["x"] + 80, abs=5)
    gm.press("Zoom in")
    assert start.bounding_box()["width"] > 1.2 * before["width"]


def march(sitter, col, row, cost):
    sitter.hex(col, row).click()
    expect(sitter.panel("The map")).to_contain_text(cost)
    sitter.press("March", sitter.panel("The map"))


def march_and_undo(gm, player):
    march(player, 1, 2, "unknown terrain")
    gm.sees("5 travel points left")
    gm.press("Undo")
    gm.confirm("Undo")
    player.sees("Plains, hex 0101")
    expect(player.hex(1, 2)).to_have_attribute("data-fog", "true")

    expect(player.panel("The map")).to_contain_text("unknown terrain")
    player.press("March", player.panel("The map"))
    player.press("Finish the march")
    expect(player.dialog).to_contain_text("5 travel points would be lost")
    player.confirm("Finish the march")


def camp_and_amend(gm, player):
    player.press("Make camp")
    player.confirm("Make camp")
    player.sees("In camp")
    player.roll("Forage", {"The table's result": "Conflict"})
    expect(gm.card(MARKUP)).to_contain_text("Ingredients 1")

    gm.go("Timeline")
    gm.root.get_by_role("button", name="Amend: Camp").last.click()
    gm.enter({"The table's result": "Triumph"})
    expect(gm.dialog.get_by_role("row", name="ingredients")).to_contain_text("12")
    gm.confirm("Amend")
    expect(player.card(MARKUP)).to_contain_text("Ingredients 2")
    player.press("Finish the camp")
    player.confirm("Finish the camp")


def rest_and_look_back(gm, player):
    player.press("Rest through the night")
    player.dialog.get_by_role("checkbox", name=MARKUP).check()
    player.confirm("Rest through the night")
    gm.go("Day 2")
    gm.go("Day 1")
    expect(gm.panel("Day 1")).to_contain_text("watch")
    gm.go("See it as it opened")
    gm.sees("This is the past")
    expect(gm.hex(1, 2)).to_have_attribute("opacity", ".5")
    gm.go("Back to now")
