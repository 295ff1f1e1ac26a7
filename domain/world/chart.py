"""Making the shared chart out of what each party has brought home, and what the GM has told."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import groupby
from operator import attrgetter

from domain.land.atlas import Atlas
from domain.land.grid import Hex
from domain.land.knowledge import KnownHex
from domain.land.shared import FACETS, HexVersions, SharedChart, Sighting, merged
from domain.values import Value
from domain.world.parts import Part, Sketched


class Findings(Value):
    """Those of someone who started from the shared chart at the position `since`."""

    order: int
    since: int
    hexes: Mapping[Hex, Sighting]


def told(sketch: Sketched) -> Findings:
    """What the GM tells in the world itself goes onto the chart at once."""
    return Findings(sketch.order, sketch.order, _found([sketch]))


def brought_home(part: Part) -> Findings | None:
    """None while the journey goes on. Its place among the others is from when it ended."""
    sharings = part.standing(part.sharings)
    if not sharings:
        return None
    hexes = _found(part.standing(part.sketches))
    for known in sharings[-1].event.corrected:
        hexes[known.hex] = Sighting(known)
    for at, order in _arrivals(part).items():
        # A step looks at all of its hex, whether or not that adds anything.
        if at in hexes and hexes[at].known.entered:
            hexes[at] = Sighting(hexes[at].known, tuple(max(each, order) for each in hexes[at].seen))
    return Findings(sharings[0].order, part.began, hexes)


def _arrivals(part: Part) -> dict[Hex, int]:
    """When it last came to each hex."""
    stays = groupby(part.itinerary(), key=lambda mention: mention.at and mention.at.hex)
    return {Hex(*place): next(stay).order for place, stay in stays if place}


def _found(sketches: Iterable[Sketched]) -> dict[Hex, Sighting]:
    found: dict[Hex, Sighting] = {}
    for sketch in sketches:
        seen = tuple(sketch.order if facet in sketch.shown else 0 for facet in FACETS)
        for known in sketch.hexes:
            was = found.get(known.hex)
            found[known.hex] = Sighting(known, tuple(map(max, seen, was.seen)) if was else seen)
    return found


def with_findings(history: Atlas[HexVersions], findings: Findings, position: int) -> Atlas[HexVersions]:
    """For findings that come after all the others."""
    now = SharedChart(history, position)
    return now.then(_merge(history, now.sighting(at), findings) for at in findings.hexes)


def redrawn(
    history: Atlas[HexVersions], world: str, parts: Mapping[str, Part], hexes: Iterable[Hex], position: int
) -> Atlas[HexVersions]:
    """Some hexes, made afresh from all the findings that stand."""
    drawn = {at: Sighting(KnownHex(at)) for at in hexes}
    for findings in sorted(_findings_of(world, parts, drawn.keys()), key=attrgetter("order")):
        for at in findings.hexes.keys() & drawn.keys():
            drawn[at] = _merge(history, drawn[at], findings)
    return SharedChart(history, position).then(drawn.values())


def _findings_of(world: str, parts: Mapping[str, Part], hexes: Container[Hex]) -> Iterator[Findings]:
    def touches(sketch: Sketched) -> bool:
        return any(known.hex in hexes for known in sketch.hexes)

    for stream, part in parts.items():
        if stream == world:
            yield from map(told, filter(touches, part.standing(part.sketches)))
        elif any(map(touches, part.sketches)):
            yield from filter(None, [brought_home(part)])


def _merge(history: Atlas[HexVersions], shared: Sighting, findings: Findings) -> Sighting:
    at = shared.known.hex
    return merged(shared, SharedChart(history, findings.since).knows(at), findings.hexes[at])
