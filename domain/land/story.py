"""A journey on a map as a story: the country crossed, and what the company found and met there."""

from collections.abc import Iterable, Iterator, Sequence

from domain.events import Event
from domain.journey.state import Traveller
from domain.journey.story import Storyteller
from domain.journey.wording import listed, sentence
from domain.land.chart import Knowledge
from domain.land.events import (
    BearingsGiven,
    CompanyMoved,
    DestinationReached,
    EncounterBegun,
    FoundPoint,
    HexEntered,
    HexesCharted,
)
from domain.land.grid import Hex
from domain.land.knowledge import KnownHex
from domain.land.state import L

_FEW = 4  # More places than this are counted, not named.


class LandStoryteller(Storyteller[L]):
    """Steps are held back until something happens, so that a day's marching is one sentence.

    A game gives `own_line` and `take_stock`, which may set `camped` and `hungry` for the day.
    """

    def __init__(self, journey: L) -> None:
        super().__init__(journey)
        self.camped = False
        self.hungry = False
        self._steps: list[HexEntered] = []
        self._places: dict[Hex, tuple[str, ...]] = {}
        self._told = False

    def own_line(self, event: Event) -> str | None:
        return None

    def take_stock(self, event: Event) -> None:
        """Counts what the event gained or lost."""

    def tell(self, event: Event, narration: str) -> Iterator[str]:
        self.take_stock(event)
        if isinstance(event, HexEntered):
            self._steps.append(event)
            if self._new_places(_entered(event)):
                yield from self._march()
        elif line := self.own_line(event) or self._line(event, narration) or self.shared_line(event):
            yield from self._march()
            self._told = True
            yield line

    def end_leg(self) -> Iterator[str]:
        yield from self._march()
        if self.hungry:
            yield self.vary("Some went hungry.", "Food was short.")
        elif self.camped and not self._told:
            yield self.vary("They stayed in camp.", "They went no further.")
        self.camped = self.hungry = self._told = False

    def setting_out(self, party: Iterable[Traveller], start: Hex) -> str:
        return f"{listed(who.name for who in party)} set out from {self.journey.label(start)}."

    def finding(self, finder: str, found: Sequence[FoundPoint]) -> str | None:
        self._name((point.hex, point.name) for point in found)
        return sentence(f"{finder} found {listed(point.name for point in found)}") if found else None

    def _march(self) -> Iterator[str]:
        steps, self._steps = self._steps, []
        if not steps:
            return
        self._told = True
        ways = {step.direction for step in steps}
        way = f" {steps[0].direction}" if len(ways) == 1 else ""
        country = listed(dict.fromkeys(step.terrain for step in steps))
        last = steps[-1]
        end = listed(self._places.get(last.hex, ()), none=self.journey.label(last.hex))
        crossed = dict.fromkeys(f"a {barrier}" for step in steps for barrier in step.crossed)
        over = f", crossing {listed(crossed)}" if crossed else ""
        yield sentence(f"They {self._went(steps)}{way} through {country} to {end}{over}")

    def _went(self, steps: list[HexEntered]) -> str:
        if any(step.by_boat for step in steps):
            return "went by boat" if all(step.by_boat for step in steps) else "went by boat and on foot"
        if all(step.by_road for step in steps):
            return "took the road"
        return self.vary("marched", "went", "pushed")

    def _line(self, event: Event, narration: str) -> str | None:
        match event:
            case EncounterBegun():
                when = "As they rested" if event.interrupts == "rest" else self.vary("Then", "On the way")
                return f"{when}: {sentence(event.text)}" if event.text.strip() else "They had an encounter."
            case BearingsGiven() if event.before != event.after:
                return f"They had been lost, and were really at {self.journey.label(event.after)}."
            case CompanyMoved() if event.before != event.after:
                return f"They found themselves at {self.journey.label(event.after)}."
            case DestinationReached():
                return "They had arrived."
            case HexesCharted(cause="rumoured") if event.charted:
                return narration
            case HexesCharted(cause="revealed" | "seen") if places := self._new_places(event.charted):
                named = listed(places) if len(places) <= _FEW else f"{len(places):,} places"
                return sentence(f"They {'saw' if event.cause == 'seen' else 'learned of'} {named}")
        return None

    def _new_places(self, hexes: Iterable[KnownHex]) -> list[str]:
        """Those that this story has yet to name."""
        return self._name(_places_in(hexes))

    def _name(self, places: Iterable[tuple[Hex, str]]) -> list[str]:
        new = [(at, name) for at, name in places if name not in self._places.get(at, ())]
        for at, name in new:
            self._places[at] = (*self._places.get(at, ()), name)
        return [name for _, name in new]


def _places_in(hexes: Iterable[KnownHex]) -> list[tuple[Hex, str]]:
    return [(at.hex, each.name) for at in hexes for each in at.points if each.knowledge is Knowledge.KNOWN]


def _entered(step: HexEntered) -> list[KnownHex]:
    return [each for each in step.charted if each.hex == step.hex]
