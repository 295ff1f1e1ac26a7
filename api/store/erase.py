"""Erasing a campaign."""

from psycopg import sql

from api.store.database import Connection
from api.store.heads import CHANNEL, lock_head

TABLES = (
    "commits",
    "receipts",
    "snapshots",
    "amendment_dice",
    "tokens",
    "tickets",
    "leases",
    "invitations",
    "maps",
    "campaigns",
)


async def erase_campaign(connection: Connection, campaign: str) -> bool:
    """Within a transaction. False if there is no such campaign.

    Every write holds the head, so one that came first is deleted too, and one that comes later finds none.
    A ticket or a lease holds its token instead, which is why tokens are deleted before them.
    """
    if await lock_head(connection, campaign) is None:
        return False
    for table in TABLES:
        query = sql.SQL("DELETE FROM {} WHERE campaign_id = %s").format(sql.Identifier(table))
        await connection.execute(query, [campaign])
    # Its open streams look at the head, find it gone, and end.
    await connection.execute("SELECT pg_notify(%s, %s)", [CHANNEL, campaign])
    return True
