"""What a check's result does, and the GM's veto of it."""

from collections.abc import Generator, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.events import rolled_in_secret
from domain.journey.play import Play
from domain.journey.state import J, Journey, find_result
from domain.journey.travel.checks import CheckResult, Occasion
from domain.journey.travel.commands import RerollResult, VetoResult
from domain.journey.travel.events import (
    Happened,
    HappeningWithdrawn,
    ResultGiven,
    ResultVetoed,
)
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.rolling import (
    place_all,
    read_in_secret,
    secret_dice,
    sources_for,
    tables_for,
    words_of,
)
from domain.journey.world_events import RumourTold
from domain.people import Actor
from domain.tables.rolling import MAX_STEPS, Drawing, Runaway
from domain.threats import Threat

# All of a command's checks read one edition of the tables.
CHECKS = "checks"

C = TypeVar("C", VetoResult, RerollResult)


def bring_result(
    hooks: TravelHooks[J], play: Play[J], occasion: Occasion, purpose: str, faces: Sequence[int] | None = None
) -> Iterator[Event]:
    """Trouble with a table is only told to the GM, since a refusal would betray the check to players."""
    result = CheckResult(id=play.dice.new_id(purpose), occasion=occasion, effect=occasion.effect)
    if occasion.table is None:
        yield from _carry_out(hooks, play, result, (), purpose)
        return
    library = tables_for(play, CHECKS)
    if (filed := library.find(occasion.table)) is None:
        yield ResultGiven(_held_back(result, "Its table has been deleted; give the check another."))
        return
    name = filed.table.name
    if play.table_steps > MAX_STEPS:
        yield ResultGiven(
            _held_back(result, "This command has rolled on all the tables it can; reroll this.")
        )
        return
    try:
        drawn = Drawing(library, filed, play.dice, f"{purpose}, table", faces).roll()
    except Runaway as runaway:
        play.table_steps += MAX_STEPS
        yield ResultGiven(_held_back(replace(result, table=name), str(runaway)))
        return
    play.table_steps += drawn.steps
    effect = drawn.effect or occasion.effect
    if effect == "nothing" and drawn.notes:
        effect = "tell_gm"
    if drawn.is_quiet or effect == "nothing":
        yield from read_in_secret(drawn, name)
    else:
        yield from secret_dice(drawn)
        result = replace(result, table=name, text=words_of(drawn), notes=drawn.notes, effect=effect)
        yield from _carry_out(hooks, play, result, drawn.telegraphs, purpose)


def _carry_out(
    hooks: TravelHooks[J], play: Play[J], result: CheckResult, threats: Sequence[Threat], purpose: str
) -> Iterator[Event]:
    if result.effect == "rumour":
        result = yield from _with_rumour(play, result, purpose)
    if why_not := _obstacle(hooks, play.state, result):
        result = _held_back(result, why_not)
    threats = threats if result.is_told else ()
    result = replace(result, sources=sources_for(play, threats, f"{purpose}, source"))
    yield ResultGiven(result)
    if result.effect == "tell_everyone":
        yield Happened(result.text)
    elif result.rumour:
        yield RumourTold(result.rumour, result.text)
    elif result.effect == "lost":
        yield from hooks.get_lost(play, result.id, f"{purpose}, veering")
    yield from place_all(hooks, play, threats, result.sources)
    if result.effect == "encounter":
        yield from hooks.begin_encounter(play, result.text)


def _obstacle(hooks: TravelHooks[J], journey: J, result: CheckResult) -> str | None:
    match result.effect:
        case "tell_everyone" if not result.text:
            return "The row has no part for players."
        case "lost":
            return hooks.why_no_getting_lost(journey)
        case "encounter" if journey.status != "underway":
            return f"The journey is {journey.status}, so no encounter begins."
        case "encounter" if result.occasion.hex != journey.true_hex:
            return "The company has moved on since, so no encounter begins."
        case "encounter":
            return hooks.why_no_encounter(journey)
    return None


def _held_back(result: CheckResult, remark: str) -> CheckResult:
    return replace(result, effect="tell_gm", remark=remark)


def _with_rumour(play: Play[J], result: CheckResult, purpose: str) -> Generator[Event, None, CheckResult]:
    """The row's own words or, if it has none, one of the world's that nobody has heard."""
    if (world := play.context.world) is None:
        return _held_back(result, "Only a journey in a world keeps rumours.")
    heard = _heard(play)
    if result.text:
        if result.text in heard:
            return _held_back(result, "They have heard that rumour already.")
        return replace(result, rumour=play.dice.new_id(f"{purpose}, rumour"))
    untold = [(rumour, text) for rumour, text in world.rumours().items() if text not in heard]
    if not untold:
        return _held_back(result, "The world has no rumour left to hand out.")
    roll = play.dice.roll(f"{purpose}, which rumour", [len(untold)])
    yield rolled_in_secret(roll, "Which rumour")
    rumour, text = untold[roll.faces[0] - 1]
    return replace(result, rumour=rumour, text=text)


def _heard(play: Play[J]) -> set[str]:
    """With what this very command has told and withdrawn, which the world has yet to hear of."""
    heard = set(play.world.rumours_heard())
    for event in (each.event for each in play.narrated):
        if isinstance(event, RumourTold):
            heard.add(event.text)
        elif isinstance(event, HappeningWithdrawn) and event.rumour:
            heard.discard(event.text)
    return heard


def name_result(journey: Journey, command: C) -> C:
    return replace(command, result=find_result(journey, command.result).id)


def check_veto(journey: Journey, command: VetoResult | RerollResult, actor: Actor) -> None:
    _result_for(journey, command)


def _result_for(journey: Journey, command: VetoResult | RerollResult) -> CheckResult:
    result = find_result(journey, command.result)
    if result.vetoed:
        raise Refused("That result has been set aside already; undo brings it back.")
    if isinstance(command, RerollResult) and result.occasion.table is None:
        raise Refused(f"{result.occasion.check} has no table to roll on again; veto it instead.")
    return result


def veto(
    hooks: TravelHooks[J], play: Play[J], command: VetoResult | RerollResult
) -> Generator[Event, None, CheckResult]:
    result = _result_for(play.state, command)
    yield ResultVetoed(result.id)
    if result.is_told:
        yield HappeningWithdrawn(result.text, result.rumour)
    if play.state.stopped_by == result.id:
        yield from hooks.call_off_encounter(play)
    yield from hooks.stop_veering(play, result.id)
    for source in result.sources:
        yield from hooks.withdraw(play, source)
    return result


def reroll(hooks: TravelHooks[J], play: Play[J], command: RerollResult) -> Iterator[Event]:
    vetoed = yield from veto(hooks, play, command)
    yield from bring_result(hooks, play, vetoed.occasion, "reroll", command.faces)
