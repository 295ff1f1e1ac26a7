"""What a process remembers of campaigns. All of it is vouched for by one row: the campaign's head."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any

from api.service.errors import Unauthorized
from api.store.batching import Batcher
from api.store.database import Database
from api.store.heads import Head, read_heads
from domain.campaign import JourneySummary
from domain.journey.play import Views
from domain.people import Actor
from domain.timeline.projection import Projection
from domain.timeline.standing import ActiveRanges
from domain.values import Value

_STREAMS_KEPT = 16
_HEADS_AT_ONCE = 512


class Outline(Value):
    """What lists and feeds need of a journey."""

    summaries: Views[JourneySummary]
    players_standing: ActiveRanges


class Cached:
    """One campaign, as of `head`. `behind` holds projections that were right at an earlier head."""

    __slots__ = ("actors", "behind", "head", "id", "outlines", "streams", "studying", "working", "writing")

    def __init__(self, campaign: str, head: Head) -> None:
        self.id = campaign
        self.head = head
        self.actors: dict[str, Actor] = {}
        self.streams: dict[str, Projection[Any]] = {}
        self.behind: dict[str, Projection[Any]] = {}
        self.outlines: dict[str, Outline] = {}
        self.writing = asyncio.Lock()
        self.studying = asyncio.Lock()
        self.working = asyncio.Lock()

    def keep(self, stream: str, projection: Projection[Any]) -> None:
        """Past the limit, the journey that was least lately written to or loaded makes way."""
        self.behind.pop(stream, None)
        self.outlines.pop(stream, None)
        self.streams.pop(stream, None)
        self.streams[stream] = projection
        if len(self.streams) + len(self.behind) > _STREAMS_KEPT:
            self.behind.clear()
            if len(self.streams) > _STREAMS_KEPT:
                del self.streams[next(journey for journey in self.streams if journey != self.id)]

    def learn(self, head: Head, asked_at: Head) -> None:
        """Takes in the stored head, read some time after ours was `asked_at`."""
        if head.epoch != self.head.epoch or head.position < asked_at.position:
            self.head, self.actors, self.streams, self.behind, self.outlines = head, {}, {}, {}, {}
        elif head.position > self.head.position:
            self.head, self.streams, self.behind, self.outlines = head, {}, self.behind | self.streams, {}


class Cache:
    """The campaigns used most lately. Concurrent checks of their heads share one query."""

    def __init__(self, database: Database, size: int) -> None:
        self._database = database
        self._size = size
        self._campaigns: OrderedDict[str, Cached] = OrderedDict()
        self._heads = Batcher[str, Head | None](self._read_heads, _HEADS_AT_ONCE)

    async def find(self, campaign: str) -> Cached | None:
        """The campaign as last known, which may be stale until `refresh` or a winning append."""
        if campaign not in self._campaigns:
            head = await self._heads.submit(campaign)
            if head is None:
                return None
            self._campaigns.setdefault(campaign, Cached(campaign, head))
        self._campaigns.move_to_end(campaign)
        if len(self._campaigns) > self._size:
            self._campaigns.popitem(last=False)
        return self._campaigns[campaign]

    async def refresh(self, cached: Cached) -> None:
        asked_at = cached.head
        head = await self._heads.submit(cached.id)
        if head is None:
            self._campaigns.pop(cached.id, None)
            raise Unauthorized
        cached.learn(head, asked_at)

    async def _read_heads(self, campaigns: Sequence[str]) -> list[Head | None]:
        async with self._database.connection() as connection:
            return await read_heads(connection, campaigns)
