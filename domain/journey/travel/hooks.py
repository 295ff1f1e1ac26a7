"""What a table's row, a check or the weather can do in one game."""

from collections.abc import Iterable
from typing import Generic

from domain.events import Event
from domain.journey.play import Play
from domain.journey.state import J
from domain.threats import Threat


class TravelHooks(Generic[J]):
    """A game extends it with what it has. As it is, it serves any: results are only told.

    Each `why_no` method says why that effect cannot happen just now, or gives None if it can.
    """

    # If so, the game never makes a world's wandering checks, and asks for `wandering_table` instead.
    has_encounter_chances = False

    def why_no_encounter(self, journey: J) -> str | None:
        return "This game has no encounters."

    def begin_encounter(self, play: Play[J], text: str) -> Iterable[Event]:
        return ()

    def call_off_encounter(self, play: Play[J]) -> Iterable[Event]:
        return ()

    def why_no_getting_lost(self, journey: J) -> str | None:
        return "Only a company on a map gets lost."

    def get_lost(self, play: Play[J], result: str, purpose: str) -> Iterable[Event]:
        return ()

    def stop_veering(self, play: Play[J], result: str) -> Iterable[Event]:
        """If it is still that result that makes the company veer."""
        return ()

    def can_place(self, journey: J, threat: Threat) -> bool:
        return False

    def place(self, play: Play[J], threat: Threat, source: str) -> Iterable[Event]:
        """Only if it `can_place` it."""
        return ()

    def withdraw(self, play: Play[J], source: str) -> Iterable[Event]:
        """Whatever still stands of that source's."""
        return ()

    def feel_weather(self, play: Play[J], before: J) -> Iterable[Event]:
        """The weather has just changed, or a new day's has come."""
        return ()
