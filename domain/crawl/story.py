"""A crawl as a story: who went, what they found, and how they fared."""

from domain.crawl import events
from domain.crawl.procedure.words import named
from domain.crawl.state import CrawlJourney
from domain.events import Event
from domain.journey.story import Thing
from domain.land.story import LandStoryteller


class CrawlStoryteller(LandStoryteller[CrawlJourney]):
    def own_line(self, event: Event) -> str | None:
        match event:
            case events.CrawlBegun():
                return self.setting_out(event.characters, event.hex)
            case events.WayfarerChanged(cause="joined"):
                return f"{event.wayfarer.name} joined them."
            case events.LandSearched():
                return self.finding("They", event.found)
            case events.HeadwayMade(headway=made) if made.activity is None:
                return f"They pressed on towards {self.journey.label(made.hex)}."
        return None

    def take_stock(self, event: Event) -> None:
        if isinstance(event, events.CountersChanged):
            counter = named(self.journey.procedure.counters, event.counter, "counter")
            fewer = "used" if counter.kind == "supply" else "shook off"
            for change in event.changes if counter.kind != "tally" else ():
                thing = Thing(f"1 {counter.name}", counter.name, fewer=fewer)
                self.count(change.character, thing, change.after - change.before)
        elif isinstance(event, events.PartBegun):
            self.camped = True
