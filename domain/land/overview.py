"""A whole map in little more than a number for each hex, to be painted from afar."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Annotated

from msgspec import Meta

from domain.land.chart import ChartHex, PartyMark, PinMark
from domain.land.glyphs import INK, RIVER, ROAD, UNSEEN, look_of
from domain.land.grid import Hex, Layout, Lettering
from domain.land.maps import HexMap
from domain.land.tiles import WATER, Tile
from domain.values import Value


class Swatch(Value, omit_defaults=True):
    """How some hexes look from afar."""

    fill: Annotated[str, Meta(description="A colour, as `#rrggbb`.")]
    terrain: str | None = None
    dot: Annotated[str | None, Meta(description="The colour of a point of interest, road or river.")] = None
    hidden: Annotated[bool, Meta(description="GM only: the players' map has no terrain there.")] = False


class Strip(Value):
    """Hexes of one column, from `row` southward without a gap."""

    col: int
    row: int
    swatches: Annotated[list[int], Meta(description="Each hex's index in the overview's `swatches`.")]


class Overview(Value, omit_defaults=True):
    """Every hex of a map, with only what shows from afar. Its marks are those of a `Chart`."""

    layout: Layout
    swatches: tuple[Swatch, ...]
    strips: tuple[Strip, ...]
    position: Hex | None = None
    trail: tuple[Hex, ...] = ()
    destination: Hex | None = None
    true_position: Hex | None = None
    true_trail: tuple[Hex, ...] = ()
    lettering: Lettering | None = None
    parties: tuple[PartyMark, ...] = ()
    pins: tuple[PinMark, ...] = ()


def swatch_of(what: Tile | ChartHex, *, hidden: bool = False) -> Swatch:
    look = look_of(what.terrain) if what.terrain else UNSEEN
    river = what.river and what.terrain != WATER
    dot = INK if what.points else ROAD if what.roads else RIVER if river else None
    return Swatch(look.fill, what.terrain, dot, hidden)


class OverviewBuilder:
    """Hexes that are `put` lie over those of the map that it is finished with."""

    def __init__(self, layout: Layout, lettering: Lettering | None) -> None:
        self._layout = layout
        self._lettering = lettering
        self._indexes: dict[Swatch, int] = {}
        self._columns: defaultdict[int, dict[int, int]] = defaultdict(dict)

    def put(self, at: Hex, swatch: Swatch) -> None:
        self._columns[at.col][at.row] = self._index(swatch)

    def finish(self, base: HexMap | None = None, *, hidden: bool = False) -> Overview:
        strips = tuple(self._over(base, hidden) if base else self._alone(self._columns))
        return Overview(self._layout, tuple(self._indexes), strips, lettering=self._lettering)

    def _alone(self, cols: Iterable[int]) -> Iterator[Strip]:
        return (strip for col in sorted(cols) for strip in _strips(col, self._columns[col]))

    def _over(self, base: HexMap, hidden: bool) -> Iterator[Strip]:
        for at in base.texts:
            if at.row not in self._columns[at.col] and (tile := base.get(at)):
                self.put(at, swatch_of(tile, hidden=hidden))
        for col in base.columns:
            under = base.column_as(col, lambda tile: self._index(swatch_of(tile, hidden=hidden)))
            yield from _strips(col, dict(under) | self._columns[col])
        yield from self._alone(self._columns.keys() - base.columns.keys())

    def _index(self, swatch: Swatch) -> int:
        return self._indexes.setdefault(swatch, len(self._indexes))


def overview_of(hex_map: HexMap) -> Overview:
    """A map with no journey on it."""
    return OverviewBuilder(hex_map.layout, hex_map.lettering).finish(hex_map)


def _strips(col: int, by_row: Mapping[int, int]) -> Iterator[Strip]:
    rows = sorted(by_row)
    gapless = rows and rows[-1] - rows[0] == len(rows) - 1
    for run in [rows] if gapless else _runs(rows):
        yield Strip(col, run[0], list(map(by_row.__getitem__, run)))


def _runs(rows: list[int]) -> Iterator[list[int]]:
    for _, run in groupby(enumerate(rows), key=lambda pair: pair[1] - pair[0]):
        yield [row for _, row in run]
