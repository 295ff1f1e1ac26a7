"""Dice that were rolled for amendments, kept whether or not the amendment went through."""

from collections.abc import Mapping

import msgspec

from api.store.database import Connection, fetch

Rolls = Mapping[str, tuple[int, ...]]


async def read_amendment_dice(connection: Connection, campaign: str, stream: str) -> Rolls:
    query = "SELECT roll_key, faces FROM amendment_dice WHERE campaign_id = %s AND stream_id = %s"
    return {key: tuple(faces) for key, faces in await fetch(connection, query, [campaign, stream])}


async def insert_amendment_dice(connection: Connection, campaign: str, stream: str, rolls: Rolls) -> bool:
    """False if another try had rolled any of them first. Those stand."""
    rows = [{"roll_key": key, "faces": faces} for key, faces in rolls.items()]
    inserted = await fetch(
        connection,
        """INSERT INTO amendment_dice
           SELECT %s, %s, roll_key, faces
           FROM json_to_recordset(%s::json) AS roll (roll_key text, faces integer[])
           ON CONFLICT DO NOTHING RETURNING 1""",
        [campaign, stream, msgspec.json.encode(rows).decode()],
    )
    return len(inserted) == len(rolls)
