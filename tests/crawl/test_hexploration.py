"""The `hexploration` preset, against the book's numbers."""

from functools import partial

import pytest

from domain.crawl.advice.odds import checks_at, prospect_of
from domain.crawl.events import CheckSettled, LandSearched, SecretCheckSettled
from domain.errors import Refused
from domain.journey.events import SecretNoted
from domain.land.tiles import Point, Tile
from tests.crawl import table as tables
from tests.crawl.table import HEXPLORATION, all_of
from tests.hexes.table import HOME, east

crawl = partial(tables.crawl, HEXPLORATION)


@pytest.mark.parametrize(
    ("speed", "activities"),
    [(5, 0.5), (10, 0.5), (15, 1), (25, 1), (30, 2), (40, 2), (45, 3), (55, 3), (60, 4), (90, 4)],
)
def test_the_slowest_speed_gives_the_days_activities(speed, activities):
    table = crawl(wren={"speed": speed}, bram={"speed": 120})

    table.travel()

    assert table.covered == 12 * activities


@pytest.mark.parametrize(
    ("terrain", "days", "by_road"),
    [("plains", 1, 1), ("forest", 2, 1), ("desert", 2, 1), ("mountains", 3, 2), ("swamp", 3, 2)],
)
def test_at_speed_25_a_hex_takes_its_terrains_days_and_a_road_is_a_step_easier(terrain, days, by_road):
    def taken(road):
        table = crawl(all_of(terrain, road=road))
        table.do("travel-to", hex=east(1))
        assert table.state.position == east(1)
        return table.state.leg

    assert (taken(road=False), taken(road=True)) == (days, by_road)


def chance_of_an_encounter(tile):
    journey = crawl({HOME: tile}).public
    (check,) = checks_at(journey, "part_end")
    return prospect_of(journey, *check).odds.lose


def test_an_encounter_on_the_plains_is_45_percent_and_55_by_road():
    assert chance_of_an_encounter(Tile("plains")) == pytest.approx(0.45)
    assert chance_of_an_encounter(all_of("plains", road=True)[HOME]) == pytest.approx(0.55)


def test_a_river_lowers_the_encounter_dc_as_a_road_does_and_both_no_further():
    assert chance_of_an_encounter(Tile("plains", river=True)) == pytest.approx(0.55)
    assert chance_of_an_encounter(Tile("plains", river=True, roads=("east",))) == pytest.approx(0.55)


@pytest.mark.parametrize(
    ("terrain", "dc"),
    [("forest", 14), ("swamp", 14), ("mountains", 16), ("water", 17), ("arctic", 17), ("desert", 17)],
)
def test_each_terrain_has_its_encounter_dc(terrain, dc):
    assert chance_of_an_encounter(Tile(terrain)) == pytest.approx((21 - dc) / 20)


@pytest.mark.parametrize(("face", "band", "kinds"), [(12, "an encounter", 1), (20, "two encounters", 2)])
def test_a_critical_brings_two_encounters_and_a_d10_gives_each_its_kind(face, band, kinds):
    table = crawl()
    table.faces["Random encounters"] = face

    table.travel(1)

    assert (table.last(SecretCheckSettled).verdict.band, table.state.status) == (band, "paused")
    assert len(table.all(SecretNoted)) == kinds


@pytest.mark.parametrize(
    ("survival", "face", "band", "found"),
    [
        (5, 5, "critical failure", 0),
        (5, 6, "failure", 0),
        (5, 15, "success", 1),
        (15, 15, "critical success", 2),
        (5, 20, "critical success", 2),
        (19, 1, "failure", 0),
    ],
)
def test_subsisting_is_at_minus_5_and_has_four_degrees(survival, face, band, found):
    table = crawl(wren={"skills": {"survival": survival}})

    table.act("Subsist", "wren", faces=[face])

    assert (table.last(CheckSettled).verdict.band, table.count("food")) == (band, 7 + found)


def test_going_unfed_brings_fatigue_until_a_meal():
    table = crawl()
    table.set("food", 0)

    table.days(travelling=True)
    hungry = table.count("fatigue")
    table.set("food", 1)
    table.days(travelling=True)

    assert (hungry, table.count("fatigue")) == (1, 0)


def test_a_meal_lifts_hungers_fatigue_after_a_forced_march_that_was_safe():
    table = crawl(wren={"counters": {"fatigue": 1, "days of forced march": 1}})

    table.days(travelling=True)

    assert table.count("fatigue") == 0


def test_a_forced_march_is_one_more_travel():
    table = crawl()

    table.do("force-march")
    table.travel()

    assert table.state.position == east(2)


def test_a_forced_march_leaves_no_time_for_another_activity():
    forcing, looking = crawl(), crawl()
    forcing.do("force-march")
    looking.act("Reconnoiter")

    with pytest.raises(Refused, match="only on a day with no forced march"):
        forcing.act("Reconnoiter")
    with pytest.raises(Refused, match="no time spent on an activity"):
        looking.do("force-march")


@pytest.mark.parametrize(("constitution", "safe_days"), [(-1, 1), (0, 1), (1, 1), (3, 3)])
def test_forcing_is_safe_for_constitution_days_and_at_least_one(constitution, safe_days):
    table = crawl(wren={"skills": {"constitution": constitution}})
    fatigue = []

    for _ in range(safe_days + 1):
        table.do("force-march")
        table.days()
        fatigue.append(table.count("fatigue"))

    assert fatigue == [0] * safe_days + [1]


def test_only_a_day_of_downtime_clears_a_marchs_fatigue():
    table = crawl(wren={"counters": {"fatigue": 1, "days of forced march": 2}})

    table.days(travelling=True)
    on_the_road = table.count("fatigue")
    table.days()

    assert (on_the_road, table.count("fatigue")) == (1, 0)


def test_reconnoitring_a_forest_takes_two_days_and_finds_all_that_is_hidden():
    table = crawl({HOME: Tile("forest", points=(Point("Cave"), Point("Well")))})

    table.act("Reconnoiter")
    first_day = table.all(LandSearched)
    table.days()
    table.act("Reconnoiter")

    assert first_day == []
    assert [point.name for point in table.last(LandSearched).found] == ["Cave", "Well"]


def test_only_a_critical_failure_loses_the_way():
    def is_lost(face):
        table = crawl()
        table.faces["Sense direction"] = face
        table.travel(1)
        return table.state.astray is not None

    assert (is_lost(1), is_lost(2)) == (True, False)
