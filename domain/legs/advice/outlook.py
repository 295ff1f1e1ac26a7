"""Who the table is waiting for, and what ending the leg now would do."""

from collections.abc import Iterable, Iterator

from domain.events import Event
from domain.journey.advice import Consequence, Waiting
from domain.journey.decisions import owed
from domain.journey.narration import name_of
from domain.journey.play import NarratedEvent
from domain.journey.rehearsal import rehearsal
from domain.journey.state import present
from domain.legs.advice.odds import numbers_of, odds
from domain.legs.commands.gm import EndLeg
from domain.legs.events import crew, road, rolls, telegraphs
from domain.legs.reducer import REDUCER
from domain.legs.rules.decisions import DECISIONS
from domain.legs.rules.defences import defences, gain_confidence
from domain.legs.rules.ending import conditions_gained, land_what_is_due, move_on, overdue
from domain.legs.rules.landing import land
from domain.legs.state import LegJourney
from domain.legs.steps import D12
from domain.legs.wording import telegraph_text

_KINDS: dict[type[Event], str] = {
    rolls.RollClosed: "roll_closes",
    telegraphs.TelegraphLanded: "telegraph_lands",
    telegraphs.TelegraphPlaced: "telegraph_comes",
    road.CrewFlagChanged: "day_lost",
    road.SuppliesChanged: "supplies_step_down",
    road.DeadlineChanged: "deadline_steps_down",
    road.DeadlineHappened: "deadline_happens",
    road.StageCleared: "stage_clears",
    road.StageShown: "secret_revealed",
    road.FactRevealed: "secret_revealed",
    road.CrewArrived: "arrival",
    crew.PartyResourceChanged: "cart_left_behind",
    crew.CrewConditionChanged: "condition_changes",
    crew.ConfidenceChanged: "confidence_rises",
    crew.HurtChanged: "hurt",
}


_LOSSES = {
    "telegraph_lands",
    "day_lost",
    "supplies_step_down",
    "deadline_steps_down",
    "deadline_happens",
    "cart_left_behind",
    "hunger",
    "hurt",
}


def waiting(journey: LegJourney) -> Iterator[Waiting]:
    if journey.status == "paused":
        yield Waiting(None, "The GM resumes the journey when the scene is over.")
        return
    yield from owed(journey)
    if journey.status == "underway":
        ready = [member for member in present(journey.characters) if member.actions]
        yield from (Waiting(member.id, f"{member.name} can still act.", member.actions) for member in ready)
        if not ready:
            yield Waiting(None, "Everyone has acted, and the GM can end the leg.")


def outlook(journey: LegJourney) -> Iterator[Consequence]:
    """The ending itself is rehearsed, all but the defences, for which there are only chances."""
    if journey.status != "underway":
        return
    for decision in overdue(journey):
        text = f"{name_of(journey, decision.owner)} must choose first. {decision.prompt}"
        yield Consequence("decision_overdue", text, decision.owner)
    play = rehearsal(REDUCER, journey)
    play.record(land_what_is_due(play))
    defences_begin = len(play.narrated)
    for telegraph in play.state.telegraphs.values():
        if telegraph.undefended:
            play.record(land(play, telegraph, "undefended"))
    pressed = {each.character for each in play.state.telegraphs.values() if each.target == "confidence"}
    play.record(gain for gain in gain_confidence(play.state) if _about(gain) not in pressed)
    yield from _consequences(play.narrated)
    yield from _defences_to_roll(play.state)

    onward = rehearsal(REDUCER, play.state)
    onward.record(move_on(onward, conditions_gained(play.narrated[defences_begin:])))
    if onward.state.stage and len(onward.state.behind) == len(journey.behind):
        yield Consequence("stage_not_cleared", f"The crew stays at {onward.state.stage.name}.")
    yield from _consequences(onward.narrated)
    if onward.state.status == "underway":
        yield from _left_unused(journey, onward.state)


def preview_ending(journey: LegJourney, command: EndLeg) -> Iterator[Consequence]:
    """With choices overdue, only a forced ending gets this far."""
    play = rehearsal(REDUCER, journey)
    for decision in overdue(journey):
        play.record(DECISIONS.force(play, decision))
    yield from (
        Consequence("choice_forced", each.narration, _about(each.event), loss=True) for each in play.narrated
    )
    yield from outlook(play.state)


def _about(event: Event) -> str | None:
    subject = event.telegraph if isinstance(event, telegraphs.TelegraphPlaced) else event
    return getattr(subject, "character", None)


def _consequences(narrated: Iterable[NarratedEvent]) -> Iterator[Consequence]:
    for each in narrated:
        if kind := _KINDS.get(type(each.event)):
            is_hunger = isinstance(each.event, telegraphs.TelegraphPlaced) and each.event.telegraph.hunger
            kind = "hunger" if is_hunger else kind
            yield Consequence(kind, each.narration, _about(each.event), loss=kind in _LOSSES)


def _defences_to_roll(journey: LegJourney) -> Iterator[Consequence]:
    for defence in defences(journey):
        for telegraph in defence.telegraphs:
            text = f"{telegraph_text(journey, telegraph)} meets their d{defence.dice[0]}"
            if len(defence.dice) == 1:
                chance = odds((telegraph.die,), numbers_of(defence.dice[0])).win
                text += f", and gets through {chance:.0%} of the time"
            yield Consequence("defence_rolled", f"{text}.", defence.member.id)


def _left_unused(journey: LegJourney, after: LegJourney) -> Iterator[Consequence]:
    for member in present(journey.characters):
        if member.actions:
            yield Consequence("action_unused", f"{member.name} has an action left, and loses it.", member.id)
        if (
            member.rations
            and journey.supplies < D12
            and (after.supplies < journey.supplies or not after.supplies)
        ):
            yield Consequence(
                "rations_unused", f"{member.name} still has {member.rations} Rations.", member.id
            )
