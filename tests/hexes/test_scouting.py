"""Scouting and surveys."""

import pytest

from domain.errors import Refused
from domain.hexes.events.land import LandSurveyed
from domain.land.chart import Knowledge
from domain.land.events import HexEntered
from domain.land.grid import Hex
from tests.hexes.table import EAST, HOME, east, eastward, holding, of_type, set_out

LANDMARKS = {
    east(1): holding("East"),
    east(-1): holding("West"),
    Hex(0, -1): holding("North"),
    HOME: holding("Here"),
    east(2): holding("Far"),
}


def test_a_scouts_conflict_is_a_choice_of_benefit_and_a_triumph_wins_both(table):
    table.act("scout", result="conflict"), table.choose("easy_terrain")
    assert table.state.scouted_tomorrow == ("easy_terrain",)

    table.act("scout", "bram", result="triumph")

    assert table.state.scouted_tomorrow == ("no_getting_lost", "easy_terrain")


def test_sparks_win_a_scout_nothing_more(table):
    table.act("scout", result="conflict", sparks=3, benefit="no_getting_lost")

    assert (table.state.scouted_tomorrow, table.state.decisions) == (("no_getting_lost",), ())


def test_scouted_terrain_costs_1_through_the_whole_of_the_next_day_and_not_today():
    table = set_out(eastward("mountains", "forest", "mountains", "caves", "hills"))
    table.act("scout", result="triumph"), table.finish()

    table.march(EAST), table.next_day()
    for _ in range(4):
        table.march(EAST, finish=True)

    assert [entered.cost for entered in of_type(table.events, HexEntered)] == [3, 1, 1, 1, 2]


def test_scouting_opens_no_impassable_hex():
    table = set_out(eastward("water"))
    table.act("scout", result="triumph"), table.next_day()

    table.march(EAST)

    assert table.state.position == HOME


def test_a_benefit_chosen_after_a_camp_at_night_holds_for_the_day_that_has_dawned(table):
    table.rest(), table.rest(), table.act("scout", result="conflict"), table.finish()

    table.choose("easy_terrain")

    assert (table.state.leg, table.state.scouted_today, table.state.scouted_tomorrow) == (
        2,
        ("easy_terrain",),
        (),
    )


def found(events):
    return [point.name for survey in of_type(events, LandSurveyed) for point in survey.found]


@pytest.mark.parametrize(
    ("result", "sparks", "names"),
    [
        ("failure", 1, []),
        ("conflict", 0, ["Here"]),
        ("triumph", 0, ["Here", "North"]),
        ("triumph", 3, ["Here", "North", "West"]),
    ],
)
def test_a_survey_finds_the_closest_points_with_ties_by_row_then_column_and_one_more_for_any_sparks(
    result, sparks, names
):
    assert found(set_out(LANDMARKS).act("survey", result=result, sparks=sparks)) == names


def test_a_survey_skips_known_points_and_reaches_only_the_neighbours():
    table = set_out(LANDMARKS)
    table.act("survey", result="triumph")

    assert found(table.act("survey", "bram", result="triumph", sparks=1)) == ["West", "East"]


def test_a_survey_confirms_a_rumoured_point():
    table = set_out(LANDMARKS)
    table.do("spread-rumour", hex=HOME, point="Here")

    assert found(table.act("survey", result="conflict")) == ["Here"]
    assert [point.knowledge for point in table.known[HOME].points] == [Knowledge.KNOWN]


def test_a_spyglass_centres_a_survey_on_a_neighbour_and_closeness_is_still_from_the_company():
    table = set_out({**LANDMARKS, Hex(0, -1): None}, wren={"inventory": {"spyglass": 1}})
    with pytest.raises(Refused, match="spyglass"):
        table.act("survey", "bram", centre=EAST)
    with pytest.raises(Refused, match="not next to"):
        table.act("survey", centre=east(2))

    assert found(table.act("survey", centre=EAST, result="triumph", sparks=1)) == ["Here", "East", "Far"]


def test_entering_a_hex_does_not_reveal_its_points():
    table = set_out(LANDMARKS)

    table.march(EAST)

    assert not any(known.points for known in table.known.values())
