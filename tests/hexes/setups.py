"""Random hex journeys to start from, for property tests."""

from domain.hexes.commands.gm import HexPlan
from domain.hexes.options import HexOptions
from domain.hexes.sheets import SKILLS, STAPLES, HexSheet, Inventory, Project
from domain.land.crossings import Crossings
from domain.land.grid import Layout, ring
from domain.land.maps import build_map
from domain.people import Recruit
from tests.support.lands import REACH, START, random_land, twin_maps

NAMES = ("Wren", "Bram", "Isolde", "Ash")


def random_setup(rng, variant=0):
    recruits, plan, layout, tiles = _parts(rng)
    return recruits, {"map": build_map(layout, tiles)}, plan


def twin_setups(rng, variant=0):
    recruits, plan, layout, tiles = _parts(rng)
    return tuple((recruits, {"map": each}, plan) for each in twin_maps(rng, layout, tiles))


def random_crossings(rng):
    return Crossings(river=rng.choice([0, 1, None]), cliff=rng.choice([0, 2, None]), boat=rng.choice([1, 2]))


def _parts(rng):
    layout = rng.choice(list(Layout))
    options = HexOptions(
        terrain=rng.choice([{}, {"glass": 4}]),
        travel_points=rng.choice([4, 6, 6]),
        sight=rng.randint(0, 1),
        watch_costs_endurance=rng.random() < 0.3,
        pooled_rations=rng.random() < 0.3,
        crossings=random_crossings(rng),
    )
    destination = rng.choice([None, *ring(layout, START, REACH)])
    plan = HexPlan(name="A random wild", map="map", start=START, destination=destination, options=options)
    recruits = [Recruit(name.lower(), name, sheet=_sheet(rng)) for name in NAMES[: rng.randint(1, 4)]]
    return recruits, plan, layout, random_land(rng, layout)


def _sheet(rng):
    return HexSheet(
        skills={skill: rng.randint(-1, 3) for skill in SKILLS},
        endurance=rng.randint(1, 5),
        vigor=rng.randint(0, 10),
        rising_focus=rng.randint(0, 2),
        plights=("Weary", "Shaken")[: rng.randint(0, 2)],
        mount=rng.choice([None, "A pony"]),
        projects=(Project(name="Tonic", trade="alchemy", target=3), Project(name="Spear", target=2)),
        inventory=Inventory(**{item: rng.randint(0, 2) for item in STAPLES}),
    )
