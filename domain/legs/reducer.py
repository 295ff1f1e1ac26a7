"""How a leg journey's events become a state, and lines for chat."""

from domain.journey.play import Play, Reducer
from domain.legs.fold import FOLD
from domain.legs.narration import NARRATION
from domain.legs.state import LegJourney

REDUCER = Reducer(LegJourney(), FOLD, NARRATION)

LegPlay = Play[LegJourney]
