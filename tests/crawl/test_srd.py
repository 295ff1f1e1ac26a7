"""The `srd-5.2` preset, against the book's numbers."""

import pytest

from domain.crawl.events import CheckSettled, LandSearched, SecretCheckSettled
from domain.errors import Refused
from domain.journey.events import DiceRolled, SecretDiceRolled, SecretNoted
from domain.land.events import BearingsGiven
from domain.land.grid import Layout, neighbours
from domain.land.tiles import Point, Tile
from tests.crawl.table import all_of, crawl
from tests.hexes.table import HOME, east, eastward


def a_days_miles(terrain, pace="normal", *, road=False):
    table = crawl(land=all_of(terrain, road=road))
    table.do("set-pace", pace=pace)
    table.travel()
    return table.covered


@pytest.mark.parametrize(("pace", "miles"), [("slow", 18), ("normal", 24), ("fast", 30)])
def test_a_day_on_grassland_covers_the_paces_miles(pace, miles):
    assert a_days_miles("plains", pace) == miles


def test_mountains_allow_18_miles_a_day_and_24_by_road():
    assert (a_days_miles("mountains"), a_days_miles("mountains", road=True)) == (18, 24)


def test_a_road_raises_the_top_pace_only_one_step():
    assert a_days_miles("mountains", "fast", road=True) == 24


@pytest.mark.parametrize(
    ("terrain", "miles", "forage", "navigate", "search", "distance"),
    [
        ("arctic", 30, 20, 10, 10, (6,) * 6),
        ("coastal", 24, 10, 5, 15, (10,) * 2),
        ("desert", 24, 20, 10, 10, (6,) * 6),
        ("forest", 24, 10, 15, 15, (8,) * 2),
        ("grassland", 30, 15, 5, 15, (6,) * 6),
        ("hills", 24, 15, 10, 15, (10,) * 2),
        ("mountains", 18, 20, 15, 20, (10,) * 4),
        ("swamp", 18, 10, 15, 20, (8,) * 2),
        ("underdark", 24, 20, 10, 20, (6,) * 2),
        ("urban", 24, 20, 15, 15, (6,) * 2),
    ],
)
def test_each_terrain_has_the_books_row(terrain, miles, forage, navigate, search, distance):
    table = crawl(land=all_of(terrain))
    targets = [table.offer(label).prospect.roll.split()[-1] for label in ("Forage", "Travel east", "Search")]
    table.faces["Encounters"] = 20
    table.travel()

    assert a_days_miles(terrain, "fast") == miles
    assert targets == [str(forage), str(navigate), str(search)]
    assert tuple(die.sides for die in table.last(SecretDiceRolled).dice) == distance
    assert table.last(SecretNoted).text.endswith("0.")


def test_a_day_of_mixed_country_spends_its_hours_at_each_pace():
    table = crawl(land=eastward("plains", "plains", "mountains", "mountains"))

    table.travel()

    assert table.covered == 12 + 9
    assert "The terrain holds the company to a slow pace." in table.heard


def test_two_levels_of_exhaustion_take_4_from_checks_and_10_feet_from_speed():
    table = crawl(wren={"skills": {"Survival": 5}, "counters": {"Exhaustion": 2}})

    table.act("Forage", "wren", faces=[10])

    assert table.last(DiceRolled).modifier == 5 - 4
    assert table.state.speed == 30 - 10


def test_the_sixth_level_of_exhaustion_halts_the_fastest_and_no_rest_removes_it():
    table = crawl(bram={"speed": 60, "counters": {"exhaustion": 5}})
    table.set("water", 0)

    table.do("travel-to", hex=east(20))
    table.set("water", 9)
    table.days()

    assert "Thirst: exhaustion up to 1 for Wren; up to 6 for Bram. Bram can go no further." in table.heard
    with pytest.raises(Refused, match="Bram can go no further, with 6 exhaustion"):
        table.travel()


def test_checks_and_extra_hours_before_the_days_first_step_are_at_the_pace_that_the_terrain_allows():
    table = crawl(land=all_of("mountains"))
    table.do("set-pace", pace="fast")
    rolls = [table.offer("Forage").prospect.roll]
    table.days()
    rolls.append(table.offer("Forage").prospect.roll)

    table.do("force-march")

    assert rolls == ["Forage: Wren's 2d20kh1 against DC 20"] * 2
    assert table.state.points_left == 18 + 2


def test_the_pace_cannot_be_raised_after_navigating_towards_a_hex_that_was_blocked():
    table = crawl(land=eastward("water"))
    table.do("set-pace", pace="slow")
    table.travel(1)

    with pytest.raises(Refused, match="The pace is set"):
        table.do("set-pace", pace="fast")


def test_a_steps_offer_counts_what_is_left_at_the_pace_that_its_terrain_allows():
    table = crawl(land=eastward("plains", "plains", "plains", "mountains"))
    table.do("reveal-hexes", hex=east(4))
    table.travel(3)

    assert "more than is left" in table.offer("Travel east").caution


def test_the_tenth_hour_takes_a_save_against_dc_12():
    table = crawl(wren={"skills": {"Constitution save": 1}})
    table.do("force-march")

    table.do("force-march", faces={"wren": [11], "bram": [11]})

    assert [each.verdict.target for each in table.all(CheckSettled)] == [11, 11, 12, 12]
    assert (table.count("exhaustion", "wren"), table.count("exhaustion", "bram")) == (0, 1)


@pytest.mark.parametrize(("pace", "miles"), [("slow", 2), ("normal", 3), ("fast", 4)])
def test_an_extra_hour_covers_the_paces_hourly_miles(pace, miles):
    table = crawl()
    table.do("set-pace", pace=pace)
    table.travel()

    table.do("force-march")

    assert table.state.points_left == miles


@pytest.mark.parametrize(("pace", "chance"), [("slow", 0.51), ("normal", 0.3), ("fast", 0.09)])
def test_survival_has_advantage_at_a_slow_pace_and_disadvantage_at_a_fast_one(pace, chance):
    table = crawl()

    table.do("set-pace", pace=pace)

    assert table.offer("Forage").prospect.odds.win == pytest.approx(chance)


def test_a_19_against_dc_15_is_a_success_and_no_house_rule():
    table = crawl(wren={"skills": {"survival": 5}})
    table.faces |= {"Forage, food": 3, "Forage, water": 2}

    table.act("Forage", "wren", faces=[14])

    assert table.heard[-6:-3] == [
        "Forage: Wren rolls 14 on a d20, +5.",
        "Forage: Wren's 19 against DC 15: success.",
        "Forage, food: Wren rolls 3 on a d6 (house rule).",
    ]
    assert (table.count("food"), table.count("water")) == (13, 7)


def test_with_no_food_exhaustion_comes_at_the_end_of_day_5_and_of_every_day_after():
    table = crawl(land={HOME: Tile("plains", river=True)})
    table.set("food", 0)
    levels = []

    for _ in range(6):
        table.days()
        levels.append(table.count("exhaustion"))

    assert levels == [0, 0, 0, 0, 1, 2]


def test_a_day_without_water_brings_exhaustion_that_stays_until_they_drink():
    table = crawl()
    table.set("water", 0)

    table.days(2)
    thirsty = table.count("exhaustion")
    table.set("water", 1)
    table.days()

    assert (thirsty, table.count("exhaustion")) == (2, 1)


def test_a_long_rest_removes_one_level_of_exhaustion():
    table = crawl(wren={"counters": {"exhaustion": 3}})

    table.days()

    assert table.count("exhaustion") == 2


def test_waterskins_are_filled_beside_a_river():
    table = crawl(
        land=eastward(Tile("plains", river=True)),
        wren={"counters": {"water": 0}},
        bram={"counters": {"water": 9}},
    )

    table.travel(1)

    assert (table.count("water", "wren"), table.count("water", "bram")) == (5, 9)


def test_the_navigator_rolls_once_a_day_and_in_secret():
    table = crawl(wren={"skills": {"survival": 9}})
    table.do("take-role", character="bram", role="Navigator")

    table.travel(2)
    table.travel(2)

    made = [each.verdict for each in table.all(SecretCheckSettled) if each.verdict.name == "Navigation"]
    assert [each.character for each in made] == ["bram"]
    assert [line for line in table.heard if "Navigation" in line] == ["Navigation: the GM rolls in secret."]


def test_with_no_navigator_the_best_at_survival_rolls():
    table = crawl(bram={"skills": {"survival": 2}})

    assert table.offer("Travel east").prospect.roll == "Navigation: Bram's d20+2 against DC 5"


def test_nobody_navigates_on_a_road():
    table = crawl(land=all_of("forest", road=True))
    table.faces["Navigation"] = 1

    table.travel()

    assert table.state.true_position == east(4)


def test_a_failed_navigation_veers_the_company_and_a_later_success_sets_it_right():
    table = crawl()
    table.faces["Navigation"] = 1
    table.travel(2)
    truly = table.state.true_position
    table.days()
    table.faces["Navigation"] = 20

    table.travel(2)

    assert truly != east(2)
    assert (table.last(BearingsGiven).before, table.public.position) == (east(2), truly)
    assert table.state.astray is None


def test_a_search_takes_6_miles_and_finds_one_hidden_place():
    places = (Point("Vault", visibility="secret"), Point("Cave"), Point("Well"))
    table = crawl(land={HOME: Tile("plains", points=places)})

    table.act("Search", "wren", faces=[15])

    assert [point.name for point in table.last(LandSearched).found] == ["Cave"]
    assert table.state.points_left == 18


def test_a_good_roll_does_not_undo_the_gms_getting_them_lost_before_they_have_strayed():
    table = crawl()
    table.do("get-lost", turn=1)

    table.travel(1)

    assert table.state.true_position != table.state.position


def test_a_good_roll_ends_a_veer_that_a_bad_one_began_and_that_came_to_nothing():
    table = crawl(land=dict.fromkeys(neighbours(Layout.ODD_R, HOME), Tile("water")))
    table.faces["Navigation"] = 1
    table.travel(1)
    veering = table.state.truth.turn
    table.faces["Navigation"] = 20
    table.days()

    table.travel(1)

    assert (bool(veering), table.state.truth.turn) == (True, 0)


def test_the_gm_is_told_a_secret_checks_modifier():
    table = crawl(wren={"skills": {"survival": 3}})

    table.travel(1)

    assert "Navigation at +3: Wren rolls 20 on a d20." in table.narration
