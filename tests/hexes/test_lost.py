"""Being lost, and what it does not tell the players."""

import random

import pytest
from msgspec.structs import replace

from domain.errors import Refused
from domain.hexes.ruleset import GAME as HEXES
from domain.land.advice.charts import company_chart
from domain.land.events import HexEntered
from domain.land.grid import Direction, Hex, Layout, directions, disc, turn
from domain.land.maps import build_map
from domain.land.tiles import Tile
from tests.hexes.setups import random_setup
from tests.hexes.table import EAST, HOME, WEST, east, eastward, holding, of_type, set_out, started
from tests.support.lands import START, random_tiles
from tests.support.table import player


def test_each_step_of_a_lost_company_is_turned_clockwise_while_commands_use_believed_hexes(table):
    table.do("get-lost", turn=1)

    table.march(east(1), east(2))

    assert (table.public.position, table.state.true_position) == (east(2), Hex(1, 2))
    assert table.gm_chart.true_trail == (HOME, Hex(0, 1), Hex(1, 2))


def test_a_step_that_follows_a_road_is_not_turned():
    table = set_out(eastward(Tile("hills", roads=(WEST,))))
    table.do("get-lost", turn=3)

    table.march(EAST)

    assert (table.state.true_position, table.state.points_left) == (east(1), 5)


def test_costs_water_and_surveys_use_the_true_hex_and_are_drawn_around_the_believed_one():
    table = set_out(
        {east(-1): Tile("mountains", river=True), east(-2): holding("Tower"), east(1): holding("Well")}
    )
    table.do("get-lost", turn=3)

    table.march(EAST)
    assert table.state.points_left == 3
    table.finish(), table.act("fish", "bram"), table.act("survey", result="triumph")

    assert (table.known[east(1)].terrain, table.known[east(1)].points) == ("mountains", ())
    assert [point.name for point in table.known[HOME].points] == ["Tower"]


@pytest.mark.parametrize(("destination", "status"), [(east(1), "underway"), (east(-1), "arrived")])
def test_arrival_uses_the_true_hex(destination, status):
    table = set_out(destination=destination)
    table.do("get-lost", turn=3)

    table.march(EAST)

    assert table.public.status == status


def test_bearings_correct_the_position_the_trail_and_the_map():
    table = set_out({east(-1): Tile("hills"), east(1): Tile("swamp")})
    table.do("reveal-hexes", hex=east(1)), table.do("get-lost", turn=3), table.march(EAST, EAST)

    table.do("give-bearings")

    assert company_chart(table.public).trail == (HOME, east(-1), east(-2))
    assert {at.col: each.terrain for at, each in table.known.items()} == {
        -2: "plains",
        -1: "hills",
        0: "plains",
        1: "swamp",
    }
    table.march(EAST)
    assert table.state.true_position == table.public.position == east(-1)


@pytest.mark.parametrize("seed", range(6))
def test_after_bearings_the_map_is_that_of_a_company_that_went_the_same_way_knowingly(seed):
    rng = random.Random(seed)
    recruits, _, plan = random_setup(rng)
    layout, hexsides = rng.choice(list(Layout)), rng.randint(1, 5)
    tiles = {at: replace(t, roads=()) for at, t in random_tiles(rng, layout, disc(layout, START, 6)).items()}
    setup = (recruits, {"map": build_map(layout, tiles)}, replace(plan, destination=None))
    lost, sure = started(setup), started(setup)
    lost.do("get-lost", turn=hexsides)
    for side in rng.choices(directions(layout), k=150):
        lost.march(side), sure.march(turn(layout, side, hexsides))

    lost.do("give-bearings")

    assert company_chart(lost.public) == company_chart(sure.public)


def test_being_lost_shows_only_through_what_is_met():
    lost, sure = set_out(options={"sight": 1}), set_out(options={"sight": 1})
    lost.do("get-lost", turn=2)

    for table in (lost, sure):
        table.march(EAST, Direction.NORTHEAST, WEST, finish=True)
        table.act("survey", result="triumph"), table.next_day()

    assert lost.state.true_position != sure.state.true_position
    assert lost.heard == sure.heard
    assert HEXES.view(lost.public) == HEXES.view(sure.public)
    assert lost.offers(player("wren")) == sure.offers(player("wren"))


def test_bearings_never_tell_when_the_company_got_lost():
    road = eastward(Tile("hills", roads=(WEST, EAST)))
    early, late = set_out(road), set_out(road)
    early.do("get-lost", turn=1)
    early.march(EAST, EAST), late.march(EAST, EAST)
    late.do("get-lost", turn=1)

    for table in (early, late):
        table.march(EAST), table.do("give-bearings")

    assert early.heard == late.heard


def test_scouting_refuses_getting_lost_and_turns_no_step_but_gives_no_bearings(table):
    table.do("get-lost", turn=3), table.march(EAST, finish=True)
    table.act("scout", result="conflict", benefit="no_getting_lost"), table.next_day()

    with pytest.raises(Refused, match="scouting"):
        table.do("get-lost", turn=1)
    (entered,) = of_type(table.march(WEST), HexEntered)

    assert (entered.hex, table.state.true_position) == (HOME, east(-2))


def test_the_gm_moves_the_company_openly_or_in_secret():
    table = set_out({east(9): Tile("caves")})

    table.do("move-company", hex=east(9), secret=True)
    assert (table.public.position, table.public.here.terrain) == (HOME, "caves")
    table.do("move-company", hex=east(4))

    assert table.state.true_position == table.public.position == east(4)
    assert (table.known[HOME].terrain, table.known[east(9)].terrain) == ("plains", "caves")


def test_what_a_lost_company_is_shown_from_where_it_stands_is_drawn_around_its_belief():
    table = set_out({east(-3): Tile("mountains")})
    table.do("get-lost", turn=3), table.march(EAST)

    table.do("reveal-hexes", hex=east(-3), in_sight=True)
    assert table.known[east(-1)].terrain == "mountains"
    table.do("give-bearings")

    assert (table.known[east(-3)].terrain, table.known[east(-1)].terrain) == ("mountains", "plains")


def test_a_lost_company_trusts_its_eyes_over_what_it_is_told_until_bearings_bring_that_and_its_cost():
    table = set_out({east(1): Tile("glass")})
    table.adjust("terrain_cost", 4, key="glass"), table.do("get-lost", turn=3), table.march(EAST)

    table.do("reveal-hexes", hex=east(1))
    assert table.public.here.terrain == "plains"
    table.do("give-bearings")

    assert (table.known[east(1)].terrain, table.known[east(1)].cost) == ("glass", 4)


def test_bearings_move_what_was_surveyed_and_leave_rumours_where_they_were_told():
    table = set_out({east(-1): holding("Tower")})
    table.do("get-lost", turn=3), table.march(EAST, finish=True), table.act("survey", result="conflict")
    table.do("spread-rumour", hex=east(1), point="Gold")

    table.do("give-bearings")

    points = {at: [point.name for point in known.points] for at, known in table.known.items()}
    assert points == {HOME: [], east(-1): ["Tower"], east(1): ["Gold"]}


def test_a_company_moved_in_secret_still_goes_where_it_aims(table):
    table.do("move-company", hex=east(9), secret=True), table.march(EAST)

    assert (table.public.position, table.state.true_position) == (east(1), east(10))


def test_a_company_that_is_moved_gets_its_bearings_only_if_it_was_wrong():
    never_lost, not_yet_wrong, wrong = set_out(), set_out(), set_out()
    not_yet_wrong.do("get-lost", turn=1)
    wrong.do("get-lost", turn=1), wrong.march(EAST)

    for table in (never_lost, not_yet_wrong, wrong):
        table.do("move-company", hex=east(4))
        assert table.state.astray is None

    assert never_lost.heard == not_yet_wrong.heard
    assert ["bearings" in " ".join(table.narration) for table in (never_lost, wrong)] == [False, True]
