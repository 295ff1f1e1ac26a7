"""Reading a whole campaign out."""

from api.store.database import Connection, fetch
from api.store.heads import COLUMNS, Head
from api.store.log import HAS_COMMIT


async def read_contents(connection: Connection, campaign: str) -> tuple[Head, list[str], list[str]] | None:
    """Its head and the ids of its maps and its images, oldest first, at one instant."""
    rows = await fetch(
        connection,
        f"""SELECT ARRAY(SELECT map_id FROM maps WHERE campaign_id = %(campaign)s ORDER BY number, map_id),
                   ARRAY(SELECT image_id FROM images WHERE campaign_id = %(campaign)s ORDER BY number),
                   {COLUMNS}
            FROM campaigns WHERE campaign_id = %(campaign)s""",
        {"campaign": campaign},
    )
    return (Head(*rows[0][2:]), rows[0][0], rows[0][1]) if rows else None


async def has_commit(connection: Connection, campaign: str, position: int, stamp: int) -> bool:
    return bool(await fetch(connection, HAS_COMMIT, [campaign, position, stamp]))
