"""What every event is, and the tables that say what each one does."""

from collections.abc import Callable
from enum import Enum, auto
from typing import ClassVar, Generic, Self, TypeVar, cast

from domain.values import Value


class Prominence(Enum):
    """When a public event is one of its command's headlines. `domain/timeline/headlines.py` picks them."""

    SILENT = auto()  # Never.
    DETAIL = auto()  # If the command has nothing else to show.
    PROGRESS = auto()  # If it is the command's last of its type.
    NEWS = auto()  # If there is room for all the command's of its type.
    STORY = auto()  # Always, as every harm must be.


class Event(Value, tag_field="type"):
    """A fact, for the GM alone. It records an outcome, so a replay needs no rules and no dice."""

    public: ClassVar[bool] = False
    # A world keeps its line of narration, for a hex's history and for searches.
    notable: ClassVar[bool] = False
    # The way to whatever `for_players` leaves out.
    secret_part: ClassVar[tuple[str, ...]] = ()

    @property
    def prominence(self) -> Prominence:
        return Prominence.STORY if self.notable else Prominence.DETAIL

    def for_players(self) -> Self:
        """What players get of a public event: all of it, unless a released format stored a secret there."""
        return self


class PublicEvent(Event):
    """A fact that everyone at the table may know, all of it. A secret part is a second event."""

    public: ClassVar[bool] = True


S = TypeVar("S")
R = TypeVar("R")
E = TypeVar("E", bound=Event)


class Handlers(dict[type[Event], Callable[[S, Event], R]], Generic[S, R]):
    """A function of a state and an event, for each type of event: a fold, or a narration."""

    def on(self, *kinds: type[E]) -> Callable[[Callable[[S, E], R]], Callable[[S, E], R]]:
        def register(handler: Callable[[S, E], R]) -> Callable[[S, E], R]:
            for kind in kinds:
                self[kind] = cast("Callable[[S, Event], R]", handler)
            return handler

        return register
