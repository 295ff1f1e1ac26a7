"""Moving: leftovers, parts of the day, water, and travel from day to day."""

import pytest

from domain.crawl.events import CheckHidden, TravelStopped
from domain.errors import Forbidden, Refused
from domain.land.events import DayDawned, HexEntered
from domain.land.grid import Direction, Hex
from domain.land.tiles import Point, Tile
from tests.crawl.table import HEXPLORATION, OLD_SCHOOL, SRD, all_of, bare, crawl, edited
from tests.hexes.table import EAST, HOME, PLAIN, WEST, east, eastward
from tests.support.table import player

LOSES_LEFTOVER = ("usual_speed = 24", 'usual_speed = 24\nleftover = "lost"')
WATCHES = (
    '{ name = "day", moves = 100 }',
    '{ name = "morning", moves = 50 }, { name = "afternoon", moves = 50 }',
)


def stop(table):
    return table.last(TravelStopped).reason


def test_leftover_movement_is_carried_into_the_next_day():
    table = crawl(bare(), all_of("forest"))
    table.travel()
    table.days()

    table.travel(1)

    assert (table.last(HexEntered).cost, table.state.points_left) == (3, 21)


def test_headway_is_lost_by_turning_another_way_and_the_preview_says_so():
    table = crawl(bare(), all_of("forest"))
    table.travel()
    table.days()

    warned = table.says("travel", path=[WEST])
    table.travel(1, WEST)
    table.travel(1)
    table.travel(1)

    assert warned[0] == "It would give up its headway of 6 miles."
    assert (table.state.position, table.state.headway.points) == (east(2), 6)


def test_an_activitys_preview_warns_of_the_headway_that_it_would_lose_but_not_of_its_own():
    table = crawl(HEXPLORATION, all_of("forest"))
    table.travel(1)
    table.days()
    warned = table.says("take-activity", activity="Reconnoiter")
    table.act("Reconnoiter")
    table.days()

    assert warned == ["It would give up its headway of 1 activity."]
    assert table.says("take-activity", activity="Reconnoiter") == []


def test_where_leftover_is_lost_it_can_still_be_spent_another_way_that_day():
    table = crawl(bare("", LOSES_LEFTOVER), eastward("forest", "forest", "forest"))

    table.travel()
    table.travel(1, Direction.NORTHEAST)

    assert (table.state.headway, table.state.points_left, table.state.trail.length) == (None, 0, 4)


def test_where_leftover_is_lost_a_hex_dearer_than_a_day_stops_travel():
    table = crawl(bare("", LOSES_LEFTOVER), all_of("forest"), wren={"speed": 8})

    table.do("travel", path=[EAST], onward=True)

    assert (stop(table), table.state.leg) == ("blocked", 1)


def test_a_step_that_is_half_made_has_no_second_navigation_check():
    table = crawl(HEXPLORATION, all_of("forest"))
    table.travel(1)
    table.days()
    table.faces["Sense direction"] = 1

    table.travel(1)

    assert table.state.true_position == east(1)
    assert [each.name for each in table.all(CheckHidden)].count("Sense direction") == 1


def test_each_part_of_the_day_has_its_share_of_movement():
    table = crawl(bare("", WATCHES))
    reached = []

    for _ in range(2):
        table.travel()
        reached.append(table.state.position)
        table.do("end-part")

    assert reached == [east(2), east(4)]
    with pytest.raises(Refused, match="Nobody travels in the night"):
        table.travel()


def test_spent_movement_is_refused_with_what_to_do():
    table = crawl()
    table.travel()

    with pytest.raises(Refused, match="movement is spent; end it, or force the march"):
        table.travel()


def test_the_company_speeds_up_at_once_when_its_slowest_leaves():
    table = crawl(OLD_SCHOOL, bram={"speed": 60})
    table.travel(1)

    table.do("leave", character="bram")

    assert table.state.points_left == 24 - 6


def test_a_player_cannot_sit_out_the_days_costs():
    table = crawl()
    table.travel(1)

    with pytest.raises(Refused, match="can sit out as a day begins"):
        table.do("sit-out", player("wren"), character="wren")


def test_only_those_with_the_company_move_it():
    with pytest.raises(Forbidden):
        crawl().do("travel-to", player(), hex=east(1))


def test_the_pace_is_fixed_once_the_company_sets_off_and_free_again_at_night():
    table = crawl()
    table.travel(1)

    with pytest.raises(Refused, match="pace is set for this day"):
        table.do("set-pace", pace="slow")
    table.do("end-part")
    table.do("set-pace", pace="SLOW")
    table.days()

    assert table.state.points_left == 18


def test_a_march_is_forced_no_more_often_than_the_procedure_allows():
    table = crawl(OLD_SCHOOL)
    table.do("force-march")

    with pytest.raises(Refused, match="only once a day"):
        table.do("force-march")


def test_a_player_reports_only_their_own_saves():
    with pytest.raises(Forbidden, match="Bram's player"):
        crawl().do("force-march", player("wren"), faces={"bram": [20]})


@pytest.mark.parametrize(
    ("toll", "tile", "left"),
    [("3", {}, 15), ("3", {"ford": True}, 18), ('"blocked"', {}, 24)],
    ids=["costs", "forded", "blocks"],
)
def test_a_river_costs_what_the_procedure_says(toll, tile, left):
    table = crawl(edited(SRD, ("river = 3", f"river = {toll}")), eastward(Tile("plains", river=True, **tile)))

    table.travel(1)

    assert table.state.points_left == left


def test_a_lake_takes_a_boat_which_stays_on_the_far_shore():
    table = crawl(land=eastward("water", "plains", "plains"))
    table.travel(3)
    on_foot = table.state.position

    table.do("place-boat")
    table.travel(3)

    assert (on_foot, table.state.position, table.state.boats) == (HOME, east(3), (east(2),))


def test_travel_to_plays_day_after_day_and_stops_on_arriving():
    table = crawl()

    table.do("travel-to", hex=east(10))

    assert (table.state.position, table.state.leg, table.state.points_left) == (east(10), 3, 12)
    assert (table.count("food"), stop(table)) == (8, "there")


def test_travel_to_stops_for_an_encounter_and_keeps_its_movement():
    table = crawl()
    table.faces["Encounters"] = 20

    table.do("travel-to", hex=east(3))
    paused_at = table.state.position
    table.do("end-encounter")
    table.do("travel-to", hex=east(3))

    assert (paused_at, table.state.position, table.state.leg) == (east(1), east(3), 1)


def test_travel_to_stops_at_a_place_that_it_comes_upon_but_not_a_second_time():
    table = crawl(land=eastward("plains", Tile("plains", points=(Point("Inn", visibility="obvious"),))))
    table.do("travel-to", hex=east(3))
    first = (table.state.position, stop(table))
    table.travel(1)

    table.do("travel-to", hex=HOME)

    assert (first, table.state.position) == ((east(2), "discovery"), HOME)


def test_travel_to_does_not_stop_at_a_hidden_place():
    table = crawl(land=eastward(Tile("plains", points=(Point("Cave"),), notes="Ghouls")))

    table.do("travel-to", hex=east(3))

    assert table.state.position == east(3)


def test_travel_to_stops_when_a_supply_runs_low():
    table = crawl()

    table.do("travel-to", hex=east(24))

    assert (table.count("water"), table.state.leg, stop(table)) == (1, 5, "hardship")


def test_travel_to_stops_at_an_obstacle_and_goes_round_it_when_sent_again():
    table = crawl(land=eastward("plains", "water"))

    table.do("travel-to", hex=east(3))
    first = (table.state.position, stop(table))
    table.do("travel-to", hex=east(3))

    assert (first, table.state.position) == ((east(1), "blocked"), east(3))


def test_travel_to_goes_round_an_obstacle_that_it_sees_coming():
    table = crawl(edited(SRD, ("river = 3", "sight = 1")), eastward("plains", "water"))

    table.do("travel-to", hex=east(3))

    assert table.state.position == east(3)


def test_travel_to_goes_by_what_players_know_though_the_gm_sends_it():
    by_gm, by_player = (crawl(OLD_SCHOOL, eastward("swamp", "swamp", "swamp")) for _ in range(2))

    by_gm.do("travel-to", hex=east(4))
    by_player.do("travel-to", player("wren"), hex=east(4))

    assert by_gm.heard == by_player.heard
    assert east(1) in by_gm.state.true_trail


def test_travel_to_says_when_it_knows_no_way():
    table = crawl(land=eastward("water"))
    table.travel(1)

    table.do("travel-to", hex=east(1))

    assert (stop(table), table.state.leg) == ("no_way", 1)


def test_one_command_plays_at_most_30_days():
    table = crawl(bare(), wren={"speed": 1})

    table.do("travel-to", hex=east(20))

    assert (len(table.all(DayDawned)), stop(table)) == (30, "limit")


def test_entering_the_destination_ends_the_journey_on_the_way():
    table = crawl(destination=east(2), secret_destination=True)

    table.do("travel-to", hex=east(9))

    assert (table.state.status, table.state.position) == ("arrived", east(2))


@pytest.mark.parametrize(("goal", "why"), [(HOME, "already"), (Hex(99, 0), "over 30 hexes away")])
def test_travel_to_refuses_a_pointless_goal(goal, why):
    with pytest.raises(Refused, match=why):
        crawl().do("travel-to", hex=goal)


def test_a_route_gives_the_days_and_the_supplies_that_the_trip_then_takes():
    table = crawl(OLD_SCHOOL, all_of("forest"))

    route = table.route(east(9))
    table.do("travel", path=route.path, onward=True)

    assert (route.days, route.distance, route.unit) == (table.state.leg, 54, "miles")
    assert [(day.day, len(day.path)) for day in route.itinerary] == [(1, 2), (2, 3), (3, 3), (4, 1)]
    assert [(each.counter, each.needed, each.carried) for each in route.supplies] == [
        ("food", 6, 14),
        ("water", 6, 10),
    ]
    assert table.count("food") == 7 - 3


def test_a_route_counts_food_that_the_company_does_not_have():
    table = crawl(HEXPLORATION)

    (food, _), warnings = table.route(east(20)).supplies, table.says("travel-to", hex=east(20))

    assert (food.needed, food.carried) == (38, 14)
    assert warnings[0] == "It needs 38 food, and the company has 14."


def test_the_gms_route_goes_round_by_the_true_map_and_a_players_guesses():
    table = crawl(land=eastward("plains", "water"))

    true, guessed = table.route(east(3)), table.route(east(3), gm=False)

    assert (east(2) in true.path, true.guessed) == (False, 0)
    assert (guessed.path, guessed.guessed) == ((east(1), east(2), east(3)), 3)


def test_a_route_takes_a_longer_way_at_a_faster_pace():
    table = crawl(land=eastward("mountains", "mountains", "mountains"))
    table.do("set-pace", pace="fast")

    assert not set(table.route(east(4)).path) & {east(1), east(2), east(3)}


def test_a_route_finishes_a_step_that_is_nearly_made():
    table = crawl(HEXPLORATION, eastward("mountains"))
    for _ in range(2):
        table.travel(1)
        table.days()

    assert (table.route(east(2)).path, table.route(east(2)).days) == ((east(1), east(2)), 2)


def test_a_route_of_over_a_year_is_refused():
    table = crawl(bare("", ("cost = 6,", "cost = 60,")), PLAIN, wren={"speed": 1})

    with pytest.raises(Refused, match="over 365 days"):
        table.route(east(9))


def test_the_gms_route_can_be_sent_as_it_is_though_the_company_is_wrong_about_where_it_is():
    table = crawl(bare())
    table.do("move-company", hex=Hex(0, 2), secret=True)

    table.send(table.route(east(6)).body)

    assert table.state.true_position == east(6)


def test_headway_does_not_follow_a_company_that_is_moved():
    table = crawl(HEXPLORATION, all_of("forest"))
    table.travel(1)

    table.do("move-company", hex=east(2))

    assert table.state.headway is None


def test_a_hardship_names_its_counter():
    table = crawl()

    table.do("travel-to", hex=east(24))

    assert table.heard[-1] == "The company stops to take stock, on account of water."


def test_travelling_to_a_known_lake_is_offered_with_a_caution():
    table = crawl(land=eastward("water"))
    table.travel(1)

    (offer,) = [each for each in table.offers(at=(1, 0)) if each.command == "travel-to"]

    assert offer.caution == "Nobody can walk into water."


def test_travel_to_finishes_each_step_that_it_begins_in_hard_unknown_land():
    table = crawl(HEXPLORATION, all_of("swamp"))
    table.set("food", 99), table.set("water", 99)

    table.do("travel-to", hex=Hex(4, 4))

    assert (table.state.position, table.state.leg) == (Hex(4, 4), 6 * 3)


def test_the_gms_forms_say_what_a_point_is():
    assert crawl(HEXPLORATION).offer("Points of movement").asks[0].label.endswith("A point is 0.5 activities")
