"""Commits form a tree, and the journey is one path through it. Undo and redo move that path's tip."""

from bisect import bisect_left

from domain.timeline.events import Span
from domain.timeline.projection import Counters, RewindMark
from domain.timeline.standing import Path


class Tree:
    """A journey's commits, each known by its position. The GM's rewinds alone give its shape.

    Between two rewinds commits hang one from another, as a branch. An amendment is a node too, after the
    commits that it replayed, so that one undo takes all of it back.
    """

    def __init__(self, counters: Counters) -> None:
        self.tip = 0
        self.undone_tips: list[int] = []
        # What each amendment took the place of.
        self.amended_tips: dict[int, int] = {}
        self._amendments: dict[int, int] = {}
        self._branches: list[int] = []
        self._parents: list[int] = []
        end = 0
        for mark in counters.rewinds:
            self._grow(end, mark.previous)
            self._rewind(mark)
            end = mark.end
        self._grow(end, counters.version)

    def path(self, tip: int) -> Path:
        spans = []
        while tip:
            if tip in self._amendments:
                tip = self._amendments[tip]
            else:
                start, parent = self._branch_of(tip)
                spans.append(Span(start + 1, tip))
                tip = parent
        return Path(tuple(reversed(spans)))

    def _rewind(self, mark: RewindMark) -> None:
        match mark.kind:
            case "redo":
                self.tip = self.undone_tips.pop()
            case "amendment":
                self.amended_tips[mark.position], self.tip = self.tip, mark.back_to
                self._grow(mark.position, mark.end)
                self._amendments[mark.position], self.tip = self.tip, mark.position
                self.undone_tips.clear()
            case _:
                self.undone_tips.append(self.tip)
                self.tip = mark.back_to if mark.kind == "undo_to_leg" else self._before_the_tip(mark.back_to)

    def _before_the_tip(self, back_to: int) -> int:
        """Before a branch's first commit there may be an amendment, which `back_to` does not show."""
        if self.tip in self.amended_tips:
            return self.amended_tips[self.tip]
        start, parent = self._branch_of(self.tip)
        return back_to if back_to > start else parent

    def _grow(self, after: int, until: int) -> None:
        if until > after:
            self._branches.append(after)
            self._parents.append(self.tip)
            self.tip = until
            self.undone_tips.clear()

    def _branch_of(self, position: int) -> tuple[int, int]:
        """The position that it starts after, and the node that it hangs from."""
        index = bisect_left(self._branches, position) - 1
        return self._branches[index], self._parents[index]
