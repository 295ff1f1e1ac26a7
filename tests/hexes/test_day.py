"""The day's three actions, encounters, and the end of the journey."""

import pytest

from domain.errors import Forbidden, Refused
from domain.hexes.ruleset import GAME as HEXES
from domain.land.events import EncounterBegun
from tests.hexes.table import EAST, east, set_out
from tests.support.table import player


def test_a_day_is_three_actions_in_any_mix_and_ends_after_the_nights(table):
    times = []
    for action in ("camp", "camp", "march", "rest"):
        table.do(action, player("bram"), finish=True)
        times.append((table.state.leg, table.state.part))

    assert times == [(1, "evening"), (1, "night"), (2, "morning"), (2, "evening")]


def test_one_action_must_finish_before_the_next_begins(table):
    table.march(EAST)

    with pytest.raises(Refused, match="march is still going on"):
        table.do("camp")


def test_idle_characters_never_block_a_camps_end(table):
    table.act("forage")
    assert [each.character for each in HEXES.waiting(table.public)] == ["bram", "ash"]

    table.do("camp", player("wren"), finish=True)

    assert table.state.part == "evening"


@pytest.mark.parametrize(
    ("options", "left"), [({}, 4), ({"missed_rest_cost": 3}, 2), ({"missed_rest_cost": 0}, 5)]
)
def test_whoever_had_no_rest_loses_endurance_at_the_days_end(options, left):
    table = set_out(options=options)
    table.act("rest_early", "bram")

    for _ in range(3):
        table.do("camp", finish=True)

    assert (table["wren"].endurance, table["bram"].endurance) == (left, 5)


def test_a_rest_in_any_part_of_the_day_counts_for_that_day_alone(table):
    table.rest()
    for _ in range(5):
        table.do("camp", finish=True)

    assert (table.state.leg, table["wren"].endurance) == (3, 4)


def test_whoever_sits_out_pays_for_nothing(table):
    table.do("sit-out", character="ash")

    for _ in range(3):
        table.march(finish=True)

    assert (table["wren"].endurance, table["ash"].endurance) == (2, 5)


def test_an_encounter_pauses_a_march_which_keeps_its_points(table):
    table.march(EAST, EAST)
    table.do("begin-encounter", text="Wolves.")
    with pytest.raises(Refused, match="paused"):
        table.march(EAST)

    table.adjust("endurance", 2, character="wren")
    table.do("end-encounter")

    assert (table.state.part, table.state.points_left, table["wren"].endurance) == ("morning", 4, 2)


def test_an_interrupted_camp_keeps_its_unspent_activities(table):
    table.act("forage"), table.do("begin-encounter"), table.do("end-encounter")

    table.act("forage", "bram")

    with pytest.raises(Refused, match="one activity"):
        table.act("hunt")


def test_an_encounter_is_the_gms_and_names_who_was_on_watch(table):
    table.do("rest", watch=["bram"])

    with pytest.raises(Forbidden):
        table.do("begin-encounter", player("wren"))
    assert table.do("begin-encounter") == [EncounterBegun(text="", interrupts="rest", watch=("bram",))]


def test_a_journey_ends_on_entering_its_destination():
    table = set_out(destination=east(2))

    table.march(EAST, EAST, EAST, finish=True)

    assert (table.public.status, table.public.position) == ("arrived", east(2))


def test_a_secret_destination_shows_only_on_arrival():
    table, aimless = set_out(destination=east(2), secret_destination=True), set_out()
    table.do("set-destination", hex=east(3), secret=True)
    table.march(EAST, EAST), aimless.march(EAST, EAST)
    assert table.heard == aimless.heard

    table.march(EAST)

    assert table.public.status == "arrived"


def test_a_journey_ends_when_the_gm_says_so(table):
    table.do("end-journey")

    with pytest.raises(Refused, match="over"):
        table.march(EAST)


def test_the_outlook_says_who_would_go_hungry_or_unrested_and_that_no_watch_is_set():
    table = set_out(wren={"inventory": {}})
    table.do("rest")
    assert outlook(table) == [("no_watch", None), ("hungry", "wren")]

    table.do("abandon-rest"), table.act("rest_early", "ash"), table.finish(), table.march(EAST)

    assert outlook(table) == [("points_lost", None), ("unrested", "wren"), ("unrested", "bram")]


def outlook(table):
    return [(each.kind, each.character) for each in HEXES.outlook(table.public)]


@pytest.mark.parametrize(("command", "body"), [("march", {"finish": True}), ("rest", {})])
def test_only_the_gm_excuses_someone_once_a_meal_or_a_forced_march_is_near(table, command, body):
    table.do("sit-out", player("ash"), character="ash"), table.do(command, **body)

    with pytest.raises(Refused, match="ask the GM"):
        table.do("sit-out", player("wren"), character="wren")
    table.do("sit-out", character="wren")

    assert (table["ash"].presence, table["wren"].presence) == ("sitting_out", "sitting_out")


def test_a_journey_ended_in_an_encounter_is_no_longer_paused_for_it(table):
    table.do("begin-encounter", text="Wolves.")
    assert HEXES.view(table.public).encounter == "Wolves."

    table.do("end-journey")

    assert (HEXES.view(table.public).encounter, outlook(table), waiting(table)) == (None, [], [])


def test_a_secret_destination_in_the_plan_ends_the_journey_even_if_the_gm_moves_the_company_there():
    table = set_out(destination=east(2), secret_destination=True)

    table.do("move-company", hex=east(2))

    assert table.public.status == "arrived"


def test_an_open_destination_takes_the_place_of_a_secret_one():
    table = set_out(destination=east(1), secret_destination=True)

    table.do("set-destination", hex=east(2)), table.march(EAST)

    assert (table.public.status, table.public.destination) == ("underway", east(2))


def test_the_outlook_says_what_a_camp_would_leave_undone(table):
    table.act("scout", result="conflict"), table.act("rest_early", "bram")

    assert outlook(table) == [
        ("activity_unused", "ash"),
        ("decision_open", "wren"),
        ("no_watch", None),
        ("needs_rest", "wren"),
        ("needs_rest", "ash"),
    ]


def test_the_outlook_says_who_would_gain_nothing_from_a_rest_or_lose_recoveries():
    table = set_out(bram={"recoveries": 6})

    table.do("rest", watch=["wren"])

    assert outlook(table) == [("no_benefits", "wren"), ("recoveries_fall", "bram")]


def test_the_table_waits_for_the_company_a_choice_or_the_gm(table):
    assert waiting(table) == [("The company has to choose its morning: march, camp or rest.", 1)]
    table.act("scout", result="conflict"), table.finish()
    assert waiting(table) == [("Wren has a choice. Which benefit holds through day 2?", 0)]
    table.choose("easy_terrain"), table.march()
    assert waiting(table) == [("The company has to finish its march.", 0)]
    table.do("begin-encounter")
    assert waiting(table) == [("The GM is running an encounter.", 0)]


def waiting(table):
    return [(each.text, each.actions_left) for each in HEXES.waiting(table.public)]
