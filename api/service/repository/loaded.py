"""A journey or a world at one moment, for one audience."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from api.service.repository.world_loading import CachedWorld
from domain.campaign import Campaign, Roster
from domain.games import Game
from domain.journey.play import Context, Reducer
from domain.journey.state import Journey, JourneyView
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
    campaign: Campaign
    world: LoadedWorld | None

    @property
    def state(self) -> Journey:
        return self.situated(self.projection.views.of(gm=self.gm))

    def situated(self, state: Journey) -> Journey:
        """Any state of this journey's, with its world as that is now."""
        return state.situated(self.world.reading.context({})) if self.world else state

    def context(self, maps: Mapping[str, object], *, with_retired: bool = False) -> Context:
        return context_for(self.campaign, self.world, self.game, self.id, maps, with_retired=with_retired)

    def view(self) -> JourneyView:
        return self.view_of(self.projection.views.of(gm=self.gm), self.counters.version)

    def view_of(self, state: Journey, version: int) -> JourneyView:
        shown = self.game.view(self.situated(state))
        if self.world is None:
            return replace(shown, id=self.id, version=version)
        date = self.world.reading.public.calendar.describe(state.day)
        return replace(shown, id=self.id, version=version, world=self.world.id, date=date)


def context_for(
    campaign: Campaign,
    world: LoadedWorld | None,
    game: Game,
    journey: str,
    maps: Mapping[str, object],
    *,
    with_retired: bool = False,
) -> Context:
    if world:
        return world.reading.context_for(game, journey, maps, with_retired=with_retired)
    return Context(Roster(campaign, game, with_retired), maps)
