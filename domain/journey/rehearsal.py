"""The real rules, run on a copy of a state to see what they would do."""

import itertools
from collections.abc import Callable

from domain.dice import Dice, no_throw
from domain.journey.play import Context, Play, Reducer, S, Views


def rehearsal(
    reducer: Reducer[S], state: S, context: Context | None = None, throw: Callable[[int], int] = no_throw
) -> Play[S]:
    """It makes up ids. Without a `throw` to stand in for the dice, no rule may roll."""
    ids = (f"rehearsed{number}" for number in itertools.count())
    dice = Dice(throw, lambda: next(ids), may_report=True)
    return Play(reducer, Views(state, state), dice, context or Context())
