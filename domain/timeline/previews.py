"""Which commands a change to the past would take back, bring back, add or alter."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from domain.describing import shortened
from domain.people import Author, author_of
from domain.timeline.commits import Commit, Details
from domain.timeline.undo import Fork
from domain.values import Id, Value

_LONGEST_LINE = 300

How = Literal["taken_back", "brought_back", "added", "changed"]


class CommandChange(Value, kw_only=True):
    """What would become of one command. Its lines of narration are cut at 300 characters."""

    change: How
    commit: Annotated[Id | None, Meta(description="As the record has it now; null if it is `added`.")]
    command: str
    leg: int
    at: Annotated[datetime, Meta(tz=True)]
    author: Author
    before: Annotated[tuple[str, ...], Meta(description="The lines that would go.")]
    after: Annotated[tuple[str, ...], Meta(description="The lines that would come.")]


def command_changes(fork: Fork, *, recorded_until: int) -> Iterator[CommandChange]:
    """Those that go, and then the others in their new order. One that comes out the same is left out."""
    old, new = (_by_lineage(path) for path in (fork.old, fork.new))
    for lineage, (_, details) in old.items():
        if lineage not in new:
            yield _change("taken_back", details, details.id, details.narration, ())
    for lineage, (commit, details) in new.items():
        if lineage not in old:
            known = commit.position <= recorded_until
            how: How = "brought_back" if known else "added"
            yield _change(how, details, details.id if known else None, (), details.narration)
            continue
        earlier, was = old[lineage]
        before, after = was.narration, details.narration
        if (earlier.events, was.call, before) != (commit.events, details.call, after):
            yield _change("changed", details, was.id, _without(before, after), _without(after, before))


def _by_lineage(path: Sequence[Commit]) -> dict[str, tuple[Commit, Details]]:
    return {(details := commit.details()).lineage: (commit, details) for commit in path}


def _without(lines: Sequence[str], others: Sequence[str]) -> list[str]:
    return list((Counter(lines) - Counter(others)).elements())


def _change(
    how: How, details: Details, commit: str | None, before: Sequence[str], after: Sequence[str]
) -> CommandChange:
    return CommandChange(
        change=how,
        commit=commit,
        command=details.call.command,
        leg=details.metadata[0].leg,
        at=details.at,
        author=author_of(details.author),
        before=tuple(shortened(line, _LONGEST_LINE) for line in before),
        after=tuple(shortened(line, _LONGEST_LINE) for line in after),
    )
