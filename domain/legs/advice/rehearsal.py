"""The real rules, run on a copy of a state to see what they would do."""

import itertools

from domain.dice import Dice
from domain.journey.play import Play, Views, World
from domain.legs.reducer import REDUCER, LegPlay
from domain.legs.state import LegJourney


def rehearse(journey: LegJourney) -> LegPlay:
    """It makes up ids, and has no dice: only rules that roll nothing can be rehearsed."""
    ids = (f"rehearsed{number}" for number in itertools.count())
    return Play(REDUCER, Views(journey, journey), Dice(mint=lambda: next(ids)), World())
