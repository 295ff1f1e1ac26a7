"""One stream's part in a world. Nothing is taken out of it on an undo, since a redo may bring it back."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from msgspec.structs import replace

from domain.chunked import Chunked
from domain.land.events import BearingsGiven, ChartShared
from domain.land.knowledge import KnownHex
from domain.timeline.standing import ActiveRanges
from domain.values import Value
from domain.world.mentions import Mention, Whereat


class _OfCommit(Protocol):
    @property
    def commit(self) -> int: ...


T = TypeVar("T", bound=_OfCommit)


class Sketched(Value, array_like=True, omit_defaults=True):
    """What one command charted, and what of those hexes was `shown` or seen."""

    commit: int
    order: int
    hexes: tuple[KnownHex, ...]
    shown: tuple[str, ...] = ("terrain",)


class Shared(Value, array_like=True):
    commit: int
    order: int
    event: ChartShared


class Retraced(Value, array_like=True):
    commit: int
    event: BearingsGiven


class Part(Value, omit_defaults=True):
    """`began`, `departed` and `latest` are the orders of its first commit, its last departure and its last.

    `dated` are the commits that a reading of the past must know about: those that painted, or made a fact.
    """

    began: int
    departed: int = 0
    latest: int = 0
    active: ActiveRanges = ActiveRanges()
    dated: Chunked[int] = Chunked()
    here: Whereat | None = None
    mentions: Chunked[Mention] = Chunked()

    # Only in the players' ledger, which has the shared chart.
    sketches: Chunked[Sketched] = Chunked()
    sharings: tuple[Shared, ...] = ()
    retracings: tuple[Retraced, ...] = ()

    def standing(self, things: Iterable[T]) -> list[T]:
        active = self.active
        return [each for each in things if active.holds(each.commit)] if active.since else list(things)

    def itinerary(self) -> Sequence[Mention]:
        """Its standing mentions, at the places that the party has since learned to be right."""
        mentions = self.standing(self.mentions)
        for retraced in self.standing(self.retracings):
            mentions = [_set_right(each, retraced) for each in mentions]
        sharings = self.standing(self.sharings)
        if sharings and (kept := sharings[-1].event.trail_kept) is not None:
            return [_nowhere(each) if each.at and each.at.step > kept else each for each in mentions]
        return mentions

    def last_place(self) -> Whereat | None:
        return next((each.at for each in reversed(self.mentions) if self.active.holds(each.commit)), None)


def _set_right(mention: Mention, retraced: Retraced) -> Mention:
    at, bearings = mention.at, retraced.event
    if at is None or mention.commit >= retraced.commit or at.step <= bearings.trail_kept:
        return mention
    way = (*bearings.retraced, bearings.after)
    true = way[min(at.step - bearings.trail_kept, len(way)) - 1]
    place, line = (true.col, true.row), mention.line
    if line and line.about == (at.hex,):
        line = replace(line, about=(place,))
    return replace(mention, at=replace(at, hex=place), line=line)


def _nowhere(mention: Mention) -> Mention:
    assert mention.at
    line = mention.line and replace(mention.line, about=())
    return replace(mention, at=replace(mention.at, hex=None), line=line)
