"""The leg's end, in order, and the opening of the next."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from domain.events import Event
from domain.journey.narration import name_of
from domain.journey.play import NarratedEvent
from domain.journey.state import ChoiceOwed, Decision
from domain.legs.commands.gm import EndLeg
from domain.legs.events.crew import AuraChanged, CrewConditionChanged
from domain.legs.events.road import CrewArrived, LegEnded, LegOpened, StageCleared
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import bring_to, drop_deadline, drop_supplies
from domain.legs.rules.decisions import DECISIONS
from domain.legs.rules.defences import roll_defences
from domain.legs.rules.landing import land
from domain.legs.rules.open_rolls import close_as_it_stands
from domain.legs.rules.placing import aim
from domain.legs.rules.secrets import discard_prepared, place_prepared
from domain.legs.rules.stages import reach_stage
from domain.legs.rules.travel import meet_the_road
from domain.legs.state import LegJourney
from domain.legs.steps import GONE, lowered
from domain.legs.threats import HUNGER
from domain.people import Actor
from domain.threats import Condition

Gained = Collection[tuple[str, Condition | None]]


def overdue(journey: LegJourney) -> list[Decision]:
    return [decision for decision in journey.decisions if decision.leg < journey.leg]


def check_end_leg(journey: LegJourney, command: EndLeg, actor: Actor) -> None:
    if not command.force and (late := overdue(journey)):
        owed = " ".join(f"{name_of(journey, each.owner)}: {each.prompt}" for each in late)
        raise ChoiceOwed(
            f"Choices are still open from an earlier leg; settle them, or force the end. {owed}", late
        )


def end_leg(play: LegPlay, command: EndLeg) -> Iterator[Event]:
    day = play.state.day
    for decision in overdue(play.state):
        yield from DECISIONS.force(play, decision)
    yield LegEnded(play.state.leg)
    yield from land_what_is_due(play)
    defences_begin = len(play.narrated)
    yield from roll_defences(play, command)
    yield from move_on(play, conditions_gained(play.narrated[defences_begin:]))
    if play.state.status == "underway":
        yield from meet_the_road(play, dawned=play.state.day != day)


def conditions_gained(narrated: Iterable[NarratedEvent]) -> Gained:
    events = (each.event for each in narrated)
    return {(event.character, event.after) for event in events if isinstance(event, CrewConditionChanged)}


def land_what_is_due(play: LegPlay) -> Iterator[Event]:
    """Open rolls close, and then whatever is aimed at the way or a clock happens."""
    for decision in play.state.open_rolls:
        yield from close_as_it_stands(play, decision)
    for telegraph in play.state.telegraphs.values():
        if not telegraph.is_personal:
            yield from land(play, telegraph, "unanswered")


def move_on(play: LegPlay, gained: Gained = ()) -> Iterator[Event]:
    yield from _clear_stage(play)
    if not play.state.ahead:
        yield from _arrive(play.state)
        return
    yield from _step_clocks(play.state)
    yield from _shrink_conditions(play.state, gained)
    yield LegOpened(play.state.leg + 1, tuple(m.id for m in play.state.characters.values() if m.holding))
    yield from place_opening_telegraphs(play)


def place_opening_telegraphs(play: LegPlay) -> Iterator[Event]:
    if play.state.supplies == GONE:
        yield from aim(play, HUNGER, play.dice.new_id("hunger"), hunger=True)
    for follower in play.state.followers:
        yield from aim(play, follower.threat, follower.source)
    for prepared in play.state.prepared:
        if prepared.stage == play.state.ahead[0].id:
            yield from place_prepared(play, prepared)


def _clear_stage(play: LegPlay) -> Iterator[Event]:
    journey, stage = play.state, play.state.ahead[0]
    if journey.day_lost or not (journey.way_found or journey.can_walk(stage)):
        return
    yield StageCleared(stage.id, "found" if journey.way_found else "walked")
    yield from discard_prepared(journey, stage.id)
    if play.state.ahead:
        yield from reach_stage(play)


def _arrive(journey: LegJourney) -> Iterator[Event]:
    yield CrewArrived()
    for member in journey.characters.values():
        if member.presence != "left":
            yield from bring_to(AuraChanged, member, member.max_aura, "arrived")


def _step_clocks(journey: LegJourney) -> Iterator[Event]:
    if not journey.fed:
        yield from drop_supplies(journey, 1, "leg_ended")
    if not journey.deadline_worked:
        yield from drop_deadline(journey, 1, "leg_ended")


def _shrink_conditions(journey: LegJourney, gained: Gained) -> Iterator[Event]:
    """A condition that this very ending brought waits a leg."""
    for member in journey.characters.values():
        for condition in member.conditions:
            if member.presence != "left" and (member.id, condition) not in gained:
                die = lowered(condition.die)
                after = None if die == GONE else replace(condition, die=die)
                yield CrewConditionChanged(member.id, condition, after, "leg_ended")
