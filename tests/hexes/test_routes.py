"""The way to a hex."""

import random

import pytest
from msgspec.structs import replace

from domain.errors import Refused
from domain.hexes.advice.routes import company_route, gm_route
from domain.hexes.events.company import EnduranceChanged
from domain.hexes.rules.march import step_cost
from domain.land.advice.guessing import known_passage
from domain.land.events import HexEntered
from domain.land.grid import Hex, directions, neighbour
from domain.land.tiles import Tile
from tests.hexes.setups import random_setup
from tests.hexes.table import EAST, HOME, WEST, east, eastward, of_type, set_out, started
from tests.support.lands import START


def corridor(*terrains):
    return {Hex(col, row): None for col in range(-4, 25) for row in (-1, 1)} | eastward(*terrains)


def test_leftover_points_are_lost_so_cheap_hexes_can_need_more_marches():
    table = set_out(corridor("forest", "forest", "mountains", "forest", "mountains"))

    route = gm_route(table.state, table.map, east(5))

    assert ([march.points for march in route.marches], route.points) == ([4, 5, 3], 12)
    assert (route.days, route.meals, route.kilometres) == (3, 6, 40)


def test_a_faster_pace_saves_days_and_costs_endurance_which_a_mount_spares():
    table = set_out(bram={"mount": "A pony"})

    routes = [gm_route(table.state, table.map, east(24), pace) for pace in (1, 2, 3)]

    assert [(route.days, route.meals) for route in routes] == [(4, 9), (2, 3), (2, 0)]
    assert [[toll.endurance for toll in route.endurance[:2]] for route in routes] == [[0, 0], [2, 0], [3, 2]]


def test_a_route_counts_the_march_under_way(table):
    table.march(*[EAST] * 4)

    assert [march.points for march in company_route(table.public, HOME).marches] == [2, 2]


def test_a_route_leaves_rough_ground_for_the_day_that_was_scouted():
    table = set_out(corridor("plains", "mountains", *["plains"] * 5))
    table.act("scout", result="triumph"), table.finish()

    assert [march.points for march in gm_route(table.state, table.map, east(7)).marches] == [1, 6]


def test_a_players_route_uses_only_the_terrain_and_roads_that_the_company_knows():
    table = set_out(corridor("plains", Tile("mountains", roads=(WEST,))))
    table.do("spread-rumour", hex=east(2), terrain="plains"), table.do("reveal-hexes", hex=east(1))
    with pytest.raises(Refused, match="knows no way"):
        company_route(table.public, east(2))

    table.do("reveal-hexes", hex=east(2))
    assert (
        company_route(table.public, east(2)).points,
        gm_route(table.state, table.map, east(2)).points,
    ) == (4, 2)
    table.march(EAST)

    assert company_route(table.public, east(2)).points == 1


def test_a_route_goes_round_the_destination_which_would_end_the_journey():
    table = set_out(destination=east(1))

    assert east(1) not in gm_route(table.state, table.map, east(2)).path


def test_the_route_to_where_the_company_stands_is_empty(table):
    route = company_route(table.public, HOME)

    assert (route.marches, route.days, route.meals) == ((), 0, 0)


def partway(rng):
    recruits, assets, plan = random_setup(rng)
    table = started((recruits, assets, replace(plan, destination=None)))
    for who in table.state.characters:
        table.adjust("max_endurance", 99, character=who), table.adjust("endurance", 99, character=who)
    table.do("reveal-hexes", hex=START, radius=3, show=["terrain", "roads", "water"])
    for when in ("today", "tomorrow"):
        table.adjust(f"scouted_{when}", ["easy_terrain"] * (rng.random() < 0.3))
    for _ in range(rng.randint(0, 2)):
        table.march(rng.choice(directions(table.state.layout)))
    return table


def routes_from(table, pace):
    for at, _ in table.map.tiles():
        try:
            yield at, company_route(table.public, at, pace)
        except Refused:
            continue


@pytest.mark.parametrize("seed", range(8))
def test_following_a_route_takes_the_marches_days_points_and_endurance_that_it_promised(seed):
    rng = random.Random(seed)
    table = partway(rng)
    start, character = table.views, next(iter(table.state.characters))
    for goal, route in list(routes_from(table, pace=rng.randint(1, 3))):
        table.views, table.events = start, []
        for march in route.marches:
            while (table.state.leg, table.state.part) != (march.day, march.part):
                table.rest()
            table.send(march.body)
        if route.marches and table.state.action:
            table.finish()

        entered = of_type(table.events, HexEntered)
        assert table.state.position == goal
        assert (tuple(step.hex for step in entered), sum(step.cost for step in entered)) == (
            route.path,
            route.points,
        )
        changes = [e for e in of_type(table.events, EnduranceChanged) if e.character == character]
        assert sum(e.before - e.after for e in changes if e.cause != "hunger") == route.endurance[0].endurance


@pytest.mark.parametrize("seed", range(10))
def test_no_way_takes_fewer_marches_or_as_few_with_fewer_points(seed):
    table = partway(random.Random(seed))

    found = {goal: (len(route.marches), route.points) for goal, route in routes_from(table, pace=1)}

    assert found == every_way(table)


def every_way(table):
    """The best (marches, points) to each hex, by trying every step of every march, one march a day."""
    journey, best, spent = table.state, {table.state.position: (0, 0)}, {table.state.position: 0}
    today = [(journey.points_left or journey.options.travel_points, journey.scouted_today)]
    later = [(journey.options.travel_points, scouted) for scouted in (journey.scouted_tomorrow, *[()] * 9)]
    marches = today * (journey.doing("march") or not journey.marches_today) + later
    for number, (points, scouted) in enumerate(marches, start=1):
        queue, seen = [(at, points, total) for at, total in spent.items()], set()
        while queue:
            at, left, total = queue.pop()
            spent[at] = min(total, spent.get(at, total))
            for to, cost in steps_from(table, at, bool(scouted)):
                if cost <= left and (to, left - cost, total + cost) not in seen:
                    seen.add((to, left - cost, total + cost))
                    queue.append((to, left - cost, total + cost))
        best = {at: (number, total) for at, total in spent.items()} | best
    return best


def steps_from(table, at, easy):
    for side in directions(table.state.layout):
        if tile := table.map.get(to := neighbour(table.state.layout, at, side)):
            passage = known_passage(table.public, at, side)
            if cost := step_cost(table.state, tile.terrain, passage, easy_terrain=easy):
                yield to, cost


def test_the_gms_route_runs_over_paint_even_beyond_the_edge(table):
    table.do("paint-hexes", hex=east(24), terrain="hills", also=[east(25)])
    table.do("move-company", hex=east(23))

    assert gm_route(table.state, table.map, east(25)).points == 4
