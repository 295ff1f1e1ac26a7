"""What free dice, tables, checks and weather record."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.events import Event, Prominence, PublicEvent
from domain.journey.dates import Day
from domain.journey.events import DiceEvent
from domain.journey.travel.checks import CheckResult, Moment
from domain.journey.travel.weather import Weather, WeatherRuling
from domain.values import Id


class DiceCounted(PublicEvent, tag="dice_counted"):
    """What the dice that were just thrown come to."""

    prominence = Prominence.NEWS

    notation: str
    total: int


class SecretDiceCounted(Event, tag="secret_dice_counted"):
    """What the dice that were just thrown in secret come to."""

    notation: str
    total: int


class TableRead(PublicEvent, tag="table_read"):
    """The GM rolled on a table, and this is the players' part of what came up."""

    notable: ClassVar[bool] = True

    table: Annotated[str, Meta(description="Its name.")]
    text: str


class SecretTableRead(Event, tag="secret_table_read"):
    """What came up on a table, and players did not hear."""

    table: Annotated[str, Meta(description="Its name.")]
    text: Annotated[str, Meta(description="The players' part, if the whole roll was secret.")]
    notes: str


class CheckRolled(DiceEvent, tag="check_rolled", kw_only=True):
    """One of the world's checks was made. If its die shows more than `chance`, nothing follows."""

    check: Id
    when: Moment
    chance: Annotated[int, Meta(description="With what the weather adds.")]


class ResultGiven(Event, tag="result_given"):
    """A check came up. The events that follow carry it out."""

    notable: ClassVar[bool] = True

    result: CheckResult


class ResultVetoed(Event, tag="result_vetoed"):
    """The GM set a check's result aside."""

    notable: ClassVar[bool] = True

    result: Id


class Happened(PublicEvent, tag="happened"):
    """Something came up on the way."""

    notable: ClassVar[bool] = True

    text: str


class HappeningWithdrawn(PublicEvent, tag="happening_withdrawn"):
    """The GM set aside something that players had been told."""

    notable: ClassVar[bool] = True

    text: str
    rumour: Annotated[Id | None, Meta(description="If it was a rumour, this telling of it no longer counts.")]


class WeatherRead(DiceEvent, tag="weather_read", kw_only=True):
    """The weather of the party's true region was looked up. It has no dice if the GM overruled it."""

    day: Day
    region: Annotated[str, Meta(description="Empty where it shares the rest of the world's weather.")]


class WeatherChanged(PublicEvent, tag="weather_changed"):
    """The party has a new day's weather, or has come into other weather."""

    prominence = Prominence.PROGRESS

    day: Day
    weather: Annotated[Weather | None, Meta(description="Null where the world has none.")]


class WeatherOverruled(Event, tag="weather_overruled"):
    """The GM set a region's weather for one day."""

    ruling: WeatherRuling
    on: Annotated[str, Meta(description="That day's date, in words.")]
