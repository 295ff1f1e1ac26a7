"""Months and leap years, and the arithmetic between dates and counts of days."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from math import lcm
from typing import Annotated

from msgspec import Meta

from domain.errors import Refused
from domain.journey.dates import MAX_MONTH_DAYS, Date, Year
from domain.values import ShortName, Value

MAX_WEEKDAYS = 100
MAX_LEAP_CYCLE = 10_000

MonthLength = Annotated[int, Meta(ge=0, le=MAX_MONTH_DAYS)]
WeekdayNumber = Annotated[int, Meta(ge=1, le=MAX_WEEKDAYS)]
YearSpan = Annotated[int, Meta(ge=1, le=MAX_LEAP_CYCLE)]


class Month(Value, omit_defaults=True):
    """A month, or a festival between two months. One of a single day is written without a number."""

    name: ShortName
    days: Annotated[MonthLength, Meta(description="0 if it comes only in leap years.")] = 30
    leap_days: Annotated[
        MonthLength | None, Meta(description="Its whole length in a leap year, if that differs.")
    ] = None
    festival: Annotated[bool, Meta(description="Whether its days are a festival of the same name.")] = False
    outside_week: Annotated[bool, Meta(description="Whether the week pauses for it.")] = False
    first_weekday: Annotated[
        WeekdayNumber | None, Meta(description="The weekday it always begins on, counted from 1.")
    ] = None

    def length(self, leap: bool) -> int:
        return self.leap_days if leap and self.leap_days is not None else self.days

    @property
    def longest(self) -> int:
        return max(self.days, self.leap_days or 0)


class LeapRule(Value, omit_defaults=True):
    """Makes some years leap years, or excepts them. The last rule that matches a year decides."""

    every: Annotated[YearSpan, Meta(description="Years from one match to the next.")]
    offset: Annotated[Year, Meta(description="Any one year that it matches.")] = 0
    leap: Annotated[bool, Meta(description="False for an exception.")] = True


class Years:
    """Counts days from the first of year 0, through tables of one whole cycle of leap years."""

    def __init__(self, months: tuple[Month, ...], rules: tuple[LeapRule, ...]) -> None:
        self._months = months
        self._numbers = {month.name.strip().casefold(): number for number, month in enumerate(months, 1)}
        self._leaps = _leap_cycle(rules)
        self._month_starts = [_totals(month.length(leap) for month in months) for leap in (False, True)]
        if not all(starts[-1] for starts in self._month_starts):
            raise Refused("A year needs at least one day, leap year or not. Give a month some days.")
        self._year_starts = _totals(self._month_starts[leap][-1] for leap in self._leaps)
        weekdays = [_days_in_weeks(months, leap) for leap in (False, True)]
        self._weekdays_before = _totals(weekdays[leap] for leap in self._leaps)

    def is_leap(self, year: int) -> bool:
        return self._leaps[year % len(self._leaps)]

    def month_number(self, month: int | str) -> int:
        if isinstance(month, int):
            if not 1 <= month <= len(self._months):
                raise Refused(f"There is no month {month}: the calendar has {len(self._months)}.")
            return month
        if number := self._numbers.get(month.strip().casefold()):
            return number
        names = ", ".join(each.name for each in self._months)
        raise Refused(f'There is no month called "{month}". The calendar has {names}.')

    def count(self, date: Date) -> int:
        """Refuses a date that does not exist."""
        number = self.month_number(date.month)
        month = self._months[number - 1]
        length = month.length(self.is_leap(date.year))
        if not length:
            raise Refused(f"There is no {month.name} in the year {date.year}.")
        if not 1 <= date.day <= length:
            raise Refused(f"There is no day {date.day} in {month.name} {date.year}, which has {length}.")
        return self.month_start(date.year, number) + date.day - 1

    def month_start(self, year: int, month: int) -> int:
        return self._before(year, self._year_starts) + self._month_starts[self.is_leap(year)][month - 1]

    def locate(self, count: int) -> tuple[int, int, int]:
        """The year, month and day."""
        cycles, rest = divmod(count, self._year_starts[-1])
        year = bisect_right(self._year_starts, rest) - 1
        rest -= self._year_starts[year]
        starts = self._month_starts[self._leaps[year]]
        month = bisect_right(starts, rest)
        return cycles * len(self._leaps) + year, month, rest - starts[month - 1] + 1

    def weekdays_before(self, year: int, month: int) -> int:
        """Days from the first of year 1 to the first of this month, less those outside the week."""
        years = self._before(year, self._weekdays_before) - self._weekdays_before[1]
        return years + _days_in_weeks(self._months[: month - 1], self.is_leap(year))

    def _before(self, year: int, totals: list[int]) -> int:
        cycles, rest = divmod(year, len(self._leaps))
        return cycles * totals[-1] + totals[rest]


years_of = lru_cache(maxsize=64)(Years)


def _leap_cycle(rules: tuple[LeapRule, ...]) -> list[bool]:
    """Whether each year from 0 is a leap year, until the pattern repeats."""
    length = lcm(*(rule.every for rule in rules))
    if length > MAX_LEAP_CYCLE:
        raise Refused(
            f"Together the leap rules must repeat within {MAX_LEAP_CYCLE:,} years. These take {length:,}."
        )
    leaps = [False] * length
    for rule in rules:
        leaps[rule.offset % rule.every :: rule.every] = [rule.leap] * (length // rule.every)
    return leaps


def _days_in_weeks(months: Iterable[Month], leap: bool) -> int:
    return sum(month.length(leap) for month in months if not month.outside_week)


def _totals(lengths: Iterable[int]) -> list[int]:
    return list(accumulate(lengths, initial=0))
