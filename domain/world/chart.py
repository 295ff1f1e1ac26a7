"""Making the shared chart out of what each party has brought home, and what the GM has told."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from domain.land.atlas import Atlas
from domain.land.grid import Hex
from domain.land.knowledge import KnownHex
from domain.land.shared import HexVersions, SharedChart, merged
from domain.values import Value
from domain.world.parts import Part, Sketched


class Findings(Value):
    """Hexes as someone has them, who started from the shared chart at the position `since`."""

    order: int
    since: int
    hexes: Mapping[Hex, KnownHex]
    stood: frozenset[Hex] = frozenset()


def told(sketch: Sketched) -> Findings:
    """What the GM tells in the world itself goes onto the chart at once."""
    return Findings(sketch.order, sketch.order, {known.hex: known for known in sketch.hexes})


def brought_home(part: Part) -> Findings | None:
    """None while the journey goes on. Its place among the others is from when it ended."""
    sharings = part.standing(part.sharings)
    if not sharings:
        return None
    hexes = {known.hex: known for sketch in part.standing(part.sketches) for known in sketch.hexes}
    hexes |= {known.hex: known for known in sharings[-1].event.corrected}
    stood = frozenset(Hex(*each.at.hex) for each in part.itinerary() if each.at and each.at.hex)
    return Findings(sharings[0].order, part.began, hexes, stood)


def with_findings(history: Atlas[HexVersions], findings: Findings, position: int) -> Atlas[HexVersions]:
    """For findings that come after all the others."""
    now = SharedChart(history, position)
    return now.then(_merge(history, now.knows(at), findings) for at in findings.hexes)


def redrawn(
    history: Atlas[HexVersions], world: str, parts: Mapping[str, Part], hexes: Iterable[Hex], position: int
) -> Atlas[HexVersions]:
    """Some hexes, made afresh from all the findings that stand."""
    drawn = {at: KnownHex(at) for at in hexes}
    for findings in sorted(_findings_of(world, parts, drawn), key=attrgetter("order")):
        for at in findings.hexes.keys() & drawn.keys():
            drawn[at] = _merge(history, drawn[at], findings)
    return SharedChart(history, position).then(drawn.values())


def _findings_of(world: str, parts: Mapping[str, Part], hexes: Mapping[Hex, KnownHex]) -> Iterator[Findings]:
    for stream, part in parts.items():
        if stream == world:
            yield from map(told, part.standing(part.sketches))
        elif any(known.hex in hexes for sketch in part.sketches for known in sketch.hexes):
            yield from filter(None, [brought_home(part)])


def _merge(history: Atlas[HexVersions], shared: KnownHex, findings: Findings) -> KnownHex:
    at = shared.hex
    before, after = SharedChart(history, findings.since).knows(at), findings.hexes[at]
    return merged(shared, before, after, stood_there=after.entered and at in findings.stood)
