"""Foundry 13's calendar configuration, with the festivals that its dnd5e system adds."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from api.calendarfiles.drafts import Foreign, Number, month_names, name_of, outline, shaped, with_weekday
from api.mapfiles.report import Remarks, quoted
from api.mapfiles.text import words_of
from domain.errors import Invalid
from domain.journey.dates import MAX_MONTHS, Year
from domain.world.calendar import MAX_FESTIVALS, MAX_SEASONS, Calendar, YearlyDate
from domain.world.years import LeapRule, Month, MonthLength, YearSpan

_TRANSLATION_KEY = re.compile(r"[A-Z][A-Z0-9_]+(?:\.[\w-]+)*\.([\w-]{2,})")


class _Month(Foreign):
    name: str
    days: MonthLength
    leap_days: MonthLength | None = None
    ordinal: Number | None = None


class _Months(Foreign):
    values: Annotated[tuple[_Month, ...], Meta(max_length=MAX_MONTHS)] = ()


class _Weekday(Foreign):
    name: str


class _Days(Foreign):
    values: tuple[_Weekday, ...] = ()
    days_per_year: Number | None = None


class _Season(Foreign):
    name: str
    month_start: Number | None = None
    month_end: Number | None = None
    day_start: Number | None = None
    day_end: Number | None = None


class _Seasons(Foreign):
    values: Annotated[tuple[_Season, ...], Meta(max_length=MAX_SEASONS)] = ()


class _LeapYear(Foreign):
    leap_interval: YearSpan
    leap_start: Year = 0


class _Years(Foreign):
    year_zero: Year = 0
    first_weekday: Number = 0
    leap_year: _LeapYear | None = None


class _Festival(Foreign):
    name: str
    month: Number
    day: Number


class _Config(Foreign):
    days: _Days
    months: _Months | None = None
    years: _Years | None = None
    seasons: _Seasons | None = None
    festivals: Annotated[tuple[_Festival, ...], Meta(max_length=MAX_FESTIVALS)] = ()


def read_config(file: dict[str, object], remarks: Remarks) -> Calendar:
    config = shaped(file, _Config, "Foundry")
    if not (config.months and config.months.values):
        raise Invalid("This Foundry calendar has no months. Give it at least one.", "/months")
    months, years = config.months.values, config.years or _Years()
    names = month_names((_words(month.name, remarks) for month in months), remarks)
    calendar = outline(
        (Month(name, month.days, month.leap_days) for name, month in zip(names, months, strict=True)),
        _leap_rules(years, remarks),
        (_name(day.name, "weekday", remarks) for day in config.days.values),
        years.year_zero,
    )
    length = sum(month.days for month in months)
    if config.days.days_per_year not in (None, length):
        remarks.add(
            f"The year is said to have {config.days.days_per_year} days. Its months' {length} are used."
        )
    for key in sorted(file.keys() - {*_Config.__struct_fields__, "name", "description"}):
        remarks.add(f"The field {quoted(key)} is not Foundry's own, and was left out.")
    remarks.add(f"The file has no current date, so the calendar starts on {calendar.text_of(0)}.")
    # Weekdays are made to agree from the first leap year on, since that is where campaigns are played.
    common_years = max(years.leap_year.leap_start, 0) if years.leap_year else 0
    return replace(
        with_weekday(calendar, years.year_zero + common_years, years.first_weekday + common_years * length),
        seasons=_seasons(config.seasons.values if config.seasons else (), months, remarks),
        festivals=tuple(
            YearlyDate(_name(each.name, "festival", remarks), each.month, each.day)
            for each in config.festivals
        ),
    )


def _leap_rules(years: _Years, remarks: Remarks) -> tuple[LeapRule, ...]:
    if not (leap := years.leap_year):
        return ()
    # Foundry counts years from 0, and adds `yearZero` only to show them.
    first = years.year_zero + leap.leap_start
    if leap.leap_start:
        remarks.add(
            f"Leap years come every {leap.leap_interval} years both before and after {first}, which the file"
            " makes the first. Earlier dates can fall on other weekdays than in Foundry."
        )
    return (LeapRule(leap.leap_interval, first % leap.leap_interval),)


def _seasons(
    seasons: tuple[_Season, ...], months: tuple[_Month, ...], remarks: Remarks
) -> tuple[YearlyDate, ...]:
    """Foundry's seasons also have ends, and ours last until the next begins."""
    dates = [(number, day) for number, month in enumerate(months, 1) for day in range(1, month.days + 1)]
    ordinals = [months[number - 1].ordinal or number for number, _ in dates]
    starts, spans = [], []
    for season in seasons:
        name = _name(season.name, "season", remarks)
        if span := _span(season, ordinals):
            starts.append(YearlyDate(name, *dates[span[0]]))
            spans.append(span)
        else:
            remarks.add(f"The season {quoted(name)} has no start and end within the year, and was left out.")
    if sorted(first for first, _ in spans) != sorted((last + 1) % len(dates) for _, last in spans):
        remarks.add("The seasons overlap or leave gaps. Each now lasts until the next begins.")
    if any(each.day_start is not None for each in seasons) and any(each.leap_days for each in months):
        remarks.add("Seasons begin on the same dates in leap years, where Foundry counts days of the year.")
    return tuple(starts)


def _span(season: _Season, ordinals: list[int]) -> tuple[int, int] | None:
    """Its first and last days of the year, from 0. `ordinals` has each day's month."""
    if season.day_start is not None and season.day_end is not None:
        if 0 <= season.day_start <= len(ordinals):
            return max(season.day_start, 1) - 1, min(season.day_end, len(ordinals)) - 1
    elif season.month_start in ordinals and season.month_end in ordinals:
        return ordinals.index(season.month_start), len(ordinals) - 1 - ordinals[::-1].index(season.month_end)
    return None


def _name(text: str, kind: str, remarks: Remarks) -> str:
    return name_of(_words(text, remarks), kind, remarks)


def _words(text: str, remarks: Remarks) -> str:
    if not (key := _TRANSLATION_KEY.fullmatch(text)):
        return text
    remarks.add("Some names are keys to Foundry's translations. The last part of each is used.")
    return words_of(key[1]).title()
