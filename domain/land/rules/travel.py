"""What encounters, checks and weather do to any company on a map."""

from collections.abc import Iterator

from domain.events import Event
from domain.journey.events import rolled_in_secret
from domain.journey.play import Play
from domain.journey.travel.hooks import TravelHooks
from domain.land.commands import BeginEncounter, EndEncounter
from domain.land.events import CompanyGotLost, EncounterBegun, EncounterEnded, VeeringStopped
from domain.land.rules.bearings import is_mistaken
from domain.land.rules.sight import look_around
from domain.land.state import L

# One hexside to the right, or to the left.
_TURNS = (1, 5)


class LandHooks(TravelHooks[L]):
    def why_no_encounter(self, journey: L) -> None:
        return None

    def begin_encounter(self, play: Play[L], text: str) -> Iterator[Event]:
        yield EncounterBegun(text=text, interrupts=play.state.doing_now, watch=play.state.watch)

    def call_off_encounter(self, play: Play[L]) -> Iterator[Event]:
        yield EncounterEnded()

    def why_no_getting_lost(self, journey: L) -> str | None:
        if journey.is_sure_of_the_way:
            return "The company's scouting keeps it from getting lost."
        return "The company is lost already." if journey.truth.turn else None

    def get_lost(self, play: Play[L], result: str | None, purpose: str) -> Iterator[Event]:
        roll = play.dice.roll(purpose, [len(_TURNS)])
        yield rolled_in_secret(roll, "Which way they veer")
        yield CompanyGotLost(_TURNS[roll.faces[0] - 1], result)

    def stop_veering(self, play: Play[L], result: str) -> Iterator[Event]:
        if play.state.truth.result == result:
            yield VeeringStopped(still_lost=is_mistaken(play.state))

    def feel_weather(self, play: Play[L], before: L) -> Iterator[Event]:
        """They may see further than they did."""
        if play.state.sight and any(
            each.last_weather and each.last_weather.sight for each in (before, play.state)
        ):
            yield from look_around(play)


def begin_encounter(play: Play[L], command: BeginEncounter) -> Iterator[Event]:
    return LandHooks[L]().begin_encounter(play, command.text)


def end_encounter(play: Play[L], command: EndEncounter) -> Iterator[Event]:
    yield EncounterEnded()
