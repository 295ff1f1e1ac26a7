"""A hex journey as a story: who went, what they found, and how they fared."""

from domain.events import Event
from domain.hexes.events import company, day, land
from domain.hexes.state import HexJourney
from domain.journey.narration import name_of
from domain.journey.story import Thing, affliction
from domain.land.story import LandStoryteller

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


class HexStoryteller(LandStoryteller[HexJourney]):
    def own_line(self, event: Event) -> str | None:
        match event:
            case day.CompanySetOut():
                return self.setting_out(event.characters, event.hex)
            case company.CompanionJoined():
                return f"{event.companion.name} joined them."
            case land.LandSurveyed():
                return self.finding(name_of(self.journey, event.character), event.found)
        return None

    def take_stock(self, event: Event) -> None:
        match event:
            case day.TravelActionEnded():
                self.camped = True
            case company.InventoryChanged():
                thing = _STAPLES.get(event.item) or Thing(event.item, f"of {event.item}")
                self.count(event.character, thing, event.after - event.before)
            case company.EnduranceChanged():
                self.hungry |= event.cause == "hunger"
                self.count(event.character, _ENDURANCE, event.after - event.before)
            case company.PlightsChanged():
                self.swap(event.character, map(affliction, event.before), map(affliction, event.after))
            case company.MountChanged():
                self.swap(event.character, _mount(event.before), _mount(event.after))


def _mount(mount: str | None) -> list[Thing]:
    return [Thing(mount)] if mount else []
