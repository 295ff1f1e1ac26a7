"""Simple Calendar's exports, of both versions, and its presets."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from api.calendarfiles import simple_shapes as theirs
from api.calendarfiles.drafts import month_names, name_of, outline, shaped, with_weekday
from api.calendarfiles.simple_dates import date_of, festivals_of, moons_of, renumbered, seasons_of
from api.mapfiles.report import Remarks, quoted
from domain.errors import Invalid
from domain.world.calendar import Calendar
from domain.world.years import LeapRule, Month

_TOOL = "Simple Calendar"
_OLD_NAMES = {
    "monthSettings": "months",
    "yearSettings": "year",
    "leapYearSettings": "leapYear",
    "weekdaySettings": "weekdays",
    "seasonSettings": "seasons",
    "moonSettings": "moons",
}
_OBSERVER = 2  # The least of Foundry's permissions that lets someone read a note.


def read_export(file: object, remarks: Remarks) -> Calendar:
    export = shaped(file, theirs.Export, _TOOL)
    if not export.calendars:
        raise Invalid("This export holds no calendar. Export it again with a calendar ticked.", "/calendars")
    if export.export_version != 2:
        remarks.add(f"The export's version is {export.export_version}, and it was read as version 2.")
    first, *others = export.calendars
    for other in others:
        remarks.add(f"Only the first calendar was read. To have {quoted(other.name)}, export it alone.")
    notes = export.notes.get(first.id, ())
    public = [note for note in notes if _is_public(note)]
    if hidden := len(notes) - len(public):
        remarks.add(f"Notes that not every player may read were left out: {hidden}.")
    return _calendar(first, public, remarks)


def read_preset(file: object, remarks: Remarks) -> Calendar:
    preset = shaped(file, theirs.Preset, _TOOL)
    return _calendar(preset.calendar, preset.notes, remarks)


def read_old_export(file: dict[str, object], remarks: Remarks) -> Calendar:
    settings = shaped({_OLD_NAMES.get(key, key): part for key, part in file.items()}, theirs.Settings, _TOOL)
    if file.get("notes"):
        remarks.add("The notes of a version 1 export were left out.")
    return _calendar(renumbered(settings), (), remarks)


def _is_public(note: theirs.Note) -> bool:
    """Players see festivals. A note lists its owner, and then either a default or each player."""
    levels = note.ownership or note.permission
    players = [level for user, level in levels.items() if user != "default"]
    shared = len(players) > 1 or levels.get("default", 0) >= _OBSERVER
    return shared and all(level >= _OBSERVER for level in players)


def _calendar(settings: theirs.Settings, notes: Sequence[theirs.Note], remarks: Remarks) -> Calendar:
    rules = _leap_rules(settings.leap_year)
    calendar = outline(
        _months(settings, remarks),
        rules,
        (name_of(weekday.name, "weekday", remarks) for weekday in settings.weekdays),
        settings.year.numeric_representation,
    )
    if settings.current_date:
        calendar = replace(
            calendar, start=date_of(settings.current_date, calendar, "The current date", remarks)
        )
    else:
        remarks.add(f"The file has no current date, so the calendar starts on {calendar.text_of(0)}.")
    _remark_on_years(settings.year, remarks)
    return replace(
        with_weekday(
            calendar, settings.year.year_zero, settings.year.first_weekday + _slip(settings, calendar)
        ),
        seasons=tuple(seasons_of(settings.seasons, calendar, remarks)),
        moons=tuple(moons_of(settings.moons, calendar, remarks)),
        festivals=festivals_of(notes, calendar, remarks),
    )


def _leap_rules(leap: theirs.LeapYear) -> tuple[LeapRule, ...]:
    year = leap.starting_year
    if leap.rule == "gregorian":
        return LeapRule(4, year), LeapRule(100, year, leap=False), LeapRule(400, year)
    if leap.rule == "custom" and leap.custom_mod and leap.custom_mod > 0:
        return (LeapRule(leap.custom_mod, year),)
    return ()


def _months(settings: theirs.Settings, remarks: Remarks) -> Iterator[Month]:
    names = month_names((month.name for month in settings.months), remarks)
    leaps, week = bool(_leap_rules(settings.leap_year)), len(settings.weekdays)
    for name, month in zip(names, settings.months, strict=True):
        if offset := month.numeric_representation_offset:
            remarks.add(f"The days of {quoted(name)} are numbered from 1, not from {offset + 1}.")
        days, leap_days, weekday = (
            month.number_of_days,
            month.number_of_leap_year_days,
            month.starting_weekday,
        )
        yield Month(
            name,
            days,
            leap_days if leaps and leap_days != days else None,
            festival=month.intercalary,
            outside_week=month.intercalary and not month.intercalary_include,
            first_weekday=(weekday - 1) % week + 1 if week and weekday is not None else None,
        )


def _slip(settings: theirs.Settings, calendar: Calendar) -> int:
    """How far Simple Calendar's weekdays are from a true count of days.

    It adds one leap year if `yearZero` is 0, and misses `yearZero`'s own unless leap years began before it.
    """
    zero, months = settings.year.year_zero, calendar.months
    missed = calendar.years.is_leap(zero) and zero <= settings.leap_year.starting_year
    leap_days = sum(month.length(leap=True) - month.days for month in months if not month.outside_week)
    return leap_days * ((zero == 0) - missed)


def _remark_on_years(years: theirs.Years, remarks: Remarks) -> None:
    if era := f"{years.prefix} {years.postfix}".strip():
        remarks.add(f"Years are written without the era, {quoted(era)}.")
    if any(years.year_names):
        remarks.add("The years' names were left out.")
