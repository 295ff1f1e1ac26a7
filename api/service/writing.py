"""The one loop by which every command reaches the log: load, decide, append."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Container, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from api.service import chance
from api.service.errors import Stale
from api.service.loading import pack, replay
from api.service.seats import Opened, Seat
from api.store.appending import Append, prepare
from api.store.database import Unavailable
from api.store.heads import Head
from api.store.log import read_between
from api.store.receipts import Receipt, find_receipt
from api.store.snapshots import Snapshot
from domain.campaign import REDUCER, Campaign
from domain.errors import Rejected
from domain.journey.play import Play, S
from domain.people import Actor
from domain.timeline.commits import Call, Commit, CommitBuilder
from domain.timeline.projection import NO_COUNTERS, Projection, advance
from domain.timeline.withholding import is_taken_back

_SNAPSHOT_EVERY = 500
_PATIENCE_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 0.05

# The versions that a caller will accept; None for any.
Expected = Container[int] | None


def require_version(what: str, version: int, expected: Expected) -> None:
    if expected is not None and version not in expected:
        raise Stale(f"{what} is at version {version}, not the one in If-Match; read it again.")


class Draft:
    """The commits of one attempt to write, and the projections that they would make."""

    def __init__(self, head: Head, author: Actor) -> None:
        self.head = head
        self.author = author
        self.builder = CommitBuilder(head.position, head.public_position, datetime.now(UTC), chance.mint)
        self.projections: dict[str, Projection[Any]] = {}
        self.snapshots: list[Snapshot] = []

    def add(self, stream: str, before: Projection[S] | None, call: Call, play: Play[S]) -> Projection[S]:
        commit = self.builder.write(stream, self.author, call, play.narrated, play.dice.drawn)
        after = Projection(play.views, advance(before.counters if before else NO_COUNTERS, (commit,)))
        self.keep(stream, before, after)
        return after

    def keep(self, stream: str, before: Projection[S] | None, after: Projection[S]) -> None:
        """`before` is None where the stored snapshot, if there is one, no longer leads to `after`."""
        self.projections[stream] = after
        if before is None or before.recorded // _SNAPSHOT_EVERY != after.recorded // _SNAPSHOT_EVERY:
            self.snapshots.append(pack(stream, after))

    @property
    def new_head(self) -> Head:
        return Head(self.builder.position, self.builder.public_position, self.head.epoch)

    def append(self, campaign: str, receipt: Receipt | None) -> Append:
        return prepare(campaign, self.head, self.new_head, self.builder.commits, self.snapshots, receipt)


@dataclass(frozen=True, slots=True)
class Written:
    """What a request appended. A repeat finds the same commits in the log, and has no projections."""

    commits: Sequence[Commit]
    projections: dict[str, Projection[Any]]

    async def journey(self, seat: Seat) -> Opened:
        """The journey that it wrote to, as it was left; for a player, as it is if that was taken back."""
        last = self.commits[-1]
        if projection := self.projections.get(last.stream):
            return Opened(last.stream, (await seat.campaign()).game(last.stream), projection, seat.gm)
        now = await seat.open(last.stream)
        if now.projection.position == last.position or (
            not now.gm and is_taken_back(last, now.counters.active)
        ):
            return now
        then = await replay(seat.host, seat.cached, now.id, now.game.reducer, until=last.position)
        return Opened(now.id, now.game, then, seat.gm)

    async def campaign(self, seat: Seat) -> Campaign:
        """The campaign, as a write to its own stream left it."""
        last = self.commits[-1]
        then: Projection[Campaign] = self.projections.get(last.stream) or await replay(
            seat.host, seat.cached, last.stream, REDUCER, until=last.position
        )
        return then.views.public


async def write(seat: Seat, receipt: Receipt | None, compose: Callable[[Draft], Awaitable[None]]) -> Written:
    """Decides against the cache, and lets the append's check of the head prove that the cache was right.

    So a command is one round trip. Whatever does not end in an append, a refusal included, checks the head
    itself, and is decided again if it had moved.
    """
    cached = seat.cached
    async with cached.writing:
        deadline, pause = time.monotonic() + _PATIENCE_SECONDS, 0.001
        while True:
            head, rejection = cached.head, None
            await seat.identify()
            draft = Draft(head, seat.actor)
            try:
                await compose(draft)
            except Rejected as error:
                rejection = error
            if rejection is None and await _append(seat, draft, receipt):
                return Written(draft.builder.commits, draft.projections)
            await seat.confirm()
            if receipt and (earlier := await _written_earlier(seat, receipt)):
                return earlier
            if rejection and cached.head == head:
                raise rejection
            if time.monotonic() > deadline:
                raise Unavailable
            if cached.head == head:
                # Another process holds the head, and has not committed yet.
                await asyncio.sleep(random.uniform(0, pause))
                pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)


async def _append(seat: Seat, draft: Draft, receipt: Receipt | None) -> bool:
    cached = seat.cached
    if not await seat.host.appender.append(draft.append(cached.id, receipt)):
        return False
    if cached.head is draft.head:
        cached.head = draft.new_head
        for stream, projection in draft.projections.items():
            cached.keep(stream, projection)
    return True


async def _written_earlier(seat: Seat, receipt: Receipt) -> Written | None:
    async with seat.host.database.connection() as connection:
        found = await find_receipt(connection, seat.cached.id, receipt)
        if found is None:
            return None
        commits = await read_between(connection, seat.cached.id, found.after_position, found.position)
    await seat.confirm()
    return Written(commits, {})
