"""What checks and weather do to a hex journey."""

from collections.abc import Iterator

from domain.events import Event
from domain.hexes.events.day import EncounterBegun, EncounterEnded
from domain.hexes.reducer import HexPlay
from domain.hexes.state import HexJourney
from domain.journey.travel.checking import make_checks
from domain.journey.travel.weathering import read_weather
from domain.land.rules.travel import LandHooks


class _HexHooks(LandHooks[HexJourney]):
    def why_no_encounter(self, journey: HexJourney) -> None:
        return None

    def begin_encounter(self, play: HexPlay, text: str) -> Iterator[Event]:
        action = play.state.action
        yield EncounterBegun(text=text, interrupts=action.kind if action else None, watch=play.state.watch)

    def call_off_encounter(self, play: HexPlay) -> Iterator[Event]:
        yield EncounterEnded()

    def why_no_getting_lost(self, journey: HexJourney) -> str | None:
        if "no_getting_lost" in journey.scouted_today:
            return "The company's scouting keeps it from getting lost."
        return super().why_no_getting_lost(journey)


TRAVEL = _HexHooks()


def begin_part(play: HexPlay) -> Iterator[Event]:
    if play.state.part == "morning":
        yield from read_weather(TRAVEL, play)
        yield from make_checks(TRAVEL, play, "dawn")
    yield from make_checks(TRAVEL, play, "part")
