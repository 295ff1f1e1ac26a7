"""Whether a campaign's commits are numbered without a gap, for both audiences."""

from collections.abc import Iterable
from typing import NamedTuple

from domain.audit.faults import Report, refuse
from domain.timeline.commits import Commit


class Mark(NamedTuple):
    """What numbering needs of a commit. One that cannot be read has no counts, and is taken at its word."""

    position: int
    public_position: int
    echo: bool
    counts: tuple[int, int] | None = None


def mark_of(commit: Commit) -> Mark:
    counts = len(commit.events), len(commit.public_events())
    return Mark(commit.position, commit.public_position, commit.echo, counts)


def check_numbering(marks: Iterable[Mark], head: tuple[int, int], report: Report = refuse) -> None:
    """A whole campaign's commits, in order, have no gap in either numbering and end at its head."""
    position = public = 0
    for mark in marks:
        stated = public if mark.echo else mark.public_position or public
        events, shown = mark.counts or (mark.position - position, stated - public)
        due = range(1, public + 1) if mark.echo else [public + shown if shown else 0]
        if not events or mark.position != position + events:
            report(f"the commit at position {mark.position} does not follow on from {position}")
            public = stated
        else:
            if mark.public_position not in due:
                report(f"the commit at position {mark.position} has the wrong public position")
            public += 0 if mark.echo else shown
        position = mark.position
    if (position, public) != head:
        report(f"the log ends at {position} (public {public}), not at {head[0]} (public {head[1]})")
