"""Boats: where they go, where they are left, and what a lost company makes of them."""

import pytest
from msgspec.structs import replace

from domain.errors import Refused
from domain.hexes.advice.routes import company_route
from domain.hexes.ruleset import GAME as HEXES
from domain.land.advice.charts import company_chart
from domain.land.advice.ways import known_way
from domain.land.grid import Direction, Hex
from domain.land.picture import draw
from domain.land.rules.boats import MAX_BOATS
from domain.land.tiles import Tile
from tests.hexes.table import EAST, HOME, WEST, east, eastward, set_out
from tests.hexes.test_crossings import ALONG, RIVER, RIVER_EDGE, costs, offer_east, told
from tests.hexes.test_random_play import WREN
from tests.hexes.test_ways import endless


def with_a_boat(*tiles, home=None, **crossings):
    land = eastward(*tiles) | {HOME: home or Tile("plains")}
    table = set_out(land, options={"crossings": crossings, "travel_points": 30})
    table.do("place-boat")
    return table


def boats(journey):
    return journey.has_boat, journey.boats


def test_a_lake_is_crossed_only_by_boat_and_landing_costs_the_terrain():
    assert costs(set_out(eastward("water", "water", "forest")), EAST, EAST, EAST) == []
    assert costs(with_a_boat("water", "water", "forest", boat=3), EAST, EAST, EAST) == [3, 3, 2]


@pytest.mark.parametrize("river", [RIVER, ALONG, replace(RIVER, river_edges=(Direction.NORTHEAST,))])
def test_a_boat_follows_a_river_whatever_the_terrain(river):
    gorge = replace(river, terrain="mountains")
    table = with_a_boat(gorge, gorge, home=river, river=None)

    assert (costs(table, EAST, EAST), boats(table.public)) == ([1, 1], (True, ()))
    assert table.narration[-1].startswith("The company goes by boat east into mountains")


def test_a_boat_crosses_a_river_that_blocks_walkers():
    assert costs(with_a_boat(RIVER_EDGE, river=None), EAST) == [1]


def test_a_cliff_stops_a_boat_too():
    falls = replace(ALONG, cliff=True, cliff_edges=(WEST,))

    assert costs(with_a_boat(falls, home=ALONG, cliff=None), EAST) == []


def test_a_boat_lands_with_the_company_stays_when_it_walks_on_and_is_taken_up_on_its_return():
    table = with_a_boat("water")
    table.march(EAST, EAST)
    assert boats(table.public) == (True, ())

    table.march(EAST)
    assert (boats(table.public), table.narration[-1]) == (
        (False, (east(2),)),
        "The boat stays behind at 0200.",
    )

    table.march(WEST, WEST)
    assert (boats(table.public), table.state.position) == ((True, ()), east(1))


def test_a_boat_that_lies_on_water_or_on_a_river_is_boarded_from_the_bank():
    for tile in ("water", RIVER):
        table = set_out(eastward(tile), options={"crossings": {"river": None}})
        table.do("place-boat", hex=east(1))

        assert (costs(table, EAST), boats(table.public)) == ([1], (True, ()))


def test_a_boat_on_the_far_bank_is_no_help():
    table = set_out(eastward(RIVER_EDGE), options={"crossings": {"river": None}})
    table.do("place-boat", hex=east(1))

    assert costs(table, EAST) == []


def test_the_gm_is_offered_to_place_a_boat_or_take_one_away_and_players_are_not():
    table = set_out()
    for label, after in (("Place a boat", (east(3),)), ("Take the boat away", ())):
        [offer] = [each for each in table.offers(at=(3, 0)) if each.command == "place-boat"]
        table.take(offer)

        assert (offer.label, table.public.boats) == (label, after)
    assert "place-boat" not in {offer.command for offer in table.offers(WREN)}


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({}, "already"),
        ({"hex": east(1), "remove": True}, "No boat lies"),
        ({"hex": east(99)}, "not on the map"),
    ],
)
def test_a_boat_is_placed_once_on_the_map_and_removed_only_from_where_it_is(body, refusal):
    with pytest.raises(Refused, match=refusal):
        with_a_boat().do("place-boat", **body)


def test_a_journey_has_only_so_many_boats():
    table = with_a_boat()
    for col in range(1, MAX_BOATS):
        table.do("place-boat", hex=east(col))

    with pytest.raises(Refused, match="at most 24 boats"):
        table.do("place-boat", hex=east(-1))


def test_an_offer_and_a_preview_know_that_a_river_carries_the_boat_into_unknown_land():
    table = with_a_boat(ALONG, home=ALONG, boat=2)

    assert offer_east(table).cost == "2 travel points by boat"
    assert "28 travel points left" in told(table, EAST)["march_reaches"]
    assert "where that river leads" in told(table, EAST)["road_untried"]


def test_an_offer_and_a_preview_warn_that_the_boat_stays_behind():
    table = with_a_boat()
    assert offer_east(table).cost == "unknown terrain; the boat may stay behind"

    table.march(EAST, WEST)

    assert offer_east(table).cost == "1 travel point; the boat stays behind"
    assert told(table, EAST)["boat_left"] == "The boat would stay at hex 0000."


def test_a_route_fetches_a_boat_to_cross_a_lake():
    table = set_out({Hex(1, row): Tile("water") for row in range(-4, 5)})
    table.do("reveal-hexes", hex=HOME, radius=4)
    with pytest.raises(Refused, match="knows no way"):
        company_route(table.public, east(2))

    table.do("place-boat", hex=Hex(0, 2))

    assert Hex(0, 2) in company_route(table.public, east(2)).path


def test_a_lost_company_does_not_veer_along_a_river_but_does_on_open_water():
    table = with_a_boat(ALONG, "water", "water", home=ALONG)
    table.do("get-lost", turn=1)

    table.march(EAST, EAST)
    assert table.state.true_position == east(2)

    table.march(EAST)
    assert table.state.true_position == Hex(2, 1)


def lost_without_its_boat():
    """It believes that it left the boat at 0200, which is really 0202."""
    table = with_a_boat()
    table.do("move-company", hex=east(2))
    table.do("move-company", hex=Hex(2, 2), secret=True)
    table.march(EAST)
    return table


def test_a_lost_company_charts_its_boat_where_it_believes_and_the_gm_sees_where_it_is():
    table = lost_without_its_boat()

    assert (company_chart(table.public).boats, table.gm_chart.boats) == ((east(2),), (Hex(2, 2),))
    assert HEXES.view(table.state).secrets.true_boats == (Hex(2, 2),)


def test_leaving_a_boat_while_lost_tells_players_nothing():
    lost, sure = lost_without_its_boat(), with_a_boat()
    sure.do("move-company", hex=east(2)), sure.march(EAST)

    assert (lost.heard, lost.public) == (sure.heard, sure.public)


def test_a_lost_company_finds_its_boat_only_where_it_really_lies():
    back, astray = lost_without_its_boat(), lost_without_its_boat()
    astray.do("get-lost", turn=1)

    back.march(WEST), astray.march(WEST)

    assert (boats(back.public), boats(astray.public)) == ((True, ()), (False, (east(2),)))


def test_bearings_put_the_boats_right():
    table = lost_without_its_boat()

    table.do("give-bearings")

    assert table.public.boats == table.state.true_boats == (Hex(2, 2),)


def test_a_known_way_is_the_same_from_the_gms_state_when_the_company_is_lost():
    table = lost_without_its_boat()

    ways = [known_way(journey, east(2), endless(table)) for journey in (table.state, table.public)]

    assert ways[0] == ways[1] and len(ways[0]) == 1


def test_a_journey_that_continues_keeps_the_boats_and_one_that_starts_elsewhere_leaves_its_own_behind():
    table = with_a_boat()
    table.do("place-boat", hex=east(3)), table.do("end-journey")

    assert boats(table.continued().public) == (True, (east(3),))
    assert boats(table.continued(start=east(1)).public) == (False, (east(3), HOME))
    assert boats(table.continued(start=east(3)).public) == (True, (HOME,))


@pytest.mark.parametrize("plan", [{}, {"start": east(5)}])
def test_a_journey_that_continues_a_lost_one_is_still_wrong_about_its_boat(plan):
    table = lost_without_its_boat()
    table.do("end-journey")

    onward = table.continued(**plan)

    assert (onward.public.boats, onward.state.true_boats) == ((east(2),), (Hex(2, 2),))


def test_the_picture_draws_each_boat_even_in_the_fog():
    table = with_a_boat()
    table.do("place-boat", hex=east(9))

    picture = "".join(draw(company_chart(table.public)))

    assert picture.count('data-mark="boat"') == 2 and 'data-col="9" data-row="0"' in picture
