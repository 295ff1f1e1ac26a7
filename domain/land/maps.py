"""A map as it was uploaded: immutable, compact, and quick to load.

In memory a hex is a row number and one integer, in its column's arrays. In storage a map is lines of
JSON, each short enough that decoding it does not hold up the server's other threads.
"""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache
from io import BytesIO
from types import MappingProxyType
from typing import Annotated, TypeVar

from msgspec import DecodeError, Meta, json
from msgspec.structs import replace

from domain.errors import Invalid
from domain.land.grid import Direction, Hex, Layout, directions, label, neighbour, turn
from domain.values import Name, Text, Value

T = TypeVar("T")

MAX_HEXES = 250_000
MAX_COORDINATE = 9_999
MAX_TERRAINS = 2_000
MAX_POINTS = 250_000
MAX_POINTS_IN_HEX = 32

WATER = "water"
BLANK = "blank"
WOODED = frozenset({"forest", "woodland"})

# Travel points to enter a hex. None is impassable, and so is any terrain that is not listed.
TERRAIN_COSTS: Mapping[str, int | None] = MappingProxyType(
    {
        **dict.fromkeys(("desert", "plains", "woodland"), 1),
        **dict.fromkeys(("forest", "hills", "swamp"), 2),
        **dict.fromkeys(("caves", "mountains"), 3),
        **dict.fromkeys((WATER, BLANK), None),
    }
)

MapCoordinate = Annotated[int, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class Point(Value, omit_defaults=True):
    """A point of interest. Its name identifies it within its hex."""

    # It has no id: a number would count the other points, and a hash would give away a lost company's hex.
    name: Name
    description: Text = ""


class Tile(Value):
    """What is in one hex. `water` and `wood`, unless None, overrule what the terrain implies."""

    terrain: str
    roads: tuple[Direction, ...] = ()
    river: bool = False
    river_sides: tuple[Direction, ...] = ()  # Only for drawing: the rules ask `river`.
    water: bool | None = None
    wood: bool | None = None
    points: tuple[Point, ...] = ()


# A hex's integer, from the lowest bit: 6 of roads, 6 of river sides, 1 of river, 2 each of water and
# wood, and then its terrain's index.
_RIVER_SIDES, _RIVER, _WATER, _WOOD, _TERRAIN = 6, 12, 13, 15, 17
_OVERRIDES = (None, False, True, None)


class HexMap(Value):
    """Made by `build_map` or `decode_map`, and read through `get` and `tiles`."""

    layout: Layout
    hex_count: int
    terrains: tuple[str, ...]
    columns: "Mapping[int, tuple[array[int], array[int]]]"  # Ascending rows, and each one's integer.
    points: Mapping[Hex, tuple[Point, ...]]

    def get(self, at: Hex) -> Tile | None:
        """What is in a hex, or None if it is not on the map."""
        if at.col not in self.columns:
            return None
        rows, codes = self.columns[at.col]
        gapless = rows[-1] - rows[0] == len(rows) - 1
        index = at.row - rows[0] if gapless else bisect_left(rows, at.row)
        return self._tile(at, codes[index]) if 0 <= index < len(rows) and rows[index] == at.row else None

    def tiles(self) -> Iterator[tuple[Hex, Tile]]:
        """Every hex, by column and then row."""
        for col, (rows, codes) in self.columns.items():
            for row, code in zip(rows, codes, strict=True):
                at = Hex(col, row)
                yield at, self._tile(at, code)

    def column(self, col: int) -> Iterator[tuple[int, Tile]]:
        """Each row of a column with its tile, without points of interest. Far quicker than `get` for each."""
        return self.column_as(col, lambda tile: tile)

    def column_as(self, col: int, convert: Callable[[Tile], T]) -> Iterator[tuple[int, T]]:
        """The same, with `convert` called just once for tiles that are alike."""
        rows, codes = self.columns.get(col, ((), ()))
        converted = {
            code: convert(_bare_tile(self.layout, self.terrains[code >> _TERRAIN], code))
            for code in set(codes)
        }
        return zip(rows, map(converted.__getitem__, codes), strict=True)

    def _tile(self, at: Hex, code: int) -> Tile:
        tile = _bare_tile(self.layout, self.terrains[code >> _TERRAIN], code)
        return replace(tile, points=self.points[at]) if at in self.points else tile


@lru_cache(maxsize=4_096)
def _bare_tile(layout: Layout, terrain: str, code: int) -> Tile:
    """Most of a map's hexes are alike, and a march looks at many."""
    return Tile(
        terrain=terrain,
        roads=_sides(layout, code & 63),
        river=bool(code >> _RIVER & 1),
        river_sides=_sides(layout, code >> _RIVER_SIDES & 63),
        water=_OVERRIDES[code >> _WATER & 3],
        wood=_OVERRIDES[code >> _WOOD & 3],
    )


def build_map(layout: Layout, tiles: Mapping[Hex, Tile]) -> HexMap:
    """A map of these hexes, which are within the limits. A road given from one end runs both ways."""
    terrains = {name: index for index, name in enumerate(sorted({tile.terrain for tile in tiles.values()}))}
    codes: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for at, tile in tiles.items():
        codes[at.col][at.row] = terrains[tile.terrain] << _TERRAIN | _features(layout, tile)
    back = {side: _mask(layout, (turn(layout, side, 3),)) for side in directions(layout)}
    for at, tile in tiles.items():
        for side in tile.roads:
            if (beyond := neighbour(layout, at, side)) in tiles:
                codes[beyond.col][beyond.row] |= back[side]
    columns = {}
    for col in sorted(codes):
        rows = sorted(codes[col])
        columns[col] = array("h", rows), array("I", map(codes[col].__getitem__, rows))
    points = {at: tile.points for at, tile in tiles.items() if tile.points}
    return HexMap(layout, len(tiles), tuple(terrains), columns, points)


def _features(layout: Layout, tile: Tile) -> int:
    return (
        _mask(layout, tile.roads)
        | _mask(layout, tile.river_sides) << _RIVER_SIDES
        | tile.river << _RIVER
        | _OVERRIDES.index(tile.water) << _WATER
        | _OVERRIDES.index(tile.wood) << _WOOD
    )


def _mask(layout: Layout, sides: tuple[Direction, ...]) -> int:
    return sum(1 << directions(layout).index(side) for side in set(sides)) if sides else 0


@cache
def _sides(layout: Layout, mask: int) -> tuple[Direction, ...]:
    return tuple(side for bit, side in enumerate(directions(layout)) if mask >> bit & 1)


class _Header(Value):
    layout: Layout
    terrains: Annotated[tuple[Name, ...], Meta(max_length=MAX_TERRAINS)]


class _Column(Value, tag="column", array_like=True):
    col: MapCoordinate
    rows: Annotated[list[MapCoordinate], Meta(min_length=1)]
    codes: list[Annotated[int, Meta(ge=0)]]


class _Points(Value, tag="points", array_like=True):
    col: MapCoordinate
    row: MapCoordinate
    points: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MAX_POINTS_IN_HEX)]


_LONGEST_LINE = 4 * 2**20
_read_line = json.Decoder[_Column | _Points](_Column | _Points).decode


def encode_map(hex_map: HexMap) -> bytes:
    """The map for storage: a header, a line for each column, and a line for each hex that has points."""
    stored = BytesIO()
    for line in _lines(hex_map):
        stored.write(json.encode(line) + b"\n")
    return stored.getvalue()


def _lines(hex_map: HexMap) -> Iterator[Value]:
    yield _Header(hex_map.layout, hex_map.terrains)
    for col, (rows, codes) in hex_map.columns.items():
        yield _Column(col, rows.tolist(), codes.tolist())
    for at, points in hex_map.points.items():
        yield _Points(at.col, at.row, points)


def decode_map(stored: bytes) -> HexMap:
    """The inverse of `encode_map`. It trusts nothing, since an imported campaign brings these bytes."""
    stream = BytesIO(stored)
    lines = iter(lambda: stream.readline(_LONGEST_LINE), b"")
    try:
        return _assemble(json.decode(next(lines, b""), type=_Header), map(_read_line, lines))
    except (DecodeError, UnicodeDecodeError) as error:
        raise Invalid("The stored map is damaged: a line is not in the stored form") from error
    except Invalid as error:
        raise Invalid(f"The stored map is damaged: {error}") from error


def _assemble(header: _Header, lines: Iterator[_Column | _Points]) -> HexMap:
    columns: dict[int, tuple[array[int], array[int]]] = {}
    points: dict[Hex, tuple[Point, ...]] = {}
    hex_count = point_count = 0
    for line in lines:
        if isinstance(line, _Column):
            if line.col in columns or not _is_sound(line, header):
                raise Invalid(f"column {line.col} is repeated or inconsistent")
            columns[line.col] = array("h", line.rows), array("I", line.codes)
            hex_count += len(line.rows)
        else:
            at = Hex(line.col, line.row)
            if at in points or len({point.name for point in line.points}) < len(line.points):
                raise Invalid(f"hex {label(at)} repeats a point of interest")
            points[at] = line.points
            point_count += len(line.points)
        if hex_count > MAX_HEXES or point_count > MAX_POINTS:
            raise Invalid(f"it has over {MAX_HEXES:,} hexes or {MAX_POINTS:,} points of interest")
    if not columns:
        raise Invalid("it has no hexes")
    return HexMap(header.layout, hex_count, header.terrains, columns, points)


def _is_sound(column: _Column, header: _Header) -> bool:
    return (
        len(column.rows) == len(column.codes)
        and column.rows == sorted(set(column.rows))
        and max(column.codes) >> _TERRAIN < len(header.terrains)
    )
