"""Hidden stages and facts, and the telegraphs that the GM has ready."""

from collections.abc import Iterator

from msgspec import UNSET
from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.legs.commands.gm import DiscardSecret, PrepareTelegraph, RevealSecret, WriteSecret
from domain.legs.events.road import FactHidden, FactRevealed, RevealCause, SecretDiscarded, StageShown
from domain.legs.events.telegraphs import TelegraphPrepared
from domain.legs.plan import MAX_FACTS, MAX_PREPARED
from domain.legs.reducer import LegPlay
from domain.legs.rules.placing import check_threat, obstacle, place, require_placeable
from domain.legs.state import Fact, LegJourney, PreparedTelegraph, Stage, find_stage
from domain.patches import given
from domain.people import Actor

Secret = Stage | Fact | PreparedTelegraph


def secrets_of(journey: LegJourney) -> list[Secret]:
    return [*(stage for stage in journey.ahead if stage.hidden), *journey.facts, *journey.prepared]


def next_secret(journey: LegJourney) -> Stage | Fact | None:
    """In the road's order, a stage before the facts that are tied to it, and untied facts last."""
    for stage in journey.behind + journey.ahead:
        if stage.hidden:
            return stage
        if tied := next((fact for fact in journey.facts if fact.stage == stage.id), None):
            return tied
    return next(iter(journey.facts), None)


def reveal(journey: LegJourney, secret: Stage | Fact, cause: RevealCause) -> Event:
    if isinstance(secret, Fact):
        return FactRevealed(secret.id, secret.text, cause)
    known = [stage.id for stage in journey.ahead[: journey.ahead.index(secret)] if not stage.hidden]
    return StageShown(replace(secret, hidden=False), known[-1] if known else None, cause)


def place_prepared(play: LegPlay, prepared: PreparedTelegraph) -> Iterator[Event]:
    if why := obstacle(play.state, prepared.threat):
        yield SecretDiscarded(prepared.id, "cannot_apply", why)
    else:
        yield SecretDiscarded(prepared.id, "placed")
        yield from place(play, prepared.threat, prepared.id)


def discard_prepared(journey: LegJourney, stage: str) -> Iterator[Event]:
    return (SecretDiscarded(each.id, "stage_gone") for each in journey.prepared if each.stage == stage)


def check_write_secret(journey: LegJourney, command: WriteSecret, actor: Actor) -> None:
    if command.stage:
        find_stage(journey, command.stage)
    if command.secret is None:
        if command.text is None:
            raise Refused("Write what the new fact is.")
        require_room_for_facts(len(journey.facts) + len(journey.discoveries) + 1)
    elif not isinstance(_find_secret(journey, command.secret), Fact):
        raise Refused("That secret is not a fact; change the stage or the telegraph itself.")


def require_room_for_facts(facts: int) -> None:
    if facts > MAX_FACTS:
        raise Refused(f"A journey holds at most {MAX_FACTS} facts about the road, hidden or found.")


def write_secret(play: LegPlay, command: WriteSecret) -> Iterator[Event]:
    rewritten = next((fact for fact in play.state.facts if fact.id == command.secret), None)
    before = rewritten or Fact(id=play.dice.new_id("fact"), text="")
    stage = before.stage if command.stage is UNSET else command.stage
    yield FactHidden(replace(before, text=given(command.text, before.text), stage=stage))


def check_prepare(journey: LegJourney, command: PrepareTelegraph, actor: Actor) -> None:
    stage = find_stage(journey, command.stage)
    check_threat(journey.characters, command.threat)
    if sum(each.stage == stage.id for each in journey.prepared) >= MAX_PREPARED:
        raise Refused(f"{stage.name} has {MAX_PREPARED} telegraphs ready, which is the most; discard one.")


def prepare(play: LegPlay, command: PrepareTelegraph) -> Iterator[Event]:
    yield TelegraphPrepared(PreparedTelegraph(play.dice.new_id("prepared"), command.stage, command.threat))


def check_reveal(journey: LegJourney, command: RevealSecret, actor: Actor) -> None:
    secret = _find_secret(journey, command.secret)
    if isinstance(secret, PreparedTelegraph):
        if journey.status != "underway":
            raise Refused("A telegraph is placed only while the journey is under way.")
        require_placeable(journey, secret.threat)


def reveal_secret(play: LegPlay, command: RevealSecret) -> Iterator[Event]:
    secret = _find_secret(play.state, command.secret)
    if isinstance(secret, PreparedTelegraph):
        yield from place_prepared(play, secret)
    else:
        yield reveal(play.state, secret, "adjusted")


def check_discard(journey: LegJourney, command: DiscardSecret, actor: Actor) -> None:
    if isinstance(_find_secret(journey, command.secret), Stage):
        raise Refused("That secret is a stage; remove the stage instead.")


def discard(play: LegPlay, command: DiscardSecret) -> Iterator[Event]:
    yield SecretDiscarded(command.secret, "adjusted")


def _find_secret(journey: LegJourney, secret: str) -> Secret:
    for candidate in secrets_of(journey):
        if candidate.id == secret:
            return candidate
    raise Refused("That secret is not hidden; it may have been revealed already.")
