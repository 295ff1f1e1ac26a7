"""The record as an auditor reads it: what was undone and by whom, and what the GM overrode."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from domain.games import COMMANDS
from domain.journey.commands import Ruling
from domain.journey.events import ReasonGiven
from domain.timeline.commits import Commit, seen_by
from domain.timeline.entries import Entry, Undoing, entries
from domain.timeline.events import HistoryChanged, Redone, Rewind, RewindCause, Undone
from domain.timeline.standing import rewind_of, standing
from domain.timeline.withholding import withheld

_RULINGS = frozenset(name for name, rule in COMMANDS.items() if issubclass(rule.command, Ruling))


@dataclass(frozen=True, slots=True)
class Reading:
    """One audience's reading of stored commits. `undoings` are by a commit's position in its numbering."""

    gm: bool
    undoings: Mapping[int, Undoing]

    def undoing(self, commit: Commit) -> Undoing | None:
        return self.undoings.get(commit.position if self.gm else commit.public_position)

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
        events = commit.events if self.gm else commit.public_events()
        return any(getattr(event, "cause", None) == "adjusted" for event in events)


def reading(commits: Iterable[Commit], *, gm: bool) -> Reading:
    """`commits` are any of one journey's, with every rewind that came after the first of them."""
    stored = {commit.position: commit for commit in commits}
    known = [stored[position] for position in sorted(stored) if gm or stored[position].published]
    played: list[int] = []
    stands: list[int] = []
    undoings: dict[int, Undoing] = {}
    for commit, seen in zip(known, seen_by(known, gm=gm), strict=True):
        if rewind := rewind_of(seen):
            cut = bisect_right(stands, rewind.back_to)
            undoings |= dict.fromkeys(stands[cut:], _undoing(commit, rewind, gm=gm))
            stands[cut:] = restored_by(rewind, played)
            for position in stands[cut:]:
                undoings.pop(position, None)
        else:
            played.append(seen.position)
            stands.append(seen.position)
    return Reading(gm, undoings)


def standing_for(record: Sequence[Commit], *, gm: bool) -> list[Commit]:
    """The stored commits that stand for an audience. Players keep the originals of an amendment's echoes."""
    if gm:
        return standing(record)
    published = {commit.public_position: commit for commit in record if commit.published}
    return [published[seen.position] for seen in standing(seen_by(record, gm=False))]


def reason_of(commit: Commit) -> str | None:
    return next((event.reason for event in commit.events if isinstance(event, ReasonGiven)), None)


def restored_by(rewind: Rewind, played: Sequence[int]) -> Iterator[int]:
    """Those of some positions, which are in order, that a rewind brings back."""
    for span in rewind.restored:
        yield from played[bisect_left(played, span.first) : bisect_right(played, span.last)]


def _undoing(commit: Commit, rewind: Rewind, *, gm: bool) -> Undoing:
    envelope = next(entries(commit, gm=gm)).envelope
    return Undoing(
        envelope.id, _cause(rewind), envelope.author, envelope.at, reason_of(commit) if gm else None
    )


def _cause(rewind: Rewind) -> RewindCause:
    match rewind:
        case HistoryChanged():
            return rewind.cause
        case Undone():
            return "undo"
        case Redone():
            return "redo"
    return "amendment"
