"""What two states of a hex journey show differently on their maps."""

from collections.abc import Iterable

import msgspec

from domain.journey.play import Context
from domain.journey.ruleset import Shown
from domain.land.atlas import steps_in_common
from domain.land.chart import ChartHex
from domain.land.charting import company_hex, gm_hex
from domain.land.grid import Hex, neighbours, reading_order
from domain.land.maps import HexMap
from domain.land.state import LandJourney


def compare_maps(one: LandJourney, other: LandJourney, context: Context) -> tuple[Shown, Shown]:
    """Only the hexes that may differ are charted, so a large map costs no more than a small one."""
    charted = _in_order(one.known.differing(other.known))
    trails = _from_the_parting(one.trail.since(0), other.trail.since(0))
    first, second = _as_believed(one, charted, trails[0]), _as_believed(other, charted, trails[1])
    if one.map is None:
        return first, second
    base, secret = context.asset(one.map, HexMap), _in_order(_differing_in_secret(one, other))
    trails = _from_the_parting(one.true_trail, other.true_trail) if one.astray or other.astray else ((), ())
    return first | _as_it_is(one, base, secret, trails[0]), second | _as_it_is(other, base, secret, trails[1])


def _as_believed(journey: LandJourney, hexes: Iterable[Hex], trail: tuple[Hex, ...]) -> Shown:
    charted = {journey.label(at): _described(company_hex(journey, at)) for at in hexes}
    return {
        "map": charted,
        "trail": tuple(map(journey.label, trail)),
        "terrain_costs": journey.secret_costs | journey.costs,
    }


def _as_it_is(journey: LandJourney, base: HexMap, hexes: Iterable[Hex], trail: tuple[Hex, ...]) -> Shown:
    land = journey.land_over(base)
    return {
        "true_map": {journey.label(at): _described(gm_hex(journey, land, at)) for at in hexes},
        "true_trail": tuple(map(journey.label, trail)),
    }


def _differing_in_secret(one: LandJourney, other: LandJourney) -> set[Hex]:
    """Paint, its neighbours, which may take their water from it, and where a lost company has really been."""
    painted = one.paint.differing(other.paint) | one.edits.differing(other.edits)
    strayed = one.truth.corrections.differing(other.truth.corrections)
    return painted.union(strayed, *(neighbours(one.layout, at) for at in painted))


def _in_order(hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=reading_order)


def _described(charted: ChartHex | None) -> Shown | None:
    if charted is None:
        return None
    fields: Shown = msgspec.to_builtins(charted)
    del fields["hex"]
    return fields | {"points": {point.name: msgspec.to_builtins(point) for point in charted.points}}


def _from_the_parting(one: tuple[Hex, ...], other: tuple[Hex, ...]) -> tuple[tuple[Hex, ...], ...]:
    shared = steps_in_common(one, other)
    return one[shared:], other[shared:]
