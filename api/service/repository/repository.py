"""The owner of the cache, and the only code that decides whether it is current."""

import asyncio
import random
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence

from msgspec.structs import replace

from api.service.credentials import Idempotency
from api.service.errors import Unauthorized
from api.service.repository.cache import CachedCampaign
from api.service.repository.loading import Loader
from api.service.repository.map_cache import MapCache
from api.service.repository.reading import CampaignReader
from api.service.repository.writing import PendingAppend, Written
from api.service.session import Session
from api.service.threads import Threads
from api.store.appending import Appender
from api.store.batching import Batcher
from api.store.database import Database, Unavailable
from api.store.heads import Head, read_heads
from api.store.log import read_between
from api.store.receipts import Receipt, find_receipt
from domain.campaign import REDUCER, Campaign
from domain.errors import Forbidden, Rejected

_HEADS_AT_ONCE = 512
_PATIENCE_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 0.05

Decide = Callable[[CampaignReader, PendingAppend], Awaitable[None]]


class Repository:
    """It keeps the `size` campaigns used most lately. `quick` is for heads and appends alone."""

    def __init__(self, quick: Database, database: Database, threads: Threads, size: int) -> None:
        self._quick = quick
        self._database = database
        self._size = size
        self._campaigns: OrderedDict[str, CachedCampaign] = OrderedDict()
        self._loader = Loader(database, threads)
        self._maps = MapCache(database)
        self._appender = Appender(quick, database)
        self._heads = Batcher[str, Head | None](self._read_heads, _HEADS_AT_ONCE)

    async def authenticate(self, campaign: str, token_hash: str) -> Session:
        """From the cache, so the token may have been revoked since. `read` and `write` find that out."""
        actor = await (await self._find(campaign)).actor(token_hash)
        if actor is None:
            raise Unauthorized
        return Session(campaign, token_hash, actor)

    def knows(self, campaign: str, token_hash: str) -> bool:
        """Whether `authenticate` would answer without asking the database."""
        return campaign in self._campaigns and self._campaigns[campaign].knows(token_hash)

    async def read(self, session: Session) -> CampaignReader:
        """What it gives, the session included, is at least as new as every write acknowledged so far."""
        return await self._checked(await self._find(session.campaign), session)

    async def write(self, session: Session, receipt: Receipt | None, decide: Decide) -> Written:
        """Decides against the cache, and lets the append's check of the head prove that the cache was right.

        So a command is one round trip. Whatever does not end in an append, a refusal included, checks the
        head itself, and is decided again if it had moved.
        """
        cached = await self._find(session.campaign)
        async with cached.writing:
            deadline, pause = time.monotonic() + _PATIENCE_SECONDS, 0.001
            while True:
                head, rejection = cached.head, None
                reader = await self._reader(cached, session)
                pending = PendingAppend(head, reader.session.actor)
                try:
                    await decide(reader, pending)
                except Rejected as error:
                    rejection = error
                if rejection is None and await self._appender.append(pending.encode(cached.id, receipt)):
                    cached.note_append(head, pending.new_head, pending.projections)
                    return Written(reader, pending.builder.commits, pending.projections)
                await self._checked(cached, session)
                if receipt and (earlier := await self._written_earlier(cached, session, receipt)):
                    return earlier
                if rejection and cached.head == head:
                    raise rejection
                if time.monotonic() > deadline:
                    raise Unavailable
                if cached.head == head:
                    # Someone else holds the head, and has not committed yet.
                    await asyncio.sleep(random.uniform(0, pause))
                    pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    async def read_uncached(self, campaign: str) -> Campaign:
        """As it is stored now. It needs no session, so the admin can ask, and it evicts nothing."""
        return (await self._loader.projection(campaign, campaign, REDUCER)).views.public

    async def _find(self, campaign: str) -> CachedCampaign:
        if campaign not in self._campaigns:
            head = await self._head(campaign)
            self._campaigns.setdefault(campaign, CachedCampaign(campaign, head, self._loader))
        self._campaigns.move_to_end(campaign)
        if len(self._campaigns) > self._size:
            self._campaigns.popitem(last=False)
        return self._campaigns[campaign]

    async def _checked(self, cached: CachedCampaign, session: Session) -> CampaignReader:
        asked_at = cached.head
        cached.note_head(await self._head(cached.id), asked_at)
        return await self._reader(cached, session)

    async def _reader(self, cached: CachedCampaign, session: Session) -> CampaignReader:
        actor = await cached.actor(session.token_hash)
        if actor is None:
            raise Unauthorized
        if actor.role not in session.roles:
            raise Forbidden(f"Your token is now a {actor.role}'s, and may no longer do this.")
        return CampaignReader(replace(session, actor=actor), cached, self._loader, self._maps)

    async def _written_earlier(
        self, cached: CachedCampaign, session: Session, receipt: Receipt
    ) -> Written | None:
        async with self._database.connection() as connection:
            found = await find_receipt(connection, cached.id, receipt)
            if found is None:
                return None
            commits = await read_between(connection, cached.id, found.after_position, found.position)
        return Written(await self._checked(cached, session), commits, {})

    async def _head(self, campaign: str) -> Head:
        """Concurrent requests share one query."""
        head = await self._heads.submit(campaign)
        if head is None:
            self._campaigns.pop(campaign, None)
            raise Unauthorized
        return head

    async def _read_heads(self, campaigns: Sequence[str]) -> list[Head | None]:
        async with self._quick.connection() as connection:
            return await read_heads(connection, campaigns)


class CampaignWriter:
    """One request's way to write. It hides the session and the cache, which are yet to be checked."""

    __slots__ = ("_repository", "_session", "idempotency")

    def __init__(self, repository: Repository, session: Session, idempotency: Idempotency) -> None:
        self._repository = repository
        self._session = session
        self.idempotency = idempotency

    async def write(self, decide: Decide) -> Written:
        return await self._repository.write(self._session, self.idempotency.receipt, decide)
