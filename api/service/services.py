"""What one process shares among its requests, and the one place where it is wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from api.service.feed import Feed
from api.service.image_cache import ImageCache
from api.service.leases import Leases
from api.service.rate_limit import AddressLimits, RateLimit
from api.service.repository import Repository
from api.service.threads import CampaignLocks, Threads
from api.service.webhooks.attempts import Courier
from api.service.webhooks.dispatcher import Dispatcher
from api.service.webhooks.sending import Sender
from api.settings import Settings
from api.store.database import Database
from api.store.readiness import Readiness


class Services:
    """`shared` is a folder that it has in common with the instance's other workers."""

    def __init__(self, settings: Settings, shared: Path | None = None) -> None:
        self.settings = settings
        self.database = self._pool(settings.pool_size)
        # Appends, head checks and the feed have a connection each, so that long reads never hold them up.
        self._quick = self._pool(3)
        self.threads = Threads()
        self.repository = Repository(self._quick, self.database, self.threads, settings, self._wake_webhooks)
        self.sender = Sender(settings.allowed_networks, settings.webhook_timeout_seconds)
        self.courier = Courier(self.repository, self.sender)
        self.dispatcher = Dispatcher(self.database, self.courier, settings.webhook_lease_seconds)
        self.images = ImageCache(self.database, self.threads)
        self.readiness = Readiness(self.database, self._quick)
        self.feed = Feed(self._quick, settings.listen_url or settings.database_url)
        self.leases = Leases(self.database)
        self.rate_limit = RateLimit(settings.rate_limit, shared)
        self.address_limits = AddressLimits(settings.rate_limit, shared)
        self.webhook_limit = RateLimit(12 / 60, shared, name="webhooks", burst_seconds=60)
        # Changes to one campaign's tokens wait here, and not on a connection each.
        self.issuing = CampaignLocks()
        # Anyone may guess at a pairing code, so all who do share one connection.
        self.pairing = asyncio.Lock()
        # Exports read their pieces in turn, so that together they use one connection.
        self.exporting = asyncio.Lock()
        # Imports take turns, so that together they never use more than a thread and a connection.
        self.importing = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with closing(self.threads):
            async with self.database, self._quick, self.dispatcher.running():
                yield

    def _wake_webhooks(self, campaign: str) -> None:
        self.dispatcher.wake(campaign)

    def _pool(self, size: int) -> Database:
        return Database(self.settings.database_url, size, prepare=self.settings.prepared_statements)
