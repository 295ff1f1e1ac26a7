"""Evenings of play: runs of commands with no long gap between them, in one journey or across several."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from heapq import merge
from operator import attrgetter
from typing import Any

from domain.timeline.record import Record
from domain.values import Value


class Start(Value):
    """A journey's first command in some span of time. `leg` is the one that it was sent in."""

    at: datetime
    journey: int
    position: int
    leg: int


def starts(records: Sequence[Record[Any]], evenings: int, gap: timedelta) -> list[Start]:
    """Where the latest evenings begin in each record that they touch, earliest first. It reads no further."""
    found: dict[int, Start] = {}
    later: Start | None = None
    ways_back = (_back(journey, record) for journey, record in enumerate(records))
    for start in merge(*ways_back, key=attrgetter("at"), reverse=True):
        evenings -= later is not None and later.at - start.at > gap
        if not evenings:
            break
        found[start.journey] = later = start
    return sorted(found.values(), key=attrgetter("at", "position"))


def _back(journey: int, record: Record[Any]) -> Iterator[Start]:
    """A command that an amendment put into the past counts as played with the one after it."""
    at: datetime | None = None
    for commit in record.back_along(record.own.path):
        details = commit.details()
        at = min(at or details.at, details.at)
        yield Start(at, journey, record.position(commit), commit.with_metadata(details, gm=False)[0][1].leg)
