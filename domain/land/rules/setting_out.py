"""The land that a journey starts on: its map, and what it inherits from one that it continues."""

from collections.abc import Iterable, Iterator
from typing import Generic

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Context, Play
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.weathering import read_weather
from domain.land.commands import LandPlan
from domain.land.events import (
    CompanyGotLost,
    CompanyStrayed,
    HexesPainted,
    MapLaid,
    MapMisdrawn,
    SecretCostChanged,
    SecretDestinationChanged,
)
from domain.land.grid import Hex
from domain.land.maps import HexMap
from domain.land.rules.boats import inherit_boats
from domain.land.rules.key import read_key
from domain.land.rules.sight import chart_hexes, in_parts, look_around
from domain.land.shared import Landscape
from domain.land.state import L, LandJourney
from domain.people import Recruit
from domain.values import Value


class Trailhead(Value, Generic[L]):
    """Where a plan starts. `same_land` is the journey that it continues, if that was on this land."""

    map_id: str
    map: HexMap
    start: Hex
    same_land: L | None


def trailhead(context: Context, plan: LandPlan, party: Iterable[Recruit], before: L) -> Trailhead[L]:
    map_id = _map_for(context, plan.map)
    same_land = before if before.map and (before.stay or before.map == map_id) else None
    start = plan.start or (same_land.position if same_land else _last_hex_of(context, party))
    if start is None:
        raise Refused("Pick a start: the hex of this map that the company sets out from.")
    return Trailhead(map_id, context.asset(map_id, HexMap), start, same_land)


def take_the_land(
    hooks: TravelHooks[L], play: Play[L], plan: LandPlan, head: Trailhead[L]
) -> Iterator[Event]:
    """What follows a game's own first event."""
    yield MapLaid(head.map_id)
    if plan.secret_destination and plan.destination:
        yield SecretDestinationChanged(None, plan.destination, "planned")
    if before := head.same_land:
        yield from _inherit_land(before)
        yield from _inherit_being_lost(before, from_its_end=plan.start is None)
        yield from inherit_boats(play, before, from_its_end=plan.start is None)
    tile = play.state.land(play.context).require_tile(play.state.true_position)
    if plan.destination:
        play.state.land(play.context).require_tile(plan.destination)
    yield from read_weather(hooks, play)
    yield from look_around(play)
    yield from read_key(play.state, tile)


def _map_for(context: Context, planned: str | None) -> str:
    if context.mark is None:
        if planned is None:
            raise Refused("Pick a world or a map for the company to travel on.")
        return planned
    if planned:
        raise Refused("A journey in a world travels on the world's map, so name no other.")
    if map_id := context.asset(context.mark.world, Landscape).map:
        return map_id
    raise Refused("That world has no map yet; give it one first.")


def _last_hex_of(context: Context, party: Iterable[Recruit]) -> Hex | None:
    place = context.world and context.world.last_place_of(who.id for who in party)
    return Hex(*place) if place else None


def _inherit_land(before: LandJourney) -> Iterator[Event]:
    painted = tuple(before.paint.entries())
    yield from (HexesPainted(painted[part], "inherited") for part in in_parts(len(painted)))
    for terrain, cost in before.secret_costs.items():
        if terrain not in before.costs:
            yield SecretCostChanged(terrain, None, cost, "inherited")
    known = tuple(before.known.entries())
    if before.stay:  # The shared chart has all the rest.
        known = tuple(each for each in known if each != before.should_know(each.hex))
    yield from chart_hexes(known, "inherited")


def _inherit_being_lost(before: LandJourney, *, from_its_end: bool) -> Iterator[Event]:
    """A named start is true, but the map's errors stay until the GM gives bearings."""
    if before.astray is None:
        return
    if from_its_end:
        yield CompanyGotLost(before.astray.turn)
        if before.true_position != before.position:
            yield CompanyStrayed(before.true_position)
    corrections = tuple(before.astray.corrections.entries())
    yield from (MapMisdrawn(corrections[part]) for part in in_parts(len(corrections)))
