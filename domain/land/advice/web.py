"""The land as a route's search sees it: places, and the price of each step into them.

A hex is two places, one with a boat and one without. Places are integers, so that a step is one addition.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from domain.land.crossings import Crossings, Passage
from domain.land.grid import Hex, Layout, Sides, directions, neighbour, turn
from domain.land.knowledge import KnownHex

# The whole cost of entering a terrain in this way, or None if it is blocked.
Price = Callable[[str, Passage], int | None]
# A hex's river, cliff and open water, if it has any that could matter. Its position means nothing.
Lines = KnownHex | None
# A hex's terrain, the roads into it, and its lines.
Going = tuple[str, Sides, Lines]
# The hexes of a column that the way may use, by row.
Columns = Callable[[int], Mapping[int, Going]]

NO_LINES = KnownHex(Hex(0, 0))

_SPAN = 1 << 22
_WITH_BOAT = _SPAN * _SPAN


def place_of(at: Hex, *, has_boat: bool = False) -> int:
    return at.col * _SPAN + at.row + has_boat * _WITH_BOAT


def hex_of(place: int) -> Hex:
    col, row = divmod(ashore(place) + _SPAN // 2, _SPAN)
    return Hex(col, row - _SPAN // 2)


def ashore(place: int) -> int:
    """The same hex, without a boat."""
    return place - _WITH_BOAT if place > _WITH_BOAT // 2 else place


@dataclass(frozen=True, eq=False)
class Approaches:
    """The steps out of a place, and all that is known of each step into it. A blocked one has no price."""

    terrain: str
    steps_out: tuple[int, ...]
    passages: Mapping[int, Passage]
    prices: Mapping[Price, Mapping[int, int]]
    steps_by_usual_price: Mapping[int, list[int]]


class Web(dict[int, Approaches | None]):
    """The columns that the search has come to. Places that are alike share one `Approaches`.

    `boats` are the hexes that have one, and the last of `prices` is the usual one.
    """

    def __init__(
        self,
        layout: Layout,
        columns: Columns,
        crossings: Crossings,
        boats: Collection[Hex],
        prices: Sequence[Price],
    ) -> None:
        self._layout, self._crossings, self._boats = layout, crossings, boats
        self._columns, self._read = lru_cache(maxsize=8)(columns), set[int]()
        self._prices, self._usual = {price: cache(price) for price in prices}, prices[-1]
        self._layers = (False, True) if boats else (False,)
        self._lined, self._alike = cache(self._lines_in), cache(self._approaches)
        self._steps = cache(self._steps_from)

    def __missing__(self, place: int) -> Approaches | None:
        if (col := hex_of(place).col) not in self._read:
            self._read.add(col)
            self._read_column(col)
        return self.setdefault(place, None)

    def _read_column(self, col: int) -> None:
        """Only a hex that is at or next to a line or a boat depends on its neighbours."""
        top, column, alike = place_of(Hex(col, 0)), self._columns(col), self._alike
        goings = set(column.values())
        plain = [{going: alike(col % 2, parity, going) for going in goings} for parity in (0, 1)]
        self.update({top + row: plain[row % 2][going] for row, going in column.items()})
        lines = self._lined(col - 1) | self._lined(col) | self._lined(col + 1)
        near = {hex_of(place).row + down for place in lines for down in (-1, 0, 1)}
        for row in near.intersection(column):
            around = tuple(lines.get(top + row + step) for step in self._steps(col % 2, row % 2))
            finds_boat = Hex(col, row) in self._boats
            for has_boat in self._layers:
                approaches = alike(col % 2, row % 2, column[row], around, finds_boat, has_boat)
                self[top + row + has_boat * _WITH_BOAT] = approaches

    def _lines_in(self, col: int) -> dict[int, Lines]:
        top = place_of(Hex(col, 0))
        moorings: dict[int, Lines] = {place_of(at): None for at in self._boats if at.col == col}
        return moorings | {top + row: going[2] for row, going in self._columns(col).items() if going[2]}

    def _steps_from(self, col: int, row: int) -> tuple[int, ...]:
        """They differ only between odd and even columns or rows."""
        at, layout = Hex(col, row), self._layout
        return tuple(place_of(neighbour(layout, at, side)) - place_of(at) for side in directions(layout))

    def _approaches(
        self,
        col: int,
        row: int,
        going: Going,
        around: tuple[Lines, ...] = (None,) * 6,
        finds_boat: bool = False,
        has_boat: bool = False,
    ) -> Approaches:
        steps, terrain = self._steps(col, row), going[0]
        passages = {
            (has_boat - had_boat) * _WITH_BOAT - step: passage
            for step, had_boat, passage in self._ways_in(steps, going, around, finds_boat)
            if has_boat == (passage.keeps_boat or finds_boat)
        }
        prices = {
            price: {step: cost for step, way in passages.items() if (cost := asked(terrain, way)) is not None}
            for price, asked in self._prices.items()
        }
        by_price = defaultdict(list)
        for step, cost in prices[self._usual].items():
            by_price[cost].append(step)
        out = tuple(step + (then - has_boat) * _WITH_BOAT for then in self._layers for step in steps)
        return Approaches(terrain, out, passages, prices, by_price)

    def _ways_in(
        self, steps: tuple[int, ...], going: Going, around: tuple[Lines, ...], finds_boat: bool
    ) -> Iterator[tuple[int, bool, Passage]]:
        layout, (_, roads, lines) = self._layout, going
        for side, step, beyond in zip(directions(layout), steps, around, strict=True):
            for had_boat in self._layers:
                passage = self._crossings.passage(
                    layout,
                    beyond or NO_LINES,
                    turn(layout, side, 3),
                    lines or NO_LINES,
                    by_road=side in roads,
                    has_boat=had_boat,
                    finds_boat=finds_boat,
                )
                yield step, had_boat, passage
