"""Whether the database would take a command."""

import math
import time
from collections.abc import Sequence

from api.store.batching import Batcher
from api.store.database import Database, Unavailable

_FULL_SECONDS = 5
_AT_ONCE = 10_000


class Readiness:
    """`pools` are all of a process's, since any of them may be the one to find the disk full."""

    def __init__(self, *pools: Database) -> None:
        self._pools = pools
        self._had_room_at = -math.inf
        # Anyone may ask, so all who do share one query.
        self._checks = Batcher[None, None](self._check, _AT_ONCE)

    async def require(self) -> None:
        await self._checks.submit(None)

    async def _check(self, askers: Sequence[None]) -> Sequence[None]:
        full_at, now = max(pool.full_at for pool in self._pools), time.monotonic()
        if now < full_at + _FULL_SECONDS:
            raise Unavailable
        async with self._pools[0].connection() as connection:
            # It changes nothing, but a read-only server refuses it.
            await connection.execute("DELETE FROM pairing_guesses WHERE false")
            if full_at > self._had_room_at:
                # An instance that is not ready gets no commands to find out by, so it tries a megabyte.
                await connection.execute(
                    "CREATE TEMP TABLE room ON COMMIT DROP AS SELECT generate_series(1, 30000)"
                )
                self._had_room_at = now
        return askers
