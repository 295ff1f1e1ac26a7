"""When a hex journey meets its world's checks and weather."""

from collections.abc import Iterator

from domain.events import Event
from domain.hexes.reducer import HexPlay
from domain.hexes.state import HexJourney
from domain.journey.travel.checking import make_checks
from domain.journey.travel.weathering import read_weather
from domain.land.rules.travel import LandHooks

TRAVEL = LandHooks[HexJourney]()


def begin_part(play: HexPlay) -> Iterator[Event]:
    if play.state.part == "morning":
        yield from read_weather(TRAVEL, play)
        yield from make_checks(TRAVEL, play, "dawn")
    yield from make_checks(TRAVEL, play, "part")
