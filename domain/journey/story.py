"""Telling a journey as a story, to read aloud. A game extends `Storyteller` with its own events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic

from domain.events import Event
from domain.journey.events import (
    DecisionClosed,
    DecisionOpened,
    DiceRolled,
    JourneyEnded,
    Noted,
    PresenceChanged,
)
from domain.journey.narration import name_of
from domain.journey.state import J
from domain.journey.travel.events import DiceCounted, Happened, HappeningWithdrawn, TableRead, WeatherChanged
from domain.journey.travel.weather import Weather
from domain.journey.wording import counted, listed, sentence
from domain.journey.world_events import (
    CharactersCameHome,
    CharactersDeparted,
    RumourTold,
    TimePassed,
    WorldEntered,
)
from domain.values import Value

_BOOKKEEPING = (
    DiceRolled,
    DiceCounted,
    DecisionOpened,
    DecisionClosed,
    WorldEntered,
    CharactersDeparted,
    CharactersCameHome,
)


class Thing(Value):
    """Something to gain or lose. With no `many`, it is never counted aloud."""

    one: str
    many: str = ""
    more: str = "gained"
    fewer: str = "lost"

    def text(self, count: int) -> str:
        return f"{count:,} {self.many}" if count > 1 and self.many else self.one


def affliction(name: str) -> Thing:
    return Thing(name, more="ended up", fewer="stopped being")


class Storyteller(Generic[J]):
    """It hears the public events once, in order, and gives sentences. `journey` is the players', as of now.

    As it is, it serves any game: it keeps the lines of notable events, and how each leg left things.
    """

    def __init__(self, journey: J) -> None:
        self.journey = journey
        self._net = defaultdict[str | None, Counter[Thing]](Counter)
        self._turns = Counter[tuple[str, ...]]()
        self._gone: set[str] = set()
        self._weather = ""
        self._last_line = ""

    def recall(self, event: Event) -> None:
        """Hears an event from before the story's start, in the same leg."""

    def tell(self, event: Event, narration: str) -> Iterable[str]:
        if event.notable:
            self._last_line = ""
            return (sentence(narration),)
        if not isinstance(event, _BOOKKEEPING):
            self._last_line = narration
        return ()

    def end_leg(self) -> Iterable[str]:
        """Whatever it has held back."""
        line, self._last_line = self._last_line, ""
        return (line,) if line else ()

    def shared_line(self, event: Event) -> str | None:
        """For the events that all games have."""
        match event:
            case Noted():
                return sentence(event.text)
            case Happened() | TableRead() if event.text:
                return sentence(event.text)
            case HappeningWithdrawn() if event.text:
                return f"This was not so after all: {sentence(event.text)}"
            case WeatherChanged(weather=Weather(name=name)) if name != self._weather:
                lead, self._weather = "The weather turned" if self._weather else "The weather", name
                return sentence(f"{lead}: {name.lower()}")
            case RumourTold():
                return f"They heard it said: {sentence(event.text)}"
            case TimePassed():
                return f"{counted(event.days, 'day')} went by."
            # Sitting out is mostly a player's evening off, and no part of the story.
            case PresenceChanged(presence="left"):
                self._gone.add(event.character)
                return f"{name_of(self.journey, event.character)} left them."
            case PresenceChanged(presence="present") if event.character in self._gone:
                self._gone.remove(event.character)
                return f"{name_of(self.journey, event.character)} came back."
            case JourneyEnded():
                return "They gave the journey up." if event.abandoned else "There the journey ended."
        return None

    def vary(self, *wordings: str) -> str:
        """Each in its turn."""
        self._turns[wordings] += 1
        return wordings[(self._turns[wordings] - 1) % len(wordings)]

    def count(self, character: str | None, thing: Thing, change: int) -> None:
        """Towards the net changes of a character, or of the whole party."""
        self._net[character][thing] += change

    def swap(self, character: str | None, before: Iterable[Thing], after: Iterable[Thing]) -> None:
        self._net[character].subtract(before)
        self._net[character].update(after)

    def net_changes(self) -> Iterator[str]:
        """Those who fared alike share a sentence."""
        fared = defaultdict[str, list[str]](list)
        for character in self.journey.characters:
            fared[_fortunes(self._net[character])].append(name_of(self.journey, character))
        if shared := _fortunes(self._net[None]):
            yield f"They {shared}."
        for fortunes, names in fared.items():
            if fortunes:
                yield f"{listed(names)}{' each' * (len(names) > 1)} {fortunes}."


def _fortunes(net: Counter[Thing]) -> str:
    by_verb = defaultdict[str, list[str]](list)
    for thing, change in sorted(net.items(), key=lambda each: (each[1] < 0, each[0].one)):
        if change:
            by_verb[thing.more if change > 0 else thing.fewer].append(thing.text(abs(change)))
    clauses = [f"{verb} {listed(things)}" for verb, things in by_verb.items()]
    return ", and ".join(filter(None, (", ".join(clauses[:-1]), *clauses[-1:])))
