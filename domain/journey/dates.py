"""Dates, as requests name them and as the API shows them. A world's calendar turns them into days."""

from typing import Annotated

from msgspec import Meta

from domain.values import Name, Value

MAX_YEAR = 99_999
MAX_MONTHS = 100
MAX_MONTH_DAYS = 1_000

Day = Annotated[int, Meta(description="Days since the world's first, which is 0.")]
Year = Annotated[int, Meta(ge=-MAX_YEAR, le=MAX_YEAR)]
MonthOfYear = Annotated[
    Annotated[int, Meta(ge=1, le=MAX_MONTHS)] | Name,
    Meta(description="Its name, or its place in the calendar's `months`, counted from 1."),
]
DayOfMonth = Annotated[int, Meta(ge=1, le=MAX_MONTH_DAYS)]


class Date(Value):
    """A date in a world's calendar."""

    year: Year
    month: MonthOfYear
    day: DayOfMonth = 1


class MoonPhase(Value):
    """How one moon looks."""

    moon: str
    phase: Annotated[str, Meta(description='Such as "waxing crescent".')]


class CalendarDay(Value, kw_only=True):
    """One day, as a world's calendar has it."""

    number: Day
    date: Annotated[Date, Meta(description="With its month's number.")]
    text: Annotated[str, Meta(description="The date in words.")]
    weekday: Annotated[str | None, Meta(description="Null on a day outside the week.")]
    season: str | None
    festivals: tuple[str, ...]
    moons: tuple[MoonPhase, ...]
