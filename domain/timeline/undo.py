"""Undo and redo. Each reads only the commits that it takes back or brings back."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import islice
from operator import attrgetter
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from domain.errors import Absent, Refused
from domain.journey.commands import Ruling
from domain.journey.play import NarratedEvent
from domain.journey.state import LegNumber
from domain.timeline.announcing import announce, excerpt, seen_count, withdrawn
from domain.timeline.commits import Commit
from domain.timeline.events import HistoryChanged, Redone, Span, Undone
from domain.timeline.moments import point_at
from domain.timeline.record import Record
from domain.timeline.standing import Path
from domain.timeline.tree import Tree
from domain.values import Value


class Undo(Ruling, kw_only=True):
    """What to take back."""

    to_leg: Annotated[
        LegNumber | None,
        Meta(description="Go back to this leg's opening. By default, take back one command."),
    ] = None


class Redo(Ruling, kw_only=True):
    """Brings back what the last undo took."""


class Fork(Value):
    """Two paths from about where they part: the one that stands, and the one that would.

    An amendment that is undone or redone comes first in its own.
    """

    old: Sequence[Commit]
    new: Sequence[Commit]


# The journeys that have drawn on what a change would alter.
Sequels = Callable[[Fork], tuple[str, ...]]


def undo(
    record: Record[Any], command: Undo, leg_word: str, sequels: Sequels
) -> tuple[list[NarratedEvent], Fork]:
    tree, to_leg = Tree(record.own), command.to_leg
    path = _before_the_tip(record, tree) if to_leg is None else _opening_of(record, to_leg, leg_word)
    old, new = _from_the_fork(record, path)
    event = Undone(**_revision(record, old, new, sequels), to_leg=to_leg)
    line = f"goes back to the opening of {leg_word} {to_leg}" if to_leg else "takes back what came last"
    if to_leg and new[-1].leg < to_leg:
        line = (
            f"goes back to {leg_word} {new[-1].leg}, before the command that played into {leg_word} {to_leg}"
        )
    notice = _notice(record, old, new, leg_word, undoing=True)
    amendment = () if to_leg else _amendment_at(record, tree, tree.tip)
    return announce(event, line, command.reason, new[-1].leg, notice), Fork([*amendment, *old], new)


def redo(
    record: Record[Any], command: Redo, leg_word: str, sequels: Sequels
) -> tuple[list[NarratedEvent], Fork]:
    tree = Tree(record.own)
    if not tree.undone_tips:
        raise Refused("There is nothing to redo: an undo can be redone only until something new is played.")
    old, new = _from_the_fork(record, tree.path(tree.undone_tips[-1]))
    event = Redone(**_revision(record, old, new, sequels))
    notice = _notice(record, old, new, leg_word, undoing=False)
    narrated = announce(event, "brings back what was undone", command.reason, new[-1].leg, notice)
    return narrated, Fork(old, [*_amendment_at(record, tree, tree.undone_tips[-1]), *new])


class _RevisionFields(TypedDict):
    back_to: int
    restored: tuple[Span, ...]
    seen_count: int
    seen: tuple[str, ...]
    continued_by: tuple[str, ...]


def _revision(
    record: Record[Any], old: Sequence[Commit], new: Sequence[Commit], sequels: Sequels
) -> _RevisionFields:
    (back_to, restored), lost = _moves(record, old, new, gm=True), withdrawn(old, new)
    return _RevisionFields(
        back_to=back_to,
        restored=restored,
        seen_count=seen_count(lost),
        seen=excerpt(lost),
        continued_by=sequels(Fork(old, new)),
    )


def _before_the_tip(record: Record[Any], tree: Tree) -> Path:
    if tree.tip in tree.amended_tips:
        return tree.path(tree.amended_tips[tree.tip])
    previous = next(islice(record.back_along(record.own.path), 1, None), None)
    if previous is None:
        hint = "; to call the journey off, abandon it" if record.own.leg else ""
        raise Refused(f"There is nothing left to undo{hint}.")
    return record.own.path.until(previous.position)


def _opening_of(record: Record[Any], leg: int, leg_word: str) -> Path:
    """A command that opened the leg and played on is taken back whole."""
    try:
        opening = point_at(record, leg_word, leg=leg, position=None)
    except Absent as absent:
        raise Refused(str(absent)) from None
    if opening.version < opening.path.tip:
        return opening.path.until(next(islice(record.back_along(opening.path), 1, None)).position)
    if opening.version == record.own.path.tip:
        raise Refused(f"The journey is already at the opening of {leg_word} {leg}.")
    return opening.path


def _amendment_at(record: Record[Any], tree: Tree, tip: int) -> list[Commit]:
    return list(record.at([tip] if tip in tree.amended_tips else []))


def _from_the_fork(record: Record[Any], new: Path) -> tuple[list[Commit], list[Commit]]:
    """The standing path and a new one, from the last public commit that they share."""
    old = record.own.path
    shared = next(each for each in record.back_along(old.until(old.parting(new))) if each.public_position)
    return (
        [shared, *record.holding(record.along(old, shared.position))],
        [shared, *record.holding(record.along(new, shared.position))],
    )


def _notice(
    record: Record[Any], old: Sequence[Commit], new: Sequence[Commit], leg_word: str, *, undoing: bool
) -> NarratedEvent | None:
    if _by_position(old, gm=False).keys() == _by_position(new, gm=False).keys():
        return None
    back_to, restored = _moves(record, old, new, gm=False)
    event = HistoryChanged(back_to=back_to, restored=restored, cause="undo" if undoing else "redo")
    line = "The GM takes something back" if undoing else "The GM brings back what was undone"
    leg = new[-1].leg
    return NarratedEvent(event, f"{line}; the journey is in {leg_word} {leg}." if leg else f"{line}.", leg)


def _by_position(path: Sequence[Commit], *, gm: bool) -> dict[int, Commit]:
    return {position: commit for commit in path if (position := commit.position_for(gm=gm))}


def _moves(
    record: Record[Any], old: Sequence[Commit], new: Sequence[Commit], *, gm: bool
) -> tuple[int, tuple[Span, ...]]:
    """How far back one audience goes to get from one path to another, and what it then restores."""
    had, wanted = _by_position(old, gm=gm), _by_position(new, gm=gm)
    rewinds = record.counters.of(gm=gm).rewinds
    # A span runs on until a rewind comes between.
    spans: dict[int, Span] = {}
    for position in sorted(wanted.keys() - had.keys()):
        rewinds_before = bisect_left(rewinds, position, key=attrgetter("position"))
        begun = spans.get(rewinds_before)
        spans[rewinds_before] = Span(
            begun.first if begun else wanted[position].first_position_for(gm=gm), position
        )
    return max(had.keys() & wanted.keys()), tuple(spans.values())
