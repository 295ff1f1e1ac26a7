"""What a march, a camp or a rest would cost, found by rehearsing it on the land as the company knows it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from domain.events import Event
from domain.hexes.advice.outlook import left_idle, of_watching
from domain.hexes.commands.activities import RestEarlyActivity
from domain.hexes.commands.company import AbandonRest, Camp, March, Rest
from domain.hexes.events.company import EnduranceChanged
from domain.hexes.events.day import TravelActionEnded
from domain.hexes.reducer import REDUCER, HexPlay
from domain.hexes.rules.camp import camp
from domain.hexes.rules.day import end_action
from domain.hexes.rules.march import march
from domain.hexes.rules.rest import abandon_rest, rest
from domain.hexes.state import HexJourney
from domain.journey.advice import Consequence
from domain.journey.rehearsal import rehearsal
from domain.journey.wording import counted, listed
from domain.land.advice.guessing import as_known, foreseen
from domain.land.events import BoatsChanged, DestinationReached, HexEntered, StepHalted
from domain.land.grid import Hex, neighbour
from domain.land.paths import sides_along

_CAUSES = {"forced_march": "a forced march", "missed_rest": "a day without rest", "hunger": "hunger"}


def preview_march(journey: HexJourney, command: March) -> Iterator[Consequence]:
    sides = sides_along(journey, journey.position, command.path)
    way = foreseen(journey, sides)
    sure = len(way) - 1
    play = _rehearse(journey, way)
    play.record(march(play, March(path=tuple(sides[:sure]), finish=command.finish and sure == len(sides))))
    after, events = play.state, _events(play)
    if after.position != journey.position:
        left = f", with {counted(after.points_left, 'travel point')} left" if after.doing("march") else ""
        yield Consequence(
            "march_reaches", f"The company would get to hex {journey.label(after.position)}{left}."
        )
    if after.position != journey.position and not journey.knows(after.position).terrain:
        line = "river" if [e for e in events if isinstance(e, HexEntered)][-1].by_boat else "road"
        yield Consequence(
            "road_untried", f"Nobody has seen where that {line} leads, and the way may be blocked."
        )
    if sure < len(sides) and after.doing("march") and not any(isinstance(e, StepHalted) for e in events):
        there = neighbour(journey.layout, way[-1], sides[sure])
        text = (
            f"Hex {journey.label(there)} is unknown terrain. It may be blocked, and if it costs over "
            f"{counted(after.points_left, 'travel point')} the march ends without entering it."
        )
        yield Consequence("terrain_unknown", text)
        if there == journey.destination:
            yield Consequence("arrival", "Getting in would end the journey, and then no rest is missed.")
    yield from _outcome(play)


def preview_camp(journey: HexJourney, command: Camp) -> Iterator[Consequence]:
    """Of its activities only resting early counts here, since the others have odds."""
    resting = tuple(each for each in command.activities if isinstance(each, RestEarlyActivity))
    play = _rehearse(journey)
    play.record(camp(play, replace(command, activities=resting)))
    if command.finish:
        acting = {each.character for each in command.activities}
        yield from (each for each in left_idle(journey) if each.character not in acting)
    yield from _outcome(play)


def preview_rest(journey: HexJourney, command: Rest) -> Iterator[Consequence]:
    """As it would finish. Where rations are pooled, the supply checks may decide who goes hungry."""

    def outcome(throw: Callable[[int], int]) -> list[Consequence]:
        play = _rehearse(journey, throw=throw)
        play.record(rest(play, replace(command, finish=True)))
        return list(_outcome(play))

    at_best = outcome(lambda sides: sides)
    for each in outcome(_lowest):
        yield each if each in at_best else replace(each, text=f"If the rations run out: {each.text}")
    yield from of_watching(journey, journey.watch if command.watch is None else command.watch)


def preview_abandoning(journey: HexJourney, command: AbandonRest) -> Iterator[Consequence]:
    play = _rehearse(journey)
    play.record(abandon_rest(play, command))
    return _outcome(play)


def _lowest(sides: int) -> int:
    return 1


def _rehearse(journey: HexJourney, way: Iterable[Hex] = (), throw: Callable[[int], int] = _lowest) -> HexPlay:
    return rehearsal(REDUCER, *as_known(journey, way), throw)


def _events(play: HexPlay) -> list[Event]:
    return [each.event for each in play.narrated]


def _outcome(play: HexPlay) -> Iterator[Consequence]:
    yield from filter(None, (_turn_of_events(play.state, event) for event in _events(play)))
    # An action that is begun at night has given up the rest, though that is paid for only at dawn.
    if play.state.part == "night" and play.state.action:
        play.record(end_action(play, play.state.action.kind))
    losses: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for event in _events(play):
        if isinstance(event, EnduranceChanged) and event.after < event.before:
            losses[event.character].append((event.before - event.after, _CAUSES[event.cause]))
    for who, lost in losses.items():
        name, total = play.state.characters[who].name, sum(amount for amount, _ in lost)
        text = f"{name} would lose {total} endurance, to {listed(cause for _, cause in lost)}."
        yield Consequence("endurance_lost", text, who, loss=True)


def _turn_of_events(journey: HexJourney, event: Event) -> Consequence | None:
    match event:
        case StepHalted() if barrier := journey.crossings.blocking(event.barriers):
            text = f"A {barrier} blocks the way into hex {journey.label(event.hex)}, as far as is known."
            return Consequence("step_blocked", text, loss=True)
        case BoatsChanged(cause="left"):
            return Consequence("boat_left", f"The boat would stay at hex {journey.label(event.boats[-1])}.")
        case StepHalted(cost=None):
            return Consequence(
                "step_blocked", f"Hex {journey.label(event.hex)} is known to be blocked.", loss=True
            )
        case StepHalted():
            dear = f"Hex {journey.label(event.hex)} costs {event.cost}"
            text = f"{dear}, more than is left, so it would not be entered."
            return Consequence("step_too_dear", text, loss=True)
        case DestinationReached():
            return Consequence("arrival", "That is the destination, so the journey would end.")
        case TravelActionEnded():
            then = f"it would be {event.next_part}" if event.next_part else "a new day would dawn"
            lost = (
                f" {counted(event.points_lost, 'travel point')} would be lost." if event.points_lost else ""
            )
            return Consequence("action_ends", f"The {event.kind} would end, and {then}.{lost}")
    return None
