"""What a process remembers of a campaign. All of it is vouched for by one row: the campaign's head."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from api.service.repository.loading import Loader
from api.store.heads import Head
from domain.campaign import JourneySummary
from domain.journey.play import Reducer, S, Views
from domain.people import Actor
from domain.timeline.projection import Projection
from domain.timeline.standing import ActiveRanges
from domain.values import Value

_STREAMS_KEPT = 16


class Outline(Value):
    """What lists and feeds need of a journey. It is kept apart, so that reading many evicts none in play."""

    summaries: Views[JourneySummary]
    active_for_players: ActiveRanges


class CachedCampaign:
    """One campaign, as of `head` at least. It loads what it lacks, and keeps that unless the head moved."""

    __slots__ = ("_actors", "_behind", "_loader", "_outlines", "_streams", "head", "id", "writing")

    def __init__(self, campaign: str, head: Head, loader: Loader) -> None:
        self.id = campaign
        self.head = head
        self.writing = asyncio.Lock()
        self._loader = loader
        self._actors: dict[str, Actor] = {}
        self._streams: dict[str, Projection[Any]] = {}
        # These were right at an earlier head.
        self._behind: dict[str, Projection[Any]] = {}
        self._outlines: dict[str, Outline] = {}

    def knows(self, token_hash: str) -> bool:
        return token_hash in self._actors

    async def actor(self, token_hash: str) -> Actor | None:
        # A new epoch swaps the dictionary, so an answer from before it is never kept past it.
        actors = self._actors
        if token_hash not in actors and (actor := await self._loader.actor(self.id, token_hash)):
            actors[token_hash] = actor
        return actors.get(token_hash)

    async def projection(self, stream: str, reducer: Reducer[S]) -> Projection[S]:
        if projection := self._streams.get(stream):
            return projection
        head, projection = self.head, await self._load(stream, reducer)
        if self.head is head:
            self._keep(stream, projection)
        return projection

    async def outline(
        self, journey: str, reducer: Reducer[S], outline_of: Callable[[Projection[S]], Outline]
    ) -> Outline:
        if outline := self._outlines.get(journey):
            return outline
        head = self.head
        outline = outline_of(self._streams.get(journey) or await self._load(journey, reducer))
        if self.head is head:
            self._outlines[journey] = outline
        return outline

    def note_append(self, before: Head, after: Head, projections: Mapping[str, Projection[Any]]) -> None:
        if self.head is before:
            self.head = after
            for stream, projection in projections.items():
                self._keep(stream, projection)

    def note_head(self, stored: Head, asked_at: Head) -> None:
        """Takes in the stored head, read some time after ours was `asked_at`."""
        if stored.epoch != self.head.epoch or stored.position < asked_at.position:
            self._actors, self._behind = {}, {}
        elif stored.position > self.head.position:
            self._behind |= self._streams
        else:
            return
        self.head, self._streams, self._outlines = stored, {}, {}

    async def _load(self, stream: str, reducer: Reducer[S]) -> Projection[S]:
        return await self._loader.projection(self.id, stream, reducer, self._behind.get(stream))

    def _keep(self, stream: str, projection: Projection[Any]) -> None:
        """Past the limit, the journey that was least lately written to or loaded makes way."""
        self._behind.pop(stream, None)
        self._outlines.pop(stream, None)
        self._streams.pop(stream, None)
        self._streams[stream] = projection
        if len(self._streams) + len(self._behind) > _STREAMS_KEPT:
            self._behind.clear()
            if len(self._streams) > _STREAMS_KEPT:
                del self._streams[next(journey for journey in self._streams if journey != self.id)]
