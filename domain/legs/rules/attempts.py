"""Making a roll: paying for it, and throwing both sides' dice."""

from collections.abc import Generator, Iterator

from domain.errors import Refused
from domain.events import Event
from domain.journey.events import rolled
from domain.journey.ruleset import require_player_of
from domain.legs.commands.rolls import Attempt, ImproviseRoll, SlowDeadline
from domain.legs.events.crew import ActionImprovised, ActionsChanged, AuraChanged, HelpEnded
from domain.legs.events.rolls import StandingNumberChanged
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import shift
from domain.legs.rules.counting import Pool, pool_for
from domain.legs.rules.open_rolls import refund_aura, resolve_roll
from domain.legs.rules.opposition import Opponent, opposition
from domain.legs.rules.outcomes import try_slowing
from domain.legs.state import ActionRoll, Contest, LegJourney
from domain.legs.wording import ACTION_NAMES
from domain.people import Actor

MAX_DECISIONS = 200


def check_attempt(journey: LegJourney, attempt: Attempt, actor: Actor) -> None:
    for effort in (attempt, *attempt.joined_by):
        require_player_of(journey, effort.character, actor)
    opposition(journey, attempt, len(pool_for(journey, attempt).dice))
    if len(journey.decisions) >= MAX_DECISIONS:
        raise Refused(f"{len(journey.decisions)} choices are open; some must be settled before anyone rolls.")


def make_attempt(play: LegPlay, attempt: Attempt) -> Iterator[Event]:
    pool = pool_for(play.state, attempt)
    against = opposition(play.state, attempt, len(pool.dice))
    if isinstance(attempt, ImproviseRoll):
        yield ActionImprovised(attempt.character, attempt.text)
    yield from _pay(play.state, attempt, pool)

    thrown = play.dice.roll("roll", pool.dice, attempt.faces)
    yield rolled(thrown, ACTION_NAMES[against.purpose], attempt.character, steps=pool.steps)
    yield from refund_aura(play.state, attempt.character, thrown)

    contests = []
    for opponent in against.opponents:
        number = yield from _opposing_number(play, opponent)
        contests.append(Contest(opponent.dice, number, opponent.telegraph))
    if isinstance(attempt, SlowDeadline):
        yield from try_slowing(play.state)
    roll = ActionRoll(
        character=attempt.character,
        purpose=against.purpose,
        dice=thrown.dice,
        contests=tuple(contests),
        subject=against.subject,
        condition=against.condition,
    )
    yield from resolve_roll(play, roll, accept_miss=attempt.accept_miss)


def roll_opposing_die(
    play: LegPlay, purpose: str, name: str, sides: int, reported: int | None
) -> Generator[Event, None, int]:
    thrown = play.dice.roll(purpose, [sides], None if reported is None else [reported])
    yield rolled(thrown, name)
    return thrown.faces[0]


def _pay(journey: LegJourney, attempt: Attempt, pool: Pool) -> Iterator[Event]:
    for helper in dict.fromkeys(attempt.helpers):
        yield HelpEnded(helper, taken_up=True)
    for cost in pool.costs:
        member = journey.characters[cost.character]
        yield shift(ActionsChanged, member, -cost.actions, "action")
        if cost.aura:
            yield shift(AuraChanged, member, -cost.aura, "brought_in")


def _opposing_number(play: LegPlay, opponent: Opponent) -> Generator[Event, None, int]:
    standing = opponent.standing
    purpose = standing or f"against {opponent.telegraph or 'the roll'}"
    if opponent.number is not None:
        if opponent.reported not in (None, opponent.number):
            why = f"{opponent.name}'s {opponent.number} stands for this leg; leave the opposing die out."
            play.dice.refuse_report(purpose, (opponent.reported,), why)
        play.dice.meet(purpose, opponent.number)
        return opponent.number
    number = yield from roll_opposing_die(play, purpose, opponent.name, opponent.sides, opponent.reported)
    if standing:
        yield StandingNumberChanged(standing, None, number, "action")
    return number
