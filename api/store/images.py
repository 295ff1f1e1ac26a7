"""Uploaded images, each as its file. One never changes once it is stored."""

from api.store.database import Connection, fetch
from api.store.heads import new_stamp
from domain.values import Value


class StoredImage(Value):
    """`stamp` tells it from one that had its id before the database went back in time."""

    campaign: str
    id: str
    stamp: int
    summary: bytes


async def insert_image(
    connection: Connection, campaign: str, image_id: str, summary: bytes, content: bytes
) -> None:
    """It is numbered after the others, so nobody else may be adding one."""
    query = "SELECT coalesce(max(number), 0) + 1 FROM images WHERE campaign_id = %s"
    ((number,),) = await fetch(connection, query, [campaign])
    await connection.execute(
        "INSERT INTO images VALUES (%s, %s, %s, %s, %s::json, %b)",
        [campaign, image_id, new_stamp(), number, summary.decode(), content],
    )


async def find_image(connection: Connection, campaign: str, image_id: str) -> StoredImage | None:
    query = "SELECT stamp, summary FROM images WHERE campaign_id = %s AND image_id = %s"
    rows = await fetch(connection, query, [campaign, image_id])
    return StoredImage(campaign, image_id, *rows[0]) if rows else None


async def read_image_part(
    connection: Connection, campaign: str, image_id: str, start: int, size: int
) -> bytes | None:
    query = "SELECT substr(content, %s, %s) FROM images WHERE campaign_id = %s AND image_id = %s"
    cursor = await connection.execute(query, [start + 1, size, campaign, image_id], binary=True)
    row = await cursor.fetchone()
    return row[0] if row else None


async def read_image_summaries(
    connection: Connection, campaign: str, after: str | None, limit: int
) -> list[bytes]:
    """Newest first."""
    rows = await fetch(
        connection,
        """SELECT summary FROM images
           WHERE campaign_id = %(campaign)s
             AND (%(after)s::text IS NULL OR number <
                  (SELECT number FROM images WHERE campaign_id = %(campaign)s AND image_id = %(after)s))
           ORDER BY number DESC LIMIT %(limit)s""",
        {"campaign": campaign, "after": after, "limit": limit},
    )
    return [row[0] for row in rows]
