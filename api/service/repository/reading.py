"""A campaign as one session may read it."""

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, TypeVar

from api.service.repository.cache import CachedCampaign
from api.service.repository.loaded import LoadedJourney, LoadedStream, LoadedWorld, LoadedWorldRecord
from api.service.repository.loading import Loader
from api.service.repository.map_cache import MapCache
from api.service.repository.stream_store import StreamStore
from api.service.session import Session
from api.store.database import Connection
from api.store.heads import Head
from domain.campaign import REDUCER, Campaign
from domain.campaign.table_history import TableHistory
from domain.errors import Damaged
from domain.journey.play import Reducer, S
from domain.journey.world import WorldMark
from domain.land.maps import HexMap
from domain.tables.library import Editions
from domain.timeline.outline import Outline
from domain.timeline.projection import Projection
from domain.timeline.record import Record, TooMuchToHold
from domain.timeline.standing import ActiveRanges
from domain.world.reading import WorldReading
from domain.world.reducer import REDUCER as WORLD_REDUCER

R = TypeVar("R")

_LIGHT_BYTES = 2 * 2**20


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
        """The same for everyone, so without the GM's plans and tables."""
        return (await self.campaign_projection()).views.public

    async def campaign_for_gm(self) -> Campaign:
        """With the plans and tables."""
        return (await self.campaign_projection()).views.gm

    async def campaign_projection(self) -> Projection[Campaign]:
        return await self._cached.projection(self.id, REDUCER)

    async def journey(self, journey: str, projection: Projection[Any] | None = None) -> LoadedJourney:
        """As it is, or as a projection has it."""
        campaign = await self.campaign_for_gm()
        game, world = campaign.game(journey), campaign.journeys[journey].world
        projection = projection or await self._cached.projection(journey, game.reducer)
        # The world comes second, so that it is never older than the journey.
        its_world = await self.world(world) if world else None
        loaded = LoadedJourney(journey, game.reducer, projection, self.session.gm, game, campaign, its_world)
        if not (its_world and loaded.gm):
            return loaded
        state = loaded.state
        context = its_world.reading.context(await self.assets(game.assets(state)))
        return dataclasses.replace(loaded, refreshed=state.refreshed(context))

    async def journey_in_passing(self, journey: str) -> LoadedJourney:
        """For a question about many, which must evict none that is in play."""
        reducer = (await self.campaign()).game(journey).reducer
        return await self.journey(journey, await self._cached.unkept(journey, reducer))

    async def world(self, world: str) -> LoadedWorld:
        campaign = await self.campaign()
        campaign.world(world)
        cached = await self._cached.world(world, campaign)
        # Meanwhile a journey may have set out there.
        campaign, head = await self.campaign_for_gm(), self.head
        mark = WorldMark(world, head.position, head.public_position)
        return LoadedWorld(cached, WorldReading.of(campaign, cached.projection, mark, cached.drawn))

    async def world_record(self, world: str) -> LoadedWorldRecord:
        (await self.campaign()).world(world)
        projection = await self._cached.projection(world, WORLD_REDUCER)
        return LoadedWorldRecord(world, WORLD_REDUCER, projection, self.session.gm, await self.world(world))

    def record(self, stream: LoadedStream) -> Record[Any]:
        """For a job in a thread, in the session's view. It reads only what the job asks for."""
        reducer, database = stream.reducer, self._loader.database
        store = StreamStore(database, self.id, stream.id, reducer, self._cached.last_checkpoint)
        return Record(reducer, store, stream.projection.counters, stream.gm)

    async def editions(self) -> Editions:
        """For a job in a thread. It reads the campaign's past only if it is asked for an earlier edition."""
        projection = await self.campaign_projection()
        record = self.record(LoadedStream(self.id, REDUCER, projection, gm=True))
        history = TableHistory(lambda: (e for page in record.pages() for each in page for e in each.events))
        return Editions(projection.views.gm.library, history.at)

    async def with_record(self, stream: LoadedStream, job: Callable[[Record[Any]], R]) -> R:
        """Runs a job in a thread. If it must hold much at once, it starts again as a heavy one."""
        record, threads = self.record(stream), self._loader.threads
        try:
            return await threads.run(
                self.id, partial(job, dataclasses.replace(record, most_held=_LIGHT_BYTES))
            )
        except TooMuchToHold:
            pass
        return await threads.run(self.id, partial(job, record), heavy=True)

    async def as_of(self, stream: str, reducer: Reducer[S], position: int) -> Projection[S]:
        projection = await self._loader.projection(self.id, stream, reducer, position)
        if projection.position == position:
            return projection
        return await self._loader.replay(self.id, stream, reducer, position)

    def connection(self) -> AbstractAsyncContextManager[Connection]:
        """For what is stored and never cached, such as a page of the log."""
        return self._loader.database.connection()

    async def outlines(self, journeys: Sequence[str]) -> dict[str, Outline | None]:
        """None for one that is damaged."""
        return await self._cached.outlines(journeys, await self.campaign())

    async def active_for_players(self, stream: str) -> ActiveRanges:
        """Nothing in the campaign's own stream is ever taken back."""
        if stream == self.id:
            return ActiveRanges()
        if stream in (await self.campaign()).worlds:
            return (await self._cached.projection(stream, WORLD_REDUCER)).counters.public.active
        if outline := (await self.outlines([stream]))[stream]:
            return outline.active_for_players
        raise Damaged(f"Journey {stream} cannot be read.")

    async def map(self, map_id: str) -> HexMap | None:
        return await self._maps.find(self._cached, map_id)

    async def assets(self, ids: Iterable[str]) -> dict[str, object]:
        return {asset: await self.map(asset) for asset in ids}
