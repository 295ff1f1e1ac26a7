"""The commands that any journey takes in a world."""

from collections.abc import Iterator, Mapping
from typing import Any

from domain.describing import shortened
from domain.errors import Refused
from domain.events import Event
from domain.journey.adjustments import ruling
from domain.journey.advice import Ask, Proposal, ask_which
from domain.journey.commands import MAX_DAYS_PASSED, Command, PassTime, TellRumour
from domain.journey.play import Context, Play
from domain.journey.ruleset import Rule
from domain.journey.state import ALWAYS, Choice, J, Journey
from domain.journey.world import World
from domain.journey.world_events import RumourTold, TimePassed
from domain.people import Actor

ASK_DAYS = Ask(field="days", label="Days that pass", kind="number")


def pass_time(play: Play[J], command: PassTime) -> Iterator[Event]:
    world, today = play.world, play.state.day
    day = day_after(world, today, command)
    yield TimePassed(day - today, world.date_text(day))


def day_after(world: World, today: int, command: PassTime) -> int:
    if (command.days is None) == (command.until is None):
        raise Refused("Say how many days pass, or until what date, but not both.")
    day = world.day_of(command.until) if command.until else today + (command.days or 0)
    if day <= today:
        raise Refused(f"It is already {world.date_text(today)}; name a later date, or undo.")
    if day - today > MAX_DAYS_PASSED:
        raise Refused(f"At most {MAX_DAYS_PASSED:,} days pass at once.")
    return day


def tell_rumour(play: Play[J], command: TellRumour) -> Iterator[Event]:
    yield RumourTold(command.rumour, rumour_text(play.world.rumours(), command.rumour))


def rumour_text(rumours: Mapping[str, str], rumour: str) -> str:
    if rumour not in rumours:
        raise Refused("The world has no such rumour; write it there first.")
    return rumours[rumour]


def check_in_world(journey: Journey, command: Command, actor: Actor) -> None:
    if journey.stay is None:
        raise Refused("Only a journey in a world has dates, weather and rumours to hand out.")


WORLD_RULES: tuple[Rule[Any, Any], ...] = (
    Rule("pass-time", PassTime, pass_time, check_in_world, gm_only=True, during=ALWAYS),
    Rule("tell-rumour", TellRumour, tell_rumour, check_in_world, gm_only=True, during=ALWAYS),
)


def world_proposals(context: Context) -> Iterator[Proposal]:
    if world := context.world:
        yield ruling(PassTime(days=1), "Move the date on", ASK_DAYS)
        yield from rumour_proposals(world)


def rumour_proposals(world: World) -> Iterator[Proposal]:
    untold = tuple(
        Choice(rumour, shortened(text, 100))
        for rumour, text in world.rumours().items()
        if not world.has_heard(rumour)
    )
    if untold:
        which = ask_which("rumour", "Rumour", untold)
        yield Proposal(command=TellRumour(rumour=untold[0].value), label="Hand out a rumour", asks=(which,))
