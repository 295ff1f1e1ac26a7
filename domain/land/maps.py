"""A map as it was uploaded: immutable and compact.

A hex is a row number and one integer, in its column's arrays. Only its own text is kept beside them.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from domain.land.grid import Hex, Layout, Lettering, Sides, directions, neighbour, turn
from domain.land.tiles import LineName, Point, Tile
from domain.values import Value

T = TypeVar("T")

MAX_HEXES = 250_000
MAX_COORDINATE = 9_999
MAX_TERRAINS = 2_000
MAX_REGIONS = 2_000
MAX_POINTS = 250_000

MapCoordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]

# Where each part of a hex's stored integer starts. Sides take 6 bits, an override 2 and an index 11.
_RIVER_SIDES, _RIVER, _WATER, _WOOD, _TERRAIN = 6, 12, 13, 15, 17
_REGION, _RIVER_EDGES, _CLIFF_EDGES, _CLIFF, _FORD, CODE_BITS = 28, 39, 45, 51, 52, 53
_INDEX = 2**11 - 1
_OVERRIDES = (None, False, True, None)


class HexText(Value):
    """What is written of one hex."""

    points: tuple[Point, ...]
    notes: str
    line_names: tuple[LineName, ...]


class HexMap(Value):
    """Made by `build_map` or `decode_map`, and read through `get` and `tiles`."""

    layout: Layout
    lettering: Lettering | None
    hex_count: int
    terrains: tuple[str, ...]
    regions: tuple[str, ...]  # The first is "", for a hex in none.
    columns: "Mapping[int, tuple[array[int], array[int]]]"  # Ascending rows, and each one's integer.
    texts: Mapping[Hex, HexText]

    def get(self, at: Hex) -> Tile | None:
        """What is in a hex, or None if it is not on the map."""
        if at.col not in self.columns:
            return None
        rows, codes = self.columns[at.col]
        gapless = rows[-1] - rows[0] == len(rows) - 1
        index = at.row - rows[0] if gapless else bisect_left(rows, at.row)
        return (
            self.with_text(at, self._bare(codes[index]))
            if 0 <= index < len(rows) and rows[index] == at.row
            else None
        )

    def tiles(self) -> Iterator[tuple[Hex, Tile]]:
        """Every hex, by column and then row."""
        for col, (rows, codes) in self.columns.items():
            for row, code in zip(rows, codes, strict=True):
                at = Hex(col, row)
                yield at, self.with_text(at, self._bare(code))

    def column(self, col: int) -> Iterator[tuple[int, Tile]]:
        """Each row of a column with its tile, without its own text. Far quicker than `get` for each."""
        return self.column_as(col, lambda tile: tile)

    def column_as(self, col: int, convert: Callable[[Tile], T]) -> Iterator[tuple[int, T]]:
        """The same, with `convert` called just once for tiles that are alike."""
        rows, codes = self.columns.get(col, ((), ()))
        converted = {code: convert(self._bare(code)) for code in set(codes)}
        return zip(rows, map(converted.__getitem__, codes), strict=True)

    def with_text(self, at: Hex, tile: Tile) -> Tile:
        """A tile that has no text, with what the map has written of a hex."""
        text = self.texts.get(at)
        if text is None:
            return tile
        return replace(tile, points=text.points, notes=text.notes, line_names=text.line_names)

    def _bare(self, code: int) -> Tile:
        terrain, region = self.terrains[code >> _TERRAIN & _INDEX], self.regions[code >> _REGION & _INDEX]
        return _bare_tile(self.layout, terrain, region, code)


def has_names_for(code: int, terrains: int, regions: int) -> bool:
    """Whether lists of these lengths hold the terrain and the region of a hex's integer."""
    return code >> _TERRAIN & _INDEX < terrains and code >> _REGION & _INDEX < regions


@lru_cache(maxsize=4_096)
def _bare_tile(layout: Layout, terrain: str, region: str, code: int) -> Tile:
    """Most of a map's hexes are alike, and a march looks at many."""
    return Tile(
        terrain=terrain,
        roads=_sides(layout, code & 63),
        river=bool(code >> _RIVER & 1),
        river_sides=_sides(layout, code >> _RIVER_SIDES & 63),
        water=_OVERRIDES[code >> _WATER & 3],
        wood=_OVERRIDES[code >> _WOOD & 3],
        river_edges=_sides(layout, code >> _RIVER_EDGES & 63),
        cliff=bool(code >> _CLIFF & 1),
        cliff_edges=_sides(layout, code >> _CLIFF_EDGES & 63),
        region=region,
        ford=bool(code >> _FORD & 1),
    )


def build_map(layout: Layout, tiles: Mapping[Hex, Tile], lettering: Lettering | None = None) -> HexMap:
    """A map of these hexes, which are within the limits. A road given from one end runs both ways."""
    terrains = _indexes({tile.terrain for tile in tiles.values()})
    regions = _indexes({"", *(tile.region for tile in tiles.values())})
    codes: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for at, tile in tiles.items():
        names = terrains[tile.terrain] << _TERRAIN | regions[tile.region] << _REGION
        codes[at.col][at.row] = names | _features(layout, tile)
    back = {side: _mask(layout, (turn(layout, side, 3),)) for side in directions(layout)}
    for at, tile in tiles.items():
        for side in tile.roads:
            if (beyond := neighbour(layout, at, side)) in tiles:
                codes[beyond.col][beyond.row] |= back[side]
    columns = {}
    for col in sorted(codes):
        rows = sorted(codes[col])
        columns[col] = array("h", rows), array("Q", map(codes[col].__getitem__, rows))
    texts = {
        at: HexText(tile.points, tile.notes, tile.line_names)
        for at, tile in tiles.items()
        if tile.points or tile.notes or tile.line_names
    }
    return HexMap(layout, lettering, len(tiles), tuple(terrains), tuple(regions), columns, texts)


def _indexes(names: set[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(sorted(names))}


def _features(layout: Layout, tile: Tile) -> int:
    code = _OVERRIDES.index(tile.water) << _WATER | _OVERRIDES.index(tile.wood) << _WOOD | tile.ford << _FORD
    if tile.roads:
        code |= _mask(layout, tile.roads)
    if tile.river:
        code |= 1 << _RIVER | _mask(layout, tile.river_sides) << _RIVER_SIDES
        code |= _mask(layout, tile.river_edges) << _RIVER_EDGES
    if tile.cliff:
        code |= 1 << _CLIFF | _mask(layout, tile.cliff_edges) << _CLIFF_EDGES
    return code


def _mask(layout: Layout, sides: Sides) -> int:
    return sum(1 << directions(layout).index(side) for side in set(sides))


@cache
def _sides(layout: Layout, mask: int) -> Sides:
    return tuple(side for bit, side in enumerate(directions(layout)) if mask >> bit & 1)
