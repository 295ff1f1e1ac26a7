"""The day: one action in each of its three parts."""

from collections.abc import Iterator

from domain.errors import Refused
from domain.events import Event
from domain.hexes.events.day import Ending, TravelActionEnded
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.changes import change_endurance
from domain.hexes.rules.travel import begin_part
from domain.hexes.sheets import Companion
from domain.hexes.state import HexJourney, PartOfDay
from domain.journey.narration import name_of
from domain.journey.state import ChoiceOwed, present
from domain.land.events import ActionKind, DayDawned

_NEXT_PART: dict[PartOfDay, PartOfDay] = {"morning": "evening", "evening": "night"}


def require_free_to(journey: HexJourney, kind: ActionKind, *, asks_for_something: bool) -> None:
    """Refuses unless the company can begin this action, or is at it and has something more to do."""
    if journey.action is None:
        require_choices_made(journey)
    elif (doing := journey.action.kind) != kind:
        raise Refused(f"The company's {doing} is still going on; finish it first.")
    elif not asks_for_something:
        raise Refused(f"The {kind} has already begun; say what happens in it, or finish it.")


def require_choices_made(journey: HexJourney) -> None:
    # A choice may outlast its camp, but the next action can depend on it.
    if owed := journey.decisions:
        owner = name_of(journey, owed[0].owner)
        raise ChoiceOwed(
            f"{owner} has a choice to make first, which their player or the GM can settle.", owed
        )


def end_action(play: HexPlay, kind: ActionKind, ending: Ending = "finished") -> Iterator[Event]:
    next_part = _NEXT_PART.get(play.state.part)
    yield TravelActionEnded(kind=kind, ending=ending, points_lost=play.state.points_left, next_part=next_part)
    if next_part is None:
        yield from _end_day(play.state)
    yield from begin_part(play)


def unrested(journey: HexJourney) -> list[Companion]:
    return [who for who in present(journey.characters) if not who.rested]


def _end_day(journey: HexJourney) -> Iterator[Event]:
    if cost := journey.options.missed_rest_cost:
        for who in unrested(journey):
            yield from change_endurance(who, -cost, "missed_rest")
    yield DayDawned(journey.leg + 1)


def end_spent_march(play: HexPlay) -> Iterator[Event]:
    if play.state.status == "underway" and play.state.doing("march") and not play.state.points_left:
        yield from end_action(play, "march", "out_of_points")
