"""A journey's state at points along its way, so that the recent past costs the same however long it is."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import Generic

from msgspec.structs import replace

from domain.journey.play import Reducer, S, Views
from domain.timeline.commits import Commit
from domain.timeline.projection import NO_COUNTERS, Counters, Projection, advance, count
from domain.timeline.standing import events_of
from domain.values import Value

EVERY = 128


class Checkpoint(Value, Generic[S]):
    """The state after a commit and all that led to it. No rewind can make it untrue, only unneeded.

    `tips` are the last of those commits in each audience's numbering, and `events` counts what they hold.
    """

    views: Views[S]
    tips: Views[int] = Views(0, 0)
    events: Views[int] = Views(0, 0)

    def followed_by(self, commits: Sequence[Commit], views: Views[S]) -> "Checkpoint[S]":
        tips, added = self.tips, count(events_of(commits))
        for commit in commits:
            tips = Views(commit.position, commit.public_position or tips.public)
        return Checkpoint(views, tips, Views(self.events.gm + added.gm, self.events.public + added.public))

    def projection(self, counters: Views[Counters]) -> Projection[S]:
        """For the counters of a record whose standing path ends here."""
        gm, public = (
            replace(counters.gm, events=self.events.gm),
            replace(counters.public, events=self.events.public),
        )
        return Projection(self.views, Views(gm, public))


def checkpoint_of(projection: Projection[S]) -> Checkpoint[S]:
    gm, public = projection.counters.gm, projection.counters.public
    return Checkpoint(projection.views, Views(gm.path.tip, public.path.tip), Views(gm.events, public.events))


def slot_for(before: int, after: int) -> int | None:
    """Where a checkpoint is kept, if one is due as the standing events grow from one count to another.

    There are two slots for those at every 128 events, two for those at every 256, and so on, each pair used
    in turn. So a journey keeps a few dozen at most, and the further back a point is, the wider they lie.
    """
    was, now = before // EVERY, after // EVERY
    if was == now:
        return None
    level = (was ^ now).bit_length()
    return 2 * level - (now >> level & 1)


class Checkpointer(Generic[S]):
    """Folds commits, and gathers the checkpoints that fall `due`, by slot."""

    def __init__(self, reducer: Reducer[S]) -> None:
        self.reducer = reducer
        self.due: dict[int, Checkpoint[S]] = {}

    def step(self, before: Checkpoint[S], commit: Commit) -> Checkpoint[S]:
        after = before.followed_by((commit,), self.reducer.evolve_views(before.views, commit.events))
        was, now = before.events, after.events
        if slot := slot_for(was.gm + was.public, now.gm + now.public):
            self.due[slot] = after
        return after

    def fold(self, start: Checkpoint[S], commits: Iterable[Commit]) -> Checkpoint[S]:
        return reduce(self.step, commits, start)


def replay(checkpointer: Checkpointer[S], record: Sequence[Commit]) -> Projection[S]:
    """Of a whole record that is at hand."""
    counters = advance(NO_COUNTERS, record)
    path = counters.gm.path
    standing = (commit for commit in record if path.holds(commit.position))
    return checkpointer.fold(Checkpoint(checkpointer.reducer.start), standing).projection(counters)
