"""The record as an auditor reads it: what was undone and by whom, and what the GM overrode."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from domain.games import COMMANDS
from domain.journey.commands import Ruling
from domain.journey.events import ReasonGiven
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry, Undoing, entries
from domain.timeline.events import Rewind
from domain.timeline.projection import RewindMark, cause_of
from domain.timeline.record import Record
from domain.timeline.standing import covers, rewind_of
from domain.timeline.withholding import withheld

_RULINGS = frozenset(name for name, rule in COMMANDS.items() if issubclass(rule.command, Ruling))


@dataclass(frozen=True, slots=True)
class Reading:
    """One audience's reading of stored commits. `undoings` are by a commit's position in its numbering."""

    gm: bool
    undoings: Mapping[int, Undoing]

    def undoing(self, commit: Commit) -> Undoing | None:
        return self.undoings.get(commit.position_for(gm=self.gm))

    def entries(self, commit: Commit) -> Iterator[Entry]:
        found = entries(commit, gm=self.gm)
        undoing = self.undoing(commit)
        if undoing is None:
            return found
        if not self.gm:
            return (withheld(entry, undoing) for entry in found)
        return (Entry(replace(e.envelope, undone=True, undone_by=undoing), e.event) for e in found)

    def is_override(self, commit: Commit) -> bool:
        """Commands are the GM's secret, so players know an override only where its events say so."""
        if self.gm and commit.details().call.command in _RULINGS:
            return True
        events = commit.events_for(gm=self.gm)
        return any(getattr(event, "cause", None) == "adjusted" for event in events)


def readings(record: Record[Any], pages: Iterable[Sequence[Commit]]) -> Iterator[tuple[Reading, Commit]]:
    """Each commit, with the reading of its page. Only the rewinds that undid some of them are read."""
    gm, counters = record.gm, record.own
    for page in pages:
        played = (record.position(commit) for commit in page if not rewind_of(commit))
        undone = [position for position in played if not counters.active.holds(position)]
        undoers = _undoers(undone, counters.rewinds)
        by = {record.position(each): _undoing(each, gm=gm) for each in record.at(sorted({*undoers.values()}))}
        read = Reading(gm, {position: by[undoer] for position, undoer in undoers.items()})
        yield from ((read, commit) for commit in page)


def _undoers(undone: Sequence[int], rewinds: Sequence[RewindMark]) -> dict[int, int]:
    """For each position, the first rewind that went back past it since it was played or last restored."""
    undoers: dict[int, int] = {}
    for mark in rewinds[bisect_left(rewinds, undone[0], key=attrgetter("position")) :] if undone else ():
        for position in undone[bisect_right(undone, mark.back_to) : bisect_left(undone, mark.position)]:
            if covers(mark.restored, position):
                undoers.pop(position, None)
            else:
                undoers.setdefault(position, mark.position)
    return undoers


def reason_of(commit: Commit) -> str | None:
    return next((event.reason for event in commit.events if isinstance(event, ReasonGiven)), None)


def _undoing(commit: Commit, *, gm: bool) -> Undoing:
    first = next(entries(commit, gm=gm))
    assert isinstance(first.event, Rewind)
    envelope, reason = first.envelope, reason_of(commit) if gm else None
    return Undoing(envelope.id, cause_of(first.event), envelope.author, envelope.at, reason)
