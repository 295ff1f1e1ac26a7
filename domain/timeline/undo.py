"""Undo and redo. Commits form a tree, the journey is one path through it, and these move its tip."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, TypedDict

from msgspec import Meta

from domain.errors import Absent, Refused
from domain.journey.commands import Ruling
from domain.journey.play import NarratedEvent
from domain.journey.state import LegNumber
from domain.timeline.announcing import announce, excerpt, seen_count, withdrawn
from domain.timeline.commits import Commit, seen_by
from domain.timeline.events import Amended, HistoryChanged, Redone, Span, Undone
from domain.timeline.standing import rewind_of, until_leg
from domain.values import Value


class Undo(Ruling, kw_only=True):
    """What to take back."""

    to_leg: Annotated[
        LegNumber | None,
        Meta(description="Go back to this leg's opening. By default, take back one command."),
    ] = None


class Redo(Ruling, kw_only=True):
    """Brings back what the last undo took."""


class Tree:
    """A journey's commits, each known by its position.

    An amendment is a node too, after the commits that it replayed, so that one undo takes all of it back.
    """

    def __init__(self, record: Sequence[Commit]) -> None:
        self.tip = 0
        self.undone_tips: list[int] = []
        self._played: dict[int, Commit] = {}
        self._parents: dict[int, int] = {}
        self._tips_amended: dict[int, int] = {}
        self._amendments: dict[int, Commit] = {}
        commits = iter(record)
        for commit in commits:
            match rewind_of(commit):
                case None:
                    self._grow(commit)
                case Undone() as undone:
                    self.undone_tips.append(self.tip)
                    self.tip = undone.back_to if undone.to_leg else self.previous_tip
                case Redone():
                    self.tip = self.undone_tips.pop()
                case Amended() as amended:
                    self._tips_amended[commit.position], self.tip = self.tip, amended.back_to
                    self._amendments[commit.position] = commit
                    for replayed in islice(commits, amended.replayed):
                        self._grow(replayed)
                    self._add_node(commit.position)

    @property
    def previous_tip(self) -> int:
        return self._tips_amended.get(self.tip) or self._parents[self.tip]

    def amendment_at(self, tip: int) -> list[Commit]:
        return [self._amendments[tip]] if tip in self._amendments else []

    def path(self, tip: int) -> list[Commit]:
        path = []
        while tip:
            if tip in self._played:
                path.append(self._played[tip])
            tip = self._parents[tip]
        return path[::-1]

    def _grow(self, commit: Commit) -> None:
        self._played[commit.position] = commit
        self._add_node(commit.position)

    def _add_node(self, position: int) -> None:
        self._parents[position], self.tip = self.tip, position
        self.undone_tips.clear()


class Fork(Value):
    """Two paths from about where they part: the one that stands, and the one that would.

    An amendment that is undone or redone comes first in its own.
    """

    old: Sequence[Commit]
    new: Sequence[Commit]


def undo(
    record: Sequence[Commit], command: Undo, leg_word: str, continued_by: tuple[str, ...]
) -> tuple[list[NarratedEvent], Fork]:
    tree, to_leg = Tree(record), command.to_leg
    old: Sequence[Commit] = tree.path(tree.tip)
    new = tree.path(tree.previous_tip) if to_leg is None else _opening_of(old, to_leg, leg_word)
    if not new:
        raise Refused("There is nothing left to undo; to call the journey off, abandon it.")
    old, new = _from_the_fork(old, new)
    event = Undone(**_revision(record, old, new, continued_by), to_leg=to_leg)
    line = f"goes back to the opening of {leg_word} {to_leg}" if to_leg else "takes back what came last"
    notice = _notice(record, old, new, leg_word, undoing=True)
    amendment = () if to_leg else tree.amendment_at(tree.tip)
    return announce(event, line, command.reason, new[-1].leg, notice), Fork([*amendment, *old], new)


def redo(
    record: Sequence[Commit], command: Redo, leg_word: str, continued_by: tuple[str, ...]
) -> tuple[list[NarratedEvent], Fork]:
    tree = Tree(record)
    if not tree.undone_tips:
        raise Refused("There is nothing to redo: an undo can be redone only until something new is played.")
    old, new = _from_the_fork(tree.path(tree.tip), tree.path(tree.undone_tips[-1]))
    event = Redone(**_revision(record, old, new, continued_by))
    notice = _notice(record, old, new, leg_word, undoing=False)
    narrated = announce(event, "brings back what was undone", command.reason, new[-1].leg, notice)
    return narrated, Fork(old, [*tree.amendment_at(tree.undone_tips[-1]), *new])


class _RevisionFields(TypedDict):
    back_to: int
    restored: tuple[Span, ...]
    seen_count: int
    seen: tuple[str, ...]
    continued_by: tuple[str, ...]


def _revision(
    record: Sequence[Commit], old: Sequence[Commit], new: Sequence[Commit], continued_by: tuple[str, ...]
) -> _RevisionFields:
    (back_to, restored), lost = _moves(record, old, new, gm=True), withdrawn(old, new)
    return _RevisionFields(
        back_to=back_to,
        restored=restored,
        seen_count=seen_count(lost),
        seen=excerpt(lost),
        continued_by=continued_by,
    )


def _from_the_fork(old: Sequence[Commit], new: Sequence[Commit]) -> tuple[Sequence[Commit], Sequence[Commit]]:
    """Both paths, from the last public commit that they share. The first commit is always one."""
    start = min(len(old), len(new)) - 1
    while old[start] is not new[start] or not old[start].public_position:
        start -= 1
    return old[start:], new[start:]


def _opening_of(path: Sequence[Commit], leg: int, leg_word: str) -> Sequence[Commit]:
    try:
        opening = until_leg(path, leg, leg_word)
    except Absent as absent:
        raise Refused(str(absent)) from None
    if len(opening) == len(path):
        raise Refused(f"The journey is already at the opening of {leg_word} {leg}.")
    return opening


def _notice(
    record: Sequence[Commit], old: Sequence[Commit], new: Sequence[Commit], leg_word: str, *, undoing: bool
) -> NarratedEvent | None:
    if _positions(old, gm=False) == _positions(new, gm=False):
        return None
    back_to, restored = _moves(record, old, new, gm=False)
    event = HistoryChanged(back_to=back_to, restored=restored, cause="undo" if undoing else "redo")
    line = "The GM takes something back" if undoing else "The GM brings back what was undone"
    return NarratedEvent(event, f"{line}; the journey is in {leg_word} {new[-1].leg}.", new[-1].leg)


def _positions(path: Sequence[Commit], *, gm: bool) -> list[int]:
    if gm:
        return [commit.position for commit in path]
    return [commit.public_position for commit in path if commit.public_position]


def _moves(
    record: Sequence[Commit], old: Sequence[Commit], new: Sequence[Commit], *, gm: bool
) -> tuple[int, tuple[Span, ...]]:
    """How far back one audience goes to get from one path to another, and what it then restores."""
    had, wanted = set(_positions(old, gm=gm)), set(_positions(new, gm=gm))
    restored = wanted - had
    spans: list[Span] = []
    in_span = False
    for commit in seen_by(record, gm=gm) if restored else ():
        if commit.position in restored:
            spans.append(Span(spans.pop().first if in_span else commit.first_position, commit.position))
        in_span = commit.position in restored
    return max(had & wanted), tuple(spans)
