"""Every type of event that a log can hold, and that the API can serve."""

from typing import TYPE_CHECKING, TypeAlias

from domain import campaign
from domain.events import Event
from domain.games import GAMES, union
from domain.timeline.events import REWINDS, TakenBack

_STORIES = (campaign.STORY, *(game.story for game in GAMES.values()))

EVENT_TYPES: tuple[type[Event], ...] = (
    *dict.fromkeys(kind for story in _STORIES for kind in story.narration),
    *REWINDS,
)
SERVED_TYPES: tuple[type[Event], ...] = (*EVENT_TYPES, TakenBack)

if TYPE_CHECKING:
    AnyEvent: TypeAlias = Event
else:
    AnyEvent = union(EVENT_TYPES)
