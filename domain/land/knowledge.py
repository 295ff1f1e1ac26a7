"""What is known of a hex, and the ways in which that grows."""

from collections.abc import Callable, Iterator
from typing import Annotated, Protocol

from msgspec import Meta
from msgspec.structs import replace

from domain.land.chart import ChartPoint, Knowledge, Rumour
from domain.land.crossings import Ground
from domain.land.grid import Hex, Layout, Lettering, Sides
from domain.land.ground import has_wood
from domain.land.tiles import MAX_POINTS_IN_HEX, Point, Tile
from domain.values import Value

# A lost company can pile the points of many hexes into one. Past this, the oldest fade.
MAX_POINTS_KNOWN = 2 * MAX_POINTS_IN_HEX


class KnownHex(Value, omit_defaults=True):
    """All that the company knows of one hex. It replaces whatever was known of it before."""

    hex: Hex
    terrain: str | None = None
    unmapped: Annotated[bool, Meta(description="The company found no way into it, and no terrain.")] = False
    entered: bool = False
    roads: Sides = ()
    river: bool = False
    river_sides: Sides = ()
    river_edges: Sides = ()
    ford: bool = False
    cliff: bool = False
    cliff_edges: Sides = ()
    water: bool | None = None
    wood: bool | None = None
    points: tuple[ChartPoint, ...] = ()
    rumour: Rumour | None = None


class KnownLand(Protocol):
    """What a company knows of the land, or all the players of a world."""

    @property
    def layout(self) -> Layout: ...

    @property
    def lettering(self) -> Lettering | None: ...

    def label(self, at: Hex) -> str: ...

    def knows(self, at: Hex) -> KnownHex: ...

    def should_know(self, at: Hex) -> KnownHex: ...

    def known_hexes(self) -> Iterator[KnownHex]: ...

    def cost_of(self, terrain: str) -> int | None: ...


Stroke = Callable[[KnownHex], KnownHex]


def with_terrain(tile: Tile | None, known: KnownHex) -> KnownHex:
    return replace(known, terrain=tile.terrain if tile else None, unmapped=tile is None)


def with_lines(tile: Ground, known: KnownHex) -> KnownHex:
    """Its river and its cliff."""
    return replace(
        known,
        river=tile.river,
        river_sides=tile.river_sides,
        river_edges=tile.river_edges,
        ford=tile.ford,
        cliff=tile.cliff,
        cliff_edges=tile.cliff_edges,
    )


def with_point(point: Point, knowledge: Knowledge, known: KnownHex) -> KnownHex:
    points = {each.name: each for each in known.points}
    points[point.name] = ChartPoint(point.name, knowledge, point.description)
    return replace(known, points=tuple(points.values())[-MAX_POINTS_KNOWN:])


def is_known(name: str, known: KnownHex) -> bool:
    return any(point.name == name and point.knowledge is Knowledge.KNOWN for point in known.points)


def rechecked(tile: Tile, known: KnownHex) -> KnownHex:
    """The points that were known are as they are now, or gone. Rumours stay."""
    there = {point.name: point.description for point in tile.points}
    points = (
        replace(each, description=there[each.name]) if each.knowledge is Knowledge.KNOWN else each
        for each in known.points
        if each.name in there or each.knowledge is not Knowledge.KNOWN
    )
    return replace(known, points=tuple(points)) if known.points else known


def entered(tile: Tile, water: bool, known: KnownHex) -> KnownHex:
    for point in tile.points:
        if point.visibility == "obvious":
            known = with_point(point, Knowledge.KNOWN, known)
    return KnownHex(
        hex=known.hex,
        terrain=tile.terrain,
        entered=True,
        roads=tile.roads,
        river=tile.river,
        river_sides=tile.river_sides,
        river_edges=tile.river_edges,
        ford=tile.ford,
        cliff=tile.cliff,
        cliff_edges=tile.cliff_edges,
        water=water,
        wood=has_wood(tile),
        points=known.points,
    )
