"""Weather and climates, as a GM writes them."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

from domain.errors import Refused
from domain.journey.dates import Day
from domain.journey.travel.checks import MAX_CHECK_DIE, AnyOf, allows
from domain.tables.table import Effect, name_key
from domain.threats import Threat
from domain.values import EVEN_IN_STORAGE, Id, Name, ShortName, Text, Value

MAX_KINDS = 24

_ALWAYS = Meta(extra=EVEN_IN_STORAGE)
_Change = Annotated[int, Meta(ge=-60, le=60), _ALWAYS]
_Weight = Annotated[int, Meta(ge=0, le=1_000), _ALWAYS]


class Weather(Value, kw_only=True):
    """A day's weather, as players know it. Each number is added to the usual one."""

    name: ShortName
    text: Text = ""
    travel_points: Annotated[_Change, Meta(description="To each march's, which keeps at least 1.")] = 0
    terrain: Annotated[
        dict[Name, _Change],
        Meta(max_length=100, description="To the cost of entering a terrain off the road; at least 1."),
    ] = {}
    sight: Annotated[_Change, Meta(description="To the rings of hexes that the company sees.")] = 0
    skills: Annotated[_Change, Meta(description="To the skill checks that the service rolls in camp.")] = 0


class WeatherKind(Weather, kw_only=True):
    """One kind of weather in a climate."""

    checks: Annotated[
        dict[Effect, Annotated[int, Meta(ge=-MAX_CHECK_DIE, le=MAX_CHECK_DIE)]],
        Meta(description="To the `chance` of every check with that `effect`. Players never see it."),
    ] = {}
    telegraph: Annotated[Threat | None, Meta(description="Placed as each leg opens in it.")] = None
    lingers: Annotated[_Weight, Meta(description="To its weight on the next day, unless that is 0.")] = 0

    @property
    def as_known(self) -> Weather:
        return Weather(**{name: getattr(self, name) for name in Weather.__struct_fields__})


class WeatherOdds(Value, kw_only=True):
    """How likely each kind of weather is, in some seasons or after some weather."""

    seasons: AnyOf = ()
    after: Annotated[AnyOf, Meta(description="Yesterday's weather.")] = ()
    weights: Annotated[dict[Name, _Weight], Meta(max_length=MAX_KINDS, description="By the weather's name.")]


class Climate(Value, kw_only=True):
    """The weather of some regions. Of the `odds` that fit a day, the most particular is used."""

    name: ShortName
    regions: Annotated[
        AnyOf, Meta(description="Each has weather of its own. With none, it is for all the rest, as one.")
    ] = ()
    weather: Annotated[tuple[WeatherKind, ...], Meta(min_length=1, max_length=MAX_KINDS), _ALWAYS]
    odds: Annotated[
        tuple[WeatherOdds, ...],
        Meta(max_length=200, description="Where none fits, every kind is as likely as the next."),
    ] = ()

    def __hash__(self) -> int:
        """Its dicts cannot be hashed, and what is worked out from it is cached."""
        return hash((self.name, self.regions, tuple(kind.name for kind in self.weather)))

    def index_of(self, name: str) -> int | None:
        wanted = name_key(name)
        return next((index for index, kind in enumerate(self.weather) if name_key(kind.name) == wanted), None)

    def kind(self, name: str) -> WeatherKind:
        if (index := self.index_of(name)) is None:
            known = ", ".join(kind.name for kind in self.weather)
            raise Refused(f'{self.name} has no weather called "{name}"; pick one of {known}.')
        return self.weather[index]

    def weights(self, season: str, yesterday: WeatherKind | None) -> list[int]:
        """One for each kind. Naming yesterday's weather is more particular than naming the season."""
        before = yesterday.name if yesterday else ""
        fitting = (each for each in self.odds if allows(each.seasons, season) and allows(each.after, before))
        odds = max(fitting, key=lambda each: (bool(each.after), bool(each.seasons)), default=None)
        named = {name_key(name): weight for name, weight in odds.weights.items()} if odds else {}
        weights = [named.get(name_key(kind.name), 0) for kind in self.weather]
        return [
            weight + (kind.lingers if weight and kind is yesterday else 0)
            for kind, weight in zip(
                self.weather, weights if any(weights) else [1] * len(weights), strict=True
            )
        ]

    def check(self) -> None:
        """Refuses a climate whose parts do not fit each other."""
        (name, count), *_ = Counter(name_key(kind.name) for kind in self.weather).most_common(1)
        if count > 1:
            raise Refused(f'Two kinds of weather are called "{name}". Give each a name of its own.')
        for kind in self.weather:
            if kind.telegraph and kind.telegraph.fault:
                raise Refused(kind.telegraph.fault)
            if kind.telegraph and kind.telegraph.returns:
                raise Refused(
                    f"{kind.name} places its telegraph for as long as it lasts, so that cannot return."
                )
        for number, odds in enumerate(self.odds, 1):
            for name in (*odds.after, *odds.weights):
                self.kind(name)
            if not any(odds.weights.values()):
                raise Refused(f"Line {number} of the odds gives every weather a weight of 0; raise one.")


class WeatherRuling(Value, kw_only=True):
    """The GM's word on one day's weather."""

    day: Day
    region: Annotated[str, Meta(description="As its climate lists it; empty for all the rest.")]
    weather: Annotated[str | None, Meta(description="Null leaves it to the dice again.")]
    journey: Annotated[Id | None, Meta(description="The journey in which it was given, if any.")]
    over: Annotated[int, Meta(description="It holds over all rulings made up to this position.")]
