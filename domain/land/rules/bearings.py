"""Where the company is and where it is going: being set right, being moved, and arriving."""

from collections.abc import Iterator

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Play
from domain.land.atlas import steps_in_common
from domain.land.commands import GetLost, GiveBearings, MoveCompany, SetDestination
from domain.land.events import (
    BearingsGiven,
    BoatsChanged,
    CompanyGotLost,
    CompanyMoved,
    CompanyStrayed,
    DestinationChanged,
    DestinationReached,
    SecretDestinationChanged,
)
from domain.land.grid import reading_order
from domain.land.knowledge import KnownHex
from domain.land.rules.boats import find_boat
from domain.land.rules.key import read_key
from domain.land.rules.sight import chart_hexes, learn_costs, look_around
from domain.land.state import L, LandJourney
from domain.people import Actor


def give_bearings(play: Play[L], command: GiveBearings) -> Iterator[Event]:
    yield from set_right(play.state)


def check_get_lost(journey: LandJourney, command: GetLost, actor: Actor) -> None:
    if journey.is_sure_of_the_way:
        raise Refused("The company's scouting keeps it from getting lost today; try again tomorrow.")


def get_lost(play: Play[L], command: GetLost) -> Iterator[Event]:
    yield CompanyGotLost(command.turn)


def move_company(play: Play[L], command: MoveCompany) -> Iterator[Event]:
    tile = play.state.land(play.context).require_tile(command.hex)
    if command.secret:
        yield CompanyStrayed(command.hex)
    else:
        # One that is lost but has drawn nothing wrong yet hears no more than one that never was.
        if is_mistaken(play.state):
            yield from set_right(play.state)
        yield CompanyMoved(play.state.position, command.hex, "adjusted")
    yield from look_around(play)
    yield from read_key(play.state, tile)
    yield from find_boat(play.state)
    yield from arrive(play.state)


def arrive(journey: LandJourney) -> Iterator[Event]:
    if journey.true_position == journey.true_destination:
        yield DestinationReached()


def set_destination(play: Play[L], command: SetDestination) -> Iterator[Event]:
    journey = play.state
    if command.hex:
        play.state.land(play.context).require_tile(command.hex)
    if command.secret or journey.secret_destination:
        after = command.hex if command.secret else None
        yield SecretDestinationChanged(journey.secret_destination, after, "adjusted")
    if not command.secret:
        yield DestinationChanged(journey.destination, command.hex, "adjusted")


def set_right(journey: LandJourney) -> Iterator[Event]:
    """Tells only what differs, so players never learn when the GM made the call."""
    astray, agreed = journey.truth, steps_agreed(journey)
    yield BearingsGiven(
        before=journey.position,
        after=astray.position,
        cause="bearings",
        trail_kept=astray.since + agreed,
        retraced=astray.trail.since(0)[agreed:],
    )
    corrected = tuple(sorted(misdrawn(journey), key=lambda known: reading_order(known.hex)))
    yield from chart_hexes(corrected, "corrected")
    yield from learn_costs(journey, corrected)
    if journey.boats != journey.true_boats:
        yield BoatsChanged(journey.has_boat, journey.true_boats, "bearings")


def steps_agreed(journey: LandJourney) -> int:
    """How many of its steps went where it thought, since it was first lost."""
    astray = journey.truth
    return steps_in_common(journey.trail.since(astray.since), astray.trail.since(0))


def is_mistaken(journey: LandJourney) -> bool:
    truth = journey.truth
    believed = (journey.position, journey.trail.since(truth.since), journey.boats)
    return believed != (truth.position, truth.trail.since(0), journey.true_boats) or bool(misdrawn(journey))


def misdrawn(journey: LandJourney) -> list[KnownHex]:
    return [known for known in journey.truth.corrections.entries() if known != journey.knows(known.hex)]
