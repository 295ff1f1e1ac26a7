"""Watching the logs of the campaigns that have streams open on this process. With none, nothing runs."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from api.store.changes import Changes, hints, read_changes
from api.store.database import Database, Unavailable
from api.store.heads import Head
from domain.timeline.commits import Commit

# Every watched head is read this often, since a hint can be lost.
_POLL_SECONDS = 1

logger = logging.getLogger("cairnway")


class Channel:
    """One watched campaign. `fresh` are the commits from `before` to `head`, if they are at hand.

    `frames` keeps them as each audience is sent them, and `wakeups` are those of its streams.
    """

    __slots__ = ("before", "closed", "frames", "fresh", "head", "reading", "wakeups")

    def __init__(self, head: Head) -> None:
        self.before = self.head = head
        self.fresh: list[Commit] = []
        self.frames: dict[bool, bytes] = {}
        self.wakeups: dict[asyncio.Event, bool] = {}
        self.reading = asyncio.Lock()
        self.closed = False

    def learn(self, changes: Changes) -> None:
        # A head falls only when the database is put back to an older state.
        if changes.head is None or changes.head.position < self.head.position:
            self.close()
            return
        self.before, self.head, self.fresh, self.frames = self.head, changes.head, changes.commits, {}
        before = self.before
        for_all = (before.public_position, before.epoch) != (self.head.public_position, self.head.epoch)
        for wakeup, gm in self.wakeups.items():
            if gm or for_all:
                wakeup.set()

    def close(self) -> None:
        self.closed = True
        for wakeup in self.wakeups:
            wakeup.set()


class Feed:
    def __init__(self, database: Database, listen_url: str) -> None:
        self._database = database
        self._listen_url = listen_url
        self._channels: dict[str, Channel] = {}
        self._hinted: set[str] = set()
        self._due = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def watch(self, campaign: str, head: Head, wakeup: asyncio.Event, *, gm: bool) -> Channel:
        channel = self._channels.get(campaign)
        if channel is None or channel.closed:
            channel = self._channels[campaign] = Channel(head)
        channel.wakeups[wakeup] = gm
        if self._closed:
            channel.close()
        elif self._task is None:
            self._task = asyncio.create_task(self._run())
        self._hint([campaign])
        return channel

    def unwatch(self, campaign: str, channel: Channel, wakeup: asyncio.Event) -> None:
        del channel.wakeups[wakeup]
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
                self._hint(self._channels)
                await asyncio.sleep(_POLL_SECONDS)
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

    async def _read(self) -> None:
        """One query at a time, for whatever was hinted at during the last."""
        while await self._due.wait():
            self._due.clear()
            asked = {each: self._channels[each] for each in self._hinted if each in self._channels}
            self._hinted.clear()
            try:
                async with self._database.connection() as connection:
                    found = await read_changes(connection, {each: asked[each].head for each in asked})
            except Unavailable:
                continue
            except Exception:
                # Such as an event that this release cannot read. A stream must not look live, and be deaf.
                logger.exception("The feed failed, and ends the streams that it was reading for")
                found = [Changes(each, None, []) for each in asked]
            for changes in found:
                asked[changes.campaign].learn(changes)
