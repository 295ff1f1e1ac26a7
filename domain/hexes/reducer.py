"""How a hex journey's events become a state, and lines for chat."""

from domain.hexes.fold import FOLD
from domain.hexes.narration import NARRATION
from domain.hexes.state import HexJourney
from domain.journey.play import Play, Reducer

REDUCER = Reducer(HexJourney(), FOLD, NARRATION)

HexPlay = Play[HexJourney]
