"""A campaign as a whole: reading it out, and erasing it."""

from psycopg import sql
from psycopg.rows import TupleRow

from api.store.database import Connection, fetch
from api.store.heads import CHANNEL, Head, lock_head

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


async def read_contents(connection: Connection, campaign: str) -> tuple[Head, list[str]] | None:
    """Its head and the ids of its maps, at one instant."""
    rows = await fetch(
        connection,
        """SELECT position, public_position, epoch,
                  ARRAY(SELECT map_id FROM maps WHERE campaign_id = %(campaign)s ORDER BY map_id)
           FROM campaigns WHERE campaign_id = %(campaign)s""",
        {"campaign": campaign},
    )
    return (Head(*rows[0][:3]), rows[0][3]) if rows else None


async def read_undecoded(
    connection: Connection, campaign: str, after: int, until: int, limit: int
) -> list[TupleRow]:
    """Commits as they are stored, but with null for the campaign's own stream."""
    return await fetch(
        connection,
        """SELECT nullif(stream_id, campaign_id), position, public_position, echo, leg, events, details
           FROM commits WHERE campaign_id = %s AND position > %s AND position <= %s
           ORDER BY position LIMIT %s""",
        [campaign, after, until, limit],
    )


async def erase(connection: Connection, campaign: str) -> bool:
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
