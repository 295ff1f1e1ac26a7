"""Bolstering: one ally, and one more for each spark. A choice is asked for only where there is one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.errors import Forbidden, Refused
from domain.events import Event
from domain.hexes.commands.activities import BolsterActivity
from domain.hexes.events.company import AllyBolstered, PlightsChanged
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.changes import change_endurance
from domain.hexes.rules.checks import make_check, skill_of
from domain.hexes.rules.choices import open_decision
from domain.hexes.sheets import Bolstering, Companion
from domain.hexes.state import HexJourney
from domain.journey.commands import SettleDecision
from domain.journey.decisions import Settlement
from domain.journey.state import Choice, Decision, find_present, present
from domain.people import Actor

_RESTORE = Choice("restore_endurance", "Restore 1 endurance")
_NOBODY = Choice("no_one", "Nobody else")
_REMOVE = "remove_plight:"


def check_bolster(journey: HexJourney, activity: BolsterActivity, actor: Actor) -> None:
    who, allies = journey.characters[activity.character], (activity.ally, *activity.more_allies)
    for ally in allies:
        if find_present(journey.characters, ally) is who:
            raise Refused(f"{who.name} cannot bolster themselves; pick an ally.")
    if len(set(allies)) < len(allies):
        raise Refused("Bolstering reaches each ally once; name each once.")
    if skill_of(journey, activity) not in ("charms", who.bolster_skill) and not actor.is_gm:
        raise Forbidden(f"Only the GM can let {who.name} bolster with another skill.")


def bolster(play: HexPlay, activity: BolsterActivity) -> Iterator[Event]:
    check = yield from make_check(play, activity)
    if check.result == "failure":
        return
    chosen = (activity.ally, *activity.more_allies)[: 1 + check.sparks]
    others = [who.id for who in present(play.state.characters) if who.id not in (activity.character, *chosen)]
    how = Bolstering(
        triumph=check.result == "triumph",
        effect=activity.effect,
        plight=activity.plight,
        allies_left=1 + check.sparks,
    )
    yield from _reach(play, activity.character, how, chosen, others)


def _reach(
    play: HexPlay, character: str, how: Bolstering, chosen: Sequence[str], others: Sequence[str]
) -> Iterator[Event]:
    if how.allies_left >= len(chosen) + len(others):
        chosen, others = [*chosen, *others], []
        how = replace(how, allies_left=len(chosen))
    for ally in chosen:
        how = replace(how, allies_left=how.allies_left - 1)
        yield AllyBolstered(character, ally, how)
        yield from _comfort(play, character, play.state.characters[ally], how)
    if how.allies_left:
        choices = [*(Choice(ally, play.state.characters[ally].name) for ally in others), _NOBODY]
        yield open_decision(play, character, "bolster_ally", "Whom else does a spark reach?", choices)


def _comfort(play: HexPlay, character: str, ally: Companion, how: Bolstering) -> Iterator[Event]:
    plights = [how.plight] if how.plight in ally.plights else ally.plights
    choices = [Choice(f"{_REMOVE}{plight}", f"Remove {plight}") for plight in plights]
    if how.triumph or how.effect == "restore_endurance" or not choices:
        yield from _apply(ally, _RESTORE.value)
        choices = choices if how.triumph else []
    elif how.effect is None and how.plight not in ally.plights:
        choices.insert(0, _RESTORE)
    if len(choices) == 1:
        yield from _apply(ally, choices[0].value)
    elif choices:
        yield open_decision(
            play, character, "bolster_effect", f"What does it do for {ally.name}?", choices, ally.id
        )


def _apply(ally: Companion, choice: str) -> Iterator[Event]:
    if choice == _RESTORE.value:
        yield from change_endurance(ally, 1, "bolster")
    elif (plight := choice.removeprefix(_REMOVE)) in ally.plights:
        yield PlightsChanged(ally.id, ally.plights, tuple(p for p in ally.plights if p != plight), "bolster")


def _settle_effect(play: HexPlay, decision: Decision, command: SettleDecision) -> Iterator[Event]:
    assert decision.subject
    yield from _apply(play.state.characters[decision.subject], command.choice)


def _check_ally(journey: HexJourney, decision: Decision, command: SettleDecision) -> None:
    if command.choice != _NOBODY.value:
        find_present(journey.characters, command.choice)


def _settle_ally(play: HexPlay, decision: Decision, command: SettleDecision) -> Iterator[Event]:
    assert decision.owner
    how = play.state.characters[decision.owner].bolstering
    if how and command.choice != _NOBODY.value:
        left = {choice.value for choice in decision.choices} - {command.choice}
        others = [who.id for who in present(play.state.characters) if who.id in left]
        yield from _reach(play, decision.owner, how, [command.choice], others)


SETTLEMENTS = {
    "bolster_effect": Settlement(_settle_effect),
    "bolster_ally": Settlement(_settle_ally, _check_ally),
}
