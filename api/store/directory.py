"""The admin's list of campaigns: the one read that spans them."""

from datetime import datetime

from api.store.database import Connection, fetch
from domain.values import Value


class Founding(Value):
    campaign: str
    at: datetime
    position: int


async def read_foundings(connection: Connection, after: str, limit: int) -> list[Founding]:
    rows = await fetch(
        connection,
        """SELECT campaign_id, created_at, position FROM campaigns
           WHERE campaign_id > %s ORDER BY campaign_id LIMIT %s""",
        [after, limit],
    )
    return [Founding(*row) for row in rows]
