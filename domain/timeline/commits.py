"""A commit is one command: who sent it, what it drew, and the events that came of it."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import zip_longest
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, field
from msgspec.structs import replace

from domain.decoding import decode
from domain.dice import Draws
from domain.errors import Damaged
from domain.events import Event
from domain.journey.commands import Command
from domain.journey.play import NarratedEvent
from domain.journey.ruleset import RuleSet
from domain.journey.world import Whereabouts, WorldMark
from domain.people import Actor, Author
from domain.stored import decode_stored
from domain.validation import PathPart
from domain.values import IN_WORDS, Id, Name, Value


class Call(Value):
    """A command, as it is sent to `commands/{command}`."""

    command: Name
    body: Annotated[
        Raw,
        Meta(
            extra={IN_WORDS: "an object"}, extra_json_schema={"type": "object", "additionalProperties": True}
        ),
    ]

    def decoded(self, game: RuleSet[Any, Any], within: Sequence[PathPart] = ()) -> Command:
        """`within` is the way to the call in a request's body."""
        command: Command = decode(
            self.body,
            game.rule(self.command).command,
            whole="The command's body",
            within=(*within, PathPart("body", "")),
        )
        return command


def call_of(name: str, command: Value) -> Call:
    return Call(name, Raw(msgspec.json.encode(command)))


class EventMetadata(Value, omit_defaults=True):
    """What is kept beside each event."""

    id: Id
    leg: int
    narration: str
    replaces: Id | None = None
    where: Whereabouts | None = None


class Amending(Value):
    """The amendment that corrected a command, or else the last one that played it again."""

    author: Author
    at: Annotated[datetime, Meta(tz=True)]
    corrected: Annotated[bool, Meta(description="It changed or added this very command.")]


class Details(Value, omit_defaults=True):
    """All of a commit that a replay does not need.

    `at` and `author` are those of the command as it was first played, and `origin` is its id then. So is
    `world`, which every commit of a world and of its journeys has.
    """

    id: Id
    at: datetime
    author: Actor
    call: Call
    draws: Draws
    metadata: tuple[EventMetadata, ...] = field(name="captions")
    replaces: Id | None = None
    origin: Id | None = None
    amended_by: Amending | None = None
    world: WorldMark | None = None

    @property
    def lineage(self) -> str:
        """The same for every replay of one command. Format 1 noted only the commit before."""
        return self.origin or self.replaces or self.id

    @property
    def narration(self) -> tuple[str, ...]:
        return tuple(each.narration for each in self.metadata)


class Commit(Value):
    """One row of a campaign's log. Its stream is a journey's id, a world's, or the campaign's own.

    `position` numbers its last event among all the campaign's, and `public_position` its last public one
    among those that players see (0 if it has none). An `echo` is an amendment's replay of a commit whose
    public events came out the same: players keep the original, whose public position it carries.

    `stamp` is its append's random number. A database that has gone back in time uses a position again, but
    never with the same stamp. `size` is its bytes in the log, once it is there.
    """

    stream: str
    position: int
    public_position: int
    echo: bool
    leg: int
    events: tuple[Event, ...]
    # As read from the log they stay undecoded, since a replay has no use for them.
    kept_details: Details | Raw
    stamp: int = 0
    size: int = 0

    @property
    def published(self) -> bool:
        return self.public_position > 0 and not self.echo

    def position_for(self, *, gm: bool) -> int:
        return self.position if gm else self.public_position

    def events_for(self, *, gm: bool) -> tuple[Event, ...]:
        return self.events if gm else self.public_events()

    def first_position_for(self, *, gm: bool) -> int:
        return self.position_for(gm=gm) - len(self.events_for(gm=gm)) + 1

    def public_events(self) -> tuple[Event, ...]:
        return tuple([event.for_players() for event in self.events if event.public])

    def details(self) -> Details:
        kept = self.kept_details
        if isinstance(kept, Details):
            return kept
        try:
            details: Details = decode_stored(kept, Details)
        except msgspec.DecodeError as error:
            raise Damaged(f"A command of journey {self.stream} cannot be read.") from error
        return details

    def with_metadata(self, details: Details, *, gm: bool) -> list[tuple[Event, EventMetadata]]:
        """It takes the details, so that a caller who needs them too decodes them once."""
        pairs = zip(self.events, details.metadata, strict=True)
        return list(pairs) if gm else [(event.for_players(), each) for event, each in pairs if event.public]

    def command_id(self, details: Details) -> str:
        """Its first public event's id, or else its first event's: so both audiences know it alike."""
        for event, metadata in zip(self.events, details.metadata, strict=True):
            if event.public:
                return self.known_as(event, metadata)
        return details.metadata[0].id

    def known_as(self, event: Event, metadata: EventMetadata) -> str:
        """An event's id; for a public one of an echo, that of the original which players still have."""
        return (self.echo and event.public and metadata.replaces) or metadata.id

    def narration(self, *, gm: bool) -> list[str]:
        return [metadata.narration for _, metadata in self.with_metadata(self.details(), gm=gm)]


def seen_by(commits: Iterable[Commit], *, gm: bool) -> list[Commit]:
    """The record that an audience has: for players, the public events alone, in their own numbering."""
    if gm:
        return list(commits)
    return [
        replace(commit, position=commit.public_position, events=commit.public_events())
        for commit in commits
        if commit.published
    ]


class Provenance(Value, kw_only=True):
    """Where an amendment's commit comes from. `forerunners` are the events that its own replace, in order."""

    at: datetime | None = None
    origin: str | None = None
    amended_by: Amending | None = None
    replaces: str | None = None
    forerunners: Sequence[str | None] = ()
    echo_of: Commit | None = None


_PLAYED_NOW = Provenance()


class CommitBuilder:
    """Numbers the commits of one append, from the head of the campaign's log."""

    def __init__(
        self, position: int, public_position: int, at: datetime, mint: Callable[[], str], stamp: int = 0
    ) -> None:
        self.position = position
        self.public_position = public_position
        self.commits: list[Commit] = []
        self.at = at
        self.mint = mint
        self.stamp = stamp

    def write(
        self,
        stream: str,
        author: Actor,
        call: Call,
        narrated: Sequence[NarratedEvent],
        draws: Draws | None = None,
        source: Provenance = _PLAYED_NOW,
        *,
        world: WorldMark | None = None,
    ) -> Commit:
        events, echo_of = tuple([each.event for each in narrated]), source.echo_of
        published = 0 if echo_of else sum([event.public for event in events])
        self.position += len(events)
        self.public_position += published
        metadata = [
            EventMetadata(self.mint(), each.leg, each.narration, forerunner, each.where)
            for each, forerunner in zip_longest(narrated, source.forerunners)
        ]
        details = Details(
            self.mint(),
            source.at or self.at,
            author,
            call,
            draws or Draws(),
            tuple(metadata),
            source.replaces,
            source.origin,
            source.amended_by,
            world,
        )
        public_position = echo_of.public_position if echo_of else self.public_position if published else 0
        commit = Commit(
            stream,
            self.position,
            public_position,
            bool(echo_of),
            narrated[-1].leg,
            events,
            details,
            self.stamp,
        )
        self.commits.append(commit)
        return commit
