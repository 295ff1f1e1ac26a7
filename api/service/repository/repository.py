"""The owner of the cache, and the only code that decides whether it is current."""

import asyncio
import random
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from api.service.credentials import Idempotency
from api.service.errors import Unauthorized
from api.service.quota import require_small_commits, require_storage
from api.service.repository.actors import actor_of
from api.service.repository.cache import CachedCampaign
from api.service.repository.loading import Loader
from api.service.repository.map_cache import MapCache
from api.service.repository.reading import CampaignReader
from api.service.repository.writing import PendingAppend, Written
from api.service.session import Session
from api.service.threads import Threads
from api.settings import Settings
from api.store.appending import Appender
from api.store.database import Database, Unavailable
from api.store.heads import Head, HeadReader
from api.store.log import read_page
from api.store.receipts import Receipt, find_receipt
from api.store.tokens import MemberKey
from domain.campaign import REDUCER, Campaign
from domain.errors import Forbidden
from domain.people import Actor
from domain.timeline.record import Window

_PATIENCE_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 0.05
_SPECTATOR = Actor("cairnway", "Cairnway", "spectator")

Decide = Callable[[CampaignReader, PendingAppend], Awaitable[None]]


class Repository:
    """It keeps the campaigns used most lately. `quick` is for heads and appends alone.

    `wake_webhooks` is told of each campaign that has some, once it has new public events.
    """

    def __init__(
        self,
        quick: Database,
        database: Database,
        threads: Threads,
        settings: Settings,
        wake_webhooks: Callable[[str], None],
    ) -> None:
        self._wake_webhooks = wake_webhooks
        self._database = database
        self._threads = threads
        self._settings = settings
        self._campaigns: OrderedDict[str, CachedCampaign] = OrderedDict()
        self._loader = Loader(database, threads)
        self._maps = MapCache(database)
        self._appender = Appender(quick, database)
        self._heads = HeadReader(quick)

    async def authenticate(self, campaign: str, token_hash: str) -> Session:
        """From the cache, so the token may have been revoked since. `read` and `write` find that out."""
        return Session(campaign, token_hash, await actor_of(await self._find(campaign), token_hash))

    async def act_as(self, session: Session, whom: str) -> Session:
        """From the cache too, unless that would refuse."""
        try:
            actor = await actor_of(await self._find(session.campaign), session.token_hash, whom)
        except Forbidden:
            actor = await actor_of(await self._checked(session.campaign), session.token_hash, whom)
        return replace(session, actor=actor, acting_as=whom)

    def knows(self, campaign: str, token_hash: str) -> bool:
        """Whether `authenticate` would answer without asking the database."""
        cached = self._campaigns.get(campaign)
        return cached is not None and cached.knows(MemberKey("secret_hash", token_hash))

    async def read(self, session: Session) -> CampaignReader:
        """What it gives, the session included, is at least as new as every write acknowledged so far."""
        return await self._reader(await self._checked(session.campaign), session)

    async def write(self, session: Session, receipt: Receipt | None, decide: Decide) -> Written:
        """Decides against the cache, and lets the append's check of the head prove that the cache was right.

        So a command is one round trip. Whatever does not end in an append, a refusal or a fault included,
        checks the head itself, and is decided again if it had moved.
        """
        async with (await self._find(session.campaign)).writing:
            deadline, pause = time.monotonic() + _PATIENCE_SECONDS, 0.001
            while True:
                cached = await self._find(session.campaign)
                head = cached.head
                outcome = await self._attempt(cached, session, receipt, decide)
                if isinstance(outcome, Written):
                    return outcome
                reader = await self.read(session)
                if receipt and (earlier := await self._written_earlier(session, receipt)):
                    return earlier
                if outcome and reader.head == head:
                    raise outcome
                if time.monotonic() > deadline:
                    raise Unavailable
                if reader.head == head:
                    # Someone else holds the head, and has not committed yet.
                    await asyncio.sleep(random.uniform(0, pause))
                    pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    async def read_uncached(self, campaign: str, head: Head) -> Campaign:
        """It needs no session, so the admin can ask, and it evicts nothing."""
        return (await self._loader.projection(campaign, campaign, REDUCER, head.position)).views.public

    async def read_as_spectator(self, campaign: str) -> CampaignReader:
        """For the service itself, with no token. A campaign that is not cached stays so, and evicts none."""
        if campaign in self._campaigns:
            cached = await self._checked(campaign)
        elif head := await self._heads.read(campaign):
            cached = CachedCampaign(campaign, head, self._loader)
        else:
            raise Unauthorized
        return CampaignReader(Session(campaign, "", _SPECTATOR), cached, self._loader, self._maps)

    async def _attempt(
        self, cached: CachedCampaign, session: Session, receipt: Receipt | None, decide: Decide
    ) -> Written | Exception | None:
        """None if the append lost."""
        reader = await self._reader(cached, session)
        pending = PendingAppend(cached.head, reader.session.actor)
        try:
            await decide(reader, pending)
            encode = partial(pending.encode, cached.id, receipt)
            append = encode() if pending.is_quick_to_encode else await self._threads.run(cached.id, encode)
            require_small_commits(append.largest_commit)
            require_storage(append.head, self._settings.quota_mib)
        except Unavailable:
            raise
        except Exception as error:
            return error
        if not await self._appender.append(append):
            return None
        if append.head.has_webhooks and any(commit.published for commit in pending.builder.commits):
            self._wake_webhooks(cached.id)
        cached.note_append(append.head, pending.projections, pending.worlds)
        return Written(reader, pending.builder.commits, pending.projections)

    async def _find(self, campaign: str) -> CachedCampaign:
        if campaign not in self._campaigns:
            return await self._checked(campaign)
        self._campaigns.move_to_end(campaign)
        return self._campaigns[campaign]

    async def _checked(self, campaign: str) -> CachedCampaign:
        asked_at = self._campaigns[campaign].head if campaign in self._campaigns else None
        stored = await self._heads.read(campaign)
        cached = self._campaigns.pop(campaign, None)
        if stored is None:
            raise Unauthorized
        if cached is None:
            cached = CachedCampaign(campaign, stored, self._loader)
        elif not cached.is_as_new_as(stored, asked_at):
            cached = cached.successor(stored)
        self._campaigns[campaign] = cached
        if len(self._campaigns) > self._settings.cached_campaigns:
            self._campaigns.popitem(last=False)
        return cached

    async def _reader(self, cached: CachedCampaign, session: Session) -> CampaignReader:
        actor = await actor_of(cached, session.token_hash, session.acting_as)
        if actor.role not in session.roles:
            raise Forbidden(f"Your token is now a {actor.role}'s, and may no longer do this.")
        return CampaignReader(replace(session, actor=actor), cached, self._loader, self._maps)

    async def _written_earlier(self, session: Session, receipt: Receipt) -> Written | None:
        async with self._database.connection() as connection:
            found = await find_receipt(connection, session.campaign, receipt)
            if found is None:
                return None
            first = Window(gm=True, after=found.after_position, until=found.position, limit=1)
            ends = [
                *await read_page(connection, session.campaign, None, first),
                *await read_page(connection, session.campaign, None, replace(first, backwards=True)),
            ]
        return Written(await self.read(session), ends, {})


class CampaignWriter:
    """One request's way to write. It hides the session and the cache, which are yet to be checked."""

    __slots__ = ("_repository", "_session", "idempotency")

    def __init__(self, repository: Repository, session: Session, idempotency: Idempotency) -> None:
        self._repository = repository
        self._session = session
        self.idempotency = idempotency

    async def write(self, decide: Decide) -> Written:
        return await self._repository.write(self._session, self.idempotency.receipt, decide)
