"""The events by which the past changes. Each is the first event of its commit, for its audience."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.events import Event, Prominence, PublicEvent
from domain.values import Id, Value

RewindCause = Literal["undo", "redo", "amendment"]
Action = Literal["replace", "remove", "insert_before", "insert_after"]


class Span(Value):
    """The journey's events from one position to another, both included."""

    first: int
    last: int


class Rewind(Event, kw_only=True):
    """Changes which of a journey's events stand. A rewind itself is never undone."""

    back_to: Annotated[int, Meta(description="The journey's events after this position stop standing.")]
    restored: Annotated[tuple[Span, ...], Meta(description="Then these stand again.")] = ()


class Revision(Rewind, kw_only=True):
    """A rewind as the GM sees it."""

    seen_count: Annotated[int, Meta(description="How many of the events taken back players have seen.")] = 0
    seen: Annotated[
        tuple[str, ...], Meta(description="The latest of their narration, up to 500 characters in all.")
    ] = ()
    continued_by: Annotated[
        tuple[Id, ...], Meta(description="Later journeys that drew on this. They do not change.")
    ] = ()


class Undone(Revision, tag="undone", kw_only=True):
    """The GM took back the last command or amendment, or went back to the opening of a leg."""

    to_leg: int | None = None


class Redone(Revision, tag="redone", kw_only=True):
    """The GM brought back what the last undo took, with the same dice."""


class Amended(Revision, tag="amended", kw_only=True):
    """The GM changed past commands. The commits that follow are the journey played again from there."""

    action: Annotated[Action, Meta(description="That of its first edit. Its stored command has them all.")]
    target: Annotated[Id, Meta(description="The commit that the first edit changed, or inserted beside.")]
    replayed: Annotated[int, Meta(description="How many commits follow as part of the amendment.")]
    dropped: Annotated[tuple[Id, ...], Meta(description="Commits dropped to settle conflicts.")] = ()


class HistoryChanged(Rewind, tag="history_changed", kw_only=True):
    """The past that players know has changed, so read the state again. Its positions are the players'."""

    prominence = Prominence.STORY
    public: ClassVar[bool] = True

    cause: RewindCause


REWINDS = (Undone, Redone, Amended, HistoryChanged)


class TakenBack(PublicEvent, tag="taken_back"):
    """In the players' view, the place of an event that no longer stands. It is served, and never stored."""


class Illegible(PublicEvent, tag="illegible"):
    """In the feed, the place of a command's events that are damaged in storage. It is never stored."""


class HistoryLost(PublicEvent, tag="history_lost"):
    """Your place is not in the log. Read everything afresh.

    The database has gone back in time, or your token's new role numbers the events otherwise.
    Its `position` and `id` are those of the log's last event, so go on from there. It is never stored.
    """
