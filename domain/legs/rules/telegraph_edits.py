"""The GM's edits to a telegraph that has been placed."""

from collections.abc import Iterable, Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.state import find_present
from domain.legs.commands.gm import ChangeTelegraph, WithdrawTelegraph
from domain.legs.events.telegraphs import TelegraphChanged, TelegraphWithdrawn
from domain.legs.reducer import LegPlay
from domain.legs.rules.landing import shake_off
from domain.legs.rules.open_rolls import drop_moot_answers
from domain.legs.rules.placing import check_danger, warn_of_budget
from domain.legs.state import LegJourney, find_telegraph
from domain.legs.threats import Telegraph
from domain.patches import patched
from domain.people import Actor
from domain.threats import StatedEffect


def check_withdraw(journey: LegJourney, command: WithdrawTelegraph, actor: Actor) -> None:
    if not journey.is_followed_by(command.telegraph):
        find_telegraph(journey, command.telegraph)


def withdraw(play: LegPlay, command: WithdrawTelegraph) -> Iterator[Event]:
    if one := play.state.telegraphs.get(command.telegraph):
        return _withdraw(play, one.source, [one])
    return withdraw_source(play, command.telegraph)


def withdraw_source(play: LegPlay, source: str) -> Iterator[Event]:
    return _withdraw(play, source, play.state.from_source(source))


def _withdraw(play: LegPlay, source: str, withdrawn: Iterable[Telegraph]) -> Iterator[Event]:
    yield from (TelegraphWithdrawn(each.id, "adjusted") for each in withdrawn)
    yield from shake_off(play.state, source)
    yield from drop_moot_answers(play)


def check_change(journey: LegJourney, command: ChangeTelegraph, actor: Actor) -> None:
    after = _changed(find_telegraph(journey, command.telegraph), command)
    check_danger(after)
    if after.is_personal != (after.character is not None):
        raise Refused(
            "A blow or pressure is aimed at a character, and nothing else is; pick whom, or nobody."
        )
    if after.character:
        find_present(journey.characters, after.character)
    if command.target == "deadline" and not journey.deadline_die:
        raise Refused("No deadline is running; aim it at something else.")


def change(play: LegPlay, command: ChangeTelegraph) -> Iterator[Event]:
    before = play.state.telegraphs[command.telegraph]
    after = _changed(before, command)
    yield TelegraphChanged(before, after, "adjusted")
    if after.die > before.die:
        yield from warn_of_budget(play.state)


def _changed(before: Telegraph, command: ChangeTelegraph) -> Telegraph:
    after = replace(
        before,
        text=command.text or before.text,
        die=command.die or before.die,
        target=command.target or before.target,
        sizes=command.sizes or before.sizes,
        effect=_effect(before, command),
    )
    character = command.character or (before.character if after.is_personal else None)
    return replace(after, character=character, undefended=before.undefended and character == before.character)


def _effect(before: Telegraph, command: ChangeTelegraph) -> StatedEffect | None:
    if command.effect is UNSET:
        return before.effect
    return None if command.effect is None else patched(before.effect or StatedEffect(), command.effect)
