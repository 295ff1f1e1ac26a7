"""Every type of event that a log can hold, and that the API can serve."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

import msgspec
from msgspec import Meta

from domain import campaign
from domain.clashes import by_name
from domain.events import Event
from domain.games import GAMES, union
from domain.stored import decode_stored
from domain.timeline.entries import Envelope
from domain.timeline.events import REWINDS, HistoryLost, Illegible, TakenBack
from domain.upcasting import UPCASTERS
from domain.world import reducer as world

_REDUCERS = (campaign.REDUCER, *(game.reducer for game in GAMES.values()), world.REDUCER)

EVENT_TYPES: tuple[type[Event], ...] = (
    *dict.fromkeys(kind for reducer in _REDUCERS for kind in reducer.narration),
    *REWINDS,
)
SERVED_TYPES: tuple[type[Event], ...] = (*EVENT_TYPES, TakenBack, HistoryLost, Illegible)
by_name("events", ((str(kind.__struct_config__.tag), kind) for kind in SERVED_TYPES))
# An event is served as one flat object with its envelope.
for _kind in SERVED_TYPES:
    by_name("fields", ((name, part) for part in (Envelope, _kind) for name in part.__struct_encode_fields__))

if TYPE_CHECKING:
    AnyEvent: TypeAlias = Event
else:
    AnyEvent = union(EVENT_TYPES)

StoredEvents = Annotated[tuple[AnyEvent, ...], Meta(min_length=1)]
# Every game has registered its upcasters by now.
EVENTS_VERSION = UPCASTERS.version

_decode = msgspec.json.Decoder(StoredEvents).decode


def decode_events(stored: bytes, version: int = EVENTS_VERSION) -> tuple[Event, ...]:
    """One commit's. Raises `msgspec.DecodeError`."""
    if version != EVENTS_VERSION:
        stored = UPCASTERS.upcast(stored, version)
    try:
        # Finding the decoder of so large a union takes longer than using it.
        return _decode(stored)
    except msgspec.ValidationError:
        events: tuple[Event, ...] = decode_stored(stored, tuple[AnyEvent, ...])
        if not events:
            raise
        return events
