"""What winning or missing does, for each purpose of a roll."""

from collections.abc import Iterator

from domain.events import Event
from domain.legs.crew import named
from domain.legs.events.crew import CrewConditionChanged
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import raise_flag, set_deadline
from domain.legs.rules.landing import land, set_supplies, stop, stop_source
from domain.legs.rules.study import open_study
from domain.legs.state import ActionRoll, Contest, LegJourney
from domain.legs.steps import D2, GONE, raised


def win(play: LegPlay, roll: ActionRoll, contest: Contest) -> Iterator[Event]:
    match roll.purpose:
        case "find_way":
            yield from find(play.state)
        case "feed_crew":
            yield from feed(play.state)
        case "slow_deadline":
            yield from slow(play.state)
        case "study_road":
            yield open_study(play, roll.character)
        case "keep_watch" if contest.telegraph:
            yield from stop(play, play.state.telegraphs[contest.telegraph], "answered")
        case "drive_off":
            yield from stop_source(play, roll.subject, "driven_off")
        case "break_condition" if roll.subject:
            if condition := named(play.state.characters[roll.subject].conditions, roll.condition):
                yield CrewConditionChanged(roll.subject, condition, None, "condition_broken")


def miss(play: LegPlay, roll: ActionRoll) -> Iterator[Event]:
    """Only a missed answer lands anything."""
    if roll.purpose == "drive_off":
        landing = [t for t in play.state.from_source(roll.subject) if t.character == roll.character][:1]
    else:
        landing = [play.state.telegraphs[each.telegraph] for each in roll.contests if each.telegraph]
    for telegraph in landing:
        yield from land(play, telegraph, "answer_missed")


def find(journey: LegJourney) -> Iterator[Event]:
    return raise_flag(journey, "way_found", "action")


def feed(journey: LegJourney) -> Iterator[Event]:
    yield from raise_flag(journey, "fed", "action")
    if journey.supplies == GONE:
        yield from set_supplies(journey, D2, "fed")


def try_slowing(journey: LegJourney) -> Iterator[Event]:
    if not journey.options.deadline_needs_win:
        yield from raise_flag(journey, "deadline_worked", "action")


def slow(journey: LegJourney) -> Iterator[Event]:
    # It may have happened while the roll stood open, and then it is too late.
    if journey.deadline_die != GONE:
        yield from raise_flag(journey, "deadline_worked", "action")
        yield from set_deadline(journey, raised(journey.deadline_die), "slowed")
