"""Following a campaign's log, in one seat's view."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from api.service.seats import Seat
from api.service.summaries import players_standing
from api.store.heads import Head
from api.store.leases import Lease
from api.store.log import read_page
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry, entries
from domain.timeline.standing import rewind_of
from domain.timeline.withholding import players_entries

_CATCH_UP = 100

Frame = Callable[[Iterable[Entry]], bytes]


async def entries_after(seat: Seat, after: int, limit: int) -> list[Entry]:
    """Up to `limit` entries, as they read when new; but players no longer get what was taken back."""
    return list(islice(await _page(seat, after, limit), limit))


async def follow(seat: Seat, after: int | None, frame: Frame) -> "Follower":
    """From now, if `after` is None or lies beyond the log. The caller must `leave`."""
    now = _position(seat.cached.head, gm=seat.gm)
    lease = await seat.host.leases.take(seat.cached.id, seat.actor.id)
    return Follower(seat, lease, now if after is None else min(after, now), frame)


class Follower:
    """A cursor on the log. Nothing is queued for it, so it can neither skip an event nor hoard memory."""

    def __init__(self, seat: Seat, lease: Lease, position: int, frame: Frame) -> None:
        self.position = position
        self.wakeup = asyncio.Event()
        self._seat = seat
        self._actor = seat.actor
        self._gm = seat.gm
        self._lease = lease
        self._frame = frame
        self._epoch: int | None = None
        self._channel = seat.host.feed.watch(seat.cached.id, seat.cached.head, self.wakeup, gm=seat.gm)

    async def read(self) -> bytes | None:
        """The next events, framed; empty until `bell` rings again; None if the stream is over."""
        channel = self._channel
        while self._epoch != channel.head.epoch:
            self._epoch = channel.head.epoch
            await self._seat.confirm()
        if channel.closed or self._seat.actor != self._actor:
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
        self._seat.host.feed.unwatch(self._seat.cached.id, self._channel, self.wakeup)
        await self._seat.host.leases.give_back(self._lease)

    async def _catch_up(self, until: int) -> bytes | None:
        # One campaign's stragglers share one connection.
        async with self._channel.reading:
            page = await _page(self._seat, self.position, _CATCH_UP)
        found = [entry for entry in page if entry.envelope.position <= until]
        if not found:
            return None
        self.position = found[-1].envelope.position
        return self._frame(found)


async def _page(seat: Seat, after: int, commits: int) -> Iterator[Entry]:
    gm = seat.gm
    async with seat.host.database.connection() as connection:
        found = await read_page(connection, seat.cached.id, None, gm=gm, after=after, limit=commits)
    shown = _entries(found, gm=True) if gm else await _for_players(seat, found)
    return (entry for entry in shown if entry.envelope.position > after)


async def _for_players(seat: Seat, commits: Sequence[Commit]) -> Iterator[Entry]:
    if commits:
        # What stands must be at least as new as these commits, which the cache may not have heard of.
        await seat.confirm()
    standing = {each: await players_standing(seat, each) for each in {commit.stream for commit in commits}}
    return (entry for commit in commits for entry in players_entries(commit, standing[commit.stream]))


def _can_be_shared(fresh: Sequence[Commit]) -> bool:
    """Not if some of these commits may take back others of them."""
    return bool(fresh) and not any(map(rewind_of, fresh[1:]))


def _entries(commits: Iterable[Commit], *, gm: bool) -> Iterator[Entry]:
    return (entry for commit in commits for entry in entries(commit, gm=gm))


def _position(head: Head, *, gm: bool) -> int:
    return head.position if gm else head.public_position
