"""The best way to a hex, in any game on a map: over the true land, or over what the company knows."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import product

from msgspec.structs import replace

from domain.land.advice.search import Allowance, Label, Search
from domain.land.advice.web import NO_LINES, Columns, Going, Lines, Price, Web, hex_of, place_of
from domain.land.crossings import Ground, Passage
from domain.land.grid import Direction, Hex, Layout, Sides, direction_to, neighbour, pixel_centre, turn
from domain.land.knowledge import with_lines
from domain.land.maps import HexMap
from domain.land.state import LandJourney
from domain.land.tiles import WATER, Tile
from domain.values import Value

__all__ = ["Allowance", "Price", "Stride", "known_way", "true_way"]

# How far beyond its two ends a way may swing through unknown land.
_MARGIN = 4


class Stride(Value):
    """One step of a way, made in the march of this index. Unless it is `known`, its terrain is a guess."""

    hex: Hex
    side: Direction
    terrain: str
    passage: Passage
    march: int
    cost: int
    known: bool = True


def known_way(
    journey: LandJourney, goal: Hex, marches: Sequence[Allowance], *, unknown: str | None = None
) -> list[Stride] | None:
    """Through hexes whose terrain the company knows, and through others too if told what to take them for.

    `marches` are those to come, and the last stands for all that follow it. The way starts where the
    company believes itself to be, even in the GM's state.
    """
    journey = replace(journey, astray=None, secret_destination=None)
    layout, start, lines_of = journey.layout, journey.position, _lines_that_count(journey)
    seen_from_beyond: defaultdict[Hex, Sides] = defaultdict(tuple)
    for known in journey.known_hexes():
        for side in known.roads:
            seen_from_beyond[neighbour(layout, known.hex, side)] += (turn(layout, side, 3),)
    columns: defaultdict[int, dict[int, Going]] = defaultdict(dict)
    guessed = map(journey.knows, _box(start, goal)) if unknown else ()
    for hexes, guess in (guessed, unknown), (journey.known_hexes(), None):
        for known in hexes:
            if (terrain := known.terrain or guess) and not known.unmapped:
                roads = known.roads + seen_from_beyond.get(known.hex, ())
                columns[known.hex.col][known.hex.row] = terrain, roads, lines_of(known)
    drift = partial(_drift, layout, start, goal) if unknown else None
    way = _way(journey, columns.__getitem__, goal, marches, drift)
    return way and [each if journey.knows(each.hex).terrain else replace(each, known=False) for each in way]


def true_way(
    journey: LandJourney, base: HexMap, goal: Hex, marches: Sequence[Allowance]
) -> list[Stride] | None:
    """Over the true map, from the true position."""
    lines_of = _lines_that_count(journey)

    def going(tile: Tile) -> Going:
        return tile.terrain, tile.roads, lines_of(tile)

    painted: defaultdict[int, dict[int, Going]] = defaultdict(dict)
    for at, tile in journey.land_over(base).repainted():
        painted[at.col][at.row] = going(tile)
    return _way(journey, lambda col: dict(base.column_as(col, going)) | painted[col], goal, marches)


def _lines_that_count(journey: LandJourney) -> Callable[[Ground], Lines]:
    """A passage depends on no terrain but water, so many hexes have the same."""
    boats = journey.has_boat or bool(journey.true_boats)
    rivers, cliffs = boats or journey.crossings.river != 0, journey.crossings.cliff != 0
    on = cache(lambda is_water: replace(NO_LINES, terrain=WATER if is_water else None))

    def lines_of(ground: Ground) -> Lines:
        if (rivers and (ground.river or ground.ford)) or (cliffs and ground.cliff):
            return with_lines(ground, on(ground.terrain == WATER))
        return on(True) if boats and ground.terrain == WATER else None

    return lines_of


def _box(start: Hex, goal: Hex) -> Iterator[Hex]:
    cols, rows = (
        range(min(ends) - _MARGIN, max(ends) + _MARGIN + 1)
        for ends in ((start.col, goal.col), (start.row, goal.row))
    )
    return (Hex(col, row) for col, row in product(cols, rows))


def _drift(layout: Layout, start: Hex, goal: Hex, place: int) -> float:
    """It grows with a place's distance from the straight line."""
    (x0, y0), (x1, y1), (x, y) = (pixel_centre(layout, at) for at in (start, goal, hex_of(place)))
    return round(abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)), 3)


def _way(
    journey: LandJourney,
    columns: Columns,
    goal: Hex,
    marches: Sequence[Allowance],
    drift: Callable[[int], float] | None = None,
) -> list[Stride] | None:
    start, end = journey.true_position, journey.true_destination
    if end is not None and end not in (start, goal):
        columns = partial(_avoiding, end, columns)
    boats = {*journey.true_boats, *[start] * journey.has_boat}
    web = Web(journey.layout, columns, journey.crossings, boats, [march.price for march in marches])
    goals = {place_of(goal), place_of(goal, has_boat=True)}
    last = Search(web, place_of(start, has_boat=journey.has_boat), goals, marches, drift).run()
    return None if last is None else list(_strides_back(journey.layout, web, last))[::-1]


def _avoiding(end: Hex, columns: Columns, col: int) -> Mapping[int, Going]:
    """Entering the destination would end the journey short of the goal."""
    column = columns(col)
    return {row: going for row, going in column.items() if row != end.row} if col == end.col else column


def _strides_back(layout: Layout, web: Web, label: Label) -> Iterator[Stride]:
    while before := label.before:
        at, there = hex_of(label.place), web[label.place]
        side = direction_to(layout, hex_of(before.place), at)
        assert there and side, "the search steps only into neighbours that it has read"
        passage = there.passages[label.place - before.place]
        yield Stride(at, side, there.terrain, passage, label.march, label.spent - before.spent)
        label = before
