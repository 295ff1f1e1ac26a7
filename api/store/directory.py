"""The admin's list of campaigns: the one read that spans them."""

from datetime import datetime

from api.store.database import Connection, fetch
from api.store.heads import COLUMNS, Head
from domain.values import Value


class Founding(Value):
    campaign: str
    at: datetime
    head: Head


async def read_foundings(connection: Connection, after: str, limit: int) -> list[Founding]:
    rows = await fetch(
        connection,
        f"""SELECT campaign_id, created_at, {COLUMNS} FROM campaigns
           WHERE campaign_id > %s ORDER BY campaign_id LIMIT %s""",
        [after, limit],
    )
    return [Founding(campaign, at, Head(*head)) for campaign, at, *head in rows]
