"""Following a campaign's log, in one session's view."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from api.service.cursors import Cursor, end_of, entries_after, event_id_at, new_entries
from api.service.repository import CampaignReader
from api.service.services import Services
from api.store.heads import Head
from api.store.leases import Lease
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry
from domain.timeline.standing import rewind_of

_CATCH_UP_COMMITS = 100
# A stream whose reader has stalled holds about this much.
_CATCH_UP_BYTES = 96 * 1024

Frame = Callable[[Iterable[Entry]], bytes]


async def follow(
    services: Services, reader: CampaignReader, after: Cursor | None, frame: Frame
) -> "Follower":
    """From now, if `after` is None. The caller must `leave`."""
    position = after.position if after else end_of(reader.head, gm=reader.session.gm)
    cursor = after if after and after.event_id else Cursor(position, await event_id_at(reader, position))
    lease = await services.leases.take(reader.id, reader.session.actor.id)
    return Follower(services, reader, lease, cursor, frame)


class Follower:
    """A cursor on the log. Nothing is queued for it, so it can neither skip an event nor hoard memory."""

    def __init__(
        self, services: Services, reader: CampaignReader, lease: Lease, cursor: Cursor, frame: Frame
    ) -> None:
        self.cursor = cursor
        self.start = min(cursor.position, end_of(reader.head, gm=reader.session.gm))
        self.wakeup = asyncio.Event()
        self._services = services
        self._session = reader.session
        self._gm = reader.session.gm
        self._lease = lease
        self._frame = frame
        self._channel = services.feed.watch(reader.id, reader.head, self.wakeup, gm=self._gm)
        # The channel's, when this last read the log for itself to the end.
        self._doubts: int | None = None
        self._head: Head | None = None

    async def read(self) -> bytes | None:
        """The next events, framed; empty until `wakeup` is set again; None if the stream is over."""
        channel, position = self._channel, self.cursor.position
        if channel.closed:
            return None
        if self._doubts != channel.doubts:
            return await self._catch_up()
        until = end_of(channel.head, gm=self._gm)
        if channel.head is self._head or position >= until:
            return b""
        if position != end_of(channel.before, gm=self._gm) or not _can_be_shared(channel.fresh):
            return await self._catch_up()
        if self._gm not in channel.frames:
            found = list(new_entries(channel.fresh, gm=self._gm))
            channel.frames[self._gm] = self._frame(found), found[-1].envelope.id
        framed, event_id = channel.frames[self._gm]
        self.cursor = Cursor(until, event_id)
        return framed

    async def leave(self) -> None:
        self._services.feed.unwatch(self._session.campaign, self._channel, self.wakeup)
        await self._services.leases.give_back(self._lease)

    async def _catch_up(self) -> bytes | None:
        """It checks the token, and that the cursor is still in the log."""
        doubts, self._head = self._channel.doubts, self._channel.head
        # One campaign's stragglers share one connection.
        async with self._channel.reading:
            reader = await self._services.repository.read(self._session)
            if reader.session != self._session:
                return None
            end = end_of(reader.head, gm=self._gm)
            found = list(await entries_after(reader, self.cursor, _CATCH_UP_COMMITS, _CATCH_UP_BYTES))
        if found:
            self.cursor = Cursor(found[-1].envelope.position, found[-1].envelope.id)
        self._doubts = doubts if self.cursor.position >= end else None
        return self._frame(found)


def _can_be_shared(fresh: Sequence[Commit]) -> bool:
    """Not if some of these commits may take back others of them."""
    return bool(fresh) and not any(map(rewind_of, fresh[1:]))
