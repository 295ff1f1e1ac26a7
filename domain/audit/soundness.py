"""Whether a log is one that the service could have written, so that every later read of it will work."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from heapq import merge
from itertools import chain
from operator import attrgetter
from typing import Any, Generic, NamedTuple

from msgspec import Raw

from domain.audit.filters import type_of
from domain.audit.record import restored_by
from domain.campaign import REDUCER, Campaign
from domain.errors import Invalid
from domain.events import Event
from domain.games import GAMES
from domain.journey.play import Reducer, S, Views
from domain.timeline.commits import Commit, seen_by
from domain.timeline.events import Amended, HistoryChanged, Revision, Rewind
from domain.timeline.projection import NO_COUNTERS, Projection, advance, discount
from domain.timeline.standing import rewind_of
from domain.timeline.undo import Tree

_CHECKPOINT_EVERY = 64
_NO_EVENTS, _NO_DETAILS = (Event(),), Raw()


class Unsound(Invalid):
    """The message names the fault, as a clause."""


class Mark(NamedTuple):
    """What numbering needs of a commit."""

    position: int
    public_position: int
    events: int
    public_events: int
    echo: bool


def mark_of(commit: Commit) -> Mark:
    shown = len(commit.public_events())
    return Mark(commit.position, commit.public_position, len(commit.events), shown, commit.echo)


def check_numbering(marks: Iterable[Mark], head: tuple[int, int]) -> None:
    """A whole campaign's commits, in order, have no gap in either numbering and end at its head."""
    position = public = 0
    for mark in marks:
        if not mark.events or mark.position != position + mark.events:
            raise Unsound(f"the commit at position {mark.position} does not follow on from {position}")
        position = mark.position
        public += 0 if mark.echo else mark.public_events
        due = range(1, public + 1) if mark.echo else [public if mark.public_events else 0]
        if mark.public_position not in due:
            raise Unsound(f"the commit at position {position} has the wrong public position")
    if (position, public) != head:
        raise Unsound(f"the log ends at {position} (public {public}), not at {head[0]} (public {head[1]})")


def examine_campaign(record: Sequence[Commit]) -> Projection[Campaign]:
    """The projection of a campaign's own stream, if that is sound."""

    def inspect(commit: Commit, _: Views[Campaign]) -> None:
        if rewind_of(commit):
            raise Unsound("a campaign's own events cannot be undone")

    projection = _examine(REDUCER, record, inspect)
    journeys = projection.views.gm.journeys
    for journey, listing in journeys.items():
        if listing.rules not in GAMES:
            raise Unsound(f"journey {journey} is under rules that this release does not have")
        if listing.continues and listing.continues not in journeys:
            raise Unsound(f"journey {journey} continues one that is missing")
    return projection


def examine_journey(
    campaign: Campaign, journey: str, record: Sequence[Commit], maps: Container[str]
) -> Projection[Any]:
    """The projection of a journey, if every branch of it is sound, undone ones too."""
    if journey not in campaign.journeys:
        raise Unsound(f"the campaign never opened journey {journey}")
    game = campaign.game(journey)

    def inspect(commit: Commit, views: Views[Any]) -> None:
        if commit.leg < 1:
            raise Unsound("the journey has not set out")
        for state in (views.gm, views.public):
            game.view(state)
        for asset in game.assets(views.gm):
            if asset not in maps:
                raise Unsound(f"map {asset} is missing")

    return _examine(game.reducer, record, inspect)


def _examine(
    reducer: Reducer[S], record: Sequence[Commit], inspect: Callable[[Commit, Views[S]], None]
) -> Projection[S]:
    """It keeps no commit, so `record` may read them from a file as they are asked for."""
    if not record:
        raise Unsound("a stream has no events")
    walk = _Walk(reducer.start, reducer.evolve_views, lambda index: record[index].events)
    players = _Walk(reducer.blank, reducer.evolve, lambda index: record[index].public_events())
    counters, rewinds = NO_COUNTERS, []
    for index, commit in enumerate(record):
        with naming(f"at position {commit.position}"):
            _check_shape(reducer, commit)
            walk.take(index, commit)
            for seen in seen_by((commit,), gm=False):
                players.take(index, seen)
            # An amendment is filed under its notice to the players, whose past may part from it legs later.
            leg = commit.details().metadata[0].leg if isinstance(commit.events[0], Amended) else commit.leg
            if leg != reducer.leg_of(walk.state.gm):
                raise Unsound("the commit is filed under the wrong leg")
            inspect(commit, walk.state)
            counters = advance(counters, (commit,))
            if rewind_of(commit):
                rewinds.append(_outline(commit.position, commit.events[:1]))
    with naming(f"by position {counters.gm.version}"):
        if rewinds and _path_by_tree(walk.played, rewinds) != walk.path:
            raise Unsound("the undos and redos do not agree with each other")
        if players.state != walk.state.public:
            raise Unsound("the players' record does not give the public view")
    return Projection(walk.state, discount(counters, walk.taken_back()) if rewinds else counters)


class _Walk(Generic[S]):
    """One audience's way through a record, rewinds and all, with a state kept only every so often."""

    def __init__(
        self, start: S, evolve: Callable[[S, Iterable[Event]], S], events_at: Callable[[int], Sequence[Event]]
    ) -> None:
        self.state = start
        self.path = array("q")
        self.played = array("q")
        self._evolve = evolve
        self._events_at = events_at
        self._checkpoints = [start]
        self._indexes = array("q")

    def take(self, index: int, commit: Commit) -> None:
        if rewind := rewind_of(commit):
            self._rewind(rewind)
        else:
            self.played.append(commit.position)
            self._indexes.append(index)
            self._step(commit.position, commit.events)

    def taken_back(self) -> Iterator[Event]:
        return chain.from_iterable(map(self._events_of, set(self.played).difference(self.path)))

    def _events_of(self, position: int) -> Sequence[Event]:
        return self._events_at(self._indexes[bisect_left(self.played, position)])

    def _step(self, position: int, events: Iterable[Event]) -> None:
        self.state = self._evolve(self.state, events)
        self.path.append(position)
        if len(self.path) % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(self.state)

    def _rewind(self, rewind: Rewind) -> None:
        kept = bisect_right(self.path, rewind.back_to)
        if not kept or self.path[kept - 1] != rewind.back_to:
            raise Unsound(f"a rewind goes back to {rewind.back_to}, where no standing command ends")
        bounds = [rewind.back_to, *(end for span in rewind.restored for end in (span.first, span.last))]
        if bounds != sorted(bounds) or bounds[-1] > self.played[-1]:
            raise Unsound("a rewind restores events out of order")
        checkpoint = kept // _CHECKPOINT_EVERY
        again = [*self.path[checkpoint * _CHECKPOINT_EVERY : kept], *restored_by(rewind, self.played)]
        del self.path[checkpoint * _CHECKPOINT_EVERY :], self._checkpoints[checkpoint + 1 :]
        self.state = self._checkpoints[-1]
        for position in again:
            self._step(position, self._events_of(position))


def _check_shape(reducer: Reducer[S], commit: Commit) -> None:
    events = commit.events
    if len(commit.details().metadata) != len(events):
        raise Unsound("the events and their captions differ in number")
    if isinstance(events[0], Revision):
        events = events[1 : -1 if isinstance(events[-1], HistoryChanged) else None]
        if commit.echo or any(event.public or type(event) in reducer.fold for event in events):
            raise Unsound("a rewind is mixed with play")
    for event in events:
        if type(event) not in reducer.narration:
            raise Unsound(f"a {type_of(event)} event is out of place")


def _path_by_tree(played: Iterable[int], rewinds: Iterable[Commit]) -> "array[int]":
    """The positions that stand, as the next undo will reckon them."""
    tree = Tree(list(merge(map(_outline, played), rewinds, key=attrgetter("position"))))
    return array("q", (commit.position for commit in tree.path(tree.tip)))


def _outline(position: int, events: tuple[Event, ...] = _NO_EVENTS) -> Commit:
    """As little of a commit as the tree of undos needs."""
    return Commit("", position, 0, False, 0, events, _NO_DETAILS)


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Turns whatever goes wrong with a log into a fault at a place."""
    try:
        yield
    except Unsound as fault:
        raise Unsound(f"{place}, {fault}") from None
    except Exception as error:
        # A fold trusts its events, so those that no rule made can fail in it in any way at all.
        raise Unsound(f"{place}, the events cannot be replayed ({error!r:.200})") from error
