"""Connections to PostgreSQL, and telling quickly when it is away."""

import asyncio
import logging
import math
import socket
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import LiteralString, TypeAlias

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.errors import DiskFull, ReadOnlySqlTransaction
from psycopg.rows import TupleRow
from psycopg.types.json import set_json_loads
from psycopg.types.string import ByteaBinaryLoader
from psycopg_pool import AsyncConnectionPool, PoolTimeout

Connection: TypeAlias = psycopg.AsyncConnection[TupleRow]
Parameters: TypeAlias = Sequence[object] | Mapping[str, object]

# With the keepalives, a connection whose peer has vanished, as in a failover, breaks within seconds.
LIBPQ_OPTIONS: dict[str, str | int] = {
    "fallback_application_name": "cairnway",
    "client_encoding": "utf8",
    "connect_timeout": 2,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
# A standby would serve old states and refuse commands. Of a URL's several hosts, this finds the primary.
WRITABLE = {"target_session_attrs": "read-write"}
HAS_CITUS = "SELECT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')"

_CONNECT_SECONDS = 2
_QUEUE_SECONDS = 10
_TRY_AGAIN_SECONDS = 1
_SLOW_SECONDS = 0.4
_PROBE_SECONDS = 1.5
# After a wait in vain, the requests queued behind it fail at once, and do not each wait in turn.
_AWAY_SECONDS = 0.1
# These classes of SQLSTATE are about connections, resources and the operator, so they quote nobody's text.
_QUOTABLE = ("08", "25", "53", "57", "58")

logger = logging.getLogger("cairnway")


class Unavailable(Exception):
    """The database is away. If a write was under way, its outcome is unknown."""


class Database:
    """A pool of connections in autocommit. `json` columns arrive as bytes, for msgspec to read.

    `distributed` says that it is Citus, and `full_at` when it last had no room for a write.
    """

    def __init__(self, url: str, size: int, *, prepare: bool = True, writes: bool = True) -> None:
        self._url = make_conninfo(url, **LIBPQ_OPTIONS, **(WRITABLE if writes else {}))
        self._pool: AsyncConnectionPool[Connection] = AsyncConnectionPool(
            self._url,
            min_size=1,
            max_size=size,
            open=False,
            timeout=_CONNECT_SECONDS,
            # Giving up soon keeps the pool from backing off for minutes; the next request tries afresh.
            reconnect_timeout=_TRY_AGAIN_SECONDS,
            configure=self._configure,
            kwargs={"autocommit": True, "prepare_threshold": 0 if prepare else None},
        )
        self._lent: dict[Connection, float] = {}
        self._answered_at = self._away_until = self._quiet_until = 0.0
        self.distributed = False
        self.full_at = -math.inf

    async def __aenter__(self) -> "Database":
        await self._pool.open()
        self._watchdog = asyncio.create_task(self._watch())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._watchdog.cancel()
        await self._pool.close(timeout=1)

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        connection = await self._borrow()
        self._lent[connection] = time.monotonic()
        try:
            yield connection
            self._answered_at = time.monotonic()
        except (psycopg.OperationalError, ReadOnlySqlTransaction) as error:
            self._note(error)
            if connection.broken or isinstance(error, ReadOnlySqlTransaction):
                await self._pool.drain()
            raise Unavailable from error
        finally:
            del self._lent[connection]
            await self._pool.putconn(connection)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.connection() as connection, connection.transaction():
            yield connection

    async def _borrow(self) -> Connection:
        asked_at = time.monotonic()
        if asked_at < self._away_until:
            raise Unavailable
        while True:
            try:
                connection = await self._pool.getconn()
            except psycopg.OperationalError as error:
                merely_busy = isinstance(error, PoolTimeout) and (self._lent or self._answered_at > asked_at)
                if merely_busy and time.monotonic() < asked_at + _QUEUE_SECONDS:
                    continue
                self._away_until = time.monotonic() + _AWAY_SECONDS
                raise Unavailable from error
            if _is_open(connection):
                return connection
            await self._pool.putconn(connection)

    def _note(self, error: psycopg.Error) -> None:
        """Once a second at most, since an outage fails every request."""
        now, state = time.monotonic(), error.sqlstate or ""
        if isinstance(error, DiskFull):
            self.full_at = now
        if now >= self._quiet_until:
            self._quiet_until = now + 1
            said = error.diag.message_primary if state.startswith(_QUOTABLE) else None
            logger.warning("The database failed with %s %s: %s", type(error).__name__, state, said or "-")

    async def _configure(self, connection: Connection) -> None:
        set_json_loads(_as_it_is, connection)
        # In binary, `json` is its text as it stands, which this loader hands over without a call into Python.
        connection.adapters.register_loader("json", ByteaBinaryLoader)
        # Whoever has waited for a head's lock must see what its holder wrote, whatever the server's default.
        await connection.set_isolation_level(psycopg.IsolationLevel.READ_COMMITTED)
        await connection.execute("SET default_transaction_isolation = 'read committed'")
        if connection.prepare_threshold is not None:
            # A kept plan is made with no idea of a campaign's size, and must still walk an index in order.
            await connection.execute(
                "SET enable_bitmapscan = off; SET enable_seqscan = off; SET jit = off", prepare=False
            )
        self.distributed = (await fetch(connection, HAS_CITUS))[0][0]

    async def _watch(self) -> None:
        """Tells a hung server from a slow query, which no time limit on the query could."""
        while True:
            await asyncio.sleep(_SLOW_SECONDS)
            now = time.monotonic()
            slow = any(now - since > _SLOW_SECONDS for since in self._lent.values())
            if slow and await _hangs(self._url) and self._answered_at < now:
                self._away_until = time.monotonic() + _AWAY_SECONDS
                for connection in self._lent:
                    _sever(connection)


async def fetch(connection: Connection, query: LiteralString, parameters: Parameters = ()) -> list[TupleRow]:
    return await (await connection.execute(query, parameters)).fetchall()


def _is_open(connection: Connection) -> bool:
    """With no round trip: a server that has gone left its farewell, then the end of the file, to be read."""
    try:
        connection.pgconn.consume_input()
        connection.pgconn.consume_input()
    except psycopg.OperationalError:
        return False
    return True


async def _hangs(url: str) -> bool:
    # Cancelling a query waits for the server too, so the probe is left to end by itself.
    probe = asyncio.create_task(_ask(url))
    await asyncio.wait([probe], timeout=_PROBE_SECONDS)
    return probe.cancel()


async def _ask(url: str) -> None:
    # A refusal, such as for too many connections, is an answer.
    with suppress(psycopg.Error):
        async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
            await connection.execute("SELECT 1")


def _sever(connection: Connection) -> None:
    """Fails the query that is waiting on it. Closing it instead would leave that waiting for ever."""
    with suppress(OSError, psycopg.Error), socket.socket(fileno=socket.dup(connection.fileno())) as wire:
        wire.shutdown(socket.SHUT_RDWR)


def _as_it_is(text: str | bytes) -> str | bytes:
    return text
