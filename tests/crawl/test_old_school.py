"""The `old-school` preset, against the book's numbers."""

from functools import partial

import pytest

from domain.crawl.events import SecretCheckSettled, TravelStopped
from domain.errors import Refused
from domain.journey.events import Noted
from tests.crawl import table as tables
from tests.crawl.table import OLD_SCHOOL, all_of
from tests.hexes.table import east

crawl = partial(tables.crawl, OLD_SCHOOL)


@pytest.mark.parametrize(
    ("terrain", "road", "miles"),
    [
        ("plains", False, 24),
        *((terrain, False, 16) for terrain in ("forest", "broken", "desert", "hills")),
        *((terrain, False, 12) for terrain in ("swamp", "jungle", "mountains")),
        ("plains", True, 36),
        ("swamp", True, 36),
    ],
)
def test_movement_120_covers_the_books_miles(terrain, road, miles):
    table = crawl(all_of(terrain, road=road))

    table.travel()

    assert table.covered == miles


def test_movement_90_covers_27_miles_in_a_forced_march():
    table = crawl(bram={"speed": 90})

    table.do("force-march")
    table.travel()

    assert table.covered == 27


def test_a_slow_party_crosses_a_mountain_in_two_days():
    table = crawl(all_of("mountains"), bram={"speed": 30})

    table.do("travel-to", hex=east(1))

    assert (table.state.position, table.state.leg) == (east(1), 2)


@pytest.mark.parametrize(
    ("terrain", "lost", "encounter"),
    [
        ("clear", 1, 1),
        ("grassland", 1, 1),
        ("barren", 2, 2),
        ("hills", 2, 2),
        ("forest", 2, 2),
        ("mountains", 2, 3),
        ("desert", 3, 2),
        ("jungle", 3, 3),
        ("swamp", 3, 3),
    ],
)
def test_each_terrain_has_its_daily_chances_in_6(terrain, lost, encounter):
    table = crawl(all_of(terrain))
    odds = table.offer("Travel east").prospect.odds

    table.travel()
    table.days()

    assert [each.verdict.against for each in table.all(SecretCheckSettled)] == [
        f"{lost} in 6",
        f"{encounter} in 6",
    ]
    assert odds.lose == pytest.approx(lost / 6)


def test_the_company_is_lost_on_the_chances_face_and_not_above_it():
    def is_lost(face):
        table = crawl(all_of("forest"))
        table.faces["Losing the way"] = face
        table.travel(1)
        return table.state.true_position != east(1)

    assert [is_lost(face) for face in (1, 2, 3)] == [True, True, False]


@pytest.mark.parametrize("safeguard", ["road", "guide"])
def test_nobody_gets_lost_on_a_road_or_with_a_guide(safeguard):
    table = crawl(all_of("swamp", road=safeguard == "road"))
    table.do("take-role", character="wren", role="guide" if safeguard == "guide" else None)
    table.faces["Losing the way"] = 1

    table.travel(1)

    assert table.state.true_position == east(1)


def test_a_day_in_camp_has_its_chance_of_an_encounter_too():
    table = crawl()
    table.faces["Wandering monsters"] = 1

    table.days()

    assert (table.state.status, table.state.leg) == ("paused", 1)


def test_foraging_on_the_move_feeds_1d6_one_time_in_6():
    table = crawl()
    table.faces["Forage, food"] = 4
    chance = table.offer("Forage").prospect.odds.win

    table.act("Forage", faces=[1])

    assert chance == pytest.approx(1 / 6)
    assert table.count("food", "wren") + table.count("food", "bram") == 7 + 7 + 4
    assert table.state.points_left == 24


def test_hunting_takes_the_day_and_meets_game_one_time_in_6():
    table = crawl()
    chance = table.offer("Hunt").prospect.odds.win

    table.act("Hunt", faces=[1])

    assert chance == pytest.approx(1 / 6)
    assert "game" in table.last(Noted).text
    with pytest.raises(Refused, match="takes the whole of this day"):
        table.travel()


def test_a_seventh_day_of_travel_without_rest_brings_weariness():
    table = crawl()

    table.days(6, travelling=True)
    after_six = table.count("weariness")
    table.days(1, travelling=True)

    assert (after_six, table.count("weariness")) == (0, 1)


def test_travel_stops_after_six_days_so_that_the_company_can_rest():
    table = crawl(all_of("swamp"))
    table.set("food", 99)
    table.set("water", 99)

    table.do("travel-to", hex=east(20))

    assert (table.state.leg, table.last(TravelStopped).reason) == (7, "hardship")


def test_a_forced_march_needs_a_days_rest_before_the_next():
    table = crawl()
    table.do("force-march")
    table.days()

    with pytest.raises(Refused, match="only while Wren has no weariness"):
        table.do("force-march")
    table.days()

    assert table.offer("Force the march").legal


def test_a_day_of_hunting_is_no_rest():
    table = crawl(wren={"counters": {"weariness": 1}})

    table.act("Hunt", faces=[6])
    table.days()

    assert table.count("weariness") == 1


def test_hunger_is_counted_and_left_to_the_gm():
    table = crawl()
    table.set("food", 0)

    table.days(3)

    assert (table.count("days without food"), table.count("weariness"), table.state.speed) == (3, 0, 120)
