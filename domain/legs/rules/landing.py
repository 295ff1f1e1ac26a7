"""How a telegraph ends: stopped, lifted, or landed."""

from collections.abc import Iterator

from domain.events import Event
from domain.legs.events.causes import LegCause
from domain.legs.events.crew import HurtChanged
from domain.legs.events.road import SuppliesChanged
from domain.legs.events.telegraphs import (
    FollowerShakenOff,
    LandCause,
    StopCause,
    TelegraphLanded,
    TelegraphStopped,
    TelegraphWithdrawn,
)
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import drop_deadline, drop_supplies, give_condition, raise_flag, shift
from domain.legs.rules.harm import open_harm
from domain.legs.state import LegJourney
from domain.legs.steps import GONE
from domain.legs.threats import Telegraph


def stop(play: LegPlay, telegraph: Telegraph, cause: StopCause) -> Iterator[Event]:
    yield TelegraphStopped(telegraph.id, cause)
    if cause != "defended":
        yield from shake_off(play.state, telegraph.source)


def stop_source(play: LegPlay, source: str | None, cause: StopCause) -> Iterator[Event]:
    for telegraph in play.state.from_source(source):
        yield from stop(play, telegraph, cause)


def shake_off(journey: LegJourney, source: str) -> Iterator[Event]:
    if journey.is_followed_by(source):
        yield FollowerShakenOff(source)


def set_supplies(journey: LegJourney, die: int, cause: LegCause) -> Iterator[Event]:
    """Wherever food comes from, nobody goes hungry beside it."""
    yield SuppliesChanged(journey.supplies, die, cause)
    if die != GONE:
        yield from (
            TelegraphWithdrawn(each.id, "food") for each in journey.telegraphs.values() if each.hunger
        )


def land(play: LegPlay, telegraph: Telegraph, cause: LandCause) -> Iterator[Event]:
    yield TelegraphLanded(telegraph.id, cause)
    if telegraph.character:
        yield from _get_through(play, telegraph, telegraph.character)
    elif telegraph.target == "way":
        yield from raise_flag(play.state, "day_lost", "telegraph_landed")
    elif telegraph.target == "supplies":
        yield from drop_supplies(play.state, telegraph.sizes, "telegraph_landed")
    else:
        yield from drop_deadline(play.state, telegraph.sizes, "telegraph_landed")


def _get_through(play: LegPlay, telegraph: Telegraph, character: str) -> Iterator[Event]:
    member, effect = play.state.characters[character], telegraph.effect
    if not effect:
        yield open_harm(play, telegraph, member)
        return
    if effect.condition:
        yield give_condition(member, effect.condition, "telegraph_landed")
    if effect.hurt:
        yield shift(HurtChanged, member, effect.hurt, "telegraph_landed")
