"""Following a campaign's log, in one session's view."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from api.service.cursors import Cursor, cursor_after, end_of, entries_after, event_id_at, new_entries
from api.service.repository import CampaignReader
from api.service.services import Services
from api.service.setup_changes import SetupWatch
from api.store.heads import Head
from api.store.leases import Lease
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry
from domain.timeline.standing import rewind_of

_CATCH_UP_COMMITS = 100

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
        self._channel = services.feed.watch(reader.id, reader.head, self.wakeup)
        # The head at whose end the cursor is, if it is at one. That can be ahead of the channel's.
        self._at: Head | None = None
        # The channel's head as this last saw it.
        self._seen: Head | None = None
        self._setup: SetupWatch | None = None

    async def read(self) -> bytes | None:
        """The next events, framed; empty until `wakeup` is set again; None if the stream is over."""
        channel = self._channel
        if channel.closed:
            return None
        seen, self._seen = self._seen, channel.head
        if self._at and (channel.head is seen or channel.head == self._at):
            return b""
        if self._at != channel.before or not _can_be_shared(channel.fresh):
            return await self._catch_up()
        if self._gm not in channel.frames:
            found = list(new_entries(channel.fresh, gm=self._gm))
            channel.frames[self._gm] = self._frame(found), cursor_after(found)
        framed, cursor = channel.frames[self._gm]
        self.cursor, self._at = cursor or self.cursor, channel.head
        return framed

    def watch_setup(self, head: Head) -> None:
        """For changes since `head`. Only a GM may know of them."""
        if self._gm:
            self._setup = SetupWatch(self._services.database, self._session.campaign, head, self.wakeup)

    async def setup_has_changed(self) -> bool:
        return self._setup is not None and await self._setup.has_changed(self._channel.head)

    async def leave(self) -> None:
        if self._setup:
            self._setup.stop()
        self._services.feed.unwatch(self._session.campaign, self._channel, self.wakeup)
        await self._services.leases.give_back(self._lease)

    async def _catch_up(self) -> bytes | None:
        """It checks the token, and that the cursor is still in the log."""
        # One campaign's stragglers share one connection.
        async with self._channel.reading:
            reader = await self._services.repository.read(self._session)
            if reader.session != self._session:
                return None
            head = reader.head
            found = await entries_after(reader, self.cursor, _CATCH_UP_COMMITS)
        self.cursor = cursor_after(found) or self.cursor
        self._at = head if self.cursor.position == end_of(head, gm=self._gm) else None
        return self._frame(found)


def _can_be_shared(fresh: Sequence[Commit]) -> bool:
    """Not if some of these commits may take back others of them."""
    return bool(fresh) and not any(map(rewind_of, fresh[1:]))
