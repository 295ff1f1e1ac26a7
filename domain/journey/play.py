"""One command being played: the state as it moves, the dice, and the events so far."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Generic, Protocol, Self, TypeVar, cast

from domain.dice import Dice
from domain.errors import Refused
from domain.events import Event, Handlers
from domain.journey.world import Whereabouts, World, WorldMark
from domain.people import Recruit
from domain.tables.library import Editions
from domain.values import Value

S = TypeVar("S")
A = TypeVar("A")


class Views(Value, Generic[S]):
    """A state twice over: folded from every event, and from the public ones alone."""

    gm: S
    public: S

    def of(self, *, gm: bool) -> S:
        return self.gm if gm else self.public


@dataclass(frozen=True, slots=True)
class Reducer(Generic[S]):
    """How a stream of events becomes a state, and lines for chat."""

    blank: S
    fold: Handlers[S, S]
    narration: Handlers[S, str]
    leg_of: Callable[[S], int] = attrgetter("leg")

    @property
    def start(self) -> Views[S]:
        return Views(self.blank, self.blank)

    def evolve(self, state: S, events: Iterable[Event]) -> S:
        fold = self.fold
        for event in events:
            if handler := fold.get(type(event)):
                state = handler(state, event)
        return state

    def evolve_views(self, views: Views[S], events: Iterable[Event]) -> Views[S]:
        fold, gm, public = self.fold, views.gm, views.public
        for event in events:
            if handler := fold.get(type(event)):
                # Until a secret parts them, the two are one object and one fold serves both.
                before, gm = gm, handler(gm, event)
                if event.public:
                    shown = event.for_players()
                    public = gm if public is before and shown is event else handler(public, shown)
        return Views(gm, public)


@dataclass(frozen=True, slots=True)
class Context:
    """What a journey may consult in its campaign. In a world, `earlier` gives the same as it once was."""

    recruits: Mapping[str, Recruit] = field(default_factory=dict)
    assets: Mapping[str, object] = field(default_factory=dict)
    world: World | None = None
    earlier: "Callable[[WorldMark], Context] | None" = None
    tables: Editions = field(default_factory=Editions)

    @property
    def mark(self) -> WorldMark | None:
        return self.world.mark if self.world else None

    def with_tables(self, tables: Editions) -> "Context":
        return replace(self, tables=tables)

    def as_of(self, mark: WorldMark | None) -> "Context":
        return self.earlier(mark).with_tables(self.tables) if self.earlier and mark else self

    def situated(self, state: S) -> S:
        return cast("S", cast("_InWorld", state).situated(self)) if self.world else state

    def recruit(self, character: str) -> Recruit:
        if character not in self.recruits:
            raise Refused("The campaign has no such character; add them to it first.")
        return self.recruits[character]

    def asset(self, asset: str, kind: type[A]) -> A:
        """Something immutable: a map that the GM uploaded, or a world's land at one moment."""
        found = self.assets.get(asset)
        if not isinstance(found, kind):
            raise Refused("The campaign has no such map; upload it first.")
        return found


class _InWorld(Protocol):
    """A state that is played with a world."""

    def situated(self, context: Context) -> Self: ...

    def whereabouts(self, public: Any, world: World) -> Whereabouts | None: ...


class NarratedEvent(Value):
    """An event, with its line for chat and the leg that it leaves the journey in."""

    event: Event
    narration: str
    leg: int
    where: Whereabouts | None = None


class Play(Generic[S]):
    """What a rule works with.

    Rules are generators, and each event is folded as it is yielded, so `state` is always current.
    It does not say who sent the command: what happens must not depend on that.
    """

    def __init__(self, reducer: Reducer[S], views: Views[S], dice: Dice, context: Context) -> None:
        self.views = views
        self.state = context.situated(views.gm)
        self.dice = dice
        self.context = context
        self.narrated: list[NarratedEvent] = []
        self.reducer = reducer
        # The work that its checks' tables have taken, which is bounded for the whole command.
        self.table_steps = 0
        self._times: dict[str, int] = {}

    def nth(self, what: str) -> int:
        """Counts from 1 how often this command has come to something, to tell its dice's purposes apart."""
        self._times[what] = self._times.get(what, 0) + 1
        return self._times[what]

    @property
    def world(self) -> World:
        assert self.context.world, "a journey in a world is played with it"
        return self.context.world

    def record(self, events: Iterable[Event]) -> None:
        reducer, context, world = self.reducer, self.context, self.context.world
        for event in events:
            kind, public = type(event), self.views.public
            known = (context.situated(public) if world else public) if kind.public else self.state
            narration = reducer.narration[kind](known, event)
            if kind in reducer.fold:
                self.views = reducer.evolve_views(self.views, (event,))
                self.state = context.situated(self.views.gm) if world else self.views.gm
            where = cast("_InWorld", self.state).whereabouts(self.views.public, world) if world else None
            self.narrated.append(NarratedEvent(event, narration, reducer.leg_of(self.state), where))
