"""What a journey knows of its world, and what it may ask of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Protocol

from msgspec import Meta

from domain.journey.dates import Date
from domain.journey.travel.checks import Check, Moment
from domain.journey.travel.skies import Skies
from domain.people import Recruit
from domain.values import Id, Value

# A column and a row.
Place = tuple[int, int]


class WorldMark(Value, array_like=True):
    """The world that a command was decided against: where the log then ended, in each numbering."""

    world: Id
    position: int
    public_position: int

    def of(self, *, gm: bool) -> int:
        return self.position if gm else self.public_position


class Spot(Value, array_like=True, omit_defaults=True):
    """Where a party believes itself to be: at a stage, or in a hex, which is this `step` of its trail."""

    hex: Place | None = None
    step: int = 0
    stage: str = ""


class Whereabouts(Value, array_like=True, omit_defaults=True):
    """When and where an event left its party. `true_hex` is the GM's alone."""

    day: int
    date: str
    spot: Spot
    true_hex: Place | None = None


class Departure(Value):
    """How a character set out."""

    since: Annotated[int, Meta(description="The end of the log then, as players number it.")]
    version: Annotated[int, Meta(description="That of the campaign's character.")]
    common: Annotated[dict[str, object], Meta(description="Their values that every game has.")]

    def is_still_of(self, recruit: Recruit) -> bool:
        """Whether nothing but this journey has changed them since."""
        since, version = recruit.changed
        return since <= self.since and version <= self.version


class Stay(Value):
    """A journey's place in a world. It knows the shared chart as it was at the players' position `since`."""

    world: Id
    journey: Id
    since: int
    first_day: int
    days_waited: int = 0
    departures: Mapping[str, Departure] = {}


class World(Protocol):
    """A world at one moment. Rules may read it, and a fold never does."""

    @property
    def mark(self) -> WorldMark: ...

    def date_text(self, day: int) -> str: ...

    def day_of(self, date: Date) -> int: ...

    def first_day_for(self, characters: Iterable[str]) -> int: ...

    def last_place_of(self, characters: Iterable[str]) -> Place | None:
        """Where the map's journeys left the one of them with the latest date."""

    def terrain_costs(self) -> Mapping[str, int | None]:
        """Those that the GM has set for the whole world."""

    def rumours(self) -> Mapping[str, str]:
        """The text of each that the GM has written, by id."""

    def has_heard(self, rumour: str) -> bool: ...

    def rumours_heard(self) -> Iterable[str]:
        """The text of each, as it was heard."""

    @property
    def season_on(self) -> Callable[[int], str]:
        """It gives "" if the calendar has no seasons. It stays equal while the calendar does, for caches."""

    def checks_at(self, when: Moment) -> Sequence[tuple[str, Check]]:
        """Those that are active, with their ids."""

    def skies(self) -> Skies: ...
