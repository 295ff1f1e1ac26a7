"""Changes to single values, each with its cause."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events import Event
from domain.legs.crew import CrewMember, named
from domain.legs.events.causes import LegCause
from domain.legs.events.crew import CrewConditionChanged, NumberChanged, SheetList, SheetListChanged
from domain.legs.events.road import CrewFlagChanged, DeadlineChanged, DeadlineHappened, SuppliesChanged
from domain.legs.state import Flag, LegJourney
from domain.legs.steps import GONE, lowered
from domain.threats import Condition


def set_number(kind: type[NumberChanged], member: CrewMember, after: int, cause: LegCause) -> NumberChanged:
    return kind(member.id, getattr(member, kind.attribute), after, cause)


def shift(kind: type[NumberChanged], member: CrewMember, by: int, cause: LegCause) -> NumberChanged:
    return set_number(kind, member, getattr(member, kind.attribute) + by, cause)


def bring_to(kind: type[NumberChanged], member: CrewMember, after: int, cause: LegCause) -> Iterator[Event]:
    """Records nothing if the number is there already."""
    if getattr(member, kind.attribute) != after:
        yield set_number(kind, member, after, cause)


def set_list(member: CrewMember, field: SheetList, after: tuple[str, ...], cause: LegCause) -> Event:
    return SheetListChanged(member.id, field, getattr(member, field), after, cause)


def give_condition(member: CrewMember, condition: Condition, cause: LegCause) -> Event:
    """A character has one condition of a name, so any earlier one gives way."""
    return CrewConditionChanged(member.id, named(member.conditions, condition.name), condition, cause)


def raise_flag(journey: LegJourney, flag: Flag, cause: LegCause) -> Iterator[Event]:
    if not getattr(journey, flag):
        yield CrewFlagChanged(flag, before=False, after=True, cause=cause)


def drop_supplies(journey: LegJourney, sizes: int, cause: LegCause) -> Iterator[Event]:
    if journey.supplies != GONE:
        yield SuppliesChanged(journey.supplies, lowered(journey.supplies, sizes), cause)


def drop_deadline(journey: LegJourney, sizes: int, cause: LegCause) -> Iterator[Event]:
    if journey.deadline_die != GONE:
        yield from set_deadline(journey, lowered(journey.deadline_die, sizes), cause)


def set_deadline(journey: LegJourney, die: int, cause: LegCause) -> Iterator[Event]:
    if before := journey.deadline:
        yield DeadlineChanged(before, replace(before, die=die), cause)
        if die == GONE and before.die != GONE:
            yield DeadlineHappened(before.sentence)
