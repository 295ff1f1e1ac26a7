"""What a process remembers of a campaign. All of it is vouched for by one row: the campaign's head."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from api.service.repository.loading import Loader
from api.service.repository.world_loading import CachedWorld, WorldLoader
from api.service.shared_loads import SharedLoads
from api.store.heads import Head
from api.store.maps import StoredMap
from api.store.tokens import MemberKey
from domain.campaign import Campaign
from domain.errors import Damaged
from domain.journey.play import Reducer, S
from domain.people import Member
from domain.timeline.checkpoints import Checkpoint
from domain.timeline.outline import Outline, outline_of
from domain.timeline.projection import Projection

K = TypeVar("K")
T = TypeVar("T")

_STREAMS_KEPT = 16
_WORLDS_KEPT = 4


class CachedCampaign:
    """One campaign at `head`. It loads what it lacks.

    Only this process's own appends move that head. When anything else does, a successor takes its place,
    and a request that already holds this one finishes with it.
    """

    def __init__(self, campaign: str, head: Head, loader: Loader) -> None:
        self.id = campaign
        self.head = head
        self.writing = asyncio.Lock()
        self._maps: dict[str, StoredMap] = {}
        self.last_checkpoint: dict[int, Checkpoint[Any]] = {}
        self._loader = loader
        self._members: dict[MemberKey, Member] = {}
        self._streams = SharedLoads[str, Projection[Any]]()
        self._outlines = SharedLoads[str, Outline | None]()
        self._worlds = SharedLoads[str, CachedWorld]()
        # These were right at an earlier head, or in a history that is lost. The loader finds out which.
        self._behind: dict[str, Projection[Any]] = {}
        self._worlds_behind: dict[str, CachedWorld] = {}
        self._outlines_behind: dict[str, Outline | None] = {}

    def knows(self, key: MemberKey) -> bool:
        return key in self._members

    async def member(self, key: MemberKey) -> Member | None:
        return self._members.get(key) or self._kept(
            self._members, key, await self._loader.member(self.id, key)
        )

    async def stored_map(self, map_id: str) -> StoredMap | None:
        return self._maps.get(map_id) or self._kept(
            self._maps, map_id, await self._loader.map(self.id, map_id)
        )

    async def projection(self, stream: str, reducer: Reducer[S]) -> Projection[S]:
        if projection := self._streams.loaded(stream):
            return projection
        projection = await self._streams.load(stream, lambda: self._load(stream, reducer))
        if projection.position > self.head.position:
            # It came from a snapshot that this head does not vouch for.
            self._streams.pop(stream, None)
        self._make_room()
        return projection

    async def unkept(self, stream: str, reducer: Reducer[S]) -> Projection[S]:
        return self._streams.loaded(stream) or await self._load(stream, reducer)

    async def world(self, world: str, campaign: Campaign) -> CachedWorld:
        if cached := self._worlds.loaded(world):
            return cached
        loader = WorldLoader(self._loader, self.id, list(campaign.streams_of(world)))
        load = partial(loader.load, self.head.position, self._worlds_behind.get(world))
        cached = await self._worlds.load(world, load)
        if cached.projection.position > self.head.position:
            self._worlds.pop(world, None)
        self._make_room()
        return cached

    async def outlines(self, journeys: Sequence[str], campaign: Campaign) -> dict[str, Outline | None]:
        """None for one that is damaged. They are kept apart, so that reading many evicts none in play."""
        head, found = self.head, dict[str, Outline]()
        if lacking := [each for each in journeys if each not in self._outlines and each not in self._streams]:
            found = await self._loader.outlines(self.id, lacking, head.position, self._outlines_behind)
            if self.head is head:
                self._outlines.update(found)
        return {
            each: found.get(each)
            or await self._outlines.load(each, partial(self._outline, each, campaign.game(each).reducer))
            for each in journeys
        }

    def note_append(
        self, head: Head, projections: Mapping[str, Projection[Any]], worlds: Mapping[str, CachedWorld]
    ) -> None:
        self.head = head
        for world, cached in worlds.items():
            self._worlds_behind.pop(world, None)
            self._worlds.put(world, cached)
        for stream, projection in projections.items():
            self._behind.pop(stream, None)
            self._outlines.pop(stream, None)
            self._streams.put(stream, projection)
        self._make_room()

    def is_as_new_as(self, stored: Head, asked_at: Head | None) -> bool:
        """`stored` was read some time after ours was `asked_at`, so an append may have overtaken it."""
        head = self.head
        if asked_at is None or head is asked_at or stored.epoch != head.epoch:
            return stored == head
        return stored == head or asked_at.position <= stored.position < head.position

    def successor(self, head: Head) -> "CachedCampaign":
        successor = CachedCampaign(self.id, head, self._loader)
        successor.writing = self.writing
        if head.epoch == self.head.epoch:
            successor._behind = _latest(self._behind, self._streams, _STREAMS_KEPT)
            successor._worlds_behind = _latest(self._worlds_behind, self._worlds, _WORLDS_KEPT)
            successor._outlines_behind = self._outlines_behind | _loaded(self._outlines)
            successor._members, successor._maps = self._members, self._maps
        return successor

    async def _load(self, stream: str, reducer: Reducer[S]) -> Projection[S]:
        earlier = self._behind.get(stream)
        return await self._loader.projection(self.id, stream, reducer, self.head.position, earlier)

    async def _outline(self, journey: str, reducer: Reducer[S]) -> Outline | None:
        try:
            return outline_of(await self.unkept(journey, reducer))
        except Damaged:
            return None

    def _kept(self, known: dict[K, T], key: K, found: tuple[T, int] | None) -> T | None:
        """Not if it was read in a later epoch, or it would outlive a database that went back to this one."""
        if found and found[1] == self.head.epoch:
            known[key] = found[0]
        return found[0] if found else None

    def _make_room(self) -> None:
        """Past the limit, the journey that was least lately written to or loaded makes way."""
        while len(self._streams) > _STREAMS_KEPT:
            del self._streams[next(journey for journey in self._streams if journey != self.id)]
        while len(self._worlds) > _WORLDS_KEPT:
            del self._worlds[next(iter(self._worlds))]


def _latest(behind: dict[str, T], loads: SharedLoads[str, T], count: int) -> dict[str, T]:
    return dict([*(behind | _loaded(loads)).items()][-count:])


def _loaded(loads: SharedLoads[str, T]) -> dict[str, T]:
    return {key: each for key in loads if (each := loads.loaded(key))}
