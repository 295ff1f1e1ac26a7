"""What matters is in view, and everyone can use it."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.axe import Axe
from tests.page.tables import TABLES, games_and_sizes
from tests.support.scenes import set_scene

sizes = pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])


def scroll_to_the_end(sitter):
    sitter.page.evaluate("scrollTo(0, document.body.scrollHeight)")


def test_a_phone_shows_the_choice_and_the_clocks_of_a_legs_end_and_nobody_elses_dice(seated, gm):
    scene = set_scene(gm, supplies=2)
    scene.gm.send("pick-from-road-table", row=5)
    weather = {each["character"]: each["id"] for each in scene.gm.get()["telegraphs"]}
    player = seated(scene.player, phone=True)
    scroll_to_the_end(player)

    against = {weather[scene.wren]: 6, weather[scene.bram]: 1}
    scene.gm.send("end-leg", confidence={scene.wren: [1], scene.bram: [6]}, against=against)

    expect(player.panel("A choice")).to_be_in_viewport(ratio=1)
    dock = player.panel("Just now")
    expect(dock.get_by_text("Supplies runs out")).to_be_in_viewport(ratio=1)
    expect(dock).to_contain_text("Wren rolls")
    expect(dock).not_to_contain_text("Bram")


@sizes
def test_a_rolls_result_is_in_sight_and_another_players_does_not_replace_it(seated, gm, scene, phone):
    sitter, bram = seated(scene.player, phone=phone), scene.gm.holding(gm.admit("Sam", scene.bram).token)
    sitter.press("Feed the crew")
    sitter.confirm("Roll")
    scroll_to_the_end(sitter)

    bram.send("find-way", character=scene.bram, accept_miss=True)

    sitter.sees("Bram rolls")
    expect(sitter.panel("Just now").get_by_text("Feed the crew: Wren rolls")).to_be_in_viewport()


def test_secret_notes_stay_with_the_secrets(seated, gm, scene):
    scene.gm.send("note", text="The ferryman lies.", secret=True)
    for _ in range(3):
        scene.gm.send("end-leg")

    expect(seated(gm).panel("Secrets")).to_contain_text("The ferryman lies. (leg 1)")


def test_the_forecasts_bars_hold_every_leg(seated, gm, scene):
    sitter = seated(gm)
    sitter.press("Forecast")
    sitter.enter({"Finding the way": 1})
    expect(sitter.dialog).to_contain_text(f"Leg {scene.gm.get('forecast', find=1)['expected_leg']:.1f}")

    widths = sitter.dialog.locator(".chances rect.win").evaluate_all(
        "(all) => all.map((it) => it.width.baseVal.value)"
    )

    assert (sum(widths), len(widths) <= 12) == (pytest.approx(100, abs=0.01), True)


@games_and_sizes(only_if_thorough={"crawl"})
def test_axe_finds_nothing_serious(seated, gm, rules, phone):
    table = next(TABLES[rules](gm))
    sitter = seated(gm, phone=phone)
    sitter.page.emulate_media(color_scheme="dark" if phone else "light")
    check = Axe(sitter).check

    def check_form(button):
        sitter.root.get_by_role("button", name=re.compile(button)).last.click()
        sitter.dialog.evaluate("(it) => it.querySelectorAll('details').forEach((each) => (each.open = true))")
        check("dialog")
        sitter.page.keyboard.press("Escape")

    check()
    check_form("^Feed the crew|^Rest through|^Force the march")
    table.undo()
    sitter.go("Timeline")
    check()
    check_form("^Amend")
    sitter.go("Campaign")
    check()
    if rules == "legs":
        sitter.press("Characters")
        check_form("^Edit Wren$")
        sitter.press("Journeys")
    elif rules == "hexes":
        sitter.press("Show hex")
        check()
    sitter.go({"legs": "New leg journey", "hexes": "New hex journey", "crawl": "New hexcrawl"}[rules])
    if rules == "crawl":
        sitter.press("Edit a copy")
        sitter.enter({"Its text": "name = ?"}, sitter.root)
        expect(sitter.button("Go to line 1")).to_be_visible()
    check()
    if rules == "legs":
        sitter.go("Campaign")
        sitter.go("Open the tables")
        check_form("^Upload tables")
        sitter.go("Write a table")
        check()
