"""The chart that a world's parties share, and how one party's findings go onto it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import itemgetter

from msgspec.structs import replace

from domain.land.atlas import Atlas
from domain.land.chart import ChartPoint, Knowledge
from domain.land.grid import Hex
from domain.land.knowledge import MAX_POINTS_KNOWN, KnownHex
from domain.land.layers import SharedPaint
from domain.values import Value

_GROUND = tuple(name for name in KnownHex.__struct_fields__ if name not in ("hex", "points", "rumour"))


class HexVersions(Value, array_like=True):
    """What was known of a hex from each of some positions on, as players number them."""

    hex: Hex
    versions: tuple[tuple[int, KnownHex], ...]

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

    def then(self, hexes: Iterable[KnownHex]) -> Atlas[HexVersions]:
        """Its history, with these known from its position on."""
        changed = ((each, self.history.get(each.hex)) for each in hexes if each != self.knows(each.hex))
        return self.history.put(
            HexVersions(known.hex, (*(was.versions if was else ()), (self.position, known)))
            for known, was in changed
        )


class Landscape(Value):
    """A world's land at one moment. A context has it as an asset, under the world's id."""

    map: str | None
    paint: SharedPaint
    chart: Atlas[HexVersions]


def merged(shared: KnownHex, before: KnownHex, after: KnownHex, *, stood_there: bool) -> KnownHex:
    """The shared chart's hex, with what a party learned of it between `before` and `after`.

    The rest stays, since others may have come home with more meanwhile.
    """
    learned = {
        name: getattr(after, name)
        for name in _GROUND
        if stood_there or getattr(after, name) != getattr(before, name)
    }
    if shared.terrain is None and after.terrain:
        learned |= {"terrain": after.terrain, "unmapped": False}
    rumour = shared.rumour if after.rumour == before.rumour else after.rumour
    points = _merged_points(shared, before, after, stood_there) if before.points or after.points else None
    return replace(shared, **learned, rumour=rumour, points=shared.points if points is None else points)


def _merged_points(
    shared: KnownHex, before: KnownHex, after: KnownHex, stood_there: bool
) -> tuple[ChartPoint, ...]:
    kept = {point.name for point in after.points}
    points = {each.name: each for each in shared.points if each.name in kept or each not in before.points}
    for point in after.points:
        there, is_new, is_sure = points.get(point.name), point not in before.points, _is_sure(point)
        if there is None:
            if is_new or (stood_there and is_sure):
                points[point.name] = point
        elif is_new and (is_sure or not _is_sure(there)):
            points[point.name] = point
    return tuple(points.values())[-MAX_POINTS_KNOWN:]


def _is_sure(point: ChartPoint) -> bool:
    return point.knowledge is Knowledge.KNOWN
