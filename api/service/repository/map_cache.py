"""The maps in play. A map never changes, so one in memory is never stale."""

import asyncio
from collections import OrderedDict

from api.store.database import Database
from api.store.maps import read_map_content
from domain.land.maps import HexMap, decode_map

_BUDGET_BYTES = 16 * 2**20


class MapCache:
    """Keeps those used most lately, within a budget counted in their stored sizes."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._maps: OrderedDict[tuple[str, str], tuple[HexMap, int]] = OrderedDict()
        self._bytes = 0

    async def find(self, campaign: str, map_id: str) -> HexMap | None:
        key = (campaign, map_id)
        if key not in self._maps:
            async with self._database.connection() as connection:
                content = await read_map_content(connection, campaign, map_id)
            if content is None:
                return None
            self._keep(key, await asyncio.to_thread(decode_map, content), len(content))
        self._maps.move_to_end(key)
        return self._maps[key][0]

    def _keep(self, key: tuple[str, str], hex_map: HexMap, size: int) -> None:
        if key in self._maps:
            return
        while self._maps and self._bytes + size > _BUDGET_BYTES:
            self._bytes -= self._maps.popitem(last=False)[1][1]
        self._maps[key] = (hex_map, size)
        self._bytes += size
