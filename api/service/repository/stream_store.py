"""One stream's rows, for a job in a thread. Each read borrows a connection, on the event loop."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import wait
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from api.service.snapshots import unpack_checkpoint
from api.store.database import Database, Unavailable
from api.store.log import decode_commits, read_rows
from api.store.snapshots import read_bookmarks, read_checkpoint
from domain.journey.play import Reducer, S
from domain.timeline.checkpoints import Checkpoint
from domain.timeline.commits import Commit
from domain.timeline.record import Bookmark, Window

R = TypeVar("R")


@dataclass(frozen=True, slots=True)
class StreamStore(Generic[S]):
    """`last_used` keeps one checkpoint, by position, since the next question tends to need the same."""

    database: Database
    campaign: str
    stream: str
    reducer: Reducer[S]
    last_used: dict[int, Checkpoint[Any]] = field(default_factory=dict)
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)

    def page(self, window: Window) -> list[Commit]:
        return decode_commits(self._read(read_rows, window))

    def bookmarks(self) -> list[Bookmark]:
        return self._read(read_bookmarks)

    def checkpoint(self, bookmark: Bookmark) -> Checkpoint[S] | None:
        if checkpoint := self.last_used.get(bookmark.tips.gm):
            return checkpoint
        if checkpoint := unpack_checkpoint(self._read(read_checkpoint, bookmark), self.reducer):
            self.last_used.clear()
            self.last_used[bookmark.tips.gm] = checkpoint
        return checkpoint

    def _read(self, query: Callable[..., Awaitable[R]], *arguments: object) -> R:
        async def read() -> R:
            async with self.database.connection() as connection:
                return await query(connection, self.campaign, self.stream, *arguments)

        future = asyncio.run_coroutine_threadsafe(read(), self.loop)
        # A process that is stopping waits for its threads, and its loop will answer no more.
        while not wait([future], timeout=1).done:
            if future.cancelled() or self.loop.is_closed():
                raise Unavailable
        return future.result()
