"""Making the shared chart out of what each party has brought home, and what the GM has told."""

from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from domain.land.atlas import Atlas
from domain.land.grid import Hex
from domain.land.knowledge import KnownHex
from domain.land.shared import ALL_FACETS, FACETS, HexVersions, SharedChart, merged
from domain.values import Value
from domain.world.parts import Part, Sketched


class Finding(NamedTuple):
    """A hex as someone has it, with what they saw of it for themselves, and when they last saw its ground."""

    known: KnownHex
    facets: frozenset[str] = frozenset()
    seen: int = 0


class Findings(Value):
    """Those of someone who started from the shared chart at the position `since`."""

    order: int
    since: int
    hexes: Mapping[Hex, Finding]


def told(sketch: Sketched) -> Findings:
    """What the GM tells in the world itself goes onto the chart at once."""
    return Findings(sketch.order, sketch.order, _found([sketch]))


def brought_home(part: Part) -> Findings | None:
    """None while the journey goes on. Its place among the others is from when it ended."""
    sharings = part.standing(part.sharings)
    if not sharings:
        return None
    hexes = _found(part.standing(part.sketches))
    hexes |= {known.hex: Finding(known, seen=hexes[known.hex].seen) for known in sharings[-1].event.corrected}
    for at in {Hex(*each.at.hex) for each in part.itinerary() if each.at and each.at.hex} & hexes.keys():
        if hexes[at].known.entered:
            hexes[at] = hexes[at]._replace(facets=ALL_FACETS)
    return Findings(sharings[0].order, part.began, hexes)


def _found(sketches: Iterable[Sketched]) -> dict[Hex, Finding]:
    found: dict[Hex, Finding] = {}
    for sketch in sketches:
        facets = _facets(sketch.shown)
        for known in sketch.hexes:
            was = found.get(known.hex) or Finding(known)
            found[known.hex] = Finding(
                known, was.facets | facets, sketch.order if "terrain" in facets else was.seen
            )
    return found


@cache
def _facets(shown: tuple[str, ...]) -> frozenset[str]:
    return frozenset(facet for each in shown for facet in FACETS[each])


def with_findings(history: Atlas[HexVersions], findings: Findings, position: int) -> Atlas[HexVersions]:
    """For findings that come after all the others."""
    now = SharedChart(history, position)

    def charted(at: Hex) -> tuple[KnownHex, int]:
        versions = history.get(at)
        return now.knows(at), versions.seen if versions else 0

    return now.then(_merge(history, *charted(at), findings) for at in findings.hexes)


def redrawn(
    history: Atlas[HexVersions], world: str, parts: Mapping[str, Part], hexes: Iterable[Hex], position: int
) -> Atlas[HexVersions]:
    """Some hexes, made afresh from all the findings that stand."""
    drawn = {at: (KnownHex(at), 0) for at in hexes}
    for findings in sorted(_findings_of(world, parts, drawn.keys()), key=attrgetter("order")):
        for at in findings.hexes.keys() & drawn.keys():
            drawn[at] = _merge(history, *drawn[at], findings)
    return SharedChart(history, position).then(drawn.values())


def _findings_of(world: str, parts: Mapping[str, Part], hexes: Container[Hex]) -> Iterator[Findings]:
    def touches(sketch: Sketched) -> bool:
        return any(known.hex in hexes for known in sketch.hexes)

    for stream, part in parts.items():
        if stream == world:
            yield from map(told, filter(touches, part.standing(part.sketches)))
        elif any(map(touches, part.sketches)):
            yield from filter(None, [brought_home(part)])


def _merge(
    history: Atlas[HexVersions], shared: KnownHex, seen: int, findings: Findings
) -> tuple[KnownHex, int]:
    before, found = SharedChart(history, findings.since).knows(shared.hex), findings.hexes[shared.hex]
    known = merged(shared, before, found.known, found.facets, stale=0 < found.seen < seen)
    return known, 0 if known == KnownHex(known.hex) else max(seen, found.seen)
