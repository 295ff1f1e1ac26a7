"""A hex journey as a story: the country crossed, and what the company found and met there."""

from collections.abc import Iterable, Iterator

from domain.events import Event
from domain.hexes.events import company, day, land
from domain.hexes.state import HexJourney
from domain.journey.narration import name_of
from domain.journey.story import Storyteller, Thing, affliction
from domain.journey.wording import listed, sentence
from domain.land.chart import Knowledge
from domain.land.events import (
    BearingsGiven,
    CompanyMoved,
    DestinationReached,
    EncounterBegun,
    HexEntered,
    HexesCharted,
)
from domain.land.grid import Hex
from domain.land.knowledge import KnownHex

_FEW = 4  # More places than this are counted, not named.
_ENDURANCE = Thing("1 endurance", "endurance", more="regained")
_STAPLES = {
    "rations": Thing("a ration", "rations", fewer="used"),
    "crude_rations": Thing("a crude ration", "crude rations", fewer="used"),
    "ingredients": Thing("an ingredient", "ingredients", fewer="used"),
    "materials": Thing("a material", "materials", fewer="used"),
    "crude_torches": Thing("a torch", "torches", fewer="used"),
    "alchemy_set": Thing("an alchemy set", "alchemy sets"),
    "spyglass": Thing("a spyglass", "spyglasses"),
}


class HexStoryteller(Storyteller[HexJourney]):
    """Steps are held back until something happens, so that a day's marching is one sentence."""

    def __init__(self, journey: HexJourney) -> None:
        super().__init__(journey)
        self._steps: list[HexEntered] = []
        self._places: dict[Hex, tuple[str, ...]] = {}
        self._camped = False
        self._hungry = False
        self._told = False

    def tell(self, event: Event, narration: str) -> Iterator[str]:
        self._count(event)
        if isinstance(event, HexEntered):
            self._steps.append(event)
            if self._new_places(_entered(event)):
                yield from self._march()
        elif line := self._line(event) or self._found(event, narration) or self.shared_line(event):
            yield from self._march()
            self._told = True
            yield line

    def end_leg(self) -> Iterator[str]:
        yield from self._march()
        if self._hungry:
            yield self.vary("Some went hungry.", "Food was short.")
        elif self._camped and not self._told:
            yield self.vary("They stayed in camp.", "They went no further.")
        self._camped = self._hungry = self._told = False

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

    def _line(self, event: Event) -> str | None:
        match event:
            case day.CompanySetOut():
                names = listed(who.name for who in event.characters)
                return f"{names} set out from {self.journey.label(event.hex)}."
            case EncounterBegun():
                when = "As they rested" if event.interrupts == "rest" else self.vary("Then", "On the way")
                return f"{when}: {sentence(event.text)}" if event.text.strip() else "They had an encounter."
            case company.CompanionJoined():
                return f"{event.companion.name} joined them."
            case BearingsGiven() if event.before != event.after:
                return f"They had been lost, and were really at {self.journey.label(event.after)}."
            case CompanyMoved() if event.before != event.after:
                return f"They found themselves at {self.journey.label(event.after)}."
            case DestinationReached():
                return "They had arrived."
        return None

    def _found(self, event: Event, narration: str) -> str | None:
        match event:
            case land.LandSurveyed() if event.found:
                self._name((point.hex, point.name) for point in event.found)
                found = listed(point.name for point in event.found)
                return sentence(f"{name_of(self.journey, event.character)} found {found}")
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

    def _count(self, event: Event) -> None:
        match event:
            case day.TravelActionEnded():
                self._camped = True
            case company.InventoryChanged():
                thing = _STAPLES.get(event.item) or Thing(event.item, f"of {event.item}")
                self.count(event.character, thing, event.after - event.before)
            case company.EnduranceChanged():
                self._hungry |= event.cause == "hunger"
                self.count(event.character, _ENDURANCE, event.after - event.before)
            case company.PlightsChanged():
                self.swap(event.character, map(affliction, event.before), map(affliction, event.after))
            case company.MountChanged():
                self.swap(event.character, _mount(event.before), _mount(event.after))


def _places_in(hexes: Iterable[KnownHex]) -> list[tuple[Hex, str]]:
    return [(at.hex, each.name) for at in hexes for each in at.points if each.knowledge is Knowledge.KNOWN]


def _entered(step: HexEntered) -> list[KnownHex]:
    return [each for each in step.charted if each.hex == step.hex]


def _mount(mount: str | None) -> list[Thing]:
    return [Thing(mount)] if mount else []
