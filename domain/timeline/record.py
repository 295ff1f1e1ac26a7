"""A journey's stored commits, read a page at a time and no further than they are needed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from msgspec.structs import replace

from domain.errors import TooLarge
from domain.journey.play import Reducer, S, Views
from domain.timeline.checkpoints import Checkpoint, Checkpointer
from domain.timeline.commits import Commit
from domain.timeline.projection import Counters, Projection, advance
from domain.timeline.standing import Path, events_of, rewind_of
from domain.values import Value

MAX_HELD = 64 * 2**20

_LONGEST_PAGE = 1_024


class Window(Value, kw_only=True):
    """One page of an audience's commits, by their positions in its numbering. `only` picks some out.

    It ends at `limit` commits, or with the one that brings it to `size` bytes.
    """

    gm: bool
    after: int
    until: int
    limit: int = 48
    size: int = 2**20
    backwards: bool = False
    only: Sequence[int] | None = None

    def following(self, page: Sequence[Commit]) -> "Window | None":
        """None if `page` was the last. Pages grow, since whoever reads on is likely to read far."""
        if len(page) < self.limit and sum(commit.size for commit in page) < self.size:
            return None
        reached = page[-1].position_for(gm=self.gm)
        longer = replace(self, limit=min(4 * self.limit, _LONGEST_PAGE))
        rest = replace(longer, until=reached - 1) if self.backwards else replace(longer, after=reached)
        return rest if rest.after < rest.until else None


class Bookmark(Value):
    """Where a stored checkpoint is."""

    slot: int
    tips: Views[int]
    leg: int


class Store(Protocol[S]):
    """One stream's rows."""

    def page(self, window: Window) -> Sequence[Commit]: ...

    def bookmarks(self) -> Iterable[Bookmark]: ...

    def checkpoint(self, bookmark: Bookmark) -> Checkpoint[S] | None: ...


class TooMuchToHold(TooLarge):
    """A job needs more of a record at once than it may have."""


@dataclass(frozen=True, slots=True)
class Record(Generic[S]):
    """As far as `counters` reach, for one audience. Players' commits are the published ones, still whole."""

    reducer: Reducer[S]
    store: Store[S]
    counters: Views[Counters]
    gm: bool = True
    most_held: int = MAX_HELD

    @property
    def own(self) -> Counters:
        return self.counters.of(gm=self.gm)

    def position(self, commit: Commit) -> int:
        return commit.position_for(gm=self.gm)

    def pages(self, after: int = 0, until: int | None = None, limit: int = 48) -> Iterator[Sequence[Commit]]:
        """Whether they stand or not."""
        end = self.own.version if until is None else until
        return _pages(self.store, Window(gm=self.gm, after=after, until=end, limit=limit))

    def first_after(self, position: int) -> Commit | None:
        return next(iter(next(self.pages(position, limit=1), ())), None)

    def at(self, positions: Sequence[int]) -> Iterator[Commit]:
        after, until = min(positions, default=1) - 1, max(positions, default=0)
        window = Window(gm=self.gm, after=after, until=until, limit=_LONGEST_PAGE, only=positions)
        return (commit for page in _pages(self.store, window) for commit in page)

    def along(self, path: Path, after: int = 0) -> Iterator[Commit]:
        window: Window | None = Window(gm=self.gm, after=after, until=path.tip)
        while window and window.after < window.until:
            page = self.store.page(replace(window, after=path.resumes_after(window.after)))
            yield from (commit for commit in page if path.holds(self.position(commit)))
            window = window.following(page)

    def back_along(self, path: Path) -> Iterator[Commit]:
        window: Window | None = Window(gm=self.gm, after=0, until=path.tip, limit=12, backwards=True)
        while window:
            page = self.store.page(replace(window, until=path.until(window.until).tip))
            yield from (commit for commit in page if path.holds(self.position(commit)))
            window = window.following(page)

    def holding(self, commits: Iterable[Commit]) -> Iterator[Commit]:
        """For commits that are all to stay in memory."""
        size = 0
        for commit in commits:
            size += commit.size
            if size > self.most_held:
                limit = f"{MAX_HELD // 2**20} MiB"
                raise TooMuchToHold(f"That takes in over {limit} of the record at once; go less far back.")
            yield commit

    def bookmarks(self, path: Path, before_leg: int | None = None) -> list[Bookmark]:
        """Those on a path, latest first."""
        tips = {each: each.tips.of(gm=self.gm) for each in self.store.bookmarks()}
        usable = (
            each for each in tips if path.holds(tips[each]) and not (before_leg and each.leg >= before_leg)
        )
        return sorted(usable, key=tips.__getitem__, reverse=True)

    def checkpoint(self, path: Path, before_leg: int | None = None) -> Checkpoint[S]:
        """The latest on a path, or else the blank state."""
        stored = map(self.store.checkpoint, self.bookmarks(path, before_leg))
        return next(filter(None, stored), Checkpoint(self.reducer.start))

    def towards_leg(self, leg: int) -> Iterator[Commit]:
        """The standing commits, from a little before a leg opened."""
        nearest = self.bookmarks(self.own.path, leg)[:1]
        return self.along(self.own.path, nearest[0].tips.of(gm=self.gm) if nearest else 0)

    def fold(self, path: Path, checkpointer: Checkpointer[S]) -> Checkpoint[S]:
        """Of the GM's record alone, since it makes both views."""
        start = self.checkpoint(path)
        return checkpointer.fold(start, self.along(path, start.tips.gm))

    def project(self, checkpointer: Checkpointer[S]) -> Projection[S]:
        return self.fold(self.counters.gm.path, checkpointer).projection(self.counters)


def _pages(store: Store[S], first: Window) -> Iterator[Sequence[Commit]]:
    window: Window | None = first
    while window and window.after < window.until:
        yield (page := store.page(window))
        window = window.following(page)


def played_on(reducer: Reducer[S], earlier: Projection[S], later: Sequence[Commit]) -> Projection[S] | None:
    """None if there is a rewind among them."""
    if any(map(rewind_of, later)):
        return None
    return Projection(reducer.evolve_views(earlier.views, events_of(later)), advance(earlier.counters, later))


def catch_up(reducer: Reducer[S], store: Store[S], earlier: Projection[S], until: int) -> Projection[S]:
    """A stream's projection at a position. After a rewind, the state is folded anew from a checkpoint."""
    counters = earlier.counters
    projection: Projection[S] | None = earlier
    for page in _pages(store, Window(gm=True, after=earlier.position, until=until, limit=_LONGEST_PAGE)):
        projection = projection and played_on(reducer, projection, page)
        counters = projection.counters if projection else advance(counters, page)
    return projection or Record(reducer, store, counters).project(Checkpointer(reducer))
