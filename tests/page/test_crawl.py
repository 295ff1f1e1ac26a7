"""A crawl on the page: a week of each preset, and a board that is made from a GM's own file."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.evening import MARKUP, begin_character
from tests.page.sitter import Wiretap
from tests.page.test_costs import pick

HIDDEN_POINT = "Smugglers' Cave"
# Nobody gets lost on a road.
ROAD = [{"col": 1, "row": row, "terrain": "plains", "roads": ["north", "south"]} for row in range(1, 9)]
CAVE = {"col": 2, "row": 1, "terrain": "caves", "points": [{"name": HIDDEN_POINT}]}
LAKE = {"col": 2, "row": 2, "terrain": "water"}
PLAN = {"rules": "crawl", "name": "South", "start": {"col": 1, "row": 1}}

HOUSE = f"""\
name = "Three watches"  # The GM's own remark.
credit = '{MARKUP}'
parts = [{{ name = "morning", moves = 50 }}, {{ name = "afternoon", moves = 50 }}, {{ name = "dusk" }}]
land = {{ terrain = [{{ names = ["plains"], cost = 8 }}] }}
movement = {{ speeds = [{{ speed = 1, day = 12 }}] }}
counters = [{{ name = "eels", kind = "supply", start = 9 }}]
roles = [{{ name = "piper", text = "Keeps the step." }}]

[[activities]]
name = "Fish"
check = {{ dice = "2d6", skill = "fishing", target = 7 }}
bands = [
  {{ name = "no bites" }},
  {{ name = "a catch", margin = 0, effects = [{{ do = "change", counter = "eels", by = 2 }}] }},
]

[[rules]]
name = "Supper"
at = ["day_end"]
effects = [{{ do = "consume", counter = "eels" }}]

[[rules]]
name = "Omens"
at = ["dawn"]
who = "company"
secret = true
effects = [{{ do = "note", text = "A heron flies over." }}]
"""


@pytest.fixture
def land(gm):
    return gm.post("maps", {"layout": "odd-q", "hexes": [*ROAD, CAVE, LAKE]})["id"]


def downloaded(sitter):
    with sitter.page.expect_download() as download:
        sitter.press("Download its file")
    assert download.value.suggested_filename.endswith(".toml")
    return Path(download.value.path()).read_text()


def upload(sitter, text, encoding="utf-8"):
    file = {"name": "house.toml", "mimeType": "text/plain", "buffer": text.encode(encoding)}
    sitter.root.get_by_label("Or upload a file").set_input_files(file)


@pytest.mark.parametrize(
    ("preset", "credit", "activity", "after_a_step"),
    [
        ("Fifth edition (SRD 5.2)", "Wizards of the Coast", "Forage", "18 miles left"),
        pytest.param("Old-school", "Gavin Norman", "Forage", "20 miles left", marks=pytest.mark.thorough),
        pytest.param("Hexploration", "Paizo", "Subsist", "0 activities left", marks=pytest.mark.thorough),
    ],
    ids=["srd-5.2", "old-school", "hexploration"],
)
def test_a_gm_and_a_player_play_a_week(
    seated, visit, service, gm, land, preset, credit, activity, after_a_step
):
    table = seated(gm)
    begin_character(table, "Wren", "Sheet for hexcrawls")
    table.press("Add counter")
    table.enter({"Name": "Food", "Value": 30})
    table.confirm("Save")
    table.go("New hexcrawl")
    table.enter({"Name": "South", "Travel by": preset, "Start: column": 1, "Start: row": 1}, table.root)
    table.sees(credit)
    table.press("Set out")
    table.sees("Plains, hex 0101")
    journey = gm.journey(gm.all("journeys")[0]["id"])
    pat = visit("about:blank", phone=True)
    tap = Wiretap(pat.page)
    pat.page.goto(f"{service.url}/#token={gm.admit('Pat', gm.all('characters')[0]['id']).token}")
    pat.sees("The company carries: food 30, water 5.")

    def carry_on():
        """An encounter can come on any day."""
        if journey.get()["status"] == "paused":
            pat.sees("An encounter has stopped the company")
            table.press("End the encounter")
            expect(pat.root.get_by_text("An encounter has stopped")).to_have_count(0)
        pat.line.settle(journey.get(view="player")["version"])

    pat.press(activity)
    pat.confirm("Roll")
    pick(pat, 1, 2)
    pat.press("Travel", pat.panel("The map"))
    expect(pat.panel("The company's day")).to_contain_text(after_a_step)
    carry_on()
    expect(pick(table, 1, 7)).to_contain_text("food, and the company has")
    table.press("Travel to this hex")
    table.confirm("Travel to this hex")
    assert journey.get()["position"]["row"] > 2
    while carry_on() or (day := journey.get()["leg"]) <= 7:
        pat.press("End day")
        pat.confirm(f"End day {day}")

    pat.sees("Day 8 dawns.")
    expect(pat.card("Wren")).to_contain_text(f"Food{journey.get()['characters'][0]['counters']['food']}")
    expect(table.panel("The story").locator(".line.secret", has_text="against")).not_to_have_count(0)
    assert "the GM rolls in secret" in tap.heard
    assert [secret for secret in (HIDDEN_POINT, "secret_check_settled") if secret in tap.heard] == []
    expect(pat.button("Download its file")).to_have_count(0)
    assert pat.fits_its_screen()


def test_a_gms_own_file_is_mended_in_the_form_and_makes_the_board(seated, gm, land):
    gm.add_character("Wren", {"rules": "crawl", "skills": {"fishing": 1}})
    table = seated(gm, "#/set-out/crawl", phone=True)
    text = table.root.get_by_label("Its text")
    table.enter({"Name": "South", "Travel by": "Old-school", "Start: column": 1, "Start: row": 1}, table.root)
    assert downloaded(table) == gm.get("/v1/procedures/file", preset="old-school")

    upload(table, HOUSE)
    expect(text).to_have_value(HOUSE)
    upload(table, HOUSE.replace('counter = "eels", by', 'counter = "pike", by'))
    expect(table.panel("The procedure")).to_contain_text('Line 14: Counter names "pike"')
    table.press("Set out")
    expect(table.root.get_by_role("alert").filter(has_text="Line 14")).to_be_visible()
    table.press("Go to line 14")
    assert "pike" in text.evaluate("(it) => it.value.slice(it.selectionStart, it.selectionEnd)")
    table.press("Bring back the text")
    table.sees("Three watches")
    table.press("Set out")

    expect(table.root.get_by_role("list", name="Part of the day")).to_have_text("MorningAfternoonDusk")
    expect(table.panel("The procedure")).to_contain_text(MARKUP)
    expect(table.button("Fish")).to_contain_text("72%")
    table.roll("Fish", {"Faces rolled": "3 3"})
    table.press("Take a role")
    expect(table.dialog).to_contain_text("Keeps the step.")
    table.enter({"Role": "piper"})
    table.confirm("Confirm")
    expect(table.card("Wren")).to_contain_text("PiperEels11")
    assert downloaded(table) == HOUSE


def test_headway_boats_and_days_of_travel_are_shown_and_old_news_is_not(seated, gm, land):
    gm.add_character("Wren")
    journey = gm.set_out(PLAN | {"map": land, "procedure": {"file": HOUSE}})
    journey.send("reveal-hexes", hex={"col": 1, "row": 2}, radius=1, show=["terrain"])
    journey.send("note", text="The ferryman lies.", secret=True)
    table = seated(gm)

    table.panel("The map").get_by_role("application").focus()
    for _ in range(2):
        table.page.keyboard.press("ArrowDown")
    table.button("Set off").press("Enter")
    table.sees("On the way into hex 0102: 6 miles done, and 2 miles to go.")
    journey.send("travel-to", hex={"col": 1, "row": 6})

    dock = table.panel("Just now")
    expect(dock).to_contain_text("Day 4 dawns.")
    expect(dock).to_contain_text("at 0106")
    expect(dock).not_to_contain_text("0105")
    expect(table.panel("The story").get_by_role("heading", level=3)).to_have_text(["Day 4", "Day 3"])
    expect(table.panel("Secrets")).to_contain_text("The ferryman lies. (day 1)A heron flies over. (day 3)")

    journey.send("move-company", hex={"col": 1, "row": 2})
    table.sees("Plains, hex 0102")
    expect(pick(table, 2, 2)).to_contain_text("One step: known to be blocked.")
    journey.send("place-boat", hex={"col": 1, "row": 2})
    table.sees("With a boat")
    expect(table.panel("The map")).to_contain_text("One step: 8 miles by boat.")


def test_a_pace_that_is_chosen_by_keyboard_keeps_the_focus(seated, gm, land):
    gm.add_character("Wren")
    gm.set_out(PLAN | {"map": land})
    table = seated(gm)

    table.button("Fast").press("Enter")

    table.sees("30 miles left")
    expect(table.root.get_by_role("button", name="Fast", pressed=True)).to_be_focused()


def test_a_gms_own_file_outlives_wrong_uploads_and_a_look_at_a_preset(seated, gm, land):
    gm.add_character("Wren")
    table = seated(gm)
    table.go("New hexcrawl")
    text = table.root.get_by_label("Its text")
    for each in (HOUSE, "A letter", "A list"):
        upload(table, each)
        expect(text).to_have_value(each)
    upload(table, "Café", "cp1252")
    expect(table.root.get_by_text("house.toml is not UTF-8 text")).to_be_visible()

    for each in ("A letter", HOUSE):
        table.root.get_by_role("button", name="Bring back the text").click()
        expect(text).to_have_value(each)
    table.enter({"Travel by": "Old-school"}, table.root)
    table.page.reload()
    table.enter({"Travel by": "A file of my own"}, table.root)

    expect(text).to_have_value(HOUSE)
