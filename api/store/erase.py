"""Erasing a campaign: the one thing that deletes events."""

from psycopg import sql

from api.store.database import Connection
from api.store.heads import announce, lock_head
from domain.errors import Absent

TABLES = (
    "commits",
    "receipts",
    "snapshots",
    "amendment_dice",
    "tokens",
    "tickets",
    "leases",
    "invitations",
    "webhooks",
    "maps",
    "images",
    "campaigns",
)


async def erase_campaign(connection: Connection, campaign: str) -> None:
    """Within a transaction.

    Every write holds the head, so one that came first is deleted too, and one that comes later finds none.
    A ticket or a lease holds its token instead, which is why tokens are deleted before them.
    """
    if await lock_head(connection, campaign) is None:
        raise Absent("There is no such campaign.")
    for table in TABLES:
        query = sql.SQL("DELETE FROM {} WHERE campaign_id = %s").format(sql.Identifier(table))
        await connection.execute(query, [campaign])
    # Its open streams look at the head, find it gone, and end.
    await announce(connection, campaign)
