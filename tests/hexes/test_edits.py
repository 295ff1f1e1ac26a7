"""What a change leaves out stays as it is."""

import pytest

from domain.errors import Refused
from tests.hexes.table import east, set_out

HOUSE_RULES = {"sight": 2, "terrain": {"glass": 4}, "house_rule": {"sides": 8, "triumph": 12}}


def continued(options, earlier=HOUSE_RULES):
    table = set_out(options=earlier)
    table.do("end-journey")
    return table.continued(options=options).state


def points_at(chart, at):
    return [
        (point.name, point.description) for each in chart.hexes if each.hex == at for point in each.points
    ]


def test_options_that_are_given_are_laid_over_those_carried_on():
    state = continued({"travel_points": 4, "terrain": {"ash": None}, "house_rule": {"triumph": 10}})

    options = state.options
    assert (options.travel_points, options.sight, options.terrain) == (4, 2, {"glass": 4, "ash": None})
    assert (options.house_rule.sides, options.house_rule.triumph) == (8, 10)
    assert (state.costs["glass"], state.costs["ash"]) == (4, None)


def test_options_that_pass_a_limit_only_together_are_refused():
    first, second = ({"terrain": {f"{kind} {n}": 1 for n in range(60)}} for kind in ("ash", "glass"))

    with pytest.raises(Refused, match="Terrain needs an object of at most 100"):
        continued(second, earlier=first)


@pytest.mark.parametrize(
    ("command", "name"), [("paint-point", {"name": "Barrow"}), ("spread-rumour", {"point": "Barrow"})]
)
@pytest.mark.parametrize(("change", "description"), [({}, "Cold."), ({"description": ""}, "")])
def test_a_point_keeps_its_description_unless_another_is_given(table, command, name, change, description):
    table.do(command, hex=east(3), description="Cold.", **name)

    table.do(command, hex=east(3), **name, **change)

    assert points_at(table.gm_chart, east(3)) == [("Barrow", description)]
