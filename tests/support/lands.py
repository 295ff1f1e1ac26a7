"""Random land, for the setups of any game on a map."""

from msgspec.structs import replace

from domain.land.grid import Hex, directions, disc, ring
from domain.land.maps import build_map
from domain.land.tiles import TERRAIN_COSTS, Point, Tile

TERRAINS = (*TERRAIN_COSTS, "plains", "forest", "glass")
START = Hex(1, -1)
REACH = 3


def random_land(rng, layout):
    return random_tiles(rng, layout, disc(layout, START, REACH)) | {START: Tile("plains")}


def twin_maps(rng, layout, tiles):
    """They differ in their keys, and in the land and its extent beyond a gap too wide to see across."""
    gap = {at: Tile("blank") for reach in (1, 2) for at in ring(layout, START, REACH + reach)}
    island = tiles | {at: replace(tiles[at], roads=()) for at in ring(layout, START, REACH)} | gap
    overseas = (random_tiles(rng, layout, ring(layout, START, REACH + reach)) for reach in (4, 5))
    lands = ({at: _keyed(rng, tile) for at, tile in island.items()} | beyond for beyond in overseas)
    return [build_map(layout, land) for land in lands]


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


def without_secrets(journey, *more):
    """`more` names the secret fields of its own game."""
    blank, secrets = (
        type(journey)(),
        ("map", "paint", "secret_costs", "secret_destination", "astray", "last_key"),
    )
    return replace(journey, **{name: getattr(blank, name) for name in (*secrets, *more)})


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
