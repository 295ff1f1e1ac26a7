"""A campaign as one session may read it."""

from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from api.service.repository.cache import CachedCampaign, Outline
from api.service.repository.loading import Loader
from api.service.repository.map_cache import MapCache
from api.service.session import Session
from api.store.database import Connection
from api.store.heads import Head
from domain.campaign import REDUCER, Campaign, JourneySummary, Listing
from domain.games import Game
from domain.journey.play import Reducer, S, Views
from domain.journey.state import Journey, JourneyView
from domain.land.maps import HexMap
from domain.timeline.commits import Commit
from domain.timeline.projection import Counters, Projection, project
from domain.timeline.standing import ActiveRanges

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class LoadedJourney:
    """A journey at one moment, for one audience."""

    id: str
    game: Game
    projection: Projection[Any]
    gm: bool

    @property
    def state(self) -> Journey:
        state: Journey = self.projection.views.of(gm=self.gm)
        return state

    @property
    def counters(self) -> Counters:
        return self.projection.counters.of(gm=self.gm)

    def view(self) -> JourneyView:
        return self.view_of(self.state, self.counters.version)

    def view_of(self, state: Journey, version: int) -> JourneyView:
        return replace(self.game.view(state), id=self.id, version=version)


class CampaignReader:
    """Only the repository makes one: after checking the head, or for a decision that an append will check."""

    __slots__ = ("_cached", "_loader", "_maps", "id", "session")

    def __init__(self, session: Session, cached: CachedCampaign, loader: Loader, maps: MapCache) -> None:
        self.id = session.campaign
        self.session = session
        self._cached = cached
        self._loader = loader
        self._maps = maps

    @property
    def head(self) -> Head:
        return self._cached.head

    async def campaign(self) -> Campaign:
        """The same for everyone: a campaign's own events are all public."""
        return (await self.campaign_projection()).views.public

    async def campaign_projection(self) -> Projection[Campaign]:
        return await self._cached.projection(self.id, REDUCER)

    async def journey(self, journey: str) -> LoadedJourney:
        game = (await self.campaign()).game(journey)
        return LoadedJourney(
            journey, game, await self._cached.projection(journey, game.reducer), self.session.gm
        )

    async def with_full_history(self, journey: LoadedJourney, job: Callable[[list[Commit]], R]) -> R:
        """The job gets all its stored commits, secrets included; `seen_by` makes them an audience's."""
        return await self._loader.with_full_history(self.id, journey.id, journey.projection.position, job)

    async def replay(self, stream: str, reducer: Reducer[S], until: int) -> Projection[S]:
        return await self._loader.with_full_history(self.id, stream, until, partial(project, reducer))

    def connection(self) -> AbstractAsyncContextManager[Connection]:
        """For what is stored and never cached, such as a page of the log."""
        return self._loader.database.connection()

    async def summary(self, journey: str) -> JourneySummary:
        return (await self._outline(journey)).summaries.of(gm=self.session.gm)

    async def active_for_players(self, stream: str) -> ActiveRanges:
        """Nothing in the campaign's own stream is ever taken back."""
        return ActiveRanges() if stream == self.id else (await self._outline(stream)).active_for_players

    async def map(self, map_id: str) -> HexMap | None:
        return await self._maps.find(self.id, map_id)

    async def assets(self, ids: Iterable[str]) -> dict[str, object]:
        return {asset: await self.map(asset) for asset in ids}

    async def _outline(self, journey: str) -> Outline:
        campaign = await self.campaign()
        outline_of = partial(_outline_of, journey, campaign.journeys[journey])
        return await self._cached.outline(journey, campaign.game(journey).reducer, outline_of)


def _outline_of(journey: str, listing: Listing, projection: Projection[Any]) -> Outline:
    def seen(*, gm: bool) -> JourneySummary:
        state, version = projection.views.of(gm=gm), projection.counters.of(gm=gm).version
        return JourneySummary(
            journey, listing.rules, state.name, state.status, state.leg, version, listing.continues
        )

    return Outline(Views(seen(gm=True), seen(gm=False)), projection.counters.public.active)
