"""Random hex journeys to start from, for property tests."""

from msgspec.structs import replace

from domain.hexes.commands.gm import HexPlan
from domain.hexes.options import HexOptions
from domain.hexes.sheets import SKILLS, STAPLES, HexSheet, Inventory, Project
from domain.land.crossings import Crossings
from domain.land.grid import Hex, Layout, directions, disc, ring
from domain.land.maps import build_map
from domain.land.tiles import TERRAIN_COSTS, Point, Tile
from domain.people import Recruit

NAMES = ("Wren", "Bram", "Isolde", "Ash")
TERRAINS = (*TERRAIN_COSTS, "plains", "forest", "glass")
START = Hex(1, -1)
REACH = 3


def random_setup(rng):
    recruits, plan, layout, tiles = _parts(rng)
    return recruits, {"map": build_map(layout, tiles)}, plan


def twin_setups(rng):
    """They differ in their keys, and in the land and its extent beyond a gap too wide to see across."""
    recruits, plan, layout, tiles = _parts(rng)
    gap = {at: Tile("blank") for reach in (1, 2) for at in ring(layout, START, REACH + reach)}
    island = tiles | {at: replace(tiles[at], roads=()) for at in ring(layout, START, REACH)} | gap
    overseas = (random_tiles(rng, layout, ring(layout, START, REACH + reach)) for reach in (4, 5))
    lands = ({at: _keyed(rng, tile) for at, tile in island.items()} | beyond for beyond in overseas)
    return tuple((recruits, {"map": build_map(layout, land)}, plan) for land in lands)


def random_tiles(rng, layout, hexes, lines=0.1):
    """`lines` is the share that has a river, and half as many have a cliff."""
    return {
        at: Tile(
            rng.choice(TERRAINS),
            roads=_sides(rng, layout, 0.08),
            points=tuple(_point(rng) for _ in range(rng.choice([0, 0, 1, 2]))),
            region=rng.choice(["", "The Fells"]),
            **(_river(rng, layout) if rng.random() < lines else {}),
            **(_cliff(rng, layout) if rng.random() < lines / 2 else {}),
        )
        for at in hexes
    }


def random_crossings(rng):
    return Crossings(river=rng.choice([0, 1, None]), cliff=rng.choice([0, 2, None]), boat=rng.choice([1, 2]))


def _sides(rng, layout, share):
    return tuple(side for side in directions(layout) if rng.random() < share)


def _river(rng, layout):
    course = rng.choice(["river_sides", "river_edges"])
    return {"river": True, "ford": rng.random() < 0.2, course: _sides(rng, layout, 0.3)}


def _cliff(rng, layout):
    return {"cliff": True, "cliff_edges": _sides(rng, layout, 0.2)}


def _point(rng):
    return Point(f"Cairn {rng.randrange(10**6)}", visibility=rng.choice(["obvious", "hidden", "secret"]))


def _keyed(rng, tile):
    """With what players must never learn. A secret point is left out, since the GM may reveal it."""
    points = tuple(replace(point, notes=f"A trap of {rng.random()}") for point in tile.points)
    return replace(tile, points=points, notes=rng.choice(["", "A ghost"]), region=rng.choice(["", "North"]))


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
    tiles = random_tiles(rng, layout, disc(layout, START, REACH)) | {START: Tile("plains")}
    return recruits, plan, layout, tiles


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
