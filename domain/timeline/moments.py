"""A journey at a point in its past, for one audience."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Generic

from msgspec.structs import replace

from domain.errors import Absent
from domain.journey.state import J, Journey
from domain.timeline.commits import Commit, seen_by
from domain.timeline.differences import Moment
from domain.timeline.record import Record
from domain.timeline.standing import ActiveRanges, Path, until_leg
from domain.values import Value


class Point(Value, Generic[J]):
    """`path` led to `state`. If `version` falls inside its last commit, the rest of that was yet to come."""

    state: J
    version: int
    path: Path


def point_at(record: Record[J], leg_word: str, *, leg: int | None, position: int | None) -> Point[J]:
    """Just after an event, or as a leg opened. With both, it is that leg as the record then had it."""
    path = record.own.path if position is None else _path_then(record, position)
    version = position or record.own.version
    start = record.checkpoint(path.until(version), before_leg=leg)
    state, tip = start.views.of(gm=record.gm), start.tips.of(gm=record.gm)
    commits = record.along(path, tip)
    for commit in _as_seen(record, until_leg(commits, leg, leg_word) if leg else commits, version):
        before, state, tip = state, record.reducer.evolve(state, commit.events), commit.position
        if leg and _is_past_opening(state, leg):
            state, to_come = _opening_within(record, before, commit, leg)
            version = min(tip, version) - to_come
            break
    # Whatever stands, so does all that led to it.
    if not (record.gm or record.own.active.holds(tip)):
        raise Absent("The journey as it was then has been taken back; ask for a point that still stands.")
    return Point(state, min(tip, version) if leg else version, path.until(tip))


def _is_past_opening(state: Journey, leg: int) -> bool:
    return state.leg > leg or (state.leg == leg and not state.is_opening)


def _opening_within(record: Record[J], state: J, commit: Commit, leg: int) -> tuple[J, int]:
    """With how many of the commit's events were yet to come."""
    for index, event in enumerate(commit.events):
        if _is_past_opening(after := record.reducer.evolve(state, (event,)), leg):
            return state, len(commit.events) - index
        state = after
    return state, 0


def moments(record: Record[J], one: Point[J], other: Point[J]) -> Iterator[Moment[J]]:
    """Each with its commits from the last that they share."""
    after = one.path.parting(other.path) - 1
    for point in (one, other):
        commits = record.holding(record.along(point.path, after))
        yield Moment(point.state, list(_as_seen(record, commits, point.version)))


def _path_then(record: Record[J], position: int) -> Path:
    commit = record.first_after(position - 1)
    if commit is None or position < commit.first_position_for(gm=record.gm):
        raise Absent(f"The journey has no event at position {position}.")
    version, active, rewinds = record.position(commit), record.own.active, record.own.rewinds
    if version < active.since:
        active = ActiveRanges()
        for mark in rewinds[: bisect_right(rewinds, version, key=attrgetter("position"))]:
            active = active.after(mark.back_to, mark.restored, mark.position)
    return active.path(version)


def _as_seen(record: Record[J], commits: Iterable[Commit], version: int) -> Iterator[Commit]:
    for stored in commits:
        [commit] = seen_by((stored,), gm=record.gm)
        to_come = commit.position - version
        yield replace(commit, events=commit.events[:-to_come]) if to_come > 0 else commit
