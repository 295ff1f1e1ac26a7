"""A journey or a world at one moment, for one audience."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from api.service.repository.world_loading import CachedWorld
from domain.campaign import Campaign, Listing, Roster
from domain.games import Game
from domain.journey.play import Context, Reducer
from domain.journey.state import Journey, JourneyView
from domain.tables.library import Editions
from domain.timeline.projection import Counters, Projection
from domain.world.reading import WorldReading
from domain.world.views import WorldView, view


@dataclass(frozen=True, slots=True)
class LoadedWorld:
    """With what all its journeys have done. `reading` is as of the campaign's head."""

    cached: CachedWorld
    reading: WorldReading

    @property
    def id(self) -> str:
        return self.reading.mark.world


@dataclass(frozen=True, slots=True)
class LoadedStream:
    id: str
    reducer: Reducer[Any]
    projection: Projection[Any]
    gm: bool

    @property
    def counters(self) -> Counters:
        return self.projection.counters.of(gm=self.gm)


@dataclass(frozen=True, slots=True)
class LoadedWorldRecord(LoadedStream):
    """A world's own stream."""

    world: LoadedWorld

    def view(self) -> WorldView:
        return view(self.world.reading, self.counters.version, gm=self.gm)


@dataclass(frozen=True, slots=True)
class LoadedJourney(LoadedStream):
    game: Game
    campaign: Campaign  # With the GM's tables, which a player's command may roll on.
    world: LoadedWorld | None
    refreshed: Journey | None = None

    @property
    def listing(self) -> Listing:
        return self.campaign.journeys[self.id]

    @property
    def name(self) -> str:
        """Its own state keeps the one that it set out under."""
        return self.listing.name

    @property
    def shows_its_record_alone(self) -> bool:
        """Whether its view follows from its own events."""
        return not (self.world or self.listing.archived) and self.name == self.projection.views.public.name

    @property
    def state(self) -> Journey:
        return self.refreshed or self.situated(self.projection.views.of(gm=self.gm))

    def situated(self, state: Journey) -> Journey:
        """Any state of this journey's, with its world as that is now."""
        return state.situated(self.world.reading.context({})) if self.world else state

    def context(self, maps: Mapping[str, object], *, with_retired: bool = False) -> Context:
        return context_for(self.campaign, self.world, self.game, self.id, maps, with_retired=with_retired)

    def view(self) -> JourneyView:
        return self.view_of(self.state, self.counters.version)

    def view_of(self, state: Journey, version: int) -> JourneyView:
        listing, world = self.listing, self.world
        return replace(
            self.game.shown(self.situated(state)),
            id=self.id,
            version=version,
            name=listing.name,
            archived=listing.archived,
            world=listing.world,
            date=world.reading.public.calendar.describe(state.day) if world else None,
        )


def context_for(
    campaign: Campaign,
    world: LoadedWorld | None,
    game: Game,
    journey: str,
    maps: Mapping[str, object],
    *,
    with_retired: bool = False,
) -> Context:
    tables = Editions(campaign.library)
    if world:
        return world.reading.context_for(game, journey, maps, with_retired=with_retired).with_tables(tables)
    return Context(Roster(campaign, game, with_retired), maps, tables=tables)
