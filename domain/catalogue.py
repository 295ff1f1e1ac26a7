"""Every type of event that a log can hold, and that the API can serve."""

from typing import TYPE_CHECKING, TypeAlias

from domain import campaign
from domain.clashes import by_name
from domain.events import Event
from domain.games import GAMES, union
from domain.timeline.entries import Envelope
from domain.timeline.events import REWINDS, TakenBack

_REDUCERS = (campaign.REDUCER, *(game.reducer for game in GAMES.values()))

EVENT_TYPES: tuple[type[Event], ...] = (
    *dict.fromkeys(kind for reducer in _REDUCERS for kind in reducer.narration),
    *REWINDS,
)
SERVED_TYPES: tuple[type[Event], ...] = (*EVENT_TYPES, TakenBack)
by_name("events", ((str(kind.__struct_config__.tag), kind) for kind in SERVED_TYPES))
# An event is served as one flat object with its envelope.
for _kind in SERVED_TYPES:
    by_name("fields", ((name, part) for part in (Envelope, _kind) for name in part.__struct_encode_fields__))

if TYPE_CHECKING:
    AnyEvent: TypeAlias = Event
else:
    AnyEvent = union(EVENT_TYPES)
