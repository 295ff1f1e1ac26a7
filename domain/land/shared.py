"""The chart that a world's parties share, and how one party's findings go onto it."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator
from operator import itemgetter

from msgspec.structs import replace

from domain.land.atlas import Atlas
from domain.land.chart import ChartPoint, Knowledge
from domain.land.grid import Hex
from domain.land.knowledge import MAX_POINTS_KNOWN, KnownHex
from domain.land.layers import SharedPaint
from domain.values import Value

# What each word of a revelation's `show` covers. One who stands in a hex sees it all.
FACETS = {
    "terrain": ("terrain", "unmapped"),
    "roads": ("roads",),
    "water": ("water", "river", "river_sides", "river_edges"),
    "wood": ("wood",),
    "points": ("points",),
}
ALL_FACETS = frozenset(KnownHex.__struct_fields__) - {"hex", "rumour"}

_GROUND = tuple(name for name in KnownHex.__struct_fields__ if name in ALL_FACETS - {"points"})


class HexVersions(Value, array_like=True):
    """What was known of a hex from each of some positions on, as players number them.

    `seen` is when the ground that it now has was looked at.
    """

    hex: Hex
    versions: tuple[tuple[int, KnownHex], ...]
    seen: int = 0

    def at(self, position: int) -> KnownHex | None:
        if self.versions[-1][0] <= position:
            return self.versions[-1][1]
        index = bisect_right(self.versions, position, key=itemgetter(0))
        return self.versions[index - 1][1] if index else None


class SharedChart(Value):
    """As of one of the players' positions. Its past never changes, so a journey need only name that."""

    history: Atlas[HexVersions]
    position: int

    def get(self, at: Hex) -> KnownHex | None:
        found = self.history.get(at)
        return found.at(self.position) if found else None

    def knows(self, at: Hex) -> KnownHex:
        return self.get(at) or KnownHex(at)

    def entries(self) -> Iterator[KnownHex]:
        return filter(None, (each.at(self.position) for each in self.history.entries()))

    def then(self, hexes: Iterable[tuple[KnownHex, int]]) -> Atlas[HexVersions]:
        """Its history, with these known from its position on, each with when it was seen."""

        def changed() -> Iterator[HexVersions]:
            for known, seen in hexes:
                was = self.history.get(known.hex)
                if known != self.knows(known.hex):
                    yield HexVersions(
                        known.hex, (*(was.versions if was else ()), (self.position, known)), seen
                    )
                elif was and was.seen != seen:
                    yield replace(was, seen=seen)

        return self.history.put(changed())


class Landscape(Value):
    """A world's land at one moment. A context has it as an asset, under the world's id."""

    map: str | None
    paint: SharedPaint
    chart: Atlas[HexVersions]


def merged(
    shared: KnownHex, before: KnownHex, after: KnownHex, seen: Container[str], *, stale: bool
) -> KnownHex:
    """The shared chart's hex, with what someone has `seen` of it, or learned between `before` and `after`.

    The rest stays, since others may have come home with more meanwhile. If they have looked at it since, this
    is `stale`, and only fills gaps.
    """
    blank = KnownHex(shared.hex)
    learned = {
        name: getattr(after, name)
        for name in _GROUND
        if (name in seen or getattr(after, name) != getattr(before, name))
        and not (stale and getattr(shared, name) != getattr(blank, name))
    }
    rumour = shared.rumour if after.rumour == before.rumour else after.rumour
    points = (
        _merged_points(shared, before, after, "points" in seen) if before.points or after.points else None
    )
    return replace(shared, **learned, rumour=rumour, points=shared.points if points is None else points)


def _merged_points(
    shared: KnownHex, before: KnownHex, after: KnownHex, were_seen: bool
) -> tuple[ChartPoint, ...]:
    kept = {point.name for point in after.points}
    points = {each.name: each for each in shared.points if each.name in kept or each not in before.points}
    for point in after.points:
        there, is_new, is_sure = points.get(point.name), point not in before.points, _is_sure(point)
        if there is None:
            if is_new or (were_seen and is_sure):
                points[point.name] = point
        elif is_new and (is_sure or not _is_sure(there)):
            points[point.name] = point
    return tuple(points.values())[-MAX_POINTS_KNOWN:]


def _is_sure(point: ChartPoint) -> bool:
    return point.knowledge is Knowledge.KNOWN
