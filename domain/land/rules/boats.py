"""Boats. A company has at most one with it, and knows where the others lie, unless it was lost there."""

from collections.abc import Iterator

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Play
from domain.land.commands import PlaceBoat
from domain.land.events import BoatCause, BoatsChanged, BoatsMisplaced
from domain.land.grid import Hex
from domain.land.state import L, LandJourney
from domain.people import Actor

MAX_BOATS = 24

# Where each is believed to lie, and where it does.
Moorings = list[tuple[Hex, Hex]]


def leave_boat(journey: LandJourney, believed: Hex, true: Hex) -> Iterator[Event]:
    return _moor(journey, [*_moorings(journey), (believed, true)], "left", has_boat=False)


def find_boat(journey: LandJourney) -> Iterator[Event]:
    if not journey.has_boat and journey.true_position in journey.true_boats:
        yield from _moor(journey, _without(journey, journey.true_position), "found", has_boat=True)


def inherit_boats(play: Play[L], before: LandJourney, *, from_its_end: bool) -> Iterator[Event]:
    left = [(before.position, before.true_position)] if before.has_boat and not from_its_end else []
    if before.has_boat or before.boats:
        moorings = _moorings(before) + left
        yield from _moor(play.state, moorings, "inherited", has_boat=before.has_boat and from_its_end)
        yield from find_boat(play.state)


def check_place_boat(journey: LandJourney, command: PlaceBoat, actor: Actor) -> None:
    at = command.hex or journey.true_position
    is_there = journey.has_boat_at(at)
    if command.remove and not is_there:
        raise Refused(f"No boat lies at {journey.label(at)}; pick a hex that has one.")
    if is_there and not command.remove:
        raise Refused(f"There is a boat at {journey.label(at)} already.")
    if not command.remove and len(journey.boats) + journey.has_boat >= MAX_BOATS:
        raise Refused(f"A journey has at most {MAX_BOATS} boats; take one away first.")


def place_boat(play: Play[L], command: PlaceBoat) -> Iterator[Event]:
    journey = play.state
    at, moorings, has_boat = command.hex or journey.true_position, _moorings(journey), journey.has_boat
    if at == journey.true_position:
        has_boat = not command.remove
    elif command.remove:
        moorings = _without(journey, at)
    else:
        journey.land(play.context).require_tile(at)
        moorings.append((at, at))
    yield from _moor(journey, moorings, "adjusted", has_boat=has_boat)
    yield from find_boat(play.state)


def _moorings(journey: LandJourney) -> Moorings:
    return list(zip(journey.boats, journey.true_boats, strict=False))


def _without(journey: LandJourney, true: Hex) -> Moorings:
    moorings = _moorings(journey)
    del moorings[journey.true_boats.index(true)]
    return moorings


def _moor(journey: LandJourney, moorings: Moorings, cause: BoatCause, *, has_boat: bool) -> Iterator[Event]:
    believed, true = tuple(at for at, _ in moorings), tuple(at for _, at in moorings)
    yield BoatsChanged(has_boat, believed, cause)
    if believed != true or journey.truth.boats is not None:
        yield BoatsMisplaced(true)
