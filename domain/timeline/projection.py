"""All that is known of a stream, as the fold of its commits."""

from collections.abc import Iterable
from typing import Generic, Literal

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import S, Views
from domain.timeline.amending.additions import Additions
from domain.timeline.commits import Commit
from domain.timeline.events import Amended, HistoryChanged, Redone, Rewind, RewindCause, Span, Undone
from domain.timeline.standing import ActiveRanges, Path, rewind_of
from domain.values import Value

MAX_EVENTS = 100_000
# The dice's tallies and a download read a whole record, and one amendment can double it.
MAX_RECORDED = 1_000_000


class RewindMark(Value, array_like=True):
    """What a projection keeps of a rewind, so that finding one's way about the record reads none of it.

    `previous` is the commit before it, and `end` the last that it replayed, or else itself. `from_leg` is the
    furthest leg since the rewind before, and `to_leg` the one that play goes on from.
    """

    kind: RewindCause | Literal["undo_to_leg"]
    previous: int
    position: int
    end: int
    back_to: int
    restored: tuple[Span, ...]
    from_leg: int
    to_leg: int


class Counters(Value):
    """One audience's count of a stream: of the public events for players, and of the rest for the GM.

    `stamp` is that of the commit at `version`, and `leg` the furthest since the last rewind. `events` counts
    those that stand, and `recorded` all that were ever appended. `replaying` is how many commits the last
    amendment has still to bring.
    """

    version: int = 0
    stamp: int = 0
    leg: int = 0
    events: int = 0
    recorded: int = 0
    active: ActiveRanges = ActiveRanges()
    rewinds: tuple[RewindMark, ...] = ()
    replaying: int = 0
    amended: Additions = Additions()

    @property
    def path(self) -> Path:
        return self.active.path(self.version)


class Projection(Value, Generic[S]):
    views: Views[S]
    counters: Views[Counters]

    @property
    def position(self) -> int:
        return self.counters.gm.version

    @property
    def standing(self) -> int:
        return self.counters.gm.events + self.counters.public.events

    @property
    def recorded(self) -> int:
        return self.counters.gm.recorded + self.counters.public.recorded


NO_COUNTERS = Views(Counters(), Counters())


def advance(counters: Views[Counters], later: Iterable[Commit]) -> Views[Counters]:
    """A rewind leaves `events` wrong, until a checkpoint's `projection` counts them afresh."""
    gm, public = counters.gm, counters.public
    for commit in later:
        if rewind := rewind_of(commit):
            gm = _rewound(gm, commit, commit.position, rewind)
            if isinstance(notice := commit.events[-1], HistoryChanged):
                public = _rewound(public, commit, commit.public_position, notice)
        elif gm.replaying:
            gm = _replayed(gm, commit)
        added = count(commit.events)
        gm = _counted(gm, commit, commit.position, added.gm)
        if commit.published:
            public = _counted(public, commit, commit.public_position, added.public)
        elif commit.echo:
            public = replace(public, recorded=public.recorded + added.public)
    return Views(gm, public)


def _counted(was: Counters, commit: Commit, position: int, added: int) -> Counters:
    leg, events, recorded = max(was.leg, commit.leg), was.events + added, was.recorded + added
    return Counters(
        position, commit.stamp, leg, events, recorded, was.active, was.rewinds, was.replaying, was.amended
    )


def _rewound(was: Counters, commit: Commit, position: int, rewind: Rewind) -> Counters:
    back_to, restored = rewind.back_to, rewind.restored
    mark = RewindMark(
        _kind(rewind), was.version, position, position, back_to, restored, was.leg, leg_after(commit, rewind)
    )
    return replace(
        was,
        leg=0,
        active=was.active.after(back_to, restored, position),
        rewinds=(*was.rewinds, mark),
        replaying=rewind.replayed if isinstance(rewind, Amended) else 0,
        amended=was.amended.after(commit) if isinstance(rewind, Amended) else was.amended,
    )


def _replayed(was: Counters, commit: Commit) -> Counters:
    if was.replaying > 1:
        return replace(was, replaying=was.replaying - 1)
    return replace(
        was, replaying=0, rewinds=(*was.rewinds[:-1], replace(was.rewinds[-1], end=commit.position))
    )


def _kind(rewind: Rewind) -> RewindCause | Literal["undo_to_leg"]:
    return "undo_to_leg" if isinstance(rewind, Undone) and rewind.to_leg else cause_of(rewind)


def cause_of(rewind: Rewind) -> RewindCause:
    match rewind:
        case HistoryChanged():
            return rewind.cause
        case Undone():
            return "undo"
        case Redone():
            return "redo"
    return "amendment"


def leg_after(commit: Commit, first: Event) -> int:
    """An amendment is filed under its notice to the players, whose past may part from it legs later."""
    return commit.details().metadata[0].leg if isinstance(first, Amended) else commit.leg


def count(events: Iterable[Event]) -> Views[int]:
    """The secret ones, and the public ones."""
    public = [event.public for event in events]
    return Views(public.count(False), public.count(True))


def require_room(before: Views[Counters], after: Views[Counters], *, gm: bool) -> None:
    """Players are never held to the count of secret events, which would tell them of it."""
    limited = [("public", before.public, after.public), *([("secret", before.gm, after.gm)] if gm else [])]
    for kind, was, now in limited:
        if now.events > MAX_EVENTS and now.events > was.events:
            whose, remedy = (
                ("A journey", "end it and continue anew")
                if now.leg
                else ("A world's own record", "undo some")
            )
            raise Refused(f"{whose} holds at most {MAX_EVENTS:,} {kind} events; {remedy}.")
