"""Stored commands, as the GM reads them to find the one to amend."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from domain.audit.record import Reading, reason_of
from domain.dice import Draws
from domain.people import Author, author_of
from domain.timeline.commits import Amending, Call, Commit
from domain.timeline.entries import Undoing
from domain.timeline.standing import rewind_of
from domain.values import Id, Value


class StoredCommand(Value, kw_only=True):
    """One commit: a command, what it drew and what came of it."""

    id: Annotated[Id, Meta(description="What an amendment names as its `commit`.")]
    position: Annotated[int, Meta(description="That of its last event.")]
    leg: Annotated[int, Meta(description="The leg that it was sent in.")]
    command_id: Annotated[Id, Meta(description="That of its events.")]
    at: datetime
    author: Author
    amended_by: Amending | None
    call: Call
    draws: Draws
    narration: Annotated[tuple[str, ...], Meta(description="A line for each of its events.")]
    override: Annotated[bool, Meta(description="The GM overrode the game.")]
    reason: str | None
    undone: bool
    undone_by: Undoing | None
    amendable: Annotated[bool, Meta(description="It stands, and is not itself an undo, redo or amendment.")]
    replaces: Annotated[Id | None, Meta(description="The commit that an amendment replayed as this one.")]


def stored_command(reading: Reading, commit: Commit) -> StoredCommand:
    details, undoing = commit.details(), reading.undoing(commit)
    return StoredCommand(
        id=details.id,
        position=commit.position,
        leg=details.metadata[0].leg,
        command_id=commit.command_id(details),
        at=details.at,
        author=author_of(details.author),
        amended_by=details.amended_by,
        call=details.call,
        draws=details.draws,
        narration=details.narration,
        override=reading.is_override(commit),
        reason=reason_of(commit),
        undone=undoing is not None,
        undone_by=undoing,
        amendable=not (undoing or rewind_of(commit)),
        replaces=details.replaces,
    )
