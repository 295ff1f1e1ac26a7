"""The land that a journey starts on: its map, and what it inherits from one that it continues."""

from collections.abc import Iterable, Iterator

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Context
from domain.land.events import CompanyGotLost, CompanyStrayed, HexesPainted, MapMisdrawn, SecretCostChanged
from domain.land.grid import Hex
from domain.land.rules.sight import chart_hexes, in_parts
from domain.land.shared import Landscape
from domain.land.state import LandJourney
from domain.people import Recruit


def map_for(context: Context, planned: str | None) -> str:
    if context.mark is None:
        if planned is None:
            raise Refused("Pick a world or a map for the company to travel on.")
        return planned
    if planned:
        raise Refused("A journey in a world travels on the world's map, so name no other.")
    if map_id := context.asset(context.mark.world, Landscape).map:
        return map_id
    raise Refused("That world has no map yet; give it one first.")


def last_hex_of(context: Context, party: Iterable[Recruit]) -> Hex | None:
    place = context.world and context.world.last_place_of(who.id for who in party)
    return Hex(*place) if place else None


def inherit_land(before: LandJourney) -> Iterator[Event]:
    painted = tuple(before.paint.entries())
    yield from (HexesPainted(painted[part], "inherited") for part in in_parts(len(painted)))
    for terrain, cost in before.secret_costs.items():
        if terrain not in before.costs:
            yield SecretCostChanged(terrain, None, cost, "inherited")
    known = tuple(before.known.entries())
    if before.stay:  # The shared chart has all the rest.
        known = tuple(each for each in known if each != before.should_know(each.hex))
    yield from chart_hexes(known, "inherited")


def inherit_being_lost(before: LandJourney, *, from_its_end: bool) -> Iterator[Event]:
    """A named start is true, but the map's errors stay until the GM gives bearings."""
    if before.astray is None:
        return
    if from_its_end:
        yield CompanyGotLost(before.astray.turn)
        if before.true_position != before.position:
            yield CompanyStrayed(before.true_position)
    corrections = tuple(before.astray.corrections.entries())
    yield from (MapMisdrawn(corrections[part]) for part in in_parts(len(corrections)))
