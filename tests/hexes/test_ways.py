"""The search that every game on a map shares, over rivers, cliffs, fords and lakes."""

import random
from functools import partial
from heapq import heappop, heappush
from itertools import count

import pytest
from msgspec.structs import replace

from domain.hexes.options import HexOptions
from domain.hexes.rules.march import step_cost
from domain.land.advice.ways import Allowance, known_way, true_way
from domain.land.crossings import Crossings
from domain.land.events import HexEntered
from domain.land.grid import Hex, directions, disc, neighbour
from domain.land.maps import build_map
from domain.land.tiles import Tile
from tests.hexes.setups import random_setup
from tests.hexes.table import east, eastward, of_type, set_out, started
from tests.support.depth import first
from tests.support.lands import START, random_tiles


def price(table):
    return partial(step_cost, table.state, easy_terrain=False)


def endless(table):
    return [Allowance(10**9, price(table))]


def watery(rng):
    recruits, assets, plan = random_setup(rng)
    layout = assets["map"].layout
    tiles = random_tiles(rng, layout, disc(layout, START, 3), lines=0.3)
    tiles |= {at: Tile("water") for at in rng.sample(list(tiles), 6)} | {START: Tile("plains")}
    crossings = Crossings(river=rng.choice([0, 2, None]), cliff=rng.choice([0, 3, None]))
    options = HexOptions(crossings=crossings, travel_points=60)
    plan = replace(plan, destination=None, options=options)
    table = started((recruits, {"map": build_map(layout, tiles)}, plan))
    for at in rng.sample(list(tiles), rng.randint(0, 4)):
        table.do("place-boat", hex=at)
    table.do("reveal-hexes", hex=START, radius=3, show=["terrain", "roads", "water"])
    return table


def cheapest(table):
    """The fewest points to each hex, keeping track of where every boat lies."""
    journey, order, best, seen = table.state, count(), {}, set()
    queue = [(0, next(order), START, journey.has_boat, frozenset(journey.boats))]
    while queue and len(seen) < 1_500:
        spent, _, at, has_boat, boats = heappop(queue)
        if (at, has_boat, boats) in seen:
            continue
        seen.add((at, has_boat, boats)), best.setdefault(at, spent)
        here = table.map.get(at)
        for side in directions(journey.layout):
            if there := table.map.get(to := neighbour(journey.layout, at, side)):
                how = {"by_road": side in here.roads, "has_boat": has_boat, "finds_boat": to in boats}
                passage = journey.crossings.passage(journey.layout, here, side, there, **how)
                if cost := price(table)(there.terrain, passage):
                    left = boats | {at} if has_boat and not passage.keeps_boat else boats
                    then = (True, left) if passage.keeps_boat else (to in left, left - {to})
                    heappush(queue, (spent + cost, next(order), to, *then))
    return best, not queue


@pytest.mark.parametrize("seed", first(12, range(60)))
def test_a_way_costs_what_marching_it_pays_and_none_costs_less(seed):
    table = watery(random.Random(seed))
    start, (best, tried_all) = table.views, cheapest(table)
    for goal, _ in table.map.tiles():
        table.views, table.events = start, []
        way = true_way(table.state, table.map, goal, endless(table))
        if goal in best or tried_all:
            assert (None if way is None else sum(stride.cost for stride in way)) == best.get(goal)
        if way:
            known = known_way(table.public, goal, endless(table))
            table.march(*(stride.side for stride in way))

            paid = [(step.hex, step.cost, step.crossed) for step in of_type(table.events, HexEntered)]
            assert paid == [(stride.hex, stride.cost, stride.passage.barriers) for stride in way]
            assert sum(stride.cost for stride in known) == sum(stride.cost for stride in way)


def test_unknown_land_is_taken_for_the_terrain_given_and_marked_as_a_guess():
    table = set_out(eastward("forest", "water"))
    table.do("reveal-hexes", hex=east(1))

    way = known_way(table.public, east(3), endless(table), unknown="hills")

    assert [(step.hex, step.terrain, step.known) for step in way] == [
        (east(1), "forest", True),
        (east(2), "hills", False),
        (east(3), "hills", False),
    ]


def test_a_way_through_unknown_land_goes_round_a_hex_that_is_known_to_be_unmapped():
    table = set_out({east(1): None})
    table.march(east(1))

    way = known_way(table.public, east(2), endless(table), unknown="plains")

    assert len(way) == 3 and east(1) not in [step.hex for step in way]


def test_of_equal_ways_through_unknown_land_the_straightest_is_taken(table):
    way = known_way(table.public, Hex(0, 40), endless(table), unknown="plains")

    assert len(way) == 40 and {step.hex.col for step in way} <= {-1, 0}


def test_a_way_never_counts_on_walking_past_the_boat_that_it_left():
    river = Tile("plains", river=True)
    table = set_out({east(0): river, east(1): river}, options={"crossings": {"boat": 5}})
    table.do("place-boat")

    way = true_way(table.state, table.map, east(1), endless(table))
    table.march(*(step.side for step in way))

    assert sum(step.cost for step in way) == 2 == 6 - table.state.points_left
