"""What tables, checks and weather do to a leg journey."""

from collections.abc import Iterator

from domain.events import Event
from domain.journey.state import UNFINISHED
from domain.journey.travel.checking import make_checks
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.weathering import kind_of_weather, read_weather
from domain.legs.events.road import SceneBegan, SceneEnded
from domain.legs.reducer import LegPlay
from domain.legs.rules.placing import obstacle, place
from domain.legs.rules.telegraph_edits import withdraw_source
from domain.legs.state import LegJourney
from domain.threats import Threat


class _LegHooks(TravelHooks[LegJourney]):
    def why_no_encounter(self, journey: LegJourney) -> None:
        return None

    def begin_encounter(self, play: LegPlay, text: str) -> Iterator[Event]:
        yield SceneBegan(text)

    def call_off_encounter(self, play: LegPlay) -> Iterator[Event]:
        yield SceneEnded()

    def can_place(self, journey: LegJourney, threat: Threat) -> bool:
        return journey.status in UNFINISHED and not obstacle(journey, threat)

    def place(self, play: LegPlay, threat: Threat, source: str) -> Iterator[Event]:
        return place(play, threat, source)

    def withdraw(self, play: LegPlay, source: str) -> Iterator[Event]:
        return withdraw_source(play, source)

    def feel_weather(self, play: LegPlay, before: LegJourney) -> Iterator[Event]:
        if play.state.last_weather != before.last_weather:
            yield from _threaten(play)


TRAVEL = _LegHooks()


def _threaten(play: LegPlay) -> Iterator[Event]:
    """A leg has one telegraph of the weather's, so new weather takes back that of the old."""
    source, kind = f"weather-{play.state.leg}", kind_of_weather(play)
    yield from withdraw_source(play, source)
    if kind and kind.telegraph and TRAVEL.can_place(play.state, kind.telegraph):
        yield from place(play, kind.telegraph, source)


def meet_the_road(play: LegPlay, *, dawned: bool) -> Iterator[Event]:
    """As a leg opens."""
    before = play.state
    yield from read_weather(TRAVEL, play)
    if play.state.weather and play.state.weather == before.last_weather:
        yield from _threaten(play)
    if dawned:
        yield from make_checks(TRAVEL, play, "dawn")
    yield from make_checks(TRAVEL, play, "leg")
