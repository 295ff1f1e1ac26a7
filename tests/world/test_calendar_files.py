import json
from copy import deepcopy
from random import Random

import msgspec
import pytest

from api.calendarfiles import read_calendar
from api.calendarfiles.reading import MAX_FILE
from domain.errors import Invalid, TooLarge
from domain.journey.dates import Date
from domain.world.calendar import Calendar, YearlyDate


def month(name, number, days, leap_days, **more):
    return dict(
        name=name, numericRepresentation=number, numberOfDays=days, numberOfLeapYearDays=leap_days, **more
    )


def note(name, first, last=None, repeats=3, **more):
    start, end = (dict(zip(("year", "month", "day"), date, strict=True)) for date in (first, last or first))
    data = {"startDate": start, "endDate": end, "repeats": repeats}
    return {"name": name, "flags": {"foundryvtt-simple-calendar": {"noteData": data}}, **more}


PALE = {"name": "Pale", "cycleLength": 8, "phases": [{"name": n, "length": 4} for n in ("dark", "full")]}
SIMPLE = {
    "id": "vale",
    "currentDate": {"year": 12, "month": 2, "day": 4},
    "year": {"yearZero": 0, "firstWeekday": 1},
    "leapYear": {"rule": "custom", "customMod": 4},
    "months": [
        month("Rain", 1, 10, 11),
        month("Lanterns", -1, 1, 1, intercalary=True),
        month("Dust", 2, "10", 10),
    ],
    "weekdays": [{"name": name} for name in ("Ash", "Oak", "Yew")],
    "seasons": [{"name": "Dry", "startingMonth": 2, "startingDay": 0}],
    "moons": [PALE | {"firstNewMoon": {"year": 12, "month": 2, "day": 0}}],
}
FOUNDRY = {
    "years": {"yearZero": 501, "firstWeekday": 1, "leapYear": {"leapStart": 0, "leapInterval": 4}},
    "months": {
        "values": [
            {"name": "VALE.Month.FirstRain", "ordinal": 1, "days": 10, "leapDays": 11},
            {"name": "Dust", "ordinal": 2, "days": 10},
        ]
    },
    "days": {"values": SIMPLE["weekdays"], "daysPerYear": 20},
    "seasons": {
        "values": [
            {"name": "Wet", "monthStart": 1, "monthEnd": 1},
            {"name": "Dry", "dayStart": 13, "dayEnd": 20},
        ]
    },
    "festivals": [{"name": "Truce", "month": 1, "day": 11}],
}


def read(file):
    return read_calendar(json.dumps(file).encode())


def preset(**changes):
    return {"calendar": SIMPLE | changes}


def export(*notes, others=()):
    return {"exportVersion": 2, "calendars": [SIMPLE, *others], "notes": {"vale": list(notes)}}


@pytest.mark.parametrize("file", [preset(), export(), SIMPLE])
def test_simple_calendars_current_date_becomes_the_start(file):
    reading = read(file)
    today = reading.calendar.describe(0)

    assert (reading.format, reading.remarks) == ("simple-calendar", ())
    # 12 years of 20 weekdays, 3 leap days, and 11 + 4 days of this year, from Oak.
    assert (today.text, today.weekday, today.season) == ("5 Dust 12", "Oak", "Dry")
    assert today.moons[0].phase == "full"
    assert reading.calendar.describe(-5).festivals == ("Lanterns",)


def test_a_version_1_export_names_months_by_the_numbers_that_they_show():
    old = {
        "currentDate": {"year": 12, "month": 2, "day": 5},
        "yearSettings": SIMPLE["year"],
        "leapYearSettings": SIMPLE["leapYear"],
        "monthSettings": SIMPLE["months"],
        "weekdaySettings": SIMPLE["weekdays"],
        "seasonSettings": [{"name": "Dry", "startingMonth": 2, "startingDay": 1}],
        "moonSettings": [PALE | {"firstNewMoon": {"year": 12, "month": 2, "day": 1}}],
    }

    assert read(old) == read(preset())


def test_weekdays_follow_simple_calendar_where_it_miscounts_leap_years():
    file = preset(leapYear={"rule": "custom", "customMod": 4, "startingYear": 1})

    # A true count gives Ash.
    assert read(file).calendar.describe(0).weekday == "Oak"


def test_yearly_notes_become_festivals_on_each_of_their_days():
    notes = [
        note("Wake", (1, 2, 9), (2, 0, 0)),
        note("Slip", (1, 0, 5), (1, 0, 2)),
        note("Tax", (1, 0, 0), repeats=2),
    ]

    reading = read(preset() | {"notes": notes})

    assert reading.calendar.festivals == (
        YearlyDate("Wake", 3, 10),
        YearlyDate("Wake", 1),
        YearlyDate("Slip", 1, 6),
    )
    assert "do not repeat every year were left out: 1" in " ".join(reading.remarks)


def test_a_note_that_a_player_may_not_read_is_no_festival():
    levels = {
        "Fair": {"default": 0, "gm": 3, "wren": 2},
        "Feast": {"default": 2, "gm": 3},
        "Rite": {"default": 0, "gm": 3},
        "Plot": {"default": 2, "gm": 3, "wren": 2, "moss": 0},
    }

    reading = read(export(*(note(name, (1, 0, 0), ownership=each) for name, each in levels.items())))

    assert [each.name for each in reading.calendar.festivals] == ["Fair", "Feast"]
    assert "may read were left out: 2" in " ".join(reading.remarks)


def test_foundry_counts_leap_years_and_weekdays_from_its_year_zero():
    reading = read(FOUNDRY)
    calendar = reading.calendar

    assert (reading.format, calendar.text_of(0), calendar.describe(0).weekday) == (
        "foundry",
        "1 First Rain 501",
        "Oak",
    )
    assert calendar.describe(calendar.day_of(Date(505, 1, 11))).festivals == ("Truce",)
    assert calendar.seasons == (YearlyDate("Wet", 1), YearlyDate("Dry", 2, 3))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_our_own_json_comes_back_as_it_was(encoding):
    for calendar in (Calendar(), read(preset()).calendar, read(FOUNDRY).calendar):
        reading = read_calendar(msgspec.json.encode(calendar).decode().encode(encoding))

        assert (reading.calendar, reading.format, reading.remarks) == (calendar, "json", ())


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (export(others=[SIMPLE | {"name": "Elvish"}]), 'To have "Elvish", export it alone'),
        (preset(year={"postfix": " AV"}), 'without the era, "AV"'),
        (preset(year={"yearNames": ["Wolf"]}), "years' names"),
        (preset(currentDate={"year": 1, "month": 0, "day": 10}), "It is now Lanterns 1"),
        (preset(months=[month("Rain", 1, 9, 9)] * 3), '"Rain (3)"'),
        (preset(months=[month("Rain", 1, 9, 9, numericRepresentationOffset=1)]), "not from 2"),
        (preset(seasons=[{"name": "Dry", "startingMonth": 1, "startingDay": 7}]), "day 1 of Dust"),
        (preset(moons=[{"name": "Dead", "cycleLength": 0}]), '"Dead" has no cycle'),
        (preset(moons=[PALE | {"phases": []}]), "given the usual eight"),
        (preset(moons=[PALE | {"firstNewMoon": {"yearReset": "x-years", "yearX": 3}}]), "restarts every 3"),
        (preset(weekdays=[{"name": " "}]), "A weekday has no name"),
        (FOUNDRY, "leave gaps"),
        (FOUNDRY, "keys to Foundry's translations"),
        (FOUNDRY | {"moons": []}, '"moons" is not Foundry\'s own'),
        (FOUNDRY | {"years": {"leapYear": {"leapStart": 8, "leapInterval": 4}}}, "before and after 8"),
    ],
)
def test_what_is_dropped_or_guessed_is_remarked_on(file, words):
    assert words in " ".join(read(file).remarks)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ([], "not a calendar"),
        ({"static_data": {}}, "Fantasy-Calendar"),
        ({"exportVersion": 2, "calendars": []}, "holds no calendar"),
        (preset(months=[month("Rain", 1, "many", 1)]), "(?i)number ?of ?days needs"),
        (preset(months=[month("Void", 1, 0, 0)]), "at least one day"),
        (FOUNDRY | {"months": None}, "has no months"),
        ({"start": {"year": 1, "month": 13}}, "The start needs another date"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(file, words):
    with pytest.raises(Invalid, match=words):
        read(file)


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(Invalid, match="on line 2"):
        read_calendar(b'{"months":\n[,]}')


def test_a_file_past_a_limit_is_too_large():
    with pytest.raises(TooLarge, match="bytes"):
        read_calendar(b" " * (MAX_FILE + 1))
    with pytest.raises(TooLarge, match="festival days"):
        read(preset() | {"notes": [note("Long", (1, 0, 0), (1, 2, 9))] * 30})


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damaged(file, random):
    file = deepcopy(file)
    holder, key = random.choice(list(slots(file)))
    holder[key] = random.choice([None, 0, -1, 1_000, 99_999, 10**30, 0.5, "", "NaN", "\0", "x" * 150, [], {}])
    return file


def test_a_damaged_file_is_refused_or_gives_a_calendar_that_works():
    random, refused = Random(1), 0
    own = json.loads(msgspec.json.encode(read(preset()).calendar))

    for file in [preset() | {"notes": [note("Fair", (1, 0, 0))]}, FOUNDRY, own] * 100:
        try:
            calendar = read(damaged(file, random)).calendar
        except (Invalid, TooLarge):
            refused += 1
        else:
            assert calendar.day_of(calendar.describe(-12_345).date) == -12_345

    assert 0 < refused < 300
