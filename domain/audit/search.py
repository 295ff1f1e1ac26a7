"""Going through a record in order, undone commits too, and past the legs that were not asked for."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from domain.audit.record import Reading, readings
from domain.timeline.commits import Commit
from domain.timeline.record import Record

# Within so many positions, reading on is quicker than looking closer.
_NEAR = 192
_STEP = 64


def search(
    record: Record[Any], after: int, leg: int | None, undone: bool | None = None
) -> Iterator[tuple[Reading, Commit]]:
    """The commits after a position: at least all that have an event in `leg`, and are `undone` or not."""
    if leg:
        return readings(record, _pages_of_leg(record, after, leg))
    return readings(record, _pages_not_undone(record, after) if undone is False else record.pages(after))


def _pages_not_undone(record: Record[Any], after: int) -> Iterator[Sequence[Commit]]:
    """After each page it skips to what stands again, or to the next rewind, which is never undone."""
    path, rewinds = record.own.path, record.own.rewinds
    while page := next(record.pages(after, limit=_STEP), None):
        yield page
        after = record.position(page[-1])
        later = bisect_right(rewinds, after, key=attrgetter("position"))
        if later < len(rewinds):
            next_rewind = rewinds[later].previous
            after = min(path.resumes_after(after), next_rewind) if after < path.tip else next_rewind


def _pages_of_leg(record: Record[Any], after: int, leg: int) -> Iterator[Sequence[Commit]]:
    """From one rewind to the next the legs only rise, so each such stretch has the leg in one place."""
    counters = record.own
    starts = [(0, 0, 1), *((mark.previous, mark.position, mark.to_leg) for mark in counters.rewinds)]
    ends = [*((mark.previous, mark.from_leg) for mark in counters.rewinds), (counters.version, counters.leg)]
    for (before, rewind, first_leg), (end, last_leg) in zip(starts, ends, strict=True):
        if end > after and first_leg <= leg <= last_leg:
            yield from record.pages(max(after, before), rewind)
            start = max(after, rewind)
            for page in record.pages(
                start if leg == first_leg else _shortly_before(record, start, end, leg), end
            ):
                yield page
                if page and page[-1].leg > leg:
                    break


def _shortly_before(record: Record[Any], low: int, high: int, leg: int) -> int:
    """A bisection that tries near the end first, where most questions are."""
    reach = _NEAR
    while high - low > _NEAR:
        middle, reach = max((low + high) // 2, high - reach), reach * 8
        commit = record.first_after(middle)
        if commit and commit.leg < leg:
            low = record.position(commit)
        else:
            high = middle
    return low
