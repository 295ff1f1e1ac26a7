"""The parts of Simple Calendar's files that bear on dates. Months and days are counted from 0."""

from typing import Annotated, Literal

from msgspec import Meta, field

from api.calendarfiles.drafts import Foreign, Number
from domain.journey.dates import MAX_MONTHS, Year
from domain.world.calendar import MAX_MOONS, MAX_SEASONS
from domain.world.moons import MAX_PERIOD
from domain.world.years import MAX_LEAP_CYCLE, MonthLength

Days = Annotated[float, Meta(ge=-MAX_PERIOD, le=MAX_PERIOD)]


class Day(Foreign):
    year: Year = 0
    month: Number = 0
    day: Number = 0


class Month(Foreign):
    name: str
    number_of_days: MonthLength
    number_of_leap_year_days: MonthLength | None = None
    numeric_representation: Number | None = None
    numeric_representation_offset: Number | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: Number | None = None


class Weekday(Foreign):
    name: str


class Years(Foreign):
    numeric_representation: Year = 1
    year_zero: Year = 0
    first_weekday: Number = 0
    prefix: str = ""
    postfix: str = ""
    year_names: tuple[str, ...] = ()


class LeapYear(Foreign):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: Annotated[int, Meta(ge=-MAX_LEAP_CYCLE, le=MAX_LEAP_CYCLE)] | None = None
    starting_year: Year = 0


class Season(Foreign):
    name: str
    starting_month: Number
    starting_day: Number


class NewMoon(Day):
    year_reset: Literal["none", "leap-year", "x-years"] = "none"
    year_x: Number | None = None


class Phase(Foreign):
    name: str
    length: Days | None = None


class Moon(Foreign):
    name: str
    cycle_length: Days
    first_new_moon: NewMoon = NewMoon()
    cycle_day_adjust: Days = 0
    phases: tuple[Phase, ...] = ()


class Settings(Foreign):
    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=MAX_MONTHS)]
    id: str = ""
    name: str = ""
    current_date: Day | None = None
    year: Years = Years()
    leap_year: LeapYear = LeapYear()
    weekdays: tuple[Weekday, ...] = ()
    seasons: Annotated[tuple[Season, ...], Meta(max_length=MAX_SEASONS)] = ()
    moons: Annotated[tuple[Moon, ...], Meta(max_length=MAX_MOONS)] = ()


class NoteData(Foreign):
    start_date: Day = Day()
    end_date: Day | None = None
    repeats: Number = 0


class NoteFlag(Foreign):
    note_data: NoteData = NoteData()


class NoteFlags(Foreign):
    module: NoteFlag = field(name="foundryvtt-simple-calendar", default=NoteFlag())


class Note(Foreign):
    """A Foundry journal entry. Before Foundry 10, `ownership` was `permission`."""

    name: str = ""
    flags: NoteFlags = NoteFlags()
    ownership: dict[str, int] = {}
    permission: dict[str, int] = {}


class Preset(Foreign):
    calendar: Settings
    notes: tuple[Note, ...] = ()


class Export(Foreign):
    calendars: tuple[Settings, ...] = ()
    export_version: Number = 2
    notes: dict[str, tuple[Note, ...]] = {}
