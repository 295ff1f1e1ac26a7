"""All that is known of a stream, as the fold of its commits."""

from collections.abc import Iterable, Sequence
from typing import Generic

from msgspec import field
from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Reducer, S, Views
from domain.timeline.commits import Commit
from domain.timeline.events import HistoryChanged
from domain.timeline.standing import ActiveRanges, events_of, rewind_of
from domain.values import Value

MAX_EVENTS = 100_000
# Looking into the past reads a whole record, and one amendment can double it.
MAX_RECORDED = 1_000_000


class Counters(Value):
    """One audience's count of a stream: of the public events for players, and of the rest for the GM.

    `events` counts those that stand, and `recorded` all that were ever appended.
    """

    version: int = 0
    events: int = 0
    recorded: int = 0
    active: ActiveRanges = field(default=ActiveRanges(), name="standing")


class Projection(Value, Generic[S]):
    views: Views[S]
    counters: Views[Counters] = field(name="tallies")

    @property
    def position(self) -> int:
        return self.counters.gm.version

    @property
    def recorded(self) -> int:
        return self.counters.gm.recorded + self.counters.public.recorded


NO_COUNTERS = Views(Counters(), Counters())


def project(reducer: Reducer[S], record: Sequence[Commit]) -> Projection[S]:
    """Replays a stream's whole record."""
    return _fold_in(reducer, Projection(reducer.start, NO_COUNTERS), record)


def catch_up(reducer: Reducer[S], projection: Projection[S], later: Sequence[Commit]) -> Projection[S] | None:
    """Folds later commits in. None if one of them goes back to before it, which takes the whole record."""
    if any(rewind and rewind.back_to < projection.position for rewind in map(rewind_of, later)):
        return None
    return _fold_in(reducer, projection, later)


def _fold_in(reducer: Reducer[S], projection: Projection[S], later: Sequence[Commit]) -> Projection[S]:
    counters = advance(projection.counters, later)
    return Projection(
        reducer.evolve_views(projection.views, events_of(counters.gm.active.among(later))), counters
    )


def advance(counters: Views[Counters], later: Sequence[Commit]) -> Views[Counters]:
    """If any of `later` takes back a commit from before them, its events are still to `discount`."""
    gm, public = counters.gm, counters.public
    version, stands, public_version, stands_publicly = (
        gm.version,
        gm.active,
        public.version,
        public.active,
    )
    for commit in later:
        version = commit.position
        public_version = commit.public_position if commit.published else public_version
        if rewind := rewind_of(commit):
            stands = stands.after(rewind, version)
            if isinstance(notice := commit.events[-1], HistoryChanged):
                stands_publicly = stands_publicly.after(notice, public_version)
    appended = _count(events_of(later))
    added = appended if stands is gm.active else _count(events_of(stands.among(later)))
    return Views(
        Counters(version, gm.events + added.gm, gm.recorded + appended.gm, stands),
        Counters(
            public_version, public.events + added.public, public.recorded + appended.public, stands_publicly
        ),
    )


def discount(counters: Views[Counters], taken_back: Iterable[Event]) -> Views[Counters]:
    gm, public, counts = counters.gm, counters.public, _count(taken_back)
    return Views(
        replace(gm, events=gm.events - counts.gm), replace(public, events=public.events - counts.public)
    )


def _count(events: Iterable[Event]) -> Views[int]:
    public = [event.public for event in events]
    return Views(public.count(False), public.count(True))


def require_room(before: Views[Counters], after: Views[Counters], *, gm: bool) -> None:
    """Players are never held to the count of secret events, which would tell them of it."""
    limited = [("public", before.public, after.public), *([("secret", before.gm, after.gm)] if gm else [])]
    for kind, was, now in limited:
        if now.events > MAX_EVENTS and now.events > was.events:
            raise Refused(f"A journey holds at most {MAX_EVENTS:,} {kind} events; end it and continue anew.")
