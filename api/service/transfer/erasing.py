"""Erasing a campaign: the one thing that deletes events."""

from api.store.database import Database
from api.store.erase import erase_campaign
from domain.errors import Absent


async def erase(database: Database, campaign: str) -> None:
    async with database.transaction() as connection:
        if not await erase_campaign(connection, campaign):
            raise Absent("There is no such campaign.")
