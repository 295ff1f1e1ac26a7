"""A world's calendar. Days are stored as numbers counted from its start, and it makes dates of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta

from domain.errors import Refused
from domain.journey.dates import MAX_MONTHS, CalendarDay, Date, DayOfMonth, MonthOfYear, MoonPhase
from domain.values import EVEN_IN_STORAGE, ShortName, Value
from domain.world.moons import Moon
from domain.world.years import MAX_WEEKDAYS, LeapRule, Month, WeekdayNumber, Years, years_of

MAX_FESTIVALS = 500
MAX_SEASONS = 50
MAX_MOONS = 30

# Every date is worked out from these fields, so an imported one must be within its limits too.
_ALWAYS = Meta(extra=EVEN_IN_STORAGE)


class YearlyDate(Value):
    """A day that has a name every year: a festival, or the first of a season."""

    name: ShortName
    month: MonthOfYear
    day: DayOfMonth = 1


_MONTHS = tuple(
    Month(name)
    for season in (
        ("Thaw", "Sowing", "Blossom"),
        ("Meadow", "Haying", "Swelter"),
        ("Harvest", "Vintage", "Mist"),
        ("Frost", "Snow", "Sleet"),
    )
    for name in season
)
_WEEKDAYS = tuple(f"{nth}day" for nth in ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Rest"))
_SEASONS = (
    YearlyDate("Spring", 1),
    YearlyDate("Summer", 4),
    YearlyDate("Autumn", 7),
    YearlyDate("Winter", 10),
)


class Calendar(Value, kw_only=True):
    """A world's calendar. A field left out is the plain one's: 12 months of 30 days, from spring."""

    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=MAX_MONTHS), _ALWAYS] = _MONTHS
    weekdays: Annotated[
        tuple[ShortName, ...], Meta(max_length=MAX_WEEKDAYS, description="Empty if it has no weeks."), _ALWAYS
    ] = _WEEKDAYS
    first_weekday: Annotated[
        WeekdayNumber, Meta(description="The weekday on which year 1 begins, counted from 1."), _ALWAYS
    ] = 1
    leap_rules: Annotated[tuple[LeapRule, ...], Meta(max_length=10), _ALWAYS] = ()
    festivals: Annotated[
        tuple[YearlyDate, ...],
        Meta(
            max_length=MAX_FESTIVALS, description="Those within a month. One between months is in `months`."
        ),
        _ALWAYS,
    ] = ()
    seasons: Annotated[
        tuple[YearlyDate, ...],
        Meta(max_length=MAX_SEASONS, description="Each lasts until the next begins."),
        _ALWAYS,
    ] = _SEASONS
    moons: Annotated[tuple[Moon, ...], Meta(max_length=MAX_MOONS), _ALWAYS] = (Moon("Moon"),)
    start: Annotated[Date, Meta(description="The date of the world's day 0."), _ALWAYS] = Date(1, 1)

    def check(self) -> None:
        """Refuses a calendar whose parts do not fit each other."""
        years = self.years
        self._check_months()
        with _about("The start"):
            years.count(self.start)
        for moon in self.moons:
            with _about(f'The moon "{moon.name}"'):
                years.count(moon.new_on)
        for kind, dates in (("season", self.seasons), ("festival", self.festivals)):
            for date in dates:
                with _about(f'The {kind} "{date.name}"'):
                    self._check_yearly(date)

    def day_of(self, date: Date) -> int:
        years = self.years
        return years.count(date) - years.count(self.start)

    def text_of(self, day: int) -> str:
        return self._text(*self._locate(day))

    def season_on(self, day: int) -> str:
        _, month, day_of_month = self._locate(day)
        return self._season(month, day_of_month) or ""

    def describe(self, day: int) -> CalendarDay:
        year, month, day_of_month = self._locate(day)
        date, years = Date(year, month, day_of_month), self.years
        return CalendarDay(
            number=day,
            date=date,
            text=self._text(year, month, day_of_month),
            weekday=self._weekday(year, month, day_of_month),
            season=self._season(month, day_of_month),
            festivals=self._festivals(month, day_of_month),
            moons=tuple(MoonPhase(moon.name, moon.phase_on(date, years)) for moon in self.moons),
        )

    @property
    def years(self) -> Years:
        return years_of(self.months, self.leap_rules)

    def _locate(self, day: int) -> tuple[int, int, int]:
        years = self.years
        return years.locate(years.count(self.start) + day)

    def _text(self, year: int, number: int, day: int) -> str:
        month = self.months[number - 1]
        return f"{month.name} {year}" if month.longest == 1 else f"{day} {month.name} {year}"

    def _weekday(self, year: int, number: int, day: int) -> str | None:
        month = self.months[number - 1]
        if month.outside_week or not self.weekdays:
            return None
        first = month.first_weekday or self.first_weekday + self.years.weekdays_before(year, number)
        return self.weekdays[(first - 1 + day - 1) % len(self.weekdays)]

    def _season(self, month: int, day: int) -> str | None:
        years = self.years
        starts = {(years.month_number(each.month), each.day): each.name for each in self.seasons}
        # Until the year's first season begins, last year's last goes on.
        begun = [start for start in starts if start <= (month, day)] or list(starts)
        return starts[max(begun)] if begun else None

    def _festivals(self, number: int, day: int) -> tuple[str, ...]:
        month, years = self.months[number - 1], self.years
        names = [month.name] if month.festival else []
        names += (
            each.name
            for each in self.festivals
            if each.day == day and years.month_number(each.month) == number
        )
        return tuple(dict.fromkeys(names))

    def _check_months(self) -> None:
        for number, month in enumerate(self.months, 1):
            if self.years.month_number(month.name) != number:
                raise Refused(f'Two months are called "{month.name}". Give each a name of its own.')
            self._check_weekday(month.name, month.first_weekday)
        self._check_weekday("Year 1", self.first_weekday)

    def _check_weekday(self, what: str, weekday: int | None) -> None:
        if weekday and self.weekdays and weekday > len(self.weekdays):
            raise Refused(f"{what} cannot begin on weekday {weekday}: the week has {len(self.weekdays)}.")

    def _check_yearly(self, date: YearlyDate) -> None:
        month = self.months[self.years.month_number(date.month) - 1]
        longest = month.longest if self.leap_rules else month.days
        if date.day > longest:
            raise Refused(f"There is no day {date.day} in {month.name}, which has {longest}.")


@contextmanager
def _about(subject: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{subject} needs another date. {refusal}") from None
