"""Exact chances for a roll."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Annotated

from msgspec import Meta

from domain.dice import dice_text
from domain.journey.advice import Odds, Outcome, Prospect
from domain.journey.commands import SettleDecision
from domain.legs.commands.rolls import Attempt
from domain.legs.rules.counting import pool_for
from domain.legs.rules.open_rolls import dice_in_play
from domain.legs.rules.opposition import Opponent, opposition
from domain.legs.state import LegJourney
from domain.legs.steps import D2, D12, dice_for, die_of, raised


class LegProspect(Prospect, kw_only=True):
    with_one_more_aura: Annotated[Odds | None, Meta(description="With one more thing brought in.")] = None


@lru_cache(maxsize=4_096)
def odds(dice: tuple[int, ...], numbers: range, *, kept: int = 0) -> Odds:
    """The best of `dice`, and of a score that is `kept`, against one of `numbers`, all equally likely."""

    def throws_up_to(number: int) -> int:
        return prod(min(number, die) for die in dice) if number >= kept else 0

    throws = prod(dice) * len(numbers)
    lose = sum(throws_up_to(number - 1) for number in numbers)
    miss = sum(map(throws_up_to, numbers))
    return Odds(win=(throws - miss) / throws, tie=(miss - lose) / throws, lose=lose / throws)


def numbers_of(sides: int, standing: int | None = None) -> range:
    """What an opposing die can show: any face, unless its number already stands."""
    return range(1, sides + 1) if standing is None else only(standing)


def only(number: int) -> range:
    return range(number, number + 1)


def plain_odds(steps: int, against: int) -> Odds:
    return odds(dice_for(steps), numbers_of(against))


def attempt_prospect(journey: LegJourney, attempt: Attempt) -> Prospect:
    """`odds` are for the first thing that the roll is aimed at; `outcomes` has each, if there are more."""
    pool = pool_for(journey, attempt)
    opponents = opposition(journey, attempt, len(pool.dice)).opponents
    aimed = [tuple(pool.dice[die] for die in opponent.dice) for opponent in opponents]
    numbers = [numbers_of(opponent.sides, opponent.number) for opponent in opponents]
    chances = list(map(odds, aimed, numbers))
    has_aura = journey.characters[attempt.character].aura > pool.costs[0].aura
    one_more = aimed[0] if pool.shortfall else _one_step_more(aimed[0])
    stops = (
        Outcome(f"Stop {each.name}", chance.win) for each, chance in zip(opponents, chances, strict=True)
    )
    return LegProspect(
        roll="; ".join(map(_in_words, aimed, opponents)),
        odds=chances[0],
        with_one_more_aura=odds(one_more, numbers[0]) if has_aura else None,
        outcomes=tuple(stops) if len(opponents) > 1 else (),
    )


def reroll_prospect(journey: LegJourney, command: SettleDecision) -> Prospect | None:
    roll = journey.open_rolls.get(command.decision)
    if roll is None or not command.choice.startswith("reroll"):
        return None
    again = dice_in_play(roll, command.choice)
    contest = next(contest for contest in roll.contests if again[0] in contest.dice)
    dice = tuple(roll.dice[die].sides for die in contest.dice if die in again)
    kept = max((roll.score(die) for die in contest.dice if die not in again), default=0)
    return Prospect(
        roll=f"{dice_text(dice)} against {contest.against}", odds=odds(dice, only(contest.against), kept=kept)
    )


def way_numbers(journey: LegJourney, standing: int | None = None) -> range:
    return numbers_of(die_of(journey.way_challenge), standing)


def _one_step_more(dice: Sequence[int]) -> tuple[int, ...]:
    """On the largest die that can take it, as the usual way of making dice would put it."""
    full, rest = [die for die in dice if die == D12], sorted(die for die in dice if die < D12)
    return (*full, *rest[:-1], raised(rest[-1]) if rest else D2)


def _in_words(dice: Sequence[int], opponent: Opponent) -> str:
    if opponent.standing:
        return (
            f"{dice_text(dice)} against the {opponent.standing}'s {opponent.number or f'd{opponent.sides}'}"
        )
    return f"{dice_text(dice)} against a d{opponent.sides}"
