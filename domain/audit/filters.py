"""Picking events out of a record."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta

from domain.audit.record import Reading
from domain.catalogue import SERVED_TYPES
from domain.events import Event
from domain.journey.state import LegNumber
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry
from domain.values import Id, Name, Value


def type_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)


if TYPE_CHECKING:
    EventType: TypeAlias = str
else:
    EventType = Literal[tuple(map(type_of, SERVED_TYPES))]


class EventFilter(Value, kw_only=True):
    """An event must meet every condition that is given."""

    leg: Annotated[LegNumber | None, Meta(description="Only those of this leg.")] = None
    character: Annotated[Id | None, Meta(description="Only those that name this character.")] = None
    type: Annotated[tuple[EventType, ...], Meta(description="Only this type. Repeat it for several.")] = ()
    author: Annotated[Name | None, Meta(description="Only those by this author: an id or a name.")] = None
    undone: Annotated[bool | None, Meta(description="Only those undone, or only those that stand.")] = None
    override: Annotated[bool | None, Meta(description="Only the GM's overrides, or only the rest.")] = None
    headline: Annotated[bool | None, Meta(description="Only headlines, or only the rest.")] = None

    def pick(self, reading: Reading, commit: Commit) -> Iterator[Entry]:
        if self.undone not in (None, reading.undoing(commit) is not None):
            return iter(())
        if self.override is not None and self.override != reading.is_override(commit):
            return iter(())
        return filter(self._passes, reading.entries(commit))

    def _passes(self, entry: Entry) -> bool:
        envelope, event = entry.envelope, entry.event
        return (
            self.leg in (None, envelope.leg)
            and self.headline in (None, envelope.headline)
            and self.author in (None, envelope.author.id, envelope.author.name)
            and (not self.type or type_of(event) in self.type)
            # Ids are random, so one that is anywhere in an event, at any depth, names that character.
            and (self.character is None or f'"{self.character}"'.encode() in msgspec.json.encode(event))
        )
