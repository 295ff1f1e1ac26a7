import json

from playwright.sync_api import expect

from tests.support.scenes import PLAN
from tests.tours.hexes import MAP, at
from tests.tours.worlds import CALENDAR


def test_a_hex_journey_is_planned_in_the_world_and_set_out_from_later(gm, seated):
    gm.add_character("Wren")
    world = gm.make_world("The Meres", map=gm.post("maps", MAP, name="Meres")["id"], calendar=CALENDAR)
    gm.set_out(PLAN | {"world": world.id, "characters": [gm.add_character("Bram")]})
    sitter = seated(gm, "#/set-out/hexes", phone=True)
    sitter.sees("Bram is on the road, in To the abbey. They are left out.")

    sitter.enter({"Name": "The ambush", "Name the date": True, "Month": "Shearing"}, sitter.root)
    sitter.pick(2, 2)
    sitter.press("Start here")
    assert sitter.fits_its_screen()
    sitter.press("Save as a plan")
    sitter.go("Edit The ambush")
    sitter.enter({"Day": 20}, sitter.root)
    sitter.press("Save")
    sitter.press("Set out The ambush")
    sitter.enter({"Name": "A quiet walk", "Bram": True})
    sitter.enter({"Take them anyway": True})
    sitter.confirm("Set out")

    expect(sitter.root.get_by_role("heading", name="A quiet walk")).to_be_visible()
    state = gm.journey(gm.all("journeys")[-1]["id"]).get()
    assert (state["world"], state["position"]) == (world.id, at(2, 2))
    assert (state["date"]["text"], [who["name"] for who in state["characters"]]) == (
        "20 Shearing 312",
        ["Bram"],
    )


def test_the_address_names_the_world_and_naming_someone_on_the_road_is_confirmed(gm, seated):
    gm.add_character("Wren")
    gm.make_world("The Meres")
    fells = gm.make_world("The Fells")
    gm.set_out(PLAN | {"world": fells.id})
    sitter = seated(gm, f"#/set-out/legs/{fells.id}")
    for number, name in enumerate(("Northward", "The Pass")):
        sitter.root.get_by_label("Name", exact=True).nth(number).fill(name)
    sitter.enter({"Wren": True}, sitter.root)

    sitter.enter({"World": "The Meres"}, sitter.root)
    expect(sitter.root.get_by_label("Take them anyway")).to_have_count(0)
    sitter.line.settle()
    sitter.enter({"World": "The Fells", "Take them anyway": True}, sitter.root)
    sitter.press("Set out")

    expect(sitter.root.get_by_role("heading", name="Northward")).to_be_visible()
    assert [each["world"] for each in gm.all("journeys")] == [fells.id] * 2


def test_plans_and_journeys_are_kept_in_order_from_the_campaigns_home(scene, seated):
    gm = scene.campaign
    gm.post("plans", PLAN | {"name": "The ambush", "characters": [scene.wren]})
    sitter = seated(gm, "#/campaign", phone=True)

    with sitter.page.expect_download() as saving:
        sitter.press("Download The ambush")
    expect(sitter.root.get_by_text("belong to this campaign: the characters.")).to_be_visible()
    sitter.press("Copy The ambush")
    expect(sitter.panel("Plans")).to_contain_text("The ambush (copy)")
    assert sitter.fits_its_screen()
    sitter.press("Delete The ambush (copy)")
    sitter.confirm("Delete")
    sitter.press("Upload a plan")
    sitter.dialog.get_by_label("Plan file").set_input_files(saving.value.path())
    sitter.confirm("Upload")
    sitter.press("Edit To the abbey")
    sitter.enter({"Name": "The abbey road", "Archived": True})
    sitter.confirm("Save")
    sitter.unfold("Archived journeys")

    expect(sitter.root.get_by_role("link", name="Open The abbey road")).to_be_visible()
    _, uploaded = gm.all("plans")
    downloaded = json.loads(saving.value.path().read_bytes())
    assert gm.get(f"plans/{uploaded['id']}")["plan"] == downloaded

    world = gm.make_world("The Meres")
    expect(sitter.panel("Plans")).to_contain_text("In no world")
    sitter.press("Upload a plan")
    sitter.dialog.get_by_label("Plan file").set_input_files(saving.value.path())
    sitter.confirm("Upload")
    assert [each["world"] for each in gm.all("plans")] == [None, None, world.id]
    sitter.press("Set out", sitter.root.locator(f'[data-key="{uploaded["id"]}"]'))
    expect(sitter.dialog).to_contain_text("will stand alone")
    sitter.enter({"World": "The Meres"})
    expect(sitter.dialog).not_to_contain_text("will stand alone")
    sitter.confirm("Set out")
    assert gm.all("journeys")[-1]["world"] == world.id
