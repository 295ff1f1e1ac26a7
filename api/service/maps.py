"""A campaign's maps."""

from collections.abc import Callable

import msgspec
from msgspec.structs import asdict

from api.mapfiles import MapReading, MapReport
from api.service.credentials import Intent
from api.service.errors import Unauthorized
from api.service.seats import Seat
from api.store.heads import lock_head
from api.store.maps import insert_map, read_map_summaries, read_map_summary
from api.store.receipts import claim_receipt
from domain.errors import Absent
from domain.land.maps import HexMap, encode_map
from domain.values import Id, Name

_NO_SUCH_MAP = "The campaign has no such map."


class MapSummary(MapReport):
    """A stored map, and how its file was read."""

    id: Id
    name: Name


async def add_map(seat: Seat, intent: Intent, name: str, read: Callable[[], MapReading]) -> MapSummary:
    reading = await seat.work(read)
    content = await seat.work(lambda: encode_map(reading.map))
    summary = MapSummary(**asdict(reading.report), id=intent.id("map"), name=name)
    async with seat.host.database.transaction() as connection:
        if await lock_head(connection, seat.cached.id) is None:
            raise Unauthorized
        if await claim_receipt(connection, seat.cached.id, intent.receipt):
            await insert_map(connection, seat.cached.id, summary.id, msgspec.json.encode(summary), content)
    return summary


async def summaries(seat: Seat, after: str, limit: int) -> list[MapSummary]:
    async with seat.host.database.connection() as connection:
        stored = await read_map_summaries(connection, seat.cached.id, after, limit)
    return [msgspec.json.decode(each, type=MapSummary) for each in stored]


async def summary_of(seat: Seat, map_id: str) -> MapSummary:
    async with seat.host.database.connection() as connection:
        stored = await read_map_summary(connection, seat.cached.id, map_id)
    if stored is None:
        raise Absent(_NO_SUCH_MAP)
    return msgspec.json.decode(stored, type=MapSummary)


async def content_of(seat: Seat, map_id: str) -> HexMap:
    hex_map = await seat.host.maps.find(seat.cached.id, map_id)
    if hex_map is None:
        raise Absent(_NO_SUCH_MAP)
    return hex_map
