"""The head row of each campaign: the one thing that every cache is checked against."""

import secrets
from collections.abc import Awaitable, Sequence

from api.store.batching import Batcher
from api.store.database import Connection, Database, fetch
from domain.values import Value

# Where a change to a head is announced, as campaign ids between spaces.
CHANNEL = "cairnway"
COLUMNS = "position, public_position, stamp, epoch, size, quota_mib, has_webhooks"

_BATCH = 512


class Head(Value):
    """`stamp` is drawn anew by each append, and `epoch` by any other change, such as to a token or a map.

    So a database that goes back in time never comes to the same head by another way.
    """

    position: int = 0
    public_position: int = 0
    stamp: int = 0
    epoch: int = 0
    size: int = 0
    quota_mib: int | None = None
    has_webhooks: bool = False


def new_stamp() -> int:
    return secrets.randbits(63)


class HeadReader:
    """Concurrent requests share one query. On Citus each has its own, which asks only one worker."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher = Batcher[str, Head | None](self._read_batch, _BATCH)

    def read(self, campaign: str) -> Awaitable[Head | None]:
        return self._read_one(campaign) if self._database.distributed else self._batcher.submit(campaign)

    async def _read_one(self, campaign: str) -> Head | None:
        async with self._database.connection() as connection:
            return await read_head(connection, campaign)

    async def _read_batch(self, campaigns: Sequence[str]) -> list[Head | None]:
        async with self._database.connection() as connection:
            return await read_heads(connection, campaigns)


async def read_head(connection: Connection, campaign: str) -> Head | None:
    rows = await fetch(connection, f"SELECT {COLUMNS} FROM campaigns WHERE campaign_id = %s", [campaign])
    return Head(*rows[0]) if rows else None


async def read_heads(connection: Connection, campaigns: Sequence[str]) -> list[Head | None]:
    rows = await fetch(
        connection,
        f"SELECT campaign_id, {COLUMNS} FROM campaigns WHERE campaign_id = ANY(string_to_array(%s, ' '))",
        [" ".join(campaigns)],
    )
    heads = {row[0]: Head(*row[1:]) for row in rows}
    return [heads.get(campaign) for campaign in campaigns]


async def create_head(connection: Connection, campaign: str) -> Head | None:
    """None if the campaign exists already."""
    head = Head(epoch=new_stamp())
    query = "INSERT INTO campaigns (campaign_id, epoch) VALUES (%s, %s) ON CONFLICT DO NOTHING RETURNING 1"
    return head if await fetch(connection, query, [campaign, head.epoch]) else None


async def lock_head(connection: Connection, campaign: str) -> Head | None:
    """Holds off the campaign's appends until the transaction ends. None if it has been erased."""
    query = f"SELECT {COLUMNS} FROM campaigns WHERE campaign_id = %s FOR UPDATE"
    rows = await fetch(connection, query, [campaign])
    return Head(*rows[0]) if rows else None


async def begin_epoch(connection: Connection, campaign: str, added_bytes: int = 0) -> None:
    """Makes every process drop what it has cached of the campaign."""
    query = "UPDATE campaigns SET epoch = %s, size = size + %s WHERE campaign_id = %s"
    await connection.execute(query, [new_stamp(), added_bytes, campaign])
    await announce(connection, campaign)


async def set_quota(connection: Connection, campaign: str, mib: int | None) -> None:
    await connection.execute("UPDATE campaigns SET quota_mib = %s WHERE campaign_id = %s", [mib, campaign])
    await begin_epoch(connection, campaign)


async def announce(connection: Connection, campaign: str) -> None:
    await connection.execute("SELECT pg_notify(%s, %s)", [CHANNEL, campaign])
