"""One audience's way through a whole record, rewinds and all, with a state kept only every so often."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Generic, TypeVar

from domain.audit.faults import Unsound
from domain.timeline.commits import Commit
from domain.timeline.events import Rewind
from domain.timeline.standing import rewind_of

T = TypeVar("T")

_KEEP_EVERY = 64


class Walk(Generic[T]):
    """It keeps no commit, and asks `commit_at` for one again by the index that it was taken with.

    `played` are the positions of all that were played, and `path` of those that stand.
    """

    def __init__(self, start: T, step: Callable[[T, Commit], T], commit_at: Callable[[int], Commit]) -> None:
        self.state = start
        self.path = array("q")
        self.played = array("q")
        self._evolve = step
        self._commit_at = commit_at
        self._kept = [start]
        self._indexes = array("q")

    def take(self, index: int, commit: Commit) -> None:
        if rewind := rewind_of(commit):
            self._rewind(rewind)
        else:
            self.played.append(commit.position)
            self._indexes.append(index)
            self._step(commit)

    def _step(self, commit: Commit) -> None:
        self.state = self._evolve(self.state, commit)
        self.path.append(commit.position)
        if len(self.path) % _KEEP_EVERY == 0:
            self._kept.append(self.state)

    def _rewind(self, rewind: Rewind) -> None:
        played, length = self.played, bisect_right(self.path, rewind.back_to)
        if not length or self.path[length - 1] != rewind.back_to:
            raise Unsound(f"a rewind goes back to {rewind.back_to}, where no standing command ends")
        bounds = [rewind.back_to, *(end for span in rewind.restored for end in (span.first, span.last))]
        if bounds != sorted(bounds) or bounds[-1] > played[-1]:
            raise Unsound("a rewind restores events out of order")
        kept = length // _KEEP_EVERY
        again = self.path[kept * _KEEP_EVERY : length]
        for span in rewind.restored:
            again += played[bisect_left(played, span.first) : bisect_right(played, span.last)]
        del self.path[kept * _KEEP_EVERY :], self._kept[kept + 1 :]
        self.state = self._kept[-1]
        for position in again:
            self._step(self._commit_at(self._indexes[bisect_left(played, position)]))
