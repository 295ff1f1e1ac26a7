"""How an undo, a redo or an amendment announces itself, and what it says that players had seen."""

from collections.abc import Iterator, Sequence
from itertools import islice

from domain.describing import shortened
from domain.journey.events import ReasonGiven
from domain.journey.narration import reason_line
from domain.journey.play import NarratedEvent
from domain.timeline.commits import Commit
from domain.timeline.events import Revision
from domain.timeline.standing import rewind_of

_SEEN_LINES = 100
_EXCERPT_CHARACTERS = 500


def announce(
    event: Revision, line: str, reason: str, leg: int, notice: NarratedEvent | None
) -> list[NarratedEvent]:
    """A revision's commit: the GM's event first, and the players' last, if their past changed."""
    narrated = [NarratedEvent(event, f"The GM {line}.", leg)]
    if reason:
        narrated.append(NarratedEvent(ReasonGiven(reason), reason_line(reason), leg))
    return [*narrated, notice] if notice else narrated


def withdrawn(old: Sequence[Commit], new: Sequence[Commit]) -> list[Commit]:
    """The commits that players lose when one path gives way to another."""
    kept = {commit.public_position for commit in new}
    played = (commit for commit in old if commit.public_position and not rewind_of(commit))
    return [commit for commit in played if commit.public_position not in kept]


def seen_count(commits: Sequence[Commit]) -> int:
    return sum(len(commit.public_events()) for commit in commits)


def seen_lines(commits: Sequence[Commit]) -> tuple[str, ...]:
    return tuple(islice(_latest_first(commits), _SEEN_LINES))[::-1]


def excerpt(commits: Sequence[Commit]) -> tuple[str, ...]:
    """The little that is stored with a revision. The record has the rest already."""
    lines, room = list[str](), _EXCERPT_CHARACTERS
    for line in _latest_first(commits):
        if lines and len(line) > room:
            break
        lines.append(shortened(line, room))
        room -= len(lines[-1])
    return tuple(lines[::-1])


def _latest_first(commits: Sequence[Commit]) -> Iterator[str]:
    return (line for commit in reversed(commits) for line in reversed(commit.narration(gm=False)))
