"""Which events of a record stand, and the state that they make at any point."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter

from msgspec.structs import replace

from domain.errors import Absent
from domain.events import Event
from domain.timeline.commits import Commit
from domain.timeline.events import Rewind, Span
from domain.values import Value

_LAST = attrgetter("last")


def rewind_of(commit: Commit) -> Rewind | None:
    first = commit.events[0]
    return first if isinstance(first, Rewind) else None


class ActiveRanges(Value):
    """The positions that stand in one audience's record: these spans, and all after the last rewind.

    `rewinds` are the positions of all the rewinds, so that the record can say who undid what.
    """

    spans: tuple[Span, ...] = ()
    since: int = 0
    rewinds: tuple[int, ...] = ()

    def holds(self, position: int) -> bool:
        if position > self.since:
            return True
        index = bisect_left(self.spans, position, key=_LAST)
        return index < len(self.spans) and self.spans[index].first <= position

    def after(self, rewind: Rewind, position: int) -> "ActiveRanges":
        spans = (*self.spans, Span(self.since + 1, position))
        cut = bisect_left(spans, rewind.back_to, key=_LAST)
        kept = (*spans[:cut], Span(spans[cut].first, rewind.back_to))
        return ActiveRanges((*kept, *rewind.restored), position, (*self.rewinds, position))

    def among(self, record: Iterable[Commit]) -> list[Commit]:
        """The commits that stand, without the rewinds."""
        if not self.since:
            return list(record)
        return [commit for commit in record if self.holds(commit.position) and not rewind_of(commit)]


def standing(record: Sequence[Commit]) -> list[Commit]:
    """The commits that stand in a whole record, in one audience's numbering."""
    stands = ActiveRanges()
    for commit in record:
        if rewind := rewind_of(commit):
            stands = stands.after(rewind, commit.position)
    return stands.among(record)


def events_of(commits: Iterable[Commit]) -> Iterable[Event]:
    return chain.from_iterable(map(attrgetter("events"), commits))


def until_leg(path: Sequence[Commit], leg: int, leg_word: str) -> Sequence[Commit]:
    """Standing commits, up to the one that opened a leg."""
    index = bisect_left(path, leg, key=attrgetter("leg"))
    if index == len(path):
        raise not_reached(leg, leg_word)
    return path[: index + 1]


def not_reached(leg: int, leg_word: str) -> Absent:
    return Absent(f"The journey has not reached {leg_word} {leg}.")


def until_position(record: Sequence[Commit], position: int) -> list[Commit]:
    """A record as it was just after one of its events."""
    index = bisect_left(record, position, key=attrgetter("position"))
    if index == len(record) or position < record[index].first_position:
        raise Absent(f"The journey has no event at position {position}.")
    last = record[index]
    events = last.events[: position - last.first_position + 1]
    return [*record[:index], replace(last, position=position, events=events)]
