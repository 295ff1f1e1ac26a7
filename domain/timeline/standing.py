"""Which events of a record stand. Positions are in one audience's numbering throughout."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain
from operator import attrgetter

from domain.errors import Absent
from domain.events import Event
from domain.timeline.commits import Commit
from domain.timeline.events import Rewind, Span
from domain.values import Value

_FIRST, _LAST = attrgetter("first"), attrgetter("last")


def rewind_of(commit: Commit) -> Rewind | None:
    first = commit.events[0]
    return first if isinstance(first, Rewind) else None


def covers(spans: Sequence[Span], position: int) -> bool:
    index = bisect_left(spans, position, key=_LAST)
    return index < len(spans) and spans[index].first <= position


class Path(Value):
    """One way through a journey's commits, from its start. No rewind is on it."""

    spans: tuple[Span, ...] = ()

    @property
    def tip(self) -> int:
        return self.spans[-1].last if self.spans else 0

    def holds(self, position: int) -> bool:
        return covers(self.spans, position)

    def until(self, position: int) -> "Path":
        begun = self.spans[: bisect_right(self.spans, position, key=_FIRST)]
        return Path(begun and (*begun[:-1], Span(begun[-1].first, min(begun[-1].last, position))))

    def resumes_after(self, position: int) -> int:
        """The position itself, or else the end of the gap that follows it."""
        index = bisect_right(self.spans, position, key=_LAST)
        return max(position, self.spans[index].first - 1) if index < len(self.spans) else position

    def parting(self, other: "Path") -> int:
        """The last commit that they share. At least one of them leaves its span there."""
        ends = merge(*(map(_LAST, reversed(path.spans)) for path in (self, other)), reverse=True)
        return next((end for end in ends if self.holds(end) and other.holds(end)), 0)


class ActiveRanges(Value):
    """The positions that stand: these spans, and all after the last rewind."""

    spans: tuple[Span, ...] = ()
    since: int = 0

    def holds(self, position: int) -> bool:
        return position > self.since or covers(self.spans, position)

    def path(self, version: int) -> Path:
        return Path((*self.spans, Span(self.since + 1, version)) if version > self.since else self.spans)

    def after(self, back_to: int, restored: tuple[Span, ...], position: int) -> "ActiveRanges":
        return ActiveRanges(self.path(position).until(back_to).spans + restored, position)


def events_of(commits: Iterable[Commit]) -> Iterable[Event]:
    return chain.from_iterable(map(attrgetter("events"), commits))


def until_leg(commits: Iterable[Commit], leg: int, leg_word: str) -> Iterator[Commit]:
    """Standing commits, up to the one that opened a leg."""
    for commit in commits:
        yield commit
        if commit.leg >= leg:
            return
    raise not_reached(leg, leg_word)


def not_reached(leg: int, leg_word: str) -> Absent:
    return Absent(f"The journey has not reached {leg_word} {leg}.")
