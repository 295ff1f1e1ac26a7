"""Reading a whole campaign out."""

from psycopg.rows import TupleRow

from api.store.database import Connection, fetch
from api.store.heads import Head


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
