"""Rivers, cliffs and fords. The company starts at home, and each test draws the hexes to its east."""

import pytest
from msgspec.structs import replace

from domain.hexes.advice.routes import company_route, gm_route
from domain.hexes.commands.company import March
from domain.hexes.ruleset import GAME as HEXES
from domain.land.advice.charts import company_chart
from domain.land.events import HexEntered, StepHalted
from domain.land.grid import Direction, Hex, Layout, neighbour, turn
from domain.land.picture import draw
from domain.land.tiles import LineName, Tile
from tests.hexes.table import EAST, HOME, WEST, east, eastward, of_type, set_out
from tests.hexes.test_random_play import WREN, seen_by_players

NORTH_SOUTH = (Direction.NORTHEAST, Direction.SOUTHEAST)
RIVER = Tile("plains", river=True)
ACROSS = Tile("plains", river=True, river_sides=NORTH_SOUTH)
ALONG = Tile("plains", river=True, river_sides=(EAST, WEST))
RIVER_EDGE = Tile("plains", river=True, river_edges=(WEST,))
CRAG = Tile("plains", cliff=True)
CLIFF_EDGE = Tile("plains", cliff=True, cliff_edges=(WEST,))


def before(*tiles, river=1, cliff=2, **options):
    options = {"crossings": {"river": river, "cliff": cliff}, "travel_points": 20, **options}
    return set_out(eastward(*tiles), options=options)


def costs(table, *path):
    return [step.cost for step in of_type(table.march(*path), HexEntered)]


def offer_east(table):
    return next(offer for offer in table.offers(WREN) if offer.label.startswith("March east"))


def told(table, *path):
    return {each.kind: each.text for each in table.preview(March(path=path), WREN)}


def test_rivers_and_cliffs_make_no_difference_unless_the_option_says_so():
    table = set_out(eastward(RIVER, RIVER_EDGE, CRAG, CLIFF_EDGE))

    steps = of_type(table.march(*[EAST] * 4), HexEntered)

    assert [(step.cost, step.crossed) for step in steps] == [(1, ())] * 4


@pytest.mark.parametrize(("tile", "cost"), [(RIVER, 2), (ACROSS, 2), (CRAG, 3)])
def test_a_line_through_a_hex_is_crossed_on_entering_and_not_on_leaving(tile, cost):
    assert costs(before(tile), EAST, EAST) == [cost, 1]


@pytest.mark.parametrize(("tile", "cost"), [(RIVER_EDGE, 2), (CLIFF_EDGE, 3)])
def test_a_line_along_a_side_is_crossed_both_ways_and_only_there(tile, cost):
    assert costs(before(tile), EAST, EAST, WEST, WEST) == [cost, 1, 1, cost]


@pytest.mark.parametrize(("tile", "cost"), [(RIVER, 2), (ALONG, 1), (CRAG, 3)])
def test_following_a_bank_or_a_ridge_crosses_nothing(tile, cost):
    assert costs(before(tile, tile, tile), EAST, EAST, EAST) == [cost, 1, 1]


def test_two_rivers_side_by_side_are_each_crossed():
    assert costs(before(ACROSS, ACROSS), EAST, EAST) == [2, 2]


def test_a_river_and_a_cliff_both_add_to_the_terrain_and_are_named():
    table = before(Tile("forest", river=True, cliff=True))

    assert costs(table, EAST) == [5]
    assert "goes east over the river and cliff into forest at 0100 (5 points" in table.narration[-1]


def test_easy_terrain_does_not_make_a_river_easier():
    table = before(replace(RIVER, terrain="mountains"))
    table.adjust("scouted_today", ["easy_terrain"])

    assert costs(table, EAST) == [2]


@pytest.mark.parametrize("tile", [RIVER, RIVER_EDGE, CRAG, CLIFF_EDGE])
def test_a_road_bridges_a_river_or_a_cliff(tile):
    assert costs(before(replace(tile, roads=(WEST,)), river=None, cliff=None), EAST, WEST) == [1, 1]


@pytest.mark.parametrize("tile", [RIVER, RIVER_EDGE])
def test_a_ford_bridges_a_river_from_either_bank(tile):
    assert costs(before(replace(tile, ford=True), river=None), EAST, WEST) == [1, 1]


def test_a_ford_is_no_way_up_a_cliff():
    assert costs(before(replace(CRAG, river=True, ford=True)), EAST) == [3]


@pytest.mark.parametrize(("tile", "barrier"), [(RIVER, "river"), (CLIFF_EDGE, "cliff")])
def test_a_company_that_is_blocked_pays_nothing_and_charts_what_stopped_it(tile, barrier):
    table = before(tile, river=None, cliff=None)

    [halt] = of_type(table.march(EAST), StepHalted)

    assert (halt.cost, halt.barriers, table.state.points_left) == (None, (barrier,), 20)
    assert table.narration[-1] == f"The way east is blocked by a {barrier} at 0100."
    assert getattr(table.known[east(1)], barrier)
    assert offer_east(table).cost == f"blocked by a {barrier}"
    assert told(table, EAST)["step_blocked"].startswith(f"A {barrier} blocks the way into hex 0100")


def test_a_crossing_that_costs_more_than_is_left_ends_the_march():
    table = before(CRAG, travel_points=2)

    table.march(EAST)

    assert (table.state.position, table.state.action) == (HOME, None)
    assert "Entering the plains at 0100 over the cliff costs 3 travel points" in " ".join(table.narration)


def test_an_offer_and_a_preview_count_a_crossing_that_the_company_knows():
    table = before(RIVER)
    table.do("reveal-hexes", hex=east(1), show=["terrain", "water"])

    assert offer_east(table).cost == "2 travel points, across a river"
    assert "with 18 travel points left" in told(table, EAST)["march_reaches"]


def test_a_cliff_on_the_companys_own_side_is_known_to_block_the_way_into_unknown_land():
    table = set_out({HOME: replace(CRAG, cliff_edges=(EAST,))}, options={"crossings": {"cliff": None}})

    assert (offer_east(table).cost, list(told(table, EAST))) == ("blocked by a cliff", ["step_blocked"])


def test_a_route_goes_round_by_a_ford_once_the_company_knows_of_it():
    river = {Hex(1, row): RIVER for row in range(-4, 5)} | {Hex(1, 2): replace(RIVER, ford=True)}
    table = set_out(river, options={"crossings": {"river": 9}, "travel_points": 20})
    table.do("reveal-hexes", hex=HOME, radius=3)
    assert company_route(table.public, east(2)).path == (east(1), east(2))

    table.do("reveal-hexes", hex=HOME, radius=3, show=["water"])

    assert Hex(1, 2) in company_route(table.public, east(2)).path
    assert company_route(table.public, east(2)).points == gm_route(table.state, table.map, east(2)).points


def test_players_learn_nothing_of_rivers_fords_and_cliffs_in_hexes_that_they_only_see():
    hidden = Tile("plains", river=True, ford=True, cliff=True)
    watered = Tile("plains", water=True)  # Or else the river next door would give it water.
    one, other = (before(watered, tile, river=None, cliff=None, sight=2) for tile in (hidden, "plains"))
    one.do("paint-hexes", hex=Hex(0, 2), river=True, ford=True, cliff=True)

    one.march(EAST), other.march(EAST)

    assert seen_by_players(one) == seen_by_players(other)
    assert told(one, EAST) == told(other, EAST)
    assert company_route(one.public, east(3)) == company_route(other.public, east(3))


def test_a_painted_ford_opens_a_river_and_a_painted_cliff_closes_a_hex():
    table = before(RIVER, river=None, cliff=None)
    table.do("paint-hexes", hex=east(1), ford=True)
    table.do("paint-hexes", hex=east(2), cliff=True)

    table.march(EAST, EAST)

    assert (table.state.position, table.known[east(1)].ford) == (east(1), True)


def test_painting_out_a_river_or_a_cliff_takes_its_sides_its_name_and_its_ford():
    names = LineName("river", "Swale"), LineName("cliff", "The Cut"), LineName("road", "Salt Way")
    table = before(replace(ACROSS, ford=True, cliff=True, cliff_edges=(WEST,), line_names=names))

    table.do("paint-hexes", hex=east(1), river=False, cliff=False)

    assert table.state.land(table.context).tile(east(1)) == Tile("plains", line_names=names[2:])


@pytest.mark.parametrize("line", ["ford", "cliff"])
def test_the_gms_picture_marks_a_ford_or_a_cliff_that_players_wrongly_believe_in(line):
    table = before(Tile("plains", river=True, ford=True, cliff=True))
    table.march(EAST, EAST)
    assert 'data-mark="ford"' in "".join(draw(company_chart(table.public)))
    assert 'data-mark="mistake"' not in "".join(draw(table.gm_chart, company_chart(table.public)))

    table.do("paint-hexes", hex=east(1), **{line: False})

    assert 'data-mark="mistake"' in "".join(draw(table.gm_chart, company_chart(table.public)))


def test_the_option_can_be_changed_on_the_way_and_its_form_shows_it():
    table = set_out(eastward(RIVER))

    table.do("change-hex-options", options={"crossings": {"river": None, "cliff": 2}})

    assert (
        table.narration[-1]
        == "The options change: the crossings' river is blocked; the crossings' cliff is 2."
    )
    [form] = [offer for offer in table.offers() if offer.command == "change-hex-options"]
    assert [ask.present for ask in form.asks if "crossings" in ask.field] == [None, 2, 1]
    assert costs(table, EAST) == []


def test_the_story_tells_of_a_crossing_and_of_a_boat():
    table = before(RIVER, "water")
    table.march(EAST), table.do("place-boat"), table.march(EAST)
    over, afloat = of_type(table.events, HexEntered)

    def story(*steps):
        teller = HEXES.storyteller(table.public)
        return [*(line for step in steps for line in teller.tell(step, "")), *teller.end_leg()]

    assert story(over) == ["They marched east through plains to 0100, crossing a river."]
    assert story(afloat) == ["They went by boat east through water to 0200."]
    assert story(over, afloat)[0].startswith("They went by boat and on foot east through plains and water")


@pytest.mark.parametrize("line", ["river", "cliff"])
@pytest.mark.parametrize("veer", [1, 5])
def test_a_lost_company_draws_what_stopped_it_across_its_own_way_until_it_has_its_bearings(line, veer):
    def edged(side):
        return Tile("plains", **{line: True, f"{line}_edges": (turn(Layout.ODD_R, side, 3),)})

    side = turn(Layout.ODD_R, EAST, veer)
    met, options = neighbour(Layout.ODD_R, HOME, side), {"crossings": {line: None}}
    lost, right = (
        set_out({met: edged(side)}, options=options),
        set_out(eastward(edged(EAST)), options=options),
    )
    lost.do("get-lost", turn=veer)

    halts = [of_type(table.do("march", path=[EAST]), StepHalted) for table in (lost, right)]
    lost.do("give-bearings")

    assert halts[0] == halts[1] != []
    assert getattr(lost.public.knows(met), f"{line}_edges") == (turn(Layout.ODD_R, side, 3),)
