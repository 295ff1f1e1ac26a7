"""Writing a campaign out."""

import asyncio
import codecs
import hashlib
from base64 import b64encode
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from importlib import metadata
from itertools import count
from typing import TypeVar

import msgspec
from msgspec import Raw

from api.service.images import ImageSummary
from api.service.maps import MapSummary
from api.service.progress import Progress, unwatched
from api.service.transfer.lines import (
    FORMAT,
    VERSION,
    CommitLine,
    EndLine,
    Header,
    ImageLine,
    MapLine,
    Upload,
    encode_line,
)
from api.store.database import Database
from api.store.export import has_commit, read_contents
from api.store.heads import Head
from api.store.images import find_image, read_image_part
from api.store.log import CommitRow, read_rows
from api.store.maps import read_map_part, read_map_summary
from domain.errors import Absent
from domain.stored import decode_stored
from domain.timeline.record import Window

_RELEASE = metadata.version("cairnway")
_COMMITS_AT_ONCE = 200
_PIECE_BYTES = 256 * 1024
# Whole threes of bytes, so that the parts' Base64 can be joined.
_PART_BYTES = _PIECE_BYTES // 4 * 3
_GONE = "The campaign was erased, or put back in time, during its export."

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class Export:
    """A campaign as of one head.

    Commits, images and hexes never change, so reading up to that head needs no transaction, and each piece
    borrows a connection only while it is read. However slowly the pieces are taken, nothing waits on them.
    """

    database: Database
    turn: asyncio.Lock
    campaign: str
    head: Head
    maps: list[str]
    images: list[str]

    async def pieces(self, progress: Progress = unwatched) -> AsyncIterator[bytes]:
        digest = hashlib.sha256()
        async for piece in self._content(progress):
            digest.update(piece)
            yield piece
        await self._require_same_history()
        yield encode_line(EndLine(digest.hexdigest()))

    async def _content(self, progress: Progress) -> AsyncIterator[bytes]:
        head, position = self.head, 0
        yield encode_line(
            Header(FORMAT, VERSION, _RELEASE, self.campaign, head.position, head.public_position)
        )
        for map_id in self.maps:
            async for piece in self._map(map_id):
                yield piece
        for image_id in self.images:
            async for piece in self._image(image_id):
                yield piece
        while position < head.position:
            lines = await self._commits(position)
            position = lines[-1].position
            yield b"".join(map(encode_line, lines))
            progress("Exporting", position, head.position)

    async def _map(self, map_id: str) -> AsyncIterator[bytes]:
        summary = decode_stored(await self._read(read_map_summary, map_id), MapSummary)
        text = codecs.getincrementaldecoder("utf-8")()

        def escape(part: bytes) -> bytes:
            return msgspec.json.encode(text.decode(part))[1:-1]

        async for piece in self._upload(MapLine(summary, ""), read_map_part, escape):
            yield piece

    async def _image(self, image_id: str) -> AsyncIterator[bytes]:
        summary = decode_stored((await self._read(find_image, image_id)).summary, ImageSummary)
        async for piece in self._upload(ImageLine(summary, b""), read_image_part, b64encode):
            yield piece

    async def _upload(
        self,
        empty: Upload,
        read_part: Callable[..., Awaitable[bytes | None]],
        escape: Callable[[bytes], bytes],
    ) -> AsyncIterator[bytes]:
        """Its line, with the content a part at a time."""
        opening, closing = encode_line(empty).rsplit(b'"', 1)
        yield opening
        for start in count(0, _PART_BYTES):
            part = await self._read(read_part, empty.summary.id, start, _PART_BYTES)
            if not part:
                break
            yield escape(part)
        yield b'"' + closing

    async def _commits(self, after: int) -> list[CommitLine]:
        window = Window(
            gm=True, after=after, until=self.head.position, limit=_COMMITS_AT_ONCE, size=_PIECE_BYTES
        )
        rows = await self._read(read_rows, None, window)
        if not rows:
            raise Absent(_GONE)
        return [self._line(CommitRow(*row)) for row in rows]

    def _line(self, row: CommitRow) -> CommitLine:
        journey = None if row.stream_id == self.campaign else row.stream_id
        events, details = Raw(row.events), Raw(row.details)
        return CommitLine(
            journey, row.position, row.public_position, row.echo, row.leg, events, details, row.version
        )

    async def _require_same_history(self) -> None:
        """Or the checksum would seal a file that began in one history and ended in another."""
        head = self.head
        if not await self._read(has_commit, head.position, head.stamp):
            raise Absent(_GONE)

    async def _read(self, query: Callable[..., Awaitable[R | None]], *arguments: object) -> R:
        async with self.turn, self.database.connection() as connection:
            found = await query(connection, self.campaign, *arguments)
        if found is None:
            raise Absent(_GONE)
        return found


async def begin_export(database: Database, turn: asyncio.Lock, campaign: str) -> Export:
    """Exports that share a `turn` use one connection between them."""
    async with database.connection() as connection:
        contents = await read_contents(connection, campaign)
    if contents is None:
        raise Absent("There is no such campaign.")
    return Export(database, turn, campaign, *contents)
