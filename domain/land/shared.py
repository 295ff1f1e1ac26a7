"""The chart that a world's parties share, and how one party's findings go onto it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from domain.land.atlas import Atlas
from domain.land.chart import ChartPoint, Knowledge
from domain.land.grid import Hex
from domain.land.knowledge import MAX_POINTS_KNOWN, KnownHex
from domain.land.layers import SharedPaint
from domain.values import Value

# What each word of a revelation's `show` covers. One who stands in a hex sees them all.
FACETS = {
    "terrain": ("terrain", "unmapped", "cliff", "cliff_edges"),
    "roads": ("roads",),
    "water": ("water", "river", "river_sides", "river_edges", "ford"),
    "wood": ("wood",),
    "points": ("points",),
}
_GROUND = tuple(name for name in KnownHex.__struct_fields__ if name not in ("hex", "points", "rumour"))

# When each facet of a hex was last looked at, in the players' numbering, or else 0.
Seen = tuple[int, ...]
UNSEEN: Seen = (0,) * len(FACETS)


class Sighting(NamedTuple):
    known: KnownHex
    seen: Seen = UNSEEN


class HexVersions(Value, array_like=True):
    """What was known of a hex from each of some positions on, as players number them."""

    hex: Hex
    versions: tuple[tuple[int, KnownHex], ...]
    seen: Seen = UNSEEN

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

    def sighting(self, at: Hex) -> Sighting:
        found = self.history.get(at)
        return Sighting(self.knows(at), found.seen if found else UNSEEN)

    def entries(self) -> Iterator[KnownHex]:
        return filter(None, (each.at(self.position) for each in self.history.entries()))

    def then(self, hexes: Iterable[Sighting]) -> Atlas[HexVersions]:
        """Its history, with these known from its position on."""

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


def merged(shared: Sighting, before: KnownHex, found: Sighting) -> Sighting:
    """The shared chart's hex, with what someone has seen of it, or has learned since they had it `before`.

    The rest stays, since others may have come home with more meanwhile, and so does what they saw later.
    """
    looks = list(zip(FACETS.values(), found.seen, shared.seen, strict=True))
    fresh = {name for names, theirs, ours in looks if theirs and theirs >= ours for name in names}
    stale = {name for names, theirs, ours in looks if 0 < theirs < ours for name in names}
    now, after = shared.known, found.known
    if not (after.terrain or after.unmapped):  # As when bearings have wiped it from their map.
        fresh -= set(FACETS["terrain"])
    stood_there = all(found.seen) and after.entered
    learned = {
        name: getattr(after, name)
        for name in _GROUND
        if name not in stale
        and (stood_there or name in fresh or getattr(after, name) != getattr(before, name))
    }
    if before.points or after.points:
        learned["points"] = _merged_points(
            now, before, after, seen="points" in fresh, stale="points" in stale
        )
    known = replace(now, **learned, rumour=now.rumour if after.rumour == before.rumour else after.rumour)
    return Sighting(
        known, UNSEEN if known == KnownHex(known.hex) else tuple(map(max, found.seen, shared.seen))
    )


def _merged_points(
    shared: KnownHex, before: KnownHex, after: KnownHex, *, seen: bool, stale: bool
) -> tuple[ChartPoint, ...]:
    """Even a stale look adds points, which the later one may have missed."""
    kept = {point.name for point in after.points}
    points = {
        each.name: each for each in shared.points if stale or each.name in kept or each not in before.points
    }
    for point in after.points:
        there, is_new, is_sure = points.get(point.name), point not in before.points, _is_sure(point)
        if there is None:
            if is_new or (seen and is_sure):
                points[point.name] = point
        elif is_new and (not _is_sure(there) or (is_sure and not stale)):
            points[point.name] = point
    return tuple(points.values())[-MAX_POINTS_KNOWN:]


def _is_sure(point: ChartPoint) -> bool:
    return point.knowledge is Knowledge.KNOWN
