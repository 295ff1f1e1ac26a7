"""Whether a stream is one that the service could have written, so that every later read of it will work."""

from collections.abc import Callable, Container, Sequence
from typing import Any, Generic

from domain.audit.faults import Report, Unsound, refuse, reporting
from domain.audit.filters import type_of
from domain.audit.walk import Walk
from domain.campaign import REDUCER, Campaign, JourneyOpened
from domain.games import GAMES, Game
from domain.journey.play import Reducer, S, Views
from domain.timeline.checkpoints import Checkpoint, Checkpointer
from domain.timeline.commits import Commit, seen_by
from domain.timeline.events import HistoryChanged, Revision
from domain.timeline.projection import NO_COUNTERS, Projection, advance, leg_after
from domain.timeline.standing import rewind_of
from domain.timeline.tree import Tree
from domain.world.reducer import REDUCER as WORLD_REDUCER


class Examination(Generic[S]):
    """A replay of every branch of a stream, undone ones too. It is `sound` until it reports a fault.

    It keeps no commit, so `record` may read them from a file as they are asked for.
    """

    def __init__(
        self,
        reducer: Reducer[S],
        record: Sequence[Commit],
        inspect: Callable[[Commit, Views[S]], None],
        report: Report,
    ) -> None:
        self.sound = True
        self.checkpointer = Checkpointer(reducer)
        self._reducer = reducer
        self._record = record
        self._inspect = inspect
        self._hear = report
        self._counters = NO_COUNTERS
        self._walk = Walk(Checkpoint(reducer.start), self.checkpointer.step, record.__getitem__)
        self._players = Walk(
            reducer.blank,
            lambda state, commit: reducer.evolve(state, commit.events),
            lambda index: seen_by((record[index],), gm=False)[0],
        )

    @property
    def checkpoint(self) -> Checkpoint[S]:
        return self._walk.state

    @property
    def projection(self) -> Projection[S]:
        return self.checkpoint.projection(self._counters)

    def run(self, after_each: Callable[[Commit], None] = lambda _: None) -> "Examination[S]":
        if not self._record:
            self._report("a stream has no events")
        lost = False
        for index, commit in enumerate(self._record):
            place = f"at position {commit.position}"
            with reporting(self._report, place):
                check_shape(self._reducer, commit)
            # After a fault the walk has a hole in it, and to go back over that would only name it again.
            lost = lost or (not self.sound and rewind_of(commit) is not None)
            if not lost:
                with reporting(self._report, place):
                    self._take(index, commit)
                    after_each(commit)
        if self.sound:
            with reporting(self._report, f"by position {self._counters.gm.version}"):
                self._check_the_end()
        return self

    def _take(self, index: int, commit: Commit) -> None:
        self._walk.take(index, commit)
        for seen in seen_by((commit,), gm=False) if self.sound else ():
            self._players.take(index, seen)
        self._counters = advance(self._counters, (commit,))
        views = self.checkpoint.views
        if leg_after(commit, commit.events[0]) != self._reducer.leg_of(views.gm):
            raise Unsound("the commit is filed under the wrong leg")
        self._inspect(commit, views)

    def _check_the_end(self) -> None:
        tree, walk = Tree(self._counters.gm), self._walk
        if list(filter(tree.path(tree.tip).holds, walk.played)) != walk.path.tolist():
            raise Unsound("the undos and redos do not agree with each other")
        if self._players.state != self.checkpoint.views.public:
            raise Unsound("the players' record does not give the public view")

    def _report(self, fault: str) -> None:
        self.sound = False
        self._hear(fault)


def of_campaign(record: Sequence[Commit], report: Report = refuse) -> Examination[Campaign]:
    def inspect(commit: Commit, views: Views[Campaign]) -> None:
        if rewind_of(commit):
            raise Unsound("a campaign's own events cannot be undone")
        for opened in (event for event in commit.events if isinstance(event, JourneyOpened)):
            if opened.rules not in GAMES:
                raise Unsound(f"journey {opened.journey} is under rules that this release does not have")
            if opened.world and opened.world not in views.gm.worlds:
                raise Unsound(f"journey {opened.journey} is in a world that is missing")
            if opened.continues and opened.continues not in views.gm.journeys:
                raise Unsound(f"journey {opened.journey} continues one that is missing")

    return Examination(REDUCER, record, inspect, report)


def of_journey(
    game: Game,
    record: Sequence[Commit],
    maps: Container[str],
    report: Report = refuse,
    world: str | None = None,
) -> Examination[Any]:
    missing: set[str] = set()

    def inspect(commit: Commit, views: Views[Any]) -> None:
        if commit.leg < 1:
            raise Unsound("the journey has not set out")
        for state in (views.gm, views.public):
            game.view(state)
        if (views.gm.stay and views.gm.stay.world) != world:
            raise Unsound("the journey is not in the world that the campaign says")
        for asset in game.assets(views.gm):
            if asset not in maps and asset not in missing:
                missing.add(asset)
                raise Unsound(f"map {asset} is missing")

    return Examination(game.reducer, record, inspect, report)


def of_stream(
    campaign: Campaign, stream: str, record: Sequence[Commit], maps: Container[str], report: Report = refuse
) -> Examination[Any]:
    """A journey's, or a world's own."""
    if stream in campaign.worlds:
        return Examination(reducer_of(campaign, stream), record, lambda commit, views: None, report)
    return of_journey(_game_of(campaign, stream), record, maps, report, campaign.journeys[stream].world)


def reducer_of(campaign: Campaign, stream: str) -> Reducer[Any]:
    return WORLD_REDUCER if stream in campaign.worlds else _game_of(campaign, stream).reducer


def _game_of(campaign: Campaign, journey: str) -> Game:
    if journey not in campaign.journeys:
        raise Unsound(f"the campaign never opened journey {journey}")
    return campaign.game(journey)


def check_shape(reducer: Reducer[S], commit: Commit) -> None:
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
