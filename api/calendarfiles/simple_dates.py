"""What Simple Calendar hangs on dates: seasons, moons and yearly notes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import astuple, replace

from api.calendarfiles import simple_shapes as theirs
from api.calendarfiles.drafts import name_of
from api.mapfiles.report import Remarks, quoted
from domain.errors import TooLarge
from domain.journey.dates import Date
from domain.world.calendar import MAX_FESTIVALS, Calendar, YearlyDate
from domain.world.moons import LunarPhase, Moon

_YEARLY = 3  # Among the ways in which a note repeats.


def renumbered(settings: theirs.Settings) -> theirs.Settings:
    """Version 1 gives months and days the numbers that it shows, which are negative for a festival."""
    places = {month.numeric_representation: place for place, month in enumerate(settings.months)}

    def from_zero(month: int, day: int) -> dict[str, int]:
        if (place := places.get(month)) is None:
            return {"month": month - 1, "day": day - 1}
        return {"month": place, "day": day - 1 - (settings.months[place].numeric_representation_offset or 0)}

    today = settings.current_date
    return replace(
        settings,
        current_date=today and replace(today, **from_zero(today.month, today.day)),
        seasons=tuple(
            theirs.Season(each.name, *from_zero(each.starting_month, each.starting_day).values())
            for each in settings.seasons
        ),
        moons=tuple(
            replace(moon, first_new_moon=replace(new, **from_zero(new.month, new.day)))
            for moon, new in ((moon, moon.first_new_moon) for moon in settings.moons)
        ),
    )


def date_of(day: theirs.Day, calendar: Calendar, what: str, remarks: Remarks) -> Date:
    """As Simple Calendar counts: a month out of range is the nearest, and days run on past a month's end."""
    years = calendar.years
    month = min(max(day.month, 0), len(calendar.months) - 1) + 1
    date = Date(*years.locate(years.month_start(day.year, month) + max(day.day, 0)))
    if date != Date(day.year, day.month + 1, day.day + 1):
        remarks.add(
            f"{what} is not a date in the calendar. It is now {calendar.text_of(calendar.day_of(date))}."
        )
    return date


def seasons_of(
    seasons: Iterable[theirs.Season], calendar: Calendar, remarks: Remarks
) -> Iterator[YearlyDate]:
    dates = _yearly_dates(calendar)
    for season in seasons:
        name = name_of(season.name, "season", remarks)
        given = (season.starting_month + 1, season.starting_day + 1)
        month, day = dates[bisect_left(dates, given) % len(dates)]
        if (month, day) != given:
            remarks.add(
                f"The season {quoted(name)} begins on a date that is not in the calendar."
                f" It now begins on day {day} of {calendar.months[month - 1].name}."
            )
        yield YearlyDate(name, month, day)


def moons_of(moons: Iterable[theirs.Moon], calendar: Calendar, remarks: Remarks) -> Iterator[Moon]:
    for moon in moons:
        name = name_of(moon.name, "moon", remarks)
        if moon.cycle_length <= 0:
            remarks.add(f"The moon {quoted(name)} has no cycle, and was left out.")
            continue
        phases = tuple(
            LunarPhase(name_of(phase.name, "phase", remarks), max(phase.length or 0, 0))
            for phase in moon.phases
        )
        if not phases:
            remarks.add(f"The moon {quoted(name)} has no phases, and is given the usual eight.")
        elif not 0 <= moon.cycle_day_adjust <= phases[0].days:
            remarks.add(
                f"{quoted(name)} goes through all its phases. Simple Calendar's adjustment skips some."
            )
        yield Moon(
            name,
            moon.cycle_length,
            date_of(moon.first_new_moon, calendar, f"The first new moon of {quoted(name)}", remarks),
            moon.cycle_day_adjust,
            _restarts(moon.first_new_moon, calendar, quoted(name), remarks),
            phases,
        )


def _restarts(new: theirs.NewMoon, calendar: Calendar, name: str, remarks: Remarks) -> int | None:
    if new.year_reset == "x-years" and new.year_x and new.year_x > 0:
        remarks.add(
            f"{name} restarts every {new.year_x} years. In those very years Simple Calendar forgets to,"
            " and shows other phases."
        )
        return new.year_x
    if new.year_reset != "leap-year" or not calendar.leap_rules:
        return None
    rule, *exceptions = calendar.leap_rules
    if exceptions or rule.offset:
        remarks.add(f"{name} restarts in years that {rule.every} divides, rather than in each leap year.")
    return rule.every


def festivals_of(
    notes: Sequence[theirs.Note], calendar: Calendar, remarks: Remarks
) -> tuple[YearlyDate, ...]:
    yearly = [note for note in notes if note.flags.module.note_data.repeats == _YEARLY]
    if yearly:
        remarks.add("Notes that repeat every year became festivals, without their text.")
    if others := len(notes) - len(yearly):
        remarks.add(f"Notes that do not repeat every year were left out: {others}.")
    dates = _yearly_dates(calendar)
    festivals = tuple(
        islice((day for note in yearly for day in _days_of(note, dates, remarks)), MAX_FESTIVALS + 1)
    )
    if len(festivals) > MAX_FESTIVALS:
        raise TooLarge(
            f"A calendar may have at most {MAX_FESTIVALS} festival days. Export it without its notes."
        )
    return festivals


def _days_of(note: theirs.Note, dates: list[tuple[int, int]], remarks: Remarks) -> Iterator[YearlyDate]:
    name, data = name_of(note.name, "festival", remarks), note.flags.module.note_data
    start, finish = data.start_date, data.end_date or data.start_date
    if astuple(finish) < astuple(start):
        remarks.add(f"The note {quoted(name)} ends before it begins. Only its first day was kept.")
        finish = start
    first, last = ((day.month + 1, day.day + 1) for day in (start, finish))
    begin, end = bisect_left(dates, first), bisect_right(dates, last)
    days = dates[begin:end] if first <= last else dates[begin:] + dates[:end]
    if not days:
        remarks.add(f"The note {quoted(name)} is on a date that is not in the calendar, and was left out.")
    return (YearlyDate(name, *day) for day in days)


def _yearly_dates(calendar: Calendar) -> list[tuple[int, int]]:
    """Every month and day that some year has, in order."""
    months = enumerate(calendar.months, 1)
    return [(number, day) for number, month in months for day in range(1, month.longest + 1)]
