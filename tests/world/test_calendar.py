import datetime
from calendar import day_name, month_name, monthrange
from contextlib import suppress
from random import Random

import msgspec
import pytest

from domain.decoding import decode
from domain.errors import Refused
from domain.journey.dates import Date
from domain.stored import decode_stored
from domain.world.calendar import Calendar, YearlyDate
from domain.world.moons import LunarPhase, Moon
from domain.world.years import LeapRule, Month

FEASTS = Calendar(
    months=(
        Month("Rain", 10),
        Month("Lanterns", 1, festival=True, outside_week=True),
        Month("Truce", 0, 1, festival=True, outside_week=True),
        Month("Dust", 10),
    ),
    weekdays=("Ash", "Oak", "Yew"),
    leap_rules=(LeapRule(4),),
    festivals=(YearlyDate("Fair", "dust", 2),),
    seasons=(YearlyDate("Dry", "Dust", 5), YearlyDate("Wet", 1, 3)),
    start=Date(3, "Rain", 10),
)


def on(calendar, *date):
    return calendar.describe(calendar.day_of(Date(*date)))


def phases(moon, days):
    return [Calendar(moons=(moon,)).describe(day).moons[0].phase for day in days]


def test_the_plain_calendar_has_twelve_months_of_thirty_days():
    plain = Calendar()
    plain.check()

    assert [plain.text_of(day) for day in (-1, 0, 30, 360)] == [
        "30 Sleet 0",
        "1 Thaw 1",
        "1 Sowing 1",
        "1 Thaw 2",
    ]
    assert [plain.describe(day).season for day in (0, 90, 180, 270)] == [
        "Spring",
        "Summer",
        "Autumn",
        "Winter",
    ]


def test_gregorian_rules_give_gregorian_dates_and_weekdays():
    calendar = Calendar(
        months=tuple(
            Month(month_name[n], monthrange(2023, n)[1], monthrange(2024, n)[1]) for n in range(1, 13)
        ),
        weekdays=tuple(day_name),
        leap_rules=(LeapRule(4), LeapRule(100, leap=False), LeapRule(400)),
        start=Date(2000, 2, 28),
    )

    for day in (*range(-400, 400), *range(-730_000, 2_900_000, 997)):
        real, ours = datetime.date(2000, 2, 28) + datetime.timedelta(day), calendar.describe(day)
        assert (ours.date, ours.weekday) == (Date(real.year, real.month, real.day), day_name[real.weekday()])


def test_a_day_between_months_has_no_number_and_the_week_pauses_for_it():
    days = [FEASTS.describe(day) for day in range(3)]

    assert [(day.text, day.weekday, day.festivals) for day in days] == [
        ("10 Rain 3", "Oak", ()),
        ("Lanterns 3", None, ("Lanterns",)),
        ("1 Dust 3", "Yew", ()),
    ]


def test_a_leap_day_comes_only_in_leap_years():
    assert [FEASTS.text_of(on(FEASTS, year, "lanterns").number + 1) for year in (-4, 4, 5)] == [
        "Truce -4",
        "Truce 4",
        "1 Dust 5",
    ]


def test_a_festival_within_a_month_comes_every_year():
    assert [on(FEASTS, 9, "DUST", day).festivals for day in (1, 2, 3)] == [(), ("Fair",), ()]


def test_the_last_season_lasts_into_the_new_year():
    dates = [(1, 2), (1, 3), (4, 4), (4, 5)]

    assert [on(FEASTS, 1, *date).season for date in dates] == ["Dry", "Wet", "Wet", "Dry"]


def test_a_month_can_always_begin_on_one_weekday():
    calendar = Calendar(months=(Month("Only", first_weekday=2),), seasons=())

    assert {on(calendar, year, 1, 2).weekday for year in range(7)} == {"Thirdday"}


def test_moving_the_start_leaves_each_date_its_weekday_and_moon():
    before, after = on(Calendar(), 7, 3, 9), on(Calendar(start=Date(5, 5, 5)), 7, 3, 9)

    assert (before.weekday, before.moons) == (after.weekday, after.moons)


def test_a_moon_is_full_for_one_day_halfway_through_its_period():
    assert phases(Moon("Pale", 28), (-1, 0, 1, 7, 13, 14, 15, 28)) == [
        *("waning crescent", "new", "waxing crescent", "first quarter"),
        *("waxing gibbous", "full", "waning gibbous", "new"),
    ]


def test_rounding_does_not_hold_back_a_phase():
    assert phases(Moon("Pale", 28.1), (281, 282)) == ["new", "waxing crescent"]


def test_a_moons_first_phase_fills_what_its_others_leave():
    moon = Moon("Eye", 4, shift=1, phases=(LunarPhase("shut", 1), LunarPhase("open", 2)))

    assert phases(moon, range(4)) == ["open", "open", "shut", "shut"]


def test_a_moon_that_restarts_is_new_again_in_those_years():
    assert phases(Moon("Pale", 29, restarts_every=4), (3 * 360, 7 * 360)) == ["new", "new"]


@pytest.mark.parametrize(
    ("date", "words"),
    [
        (Date(1, "Snow"), 'no month called "Snow". The calendar has Rain, Lanterns'),
        (Date(1, 5), "no month 5"),
        (Date(1, 1, 11), "no day 11 in Rain 1, which has 10"),
        (Date(5, "Truce"), "no Truce in the year 5"),
    ],
)
def test_a_date_that_does_not_exist_is_refused(date, words):
    with pytest.raises(Refused, match=words):
        FEASTS.day_of(date)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"months": (Month("Void", 0, 1),)}, "at least one day"),
        ({"months": (Month("Rain"), Month("RAIN"))}, "Two months"),
        ({"months": (Month("Rain", first_weekday=8),)}, "Rain cannot begin on weekday 8"),
        ({"first_weekday": 8}, "Year 1 cannot begin on weekday 8"),
        ({"leap_rules": (LeapRule(9_973), LeapRule(9_967))}, "repeat within 10,000 years"),
        ({"start": Date(1, 1, 31)}, "The start needs"),
        ({"seasons": (YearlyDate("Wet", 13),)}, 'The season "Wet"'),
        ({"festivals": (YearlyDate("Fair", 1, 31),)}, 'The festival "Fair"'),
        ({"moons": (Moon("Pale", new_on=Date(1, "Rain")),)}, 'The moon "Pale"'),
    ],
)
def test_a_calendar_whose_parts_do_not_fit_is_refused(fields, words):
    with pytest.raises(Refused, match=words):
        Calendar(**fields).check()


@pytest.mark.parametrize(
    "stored", ['{"leap_rules": [{"every": 0}]}', '{"moons": [{"name": "M", "period": 0}]}', '{"months": []}']
)
def test_a_calendars_limits_hold_even_in_storage(stored):
    with pytest.raises(msgspec.ValidationError):
        decode_stored(stored, Calendar)


def random_calendar(random):
    lengths = (0, 1, 2, 30, 1_000)
    return Calendar(
        months=tuple(
            Month(f"M{n}", random.choice(lengths), random.choice((None, *lengths)), outside_week=n % 3 == 2)
            for n in range(random.randint(1, 6))
        ),
        weekdays=tuple("abcdefg"[: random.randint(0, 7)]),
        leap_rules=tuple(
            LeapRule(random.randint(1, 12), random.randint(-9, 9), random.random() < 0.7)
            for _ in range(random.randint(0, 3))
        ),
        seasons=(),
        moons=(Moon("Pale", random.uniform(0.1, 99), restarts_every=random.choice((None, 3))),),
        start=Date(random.randint(-99_999, 99_999), 1),
    )


def test_any_calendar_survives_storage_and_any_day_comes_back_from_its_date():
    random, sound = Random(1), []
    for calendar in (random_calendar(random) for _ in range(150)):
        with suppress(Refused):
            calendar.check()
            sound.append(calendar)

    assert len(sound) > 50
    for calendar in sound:
        assert decode(msgspec.json.encode(calendar), Calendar) == calendar
        for day in (-40_000_000, *range(-5, 5), random.randint(-9_999, 9_999), 40_000_000):
            assert calendar.day_of(calendar.describe(day).date) == day
