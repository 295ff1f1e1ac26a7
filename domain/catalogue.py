"""Every type of event that a log can hold, and that the API can serve."""

from typing import TYPE_CHECKING, TypeAlias

from domain import campaign
from domain.events import Event
from domain.games import GAMES, union
from domain.timeline.events import REWINDS, TakenBack

_REDUCERS = (campaign.REDUCER, *(game.reducer for game in GAMES.values()))

EVENT_TYPES: tuple[type[Event], ...] = (
    *dict.fromkeys(kind for reducer in _REDUCERS for kind in reducer.narration),
    *REWINDS,
)
SERVED_TYPES: tuple[type[Event], ...] = (*EVENT_TYPES, TakenBack)

if TYPE_CHECKING:
    AnyEvent: TypeAlias = Event
else:
    AnyEvent = union(EVENT_TYPES)
