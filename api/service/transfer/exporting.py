"""Writing a campaign out."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from dataclasses import dataclass

import msgspec
from msgspec import Raw

from api.service.maps import MapSummary
from api.service.progress import Progress, unwatched
from api.service.transfer.lines import FORMAT, VERSION, CommitLine, EndLine, Header, MapLine, encode_line
from api.store.database import Database
from api.store.export import read_contents, read_undecoded
from api.store.heads import Head
from api.store.maps import read_map_content, read_map_summary
from api.store.snapshots import RELEASE
from domain.errors import Absent

_COMMITS_AT_ONCE = 200
_ERASED = "The campaign was erased during its export."


@dataclass(frozen=True, slots=True)
class Export:
    """A campaign as of one head.

    Commits and maps never change, so reading up to that head needs no transaction, and each piece borrows a
    connection only while it is read. However slowly the pieces are taken, nothing waits on them.
    """

    database: Database
    campaign: str
    head: Head
    maps: list[str]

    async def pieces(self, progress: Progress = unwatched) -> AsyncIterator[bytes]:
        digest = hashlib.sha256()
        async for piece in self._content(progress):
            digest.update(piece)
            yield piece
        yield encode_line(EndLine(digest.hexdigest()))

    async def _content(self, progress: Progress) -> AsyncIterator[bytes]:
        head, position = self.head, 0
        yield encode_line(
            Header(FORMAT, VERSION, RELEASE, self.campaign, head.position, head.public_position)
        )
        for map_id in self.maps:
            yield await self._map(map_id)
        while position < head.position:
            lines = await self._commits(position)
            position = lines[-1].position
            yield b"".join(map(encode_line, lines))
            progress("Exporting", position, head.position)

    async def _map(self, map_id: str) -> bytes:
        async with self.database.connection() as connection:
            summary = await read_map_summary(connection, self.campaign, map_id)
            content = await read_map_content(connection, self.campaign, map_id)
        if summary is None or content is None:
            raise Absent(_ERASED)
        line = MapLine(msgspec.json.decode(summary, type=MapSummary), content.decode())
        return await asyncio.to_thread(encode_line, line)

    async def _commits(self, after: int) -> list[CommitLine]:
        async with self.database.connection() as connection:
            rows = await read_undecoded(
                connection, self.campaign, after, self.head.position, _COMMITS_AT_ONCE
            )
        if not rows:
            raise Absent(_ERASED)
        return [
            CommitLine(journey, position, public_position, echo, leg, Raw(events), Raw(details))
            for journey, position, public_position, echo, leg, events, details in rows
        ]


async def begin_export(database: Database, campaign: str) -> Export:
    async with database.connection() as connection:
        contents = await read_contents(connection, campaign)
    if contents is None:
        raise Absent("There is no such campaign.")
    return Export(database, campaign, *contents)
