"""Journeys brought to where they offer every command, for the tests that try every form."""

from dataclasses import dataclass

import pytest

from api.client import Client
from api.demo import hexes, legs, vale
from tests.tours.crawl import HOUSE_RULES, MAUD, PIERS


@dataclass
class Table:
    """`moves` are commands that take it to a later leg or part of the day, and leave it as it was paused."""

    journey: Client
    moves: tuple

    def offers(self):
        return [offer for offer in self.journey.get("offers")["offers"] if offer["legal"]]

    def name_of(self, offer):
        return {who["id"]: who["name"] for who in self.journey.get()["characters"]}.get(offer["character"])

    def version(self):
        return self.journey.get()["version"]

    def commands_after(self, version):
        return [commit["call"]["command"] for commit in self.journey.all("commits", after=version)]

    def move_on(self):
        for command, body in self.moves:
            self.journey.send(command, **body)

    def undo(self, times=1):
        for _ in range(times):
            self.journey.post("undo")


def world_with_a_rumour(gm, **fields):
    world = gm.make_world("The Fells", **fields)
    world.send("write-rumour", text="The abbot has a twin.")
    return world.id


def leg_tables(gm):
    journey = gm.journey(legs.play(gm, world_with_a_rumour(gm)))
    wren, bram, ash, isolde = (who["id"] for who in journey.get()["characters"])
    gm.add_character("Odo")
    journey.send("adjust", field="resource", key="Nag", value="horse")
    journey.send("adjust", field="condition", character=bram, key="Soaked", value=8)
    journey.send("adjust", field="confidence", character=wren, value=4)
    journey.send("adjust", field="set_action", character=wren, key="Hunt", value=3)
    journey.send("adjust", field="items", character=bram, value=["Rope", "Rope", "Salt, coarse"])
    journey.send("write-secret", text="The causeway floods.", stage=journey.get()["stage"]["id"])
    journey.send("write-secret", text="The abbot is dead.")
    sleet = {"text": "Sleet", "die": 8, "target": "confidence", "aimed_at": [bram]}
    journey.send("place-telegraph", threat=sleet | {"effect": {"condition": {"name": "Chilled", "die": 4}}})
    journey.send("pick-from-road-table", row=7)
    journey.send("offer-help", character=bram, to=wren)
    journey.send("study-road", character=isolde, set_action="Study", faces=[8], against=1)
    journey.send("sit-out", character=ash)
    end_leg = ("end-leg", {"force": True})
    yield Table(journey, (end_leg,))
    journey.send("pause-for-scene")
    yield Table(journey, (("resume-after-scene", {}), end_leg, ("pause-for-scene", {})))


def hex_tables(gm):
    journey = gm.journey(hexes.play(gm, world_with_a_rumour(gm, map=vale.upload(gm))))
    here = journey.get()["position"]
    journey.send("paint-point", hex=here, name="A cairn", description="It leans.")
    journey.send("spread-rumour", hex=here, point="A hoard", description="Under the cairn.")
    later = (("adjust", {"field": "part", "value": "night"}),)
    yield Table(journey, later)
    journey.send("rest")
    yield Table(journey, later)
    journey.send("begin-encounter")
    yield Table(journey, later)


def crawl_tables(gm):
    """Its procedure leaves nothing to chance that could pause it."""
    company = [gm.add_character("Maud", MAUD), gm.add_character("Piers", PIERS)]
    plan = {
        "rules": "crawl",
        "name": "To the deep",
        "procedure": {"file": HOUSE_RULES},
        "characters": company,
    }
    ends = {"start": {"col": 2, "row": 3}, "destination": {"col": 5, "row": 5}}
    journey = gm.set_out(plan | ends | {"world": world_with_a_rumour(gm, map=vale.upload(gm))})
    journey.send("travel", path=["southeast"])
    journey.send("end-day")
    end_part = ("end-part", {})
    yield Table(journey, (end_part,))
    journey.send("begin-encounter")
    yield Table(journey, (("end-encounter", {}), end_part, ("begin-encounter", {})))


TABLES = {"legs": leg_tables, "hexes": hex_tables, "crawl": crawl_tables}


def games_and_sizes(only_if_thorough=()):
    """A plain run tries each other game at one size, by turns."""
    variants = [
        pytest.param(
            rules,
            phone,
            id=f"{rules}-{size}",
            marks=[pytest.mark.thorough] * (phone != turn % 2 or rules in only_if_thorough),
        )
        for turn, rules in enumerate(TABLES)
        for phone, size in [(False, "laptop"), (True, "phone")]
    ]
    return pytest.mark.parametrize(("rules", "phone"), variants)


def one_of_each(tables, kind):
    """Each table, with the first of its offers of each kind that no earlier table had."""
    seen = set()
    for table in tables:
        fresh = {kind(offer): offer for offer in reversed(table.offers()) if kind(offer) not in seen}
        seen |= fresh.keys()
        yield table, [offer for key, offer in fresh.items() if key]
