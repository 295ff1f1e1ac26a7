"""What a control shows that it will cost is what it costs."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.depth import first

LOSS = re.compile(r"(\w+) would lose (\d+) endurance")
TERRAINS = ["plains", "plains", "plains", "plains", "plains", "hills", "mountains", "water", *["plains"] * 12]


@pytest.fixture
def journey(gm):
    """The company knows all of a strip of land, and is at its west end. Only Wren has a mount, or food."""
    hexes = [{"col": col, "row": 0, "terrain": each} for col, each in enumerate(TERRAINS)]
    hexes += [{"col": col, "row": 1, "terrain": "forest"} for col in range(len(TERRAINS))]
    gm.add_character(
        "Wren", {"rules": "hexes", "max_endurance": 99, "mount": "A pony", "inventory": {"rations": 99}}
    )
    gm.add_character("Bram", {"rules": "hexes", "max_endurance": 99})
    land = gm.post("maps", {"layout": "odd-r", "hexes": hexes}, format="json")["id"]
    journey = gm.set_out({"rules": "hexes", "name": "East", "map": land, "start": {"col": 0, "row": 0}})
    journey.send("reveal-hexes", hex={"col": 9, "row": 0}, radius=12)
    return journey


def endurance(journey):
    return {who["name"]: who["endurance"] for who in journey.get()["characters"]}


def pick(sitter, col, row):
    sitter.pick(col, row)
    sitter.line.settle()
    return sitter.panel("The map").locator(".caption")


@pytest.mark.parametrize("phone", first(1, [True, False]), ids=["phone", "laptop"])
def test_each_march_camp_and_rest_costs_what_was_shown(seated, gm, journey, phone, thorough):
    rng, sitter, costly = random.Random(phone), seated(gm, phone=phone), 0
    for _ in range(40 if thorough else 9):
        state, before = journey.get(), endurance(journey)
        choice = rng.choice(["March", "March", "March", "Make camp", "Rest through"])
        if choice == "March":
            far = [col for col in range(len(TERRAINS)) if abs(col - state["position"]["col"]) in (2, 3, 5)]
            caption = pick(sitter, rng.choice(far), 1)
            shown = caption.inner_text()
            caption.get_by_role("button", name=re.compile("^March")).click()
            if LOSS.search(shown) or "anyway" in shown:
                sitter.send()
        else:
            sitter.press(choice)
            expect(sitter.dialog).to_be_visible()
            shown = sitter.dialog.inner_text()
            sitter.send()
        expect(sitter.root.locator("dialog")).to_have_count(0)

        if choice == "March":
            assert "would get to hex {col:02}{row:02}".format(**journey.get()["position"]) in shown
        if action := journey.get()["action"]:
            journey.send(action["kind"], finish=True)
        lost = {name: before[name] - now for name, now in endurance(journey).items() if now != before[name]}
        assert {name: int(amount) for name, amount in LOSS.findall(shown)} == lost, shown
        costly += bool(lost)
        sitter.line.settle(journey.get()["version"])
    assert costly >= 3


def test_a_march_that_the_pace_would_leave_until_tomorrow_is_not_begun_at_a_tap(seated, gm, journey):
    journey.send("march", path=["east"], finish=True)
    sitter = seated(gm, phone=True)

    caption = pick(sitter, 4, 0)
    expect(caption).to_contain_text("the next march is in the morning of day 2")
    sitter.press("March now anyway")

    expect(sitter.dialog).to_contain_text("Bram would lose 1 endurance, to a forced march.")
    assert journey.get()["action"] is None
    sitter.press("Cancel")
    sitter.press("2 marches a day")
    expect(caption).to_contain_text("Endurance for the whole way: Bram 1.")


@pytest.mark.parametrize(("start", "saying"), [(5, "more than is left"), (6, "known to be blocked")])
def test_a_step_that_would_not_get_in_says_so_and_asks_first(seated, gm, journey, start, saying):
    journey.send("move-company", hex={"col": start - 1, "row": 0})
    journey.send("march", path=["east"])
    journey.send("adjust", field="travel_points", value=2)
    version, sitter = journey.get()["version"], seated(gm)

    expect(pick(sitter, start + 1, 0)).to_contain_text(saying)
    sitter.press("Try anyway")

    expect(sitter.dialog).to_contain_text(saying)
    assert journey.get()["version"] == version


def test_a_rest_leads_with_hunger_and_follows_the_watch_that_is_ticked(seated, gm, journey):
    sitter = seated(gm, phone=True)
    sitter.press("Rest through")
    outcome = sitter.dialog.locator(".outcome li")
    expect(outcome.first).to_have_text("Bram would lose 1 endurance, to hunger.")
    expect(sitter.dialog).to_contain_text("Nobody is set to keep watch.")

    sitter.enter({"Wren": True})

    expect(sitter.dialog).to_contain_text("Wren is on watch")
    expect(sitter.dialog).not_to_contain_text("Nobody is set")


def test_a_needless_roll_and_an_undefended_hit_are_said_to_be_so(seated, scene):
    scene.gm.send("find-way", character=scene.bram, faces=[2], against=1)
    scene.gm.send(
        "place-telegraph", threat={"text": "An arrow", "die": 6, "target": "armour", "aimed_at": [scene.bram]}
    )
    version, sitter = scene.gm.get()["version"], seated(scene.player)

    expect(sitter.button("Find the way")).to_contain_text("The way is already found")
    sitter.press("Take the hit")

    expect(sitter.dialog).to_contain_text("with no defence roll")
    assert scene.gm.get()["version"] == version
