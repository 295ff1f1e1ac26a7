"""Following a campaign's log, in one session's view."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from api.service.repository import CampaignReader
from api.service.services import Services
from api.service.session import Session
from api.store.heads import Head
from api.store.leases import Lease
from api.store.log import read_page
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry, entries
from domain.timeline.standing import rewind_of
from domain.timeline.withholding import players_entries

_CATCH_UP = 100

Frame = Callable[[Iterable[Entry]], bytes]


async def entries_after(services: Services, session: Session, after: int, limit: int) -> list[Entry]:
    """Up to `limit` entries, as they read when new; but players no longer get what was taken back."""
    return list(islice(await _page(services, session, after, limit), limit))


async def follow(services: Services, reader: CampaignReader, after: int | None, frame: Frame) -> "Follower":
    """From now, if `after` is None or lies beyond the log. The caller must `leave`."""
    now = _position(reader.head, gm=reader.session.gm)
    lease = await services.leases.take(reader.id, reader.session.actor.id)
    return Follower(services, reader, lease, now if after is None else min(after, now), frame)


class Follower:
    """A cursor on the log. Nothing is queued for it, so it can neither skip an event nor hoard memory."""

    def __init__(
        self, services: Services, reader: CampaignReader, lease: Lease, position: int, frame: Frame
    ) -> None:
        self.position = position
        self.wakeup = asyncio.Event()
        self._services = services
        self._session = reader.session
        self._gm = reader.session.gm
        self._lease = lease
        self._frame = frame
        self._epoch: int | None = None
        self._channel = services.feed.watch(reader.id, reader.head, self.wakeup, gm=self._gm)

    async def read(self) -> bytes | None:
        """The next events, framed; empty until `wakeup` is set again; None if the stream is over."""
        channel = self._channel
        while self._epoch != channel.head.epoch:
            self._epoch = channel.head.epoch
            if (await self._services.repository.read(self._session)).session != self._session:
                return None
        if channel.closed:
            return None
        # Only up to this head is the token known to hold.
        until = _position(channel.head, gm=self._gm)
        if self.position >= until:
            return b""
        if self.position != _position(channel.before, gm=self._gm) or not _can_be_shared(channel.fresh):
            return await self._catch_up(until)
        if self._gm not in channel.frames:
            channel.frames[self._gm] = self._frame(_entries(channel.fresh, gm=self._gm))
        self.position = until
        return channel.frames[self._gm]

    async def leave(self) -> None:
        self._services.feed.unwatch(self._session.campaign, self._channel, self.wakeup)
        await self._services.leases.give_back(self._lease)

    async def _catch_up(self, until: int) -> bytes | None:
        # One campaign's stragglers share one connection.
        async with self._channel.reading:
            page = await _page(self._services, self._session, self.position, _CATCH_UP)
        found = [entry for entry in page if entry.envelope.position <= until]
        if not found:
            return None
        self.position = found[-1].envelope.position
        return self._frame(found)


async def _page(services: Services, session: Session, after: int, commits: int) -> Iterator[Entry]:
    gm = session.gm
    async with services.database.connection() as connection:
        found = await read_page(connection, session.campaign, None, gm=gm, after=after, limit=commits)
    shown = _entries(found, gm=gm) if gm or not found else await _for_players(services, session, found)
    return (entry for entry in shown if entry.envelope.position > after)


async def _for_players(services: Services, session: Session, commits: Sequence[Commit]) -> Iterator[Entry]:
    # What stands must be at least as new as these commits, so it is read after them.
    reader = await services.repository.read(session)
    active = {each: await reader.active_for_players(each) for each in {commit.stream for commit in commits}}
    return (entry for commit in commits for entry in players_entries(commit, active[commit.stream]))


def _can_be_shared(fresh: Sequence[Commit]) -> bool:
    """Not if some of these commits may take back others of them."""
    return bool(fresh) and not any(map(rewind_of, fresh[1:]))


def _entries(commits: Iterable[Commit], *, gm: bool) -> Iterator[Entry]:
    return (entry for commit in commits for entry in entries(commit, gm=gm))


def _position(head: Head, *, gm: bool) -> int:
    return head.position if gm else head.public_position
