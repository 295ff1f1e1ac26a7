"""Watching the logs of the campaigns that have streams open on this process. With none, nothing runs."""

import asyncio
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from api.service.cursors import Cursor
from api.store.changes import hints
from api.store.database import Database, Unavailable
from api.store.heads import Head, HeadReader, read_heads
from api.store.log import read_since
from domain.errors import Damaged
from domain.timeline.commits import Commit

# Every watched head is read this often, since a hint can be lost.
_POLL_SECONDS = 1
# More than this, and the campaign's streams read for themselves, so that it holds up no other's changes.
_FRESH_BYTES = 128 * 1024

logger = logging.getLogger("cairnway")


class Channel:
    """One watched campaign. `fresh` are the commits from `before` to `head`, if they are at hand.

    `frames` keeps them as each audience is sent them, and `wakeups` are those of its streams.
    """

    __slots__ = ("before", "closed", "frames", "fresh", "head", "reading", "wakeups")

    def __init__(self, head: Head) -> None:
        self.before = self.head = head
        self.fresh: list[Commit] = []
        self.frames: dict[bool, tuple[bytes, Cursor | None]] = {}
        self.wakeups: set[asyncio.Event] = set()
        self.reading = asyncio.Lock()
        self.closed = False

    def learn(self, head: Head, fresh: list[Commit]) -> None:
        self.before, self.head, self.fresh, self.frames = self.head, head, fresh, {}
        self._wake()

    def close(self) -> None:
        self.closed = True
        self._wake()

    def _wake(self) -> None:
        for wakeup in self.wakeups:
            wakeup.set()


class Feed:
    def __init__(self, database: Database, listen_url: str) -> None:
        self._database = database
        self._heads = HeadReader(database)
        self._listen_url = listen_url
        self._channels: dict[str, Channel] = {}
        self._hinted: set[str] = set()
        self._due = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def watch(self, campaign: str, head: Head, wakeup: asyncio.Event) -> Channel:
        channel = self._channels.get(campaign)
        if channel is None or channel.closed:
            channel = self._channels[campaign] = Channel(head)
        channel.wakeups.add(wakeup)
        if self._closed:
            channel.close()
        elif self._task is None:
            self._task = asyncio.create_task(self._run())
        self._hint([campaign])
        return channel

    def unwatch(self, campaign: str, channel: Channel, wakeup: asyncio.Event) -> None:
        channel.wakeups.remove(wakeup)
        if not channel.wakeups and self._channels.get(campaign) is channel:
            del self._channels[campaign]

    def close(self) -> None:
        """Ends every stream, now and to come. Their clients resume elsewhere, or after the restart."""
        self._closed = True
        for channel in self._channels.values():
            channel.close()
        if self._task:
            self._task.cancel()

    def _hint(self, campaigns: Iterable[str]) -> None:
        self._hinted.update(self._channels.keys() & campaigns)
        if self._hinted:
            self._due.set()

    async def _run(self) -> None:
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._read())]
        try:
            while self._channels:
                await asyncio.sleep(_POLL_SECONDS)
                await self._poll()
        finally:
            self._task = None
            for task in tasks:
                task.cancel()

    async def _listen(self) -> None:
        while True:
            with suppress(Unavailable):
                async for campaigns in hints(self._listen_url):
                    self._hint(campaigns)
            await asyncio.sleep(_POLL_SECONDS)

    async def _poll(self) -> None:
        known = {campaign: channel.head for campaign, channel in self._channels.items()}
        with _surviving_faults():
            async with self._database.connection() as connection:
                heads = await read_heads(connection, list(known))
            self._hint(
                campaign for campaign, head in zip(known, heads, strict=True) if head != known[campaign]
            )

    async def _read(self) -> None:
        """One round at a time, for whatever was hinted at during the last. Each campaign fails alone."""
        while await self._due.wait():
            self._due.clear()
            asked = {each: self._channels[each] for each in self._hinted if each in self._channels}
            self._hinted.clear()
            heads = await asyncio.gather(*map(self._heads.read, asked), return_exceptions=True)
            for (campaign, channel), head in zip(asked.items(), heads, strict=True):
                if head is None:
                    channel.close()
                elif isinstance(head, Head) and head != channel.head:
                    with _surviving_faults():
                        channel.learn(head, await self._fresh(campaign, channel.head, head))

    async def _fresh(self, campaign: str, known: Head, head: Head) -> list[Commit]:
        """Empty unless a few commits, and nothing else, lead from one head to the other."""
        if head.epoch != known.epoch or not 0 < head.size - known.size <= _FRESH_BYTES:
            return []
        try:
            async with self._database.connection() as connection:
                fresh = await read_since(
                    connection, campaign, None, known.position, known.stamp, head.position
                )
        except Damaged:
            return []
        return fresh if fresh and fresh[-1].stamp == head.stamp else []


@contextmanager
def _surviving_faults() -> Iterator[None]:
    """The next poll tries again."""
    try:
        yield
    except Unavailable:
        pass
    except Exception:
        logger.exception("The feed could not read")
