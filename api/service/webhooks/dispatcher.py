"""Deciding when this process sends to which webhook. Nothing is queued: the log is the queue.

The process that appends is woken, since it has the campaign in its cache. A sweep finds whatever that leaves:
long waits, and the work of a process that has died. A webhook with nothing to send costs no task or memory.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from contextvars import Context

from api.service import chance
from api.service.errors import Unauthorized
from api.service.webhooks.attempts import Courier
from api.store.database import Connection, Database, Unavailable
from api.store.deliveries import Claim, Settlement, campaigns_due, claim_due, renew, settle
from api.store.heads import begin_epoch

_SWEEPS_A_LEASE = 5
_RENEWALS_A_LEASE = 3
_CONNECTIONS = 2
# Past this, what is due waits for a sweep.
_MOST_ATTEMPTS = 1_000
_LONGEST_TIMER_SECONDS = 60
_GRACE_SECONDS = 1

logger = logging.getLogger("cairnway")


class Dispatcher:
    def __init__(self, database: Database, courier: Courier, lease_seconds: float) -> None:
        self._database = database
        self._courier = courier
        self._lease_seconds = lease_seconds
        self._connections = asyncio.Semaphore(_CONNECTIONS)
        self._woken: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._attempts: set[asyncio.Task[Settlement | None]] = set()
        self._stopping = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """On leaving, attempts get a moment to finish. The rest are cut short, and give their leases back."""
        sweeping = asyncio.create_task(self._keep_sweeping())
        try:
            yield
        finally:
            self._stopping = True
            sweeping.cancel()
            for unfinished in (self._attempts, self._tasks):
                if self._tasks:
                    await asyncio.wait(self._tasks, timeout=_GRACE_SECONDS)
                for task in unfinished:
                    task.cancel()

    def wake(self, campaign: str) -> None:
        """Its webhooks may have something to send. This returns at once."""
        if campaign not in self._woken and not self._stopping:
            self._woken.add(campaign)
            self._spawn(self._claim(campaign))

    async def _keep_sweeping(self) -> None:
        while True:
            await _surviving_faults(self._sweep())
            await asyncio.sleep(self._lease_seconds / _SWEEPS_A_LEASE)

    async def _sweep(self) -> None:
        async with self._connection() as connection:
            for campaign in await campaigns_due(connection):
                self.wake(campaign)

    async def _claim(self, campaign: str) -> None:
        async with self._connections:
            # From here on, an append may come too late for this claim, and so must cause another.
            self._woken.remove(campaign)
            if self._stopping or len(self._attempts) >= _MOST_ATTEMPTS:
                return
            async with self._database.connection() as connection:
                claims = await claim_due(connection, campaign, chance.mint(), self._lease_seconds)
        for claim in claims:
            self._spawn(self._serve(claim))

    async def _serve(self, claim: Claim) -> None:
        settlement = await self._attempt(claim)
        async with self._connection() as connection:
            await settle(connection, claim, settlement or Settlement(claim.progress, claim.failures))
            if settlement and settlement.stopped:
                # So that a GM's open page shows it.
                await begin_epoch(connection, claim.endpoint.campaign)
        # Whoever appended meanwhile found the lease taken, so it falls to its holder to look again.
        if settlement and settlement.wait <= _LONGEST_TIMER_SECONDS:
            asyncio.get_running_loop().call_later(settlement.wait, self.wake, claim.endpoint.campaign)

    async def _attempt(self, claim: Claim) -> Settlement | None:
        """It lasts only while the lease can be renewed. None if it came to nothing."""
        attempt = asyncio.create_task(self._courier.deliver(claim))
        self._attempts.add(attempt)
        try:
            while True:
                await asyncio.wait([attempt], timeout=self._lease_seconds / _RENEWALS_A_LEASE)
                if attempt.done():
                    return None if attempt.cancelled() else attempt.result()
                async with self._connection() as connection:
                    if not await renew(connection, claim, self._lease_seconds):
                        return None
        finally:
            attempt.cancel()
            self._attempts.remove(attempt)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Connection]:
        async with self._connections, self._database.connection() as connection:
            yield connection

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        # In a context of its own, or its log lines would name the request that woke it.
        task = asyncio.create_task(_surviving_faults(work), context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.remove)


async def _surviving_faults(work: Coroutine[None, None, None]) -> None:
    """Any lease runs out, and a sweep tries again. `Unauthorized` means that the campaign was erased."""
    try:
        await work
    except (Unavailable, Unauthorized):
        pass
    except Exception:
        logger.exception("Webhooks could not be delivered")
