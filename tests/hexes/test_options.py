"""Changing a hex journey's options on the way."""

import pytest

from domain.errors import Refused
from tests.hexes.table import EAST, east, eastward, set_out


def change(table, **options):
    return table.do("change-hex-options", options=options)


def test_a_march_under_way_keeps_its_points_and_the_next_has_the_new_ones():
    table = set_out()
    table.march(EAST)

    change(table, travel_points=2)
    assert table.public.points_left == 5
    table.finish()
    table.march(EAST)
    assert table.public.points_left == 1


def test_a_new_terrain_cost_holds_from_the_next_step_and_other_costs_stay():
    table = set_out(eastward("forest", "forest", "hills"), options={"terrain": {"hills": 1}})
    table.march(EAST)

    change(table, terrain={"Forest": 1})
    table.march(EAST, EAST)

    assert (table.public.position, table.public.points_left) == (east(3), 2)


def test_naming_a_terrain_tells_nothing_of_what_it_secretly_cost():
    one, other = set_out(), set_out()
    one.adjust("terrain_cost", 4, key="glass")

    assert change(one, terrain={"glass": 4}) == change(other, terrain={"glass": 4})
    assert one.public == other.public


def test_longer_sight_looks_about_at_once_and_shorter_forgets_nothing():
    table = set_out(eastward("plains", "hills"))

    change(table, sight=2)
    change(table, sight=0)

    assert table.known[east(2)].terrain == "hills"
    assert east(3) not in table.known


def test_one_number_of_the_house_rule_changes_alone_and_is_offered_as_it_stands():
    table = set_out(options={"house_rule": {"dice": 3}})

    change(table, house_rule={"triumph": 12}, pooled_rations=True)

    assert table.narration[-1] == "The options change: pooled rations is on; the house rule's triumph is 12."
    [offer] = (each for each in table.offers() if each.command == "change-hex-options")
    present = {ask.field: ask.present for ask in offer.asks}
    assert (present["options.house_rule.dice"], present["options.house_rule.triumph"]) == (3, 12)


def test_options_never_come_to_name_more_terrains_than_a_plan_may():
    table = set_out(options={"terrain": {f"ground {number}": 1 for number in range(100)}})

    with pytest.raises(Refused, match="does not fit"):
        change(table, terrain={"glass": 1})
