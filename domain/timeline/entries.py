"""The record as an audience reads it: each event in an envelope that says when, where and by whom."""

from collections.abc import Iterator
from datetime import datetime
from typing import Annotated

from msgspec import Meta

from domain.events import Event
from domain.people import Author, author_of
from domain.timeline.commits import Amending, Commit
from domain.timeline.events import RewindCause
from domain.timeline.headlines import headlines
from domain.values import Id, Value


class Undoing(Value):
    """The undo, redo or amendment by which something stopped standing."""

    event: Annotated[Id, Meta(description="The event that says so.")]
    cause: RewindCause
    author: Author
    at: datetime
    reason: Annotated[str | None, Meta(description="Null if none was given, and always for players.")]


class Envelope(Value):
    """What every event has, beside its `type` and its own fields."""

    id: Id
    position: Annotated[int, Meta(description="Its place in the campaign's log, as the caller numbers it.")]
    journey_id: Annotated[Id | None, Meta(description="Null for the campaign's own events, and a world's.")]
    leg: int
    command_id: Annotated[Id, Meta(description="The same for all the events of one command, in every view.")]
    at: Annotated[datetime, Meta(tz=True, description="When it was first played. An amendment keeps it.")]
    author: Author
    amended_by: Amending | None
    narration: Annotated[str, Meta(description="A line for chat. Plain text, never markup.")]
    headline: Annotated[bool, Meta(description="One of the few that a chat should show. Never a secret.")]
    undone: bool
    secret: Annotated[bool, Meta(description="Players never see it.")]
    commit: Annotated[Id | None, Meta(description="Its stored command, for an amendment. Null for players.")]
    replaces: Annotated[Id | None, Meta(description="The event that an amendment replayed as this one.")]
    undone_by: Annotated[Undoing | None, Meta(description="In a journey's record, what took it back.")] = None
    world_id: Annotated[Id | None, Meta(description="The world whose event it is, or whose journey's.")] = (
        None
    )
    date: Annotated[str | None, Meta(description="In a world, the date that it left its party on.")] = None


class Entry(Value):
    envelope: Envelope
    event: Event


def entries(commit: Commit, *, gm: bool) -> Iterator[Entry]:
    """A stored commit's events for one audience, as they read when they were new."""
    if not (gm or commit.published):
        return
    details = commit.details()
    shown = commit.with_metadata(details, gm=gm)
    last = commit.position_for(gm=gm)
    author, command_id = author_of(details.author), commit.command_id(details)
    journey = commit.stream if commit.leg else None
    first, featured = last - len(shown) + 1, headlines([event for event, _ in shown])
    for index, (event, metadata) in enumerate(shown):
        envelope = Envelope(
            id=metadata.id,
            position=first + index,
            journey_id=journey,
            leg=metadata.leg,
            command_id=command_id,
            at=details.at,
            author=author,
            amended_by=details.amended_by,
            narration=metadata.narration,
            headline=index in featured,
            undone=False,
            secret=not event.public,
            commit=details.id if gm else None,
            replaces=metadata.replaces,
            world_id=details.world.world if details.world else None,
            date=metadata.where.date if metadata.where else None,
        )
        yield Entry(envelope, event)
