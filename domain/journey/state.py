"""The state that every rule set extends."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from domain.describing import either
from domain.errors import Refused
from domain.journey.dates import CalendarDay
from domain.journey.play import Context
from domain.journey.travel.checks import CheckResult, Setting
from domain.journey.travel.weather import Weather, WeatherRuling
from domain.journey.world import Place, Spot, Stay, Whereabouts, World
from domain.values import Id, Value

Status = Annotated[
    Literal["underway", "paused", "arrived", "ended", "abandoned"],
    Meta(description="`paused` is a scene or an encounter, played outside the service."),
]
LegNumber = Annotated[int, Meta(ge=1, le=1_000_000)]
Presence = Literal["present", "sitting_out", "left"]

UNDERWAY: frozenset[Status] = frozenset({"underway"})
PAUSED: frozenset[Status] = frozenset({"paused"})
UNFINISHED: frozenset[Status] = UNDERWAY | PAUSED
ALWAYS: frozenset[Status] = UNFINISHED | {"arrived", "ended", "abandoned"}


class Traveller(Value, kw_only=True):
    """A character on a journey."""

    id: Id
    name: str
    vtt_id: str | None = None
    presence: Presence = "present"


class Choice(Value):
    """One of several things to pick: send `value`, show `label`."""

    value: str
    label: str


class Decision(Value, kw_only=True):
    """A choice that someone owes. `settle-decision` makes it."""

    id: Id
    leg: int
    kind: str
    owner: Annotated[Id | None, Meta(description="The character whose player chooses; null for the GM.")]
    prompt: str
    choices: tuple[Choice, ...]
    subject: Annotated[Id | None, Meta(description="What it is about, such as a character.")] = None


class ChoiceOwed(Refused):
    """A refusal that lasts only until these decisions are settled."""

    def __init__(self, detail: str, decisions: Sequence[Decision]) -> None:
        super().__init__(detail)
        self.decisions = decisions


class Journey(Value, kw_only=True):
    """The fold of a journey's events. The players' is the same type, folded from the public ones alone."""

    name: str = ""
    status: Status = "underway"
    leg: int = 0
    characters: Mapping[str, Traveller] = {}
    decisions: tuple[Decision, ...] = ()
    stay: Stay | None = None
    last_weather: Weather | None = None
    weather_day: int = 0

    # Only secret events set these.
    weather_region: str = ""
    rulings: tuple[WeatherRuling, ...] = ()
    results: tuple[CheckResult, ...] = ()
    stopped_by: str | None = None  # The result that it is paused for. A game clears it on going on.

    @property
    def is_opening(self) -> bool:
        """False once play has begun in this leg, in a game where the command that opens one can play on."""
        return True

    @property
    def moment(self) -> str:
        """An offer's id lasts while this stays the same. It must depend on no secret."""
        return str(self.leg)

    @property
    def weather(self) -> Weather | None:
        """Today's. A rehearsal that goes on into tomorrow knows of none."""
        return self.last_weather if self.last_weather and self.weather_day == self.day else None

    @property
    def day(self) -> int:
        """Its party's date, in its world's days."""
        return self.days_travelled + (self.stay.first_day + self.stay.days_waited if self.stay else 0)

    @property
    def days_travelled(self) -> int:
        return self.leg - 1

    @property
    def spot(self) -> Spot:
        return Spot()

    @property
    def true_place(self) -> Place | None:
        """None unless it differs from its `spot`."""
        return None

    @property
    def true_hex(self) -> tuple[int, ...]:
        """Empty in a game with no map."""
        return self.true_place or self.spot.hex or ()

    def setting(self, context: Context) -> Setting:
        """Of the GM's state alone."""
        return Setting(region=self.spot.stage)

    def weather_means(self, weather: Weather) -> Iterable[str]:
        """What it changes in this game, in words."""
        return ()

    def situated(self, context: Context) -> Self:
        """With whatever it reads from its world at hand. That is for reading, and is never stored."""
        return self

    def refreshed(self, context: Context) -> Self:
        """A situated state, with what it last read from its world read again, for the GM to see."""
        return self

    def whereabouts(self, public: Self, world: World) -> Whereabouts | None:
        day = self.day
        return Whereabouts(day, world.date_text(day), public.spot, self.true_place) if self.stay else None


class JourneyView(Value, kw_only=True, tag_field="rules"):
    """A journey as the API shows it. A rule set fills in the fields that have no default."""

    id: Id = ""
    version: Annotated[int, Meta(description="The latest event's position, as the caller numbers them.")] = 0
    name: str
    status: Status
    leg: Annotated[int, Meta(description="The leg, which some games call a day, counted from 1.")]
    decisions: tuple[Decision, ...]
    world: Annotated[Id | None, Meta(description="The world that it is in, if any.")] = None
    date: Annotated[CalendarDay | None, Meta(description="Its party's date in that world.")] = None
    weather: Annotated[Weather | None, Meta(description="Today's, in a world that has a climate.")] = None
    results: Annotated[
        tuple[CheckResult, ...],
        Meta(description="The latest of its checks', oldest first. Empty for players."),
    ] = ()
    stopped_by: Annotated[
        Id | None, Meta(description="The result that it is paused for, if any. Null for players.")
    ] = None
    archived: Annotated[bool, Meta(description="It is left out of the campaign's list.")] = False


J = TypeVar("J", bound=Journey)
T = TypeVar("T", bound=Traveller)


def present(characters: Mapping[str, T]) -> list[T]:
    return [character for character in characters.values() if character.presence == "present"]


def find_character(characters: Mapping[str, T], character: str) -> T:
    if character not in characters:
        names = either(each.name for each in characters.values()) if characters else "someone who is"
        raise Refused(f"That character is not on this journey; pick {names}.")
    return characters[character]


def find_present(characters: Mapping[str, T], character: str) -> T:
    found = find_character(characters, character)
    if found.presence != "present":
        raise Refused(f"{found.name} is not with the others just now, and must rejoin first.")
    return found


def find_decision(journey: Journey, decision: str) -> Decision:
    for candidate in journey.decisions:
        if candidate.id == decision:
            return candidate
    raise Refused("That decision is not open; it may have been settled already, or never have come up.")


def find_result(journey: Journey, result: str | None) -> CheckResult:
    """By default the one that the journey is paused for, or else the latest that stands."""
    result = result or journey.stopped_by
    for candidate in reversed(journey.results):
        if candidate.id == result or (result is None and not candidate.vetoed):
            return candidate
    raise Refused("That is not among the latest results of this journey's checks.")


def decisions_of(journey: Journey, character: str) -> list[Decision]:
    return [decision for decision in journey.decisions if decision.owner == character]


def with_character(journey: J, character: Traveller) -> J:
    return replace(journey, characters={**journey.characters, character.id: character})


def changed_character(journey: J, character: str, /, **changes: object) -> J:
    return with_character(journey, replace(journey.characters[character], **changes))
