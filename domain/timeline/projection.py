"""All that is known of a stream, as the fold of its commits."""

from collections.abc import Iterable, Sequence
from typing import Generic

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import S, Story, Views
from domain.timeline.commits import Commit
from domain.timeline.events import HistoryChanged
from domain.timeline.standing import Standing, events_of, rewind_of
from domain.values import Value

MAX_EVENTS = 100_000
# Looking into the past reads a whole record, and one amendment can double it.
MAX_RECORDED = 1_000_000


class Tally(Value):
    """One audience's count of a stream: of the public events for players, and of the rest for the GM.

    `events` counts those that stand, and `recorded` all that were ever appended.
    """

    version: int = 0
    events: int = 0
    recorded: int = 0
    standing: Standing = Standing()


class Projection(Value, Generic[S]):
    views: Views[S]
    tallies: Views[Tally]

    @property
    def position(self) -> int:
        return self.tallies.gm.version

    @property
    def recorded(self) -> int:
        return self.tallies.gm.recorded + self.tallies.public.recorded


NO_TALLIES = Views(Tally(), Tally())


def project(story: Story[S], record: Sequence[Commit]) -> Projection[S]:
    """Replays a stream's whole record."""
    return _fold_in(story, Projection(story.start, NO_TALLIES), record)


def catch_up(story: Story[S], projection: Projection[S], later: Sequence[Commit]) -> Projection[S] | None:
    """Folds later commits in. None if one of them goes back to before it, which takes the whole record."""
    if any(rewind and rewind.back_to < projection.position for rewind in map(rewind_of, later)):
        return None
    return _fold_in(story, projection, later)


def _fold_in(story: Story[S], projection: Projection[S], later: Sequence[Commit]) -> Projection[S]:
    tallies = tally(projection.tallies, later)
    return Projection(
        story.evolve_views(projection.views, events_of(tallies.gm.standing.among(later))), tallies
    )


def tally(tallies: Views[Tally], later: Sequence[Commit]) -> Views[Tally]:
    """If any of `later` takes back a commit from before them, its events are still to `discount`."""
    gm, public = tallies.gm, tallies.public
    version, stands, public_version, stands_publicly = (
        gm.version,
        gm.standing,
        public.version,
        public.standing,
    )
    for commit in later:
        version = commit.position
        public_version = commit.public_position if commit.published else public_version
        if rewind := rewind_of(commit):
            stands = stands.after(rewind, version)
            if isinstance(notice := commit.events[-1], HistoryChanged):
                stands_publicly = stands_publicly.after(notice, public_version)
    appended = _count(events_of(later))
    added = appended if stands is gm.standing else _count(events_of(stands.among(later)))
    return Views(
        Tally(version, gm.events + added.gm, gm.recorded + appended.gm, stands),
        Tally(
            public_version, public.events + added.public, public.recorded + appended.public, stands_publicly
        ),
    )


def discount(tallies: Views[Tally], taken_back: Iterable[Event]) -> Views[Tally]:
    gm, public, counts = tallies.gm, tallies.public, _count(taken_back)
    return Views(
        replace(gm, events=gm.events - counts.gm), replace(public, events=public.events - counts.public)
    )


def _count(events: Iterable[Event]) -> Views[int]:
    public = [event.public for event in events]
    return Views(public.count(False), public.count(True))


def require_room(before: Views[Tally], after: Views[Tally], *, gm: bool) -> None:
    """Players are never held to the count of secret events, which would tell them of it."""
    limited = [("public", before.public, after.public), *([("secret", before.gm, after.gm)] if gm else [])]
    for kind, was, now in limited:
        if now.events > MAX_EVENTS and now.events > was.events:
            raise Refused(f"A journey holds at most {MAX_EVENTS:,} {kind} events; end it and continue anew.")
