"""The stages of the way: reaching one, and the GM's edits to those ahead."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.legs.commands.gm import AddStage, ChangeStage, RemoveStage
from domain.legs.events.crew import PartyResourceChanged
from domain.legs.events.road import (
    ChallengeChanged,
    FactHidden,
    HiddenStageChanged,
    StageChanged,
    StageDescribed,
    StageHidden,
    StageShown,
    StageTextWritten,
)
from domain.legs.plan import MAX_STAGES
from domain.legs.reducer import LegPlay
from domain.legs.rules.secrets import discard_prepared, reveal
from domain.legs.state import LegJourney, Stage, find_stage
from domain.patches import given
from domain.people import Actor


def reach_stage(play: LegPlay) -> Iterator[Event]:
    stage = play.state.ahead[0]
    if stage.hidden:
        yield reveal(play.state, stage, "reached")
    if text := play.state.stage_texts.get(stage.id):
        yield StageDescribed(stage.id, text)
    for fact in play.state.facts:
        if fact.stage == stage.id:
            yield reveal(play.state, fact, "reached")
    yield from _leave_carts(play.state)


def _leave_carts(journey: LegJourney) -> Iterator[Event]:
    for cart in journey.resources:
        if cart.kind == "cart" and not cart.left_behind and journey.ahead[0].roadless:
            yield PartyResourceChanged(cart, replace(cart, left_behind=True, users=()), "roadless")


def check_add(journey: LegJourney, command: AddStage, actor: Actor) -> None:
    if command.after:
        find_stage(journey, command.after)
    if len(journey.behind) + len(journey.ahead) >= MAX_STAGES:
        raise Refused(f"A journey has at most {MAX_STAGES} stages, counting those behind it.")


def add(play: LegPlay, command: AddStage) -> Iterator[Event]:
    stage = Stage(
        id=play.dice.new_id("stage"),
        name=command.name,
        pushing_back=command.pushing_back,
        roadless=command.roadless,
        hidden=command.hidden,
        challenge=command.challenge,
    )
    yield from _put(play, stage, command.after or play.state.ahead[-1].id)
    if command.read_aloud:
        yield StageTextWritten(stage.id, command.read_aloud)


def check_change(journey: LegJourney, command: ChangeStage, actor: Actor) -> None:
    stage = find_stage(journey, command.stage)
    if command.after:
        _require_unreached(journey, stage, "moved")
        if find_stage(journey, command.after) == stage:
            raise Refused(f"{stage.name} cannot follow itself; pick another stage.")
    if stage == journey.stage and journey.read_aloud and command.read_aloud == "":
        raise Refused(f"The text of {stage.name} has been read out; undo or amend to take it back.")


def change(play: LegPlay, command: ChangeStage) -> Iterator[Event]:
    before = find_stage(play.state, command.stage)
    after = replace(
        before,
        name=command.name or before.name,
        pushing_back=given(command.pushing_back, before.pushing_back),
        roadless=given(command.roadless, before.roadless),
        challenge=before.challenge if command.challenge is UNSET else command.challenge,
    )
    writing = _writing(play.state, before, command.read_aloud)
    if command.after:
        yield _changed(before, None)
        yield from _put(play, after, command.after)
    # Players must not hear that a stage "stays as it is" when only its secret text was written.
    elif after != before or not writing:
        yield _changed(before, after)
        if before.id == play.state.ahead[0].id:
            yield from _leave_carts(play.state)
    if writing:
        yield writing


def _writing(journey: LegJourney, stage: Stage, text: str | None) -> Event | None:
    if text is None:
        return None
    if stage != journey.stage:
        return StageTextWritten(stage.id, text)
    return None if text == journey.read_aloud else StageDescribed(stage.id, text)


def set_challenge(journey: LegJourney, challenge: int) -> Event:
    """Whichever is in force: the current stage's own, or else the journey's."""
    if journey.stage and journey.stage.challenge:
        return _changed(journey.stage, replace(journey.stage, challenge=challenge))
    return ChallengeChanged(journey.challenge, challenge, "adjusted")


def check_remove(journey: LegJourney, command: RemoveStage, actor: Actor) -> None:
    _require_unreached(journey, find_stage(journey, command.stage), "removed")


def remove(play: LegPlay, command: RemoveStage) -> Iterator[Event]:
    journey = play.state
    if command.stage in journey.stage_texts:
        yield StageTextWritten(command.stage, "")
    yield _changed(find_stage(journey, command.stage), None)
    yield from discard_prepared(journey, command.stage)
    yield from (FactHidden(replace(f, stage=None)) for f in journey.facts if f.stage == command.stage)


def _put(play: LegPlay, stage: Stage, follows: str) -> Iterator[Event]:
    # A public event cannot name a hidden stage, so one that follows it is placed in secret and then shown.
    if not stage.hidden and not find_stage(play.state, follows).hidden:
        yield StageShown(stage, follows, "adjusted")
        return
    secret = replace(stage, hidden=True)
    yield StageHidden(secret, follows)
    if not stage.hidden:
        yield reveal(play.state, secret, "adjusted")


def _changed(before: Stage, after: Stage | None) -> Event:
    return (HiddenStageChanged if before.hidden else StageChanged)(before, after, "adjusted")


def _require_unreached(journey: LegJourney, stage: Stage, done: str) -> None:
    if stage == journey.stage:
        raise Refused(
            f"The crew is on {stage.name}, so it cannot be {done}; to clear it, mark the way as found."
        )
