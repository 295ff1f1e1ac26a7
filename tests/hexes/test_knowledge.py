"""What players know, what the GM paints and tells, and what the next journey inherits."""

import random

import pytest

from domain.errors import Refused
from domain.hexes.ruleset import GAME as HEXES
from domain.land.atlas import Atlas, Trail
from domain.land.chart import Knowledge
from domain.land.events import HexEntered
from domain.land.grid import Hex
from domain.land.knowledge import KnownHex
from domain.land.tiles import Tile
from tests.hexes.table import EAST, HOME, WEST, east, eastward, holding, of_type, plain, set_out


def test_players_know_the_roads_water_and_wood_of_hexes_entered_and_only_the_terrain_of_those_seen():
    table = set_out(eastward(*[Tile("forest", roads=(EAST,), river=True)] * 2), options={"sight": 1})

    table.march(EAST)

    entered, seen = table.known[east(1)], table.known[east(2)]
    assert (entered.roads, entered.water, entered.wood) == ((EAST,), True, True)
    assert (seen.terrain, seen.roads, seen.water, seen.wood) == ("forest", (), None, None)


@pytest.mark.parametrize(("sight", "hexes"), [(0, 1), (1, 7), (2, 19)])
def test_the_sight_option_is_rings_of_terrain(sight, hexes):
    assert len(set_out(options={"sight": sight}).known) == hexes


def test_the_players_state_does_not_name_the_map(table):
    assert (HEXES.assets(table.public), HEXES.view(table.public).secrets) == ([], None)


def test_the_gm_reveals_just_what_is_asked():
    table = set_out({east(5): Tile("forest", roads=(EAST,), points=holding("Well", "Lair").points)})

    table.do("reveal-hexes", hex=east(5), show=["roads", "wood"], point="Well")

    known = table.known[east(5)]
    assert (known.terrain, known.roads, known.water, known.wood) == (None, (EAST,), None, True)
    assert [point.name for point in known.points] == ["Well"]
    marked = next(each for each in table.gm_chart.hexes if each.hex == east(5))
    assert [point.knowledge for point in marked.points] == [Knowledge.KNOWN, Knowledge.HIDDEN]


def test_a_rumour_may_be_false_and_entering_the_hex_settles_it(table):
    table.do("spread-rumour", hex=east(1), terrain="mountains", roads=[EAST], point="Gold")
    assert (table.known[east(1)].terrain, table.known[east(1)].rumour.terrain) == (None, "mountains")

    table.march(EAST)
    assert (table.known[east(1)].terrain, table.known[east(1)].rumour) == ("plains", None)

    table.do("spread-rumour", hex=east(1), withdraw=True)
    assert table.known[east(1)].points == ()


def test_repainting_changes_what_comes_and_never_past_costs(table):
    table.march(EAST, WEST)

    table.do("paint-hexes", hex=east(1), terrain="Mountains"), table.march(EAST)

    assert [entered.cost for entered in of_type(table.events, HexEntered)] == [1, 1, 3]
    assert table.replayed() == table.views


def test_paint_out_of_sight_tells_players_nothing(table):
    table.march(EAST, EAST), table.do("spread-rumour", hex=east(2), wood=True)
    heard = table.heard

    table.do("paint-hexes", hex=HOME, terrain="swamp")
    table.do("paint-road", hex=HOME, path=[EAST])
    table.do("paint-point", hex=east(2), name="Lair")

    assert table.heard == heard


def test_paint_where_the_company_stands_is_seen_at_once(table):
    table.do("paint-hexes", hex=east(1), river=True), table.do("paint-hexes", hex=HOME, wood="yes")

    assert (table.public.here.water, table.public.here.wood) == (True, True)


def test_a_painted_road_runs_both_ways_until_it_is_erased():
    table = set_out({HOME: Tile("hills"), east(1): Tile("hills")})
    table.do("paint-road", hex=east(1), path=[HOME]), table.march(EAST, WEST)

    table.do("paint-road", hex=HOME, path=[EAST], erase=True), table.march(EAST)

    assert [entered.cost for entered in of_type(table.events, HexEntered)] == [1, 1, 2]


def test_terrain_painted_beyond_the_edge_extends_the_map_and_joins_its_roads():
    table = set_out({HOME: Tile("hills", roads=(EAST,)), east(1): None})

    table.do("paint-hexes", hex=east(1), terrain="caves"), table.march(EAST, WEST)

    assert table.state.points_left == 4


def test_a_painted_point_can_be_surveyed_and_an_erased_one_cannot():
    table = set_out({HOME: holding("Well")})
    table.do("paint-point", hex=HOME, name="Lair"), table.do("paint-point", hex=HOME, name="Well", erase=True)

    table.act("survey", result="triumph")

    assert [point.name for point in table.known[HOME].points] == ["Lair"]


@pytest.mark.parametrize(("command", "more"), [("reveal-hexes", {}), ("paint-hexes", {"terrain": "hills"})])
def test_one_command_reveals_or_paints_at_most_a_thousand_hexes(table, command, more):
    with pytest.raises(Refused, match="at most 1,000 hexes"):
        table.do(command, hex=HOME, radius=17, also=[Hex(99, row) for row in range(99)], **more)


@pytest.mark.parametrize(
    "plan", [{"start": east(99)}, {"destination": east(99)}, {"start": None}, {"map": "other"}]
)
def test_a_journey_needs_a_map_that_holds_its_start_and_destination(plan):
    with pytest.raises(Refused):
        set_out(**plan)


def test_a_continuing_journey_inherits_knowledge_repainting_costs_and_characters(table):
    table.do("paint-hexes", hex=east(3), terrain="lava"), table.adjust("terrain_cost", 5, key="lava")
    table.march(EAST, EAST), table.adjust("endurance", 2, character="wren"), table.do("end-journey")

    onward = table.continued()
    assert (onward.known, onward.public.position, onward["wren"].endurance) == (table.known, east(2), 2)
    assert "lava" not in str(onward.heard)
    onward.march(EAST)

    assert onward.state.points_left == 1
    assert onward.replayed() == onward.views


def test_a_company_that_ended_lost_continues_lost(table):
    table.do("get-lost", turn=3), table.march(EAST), table.do("end-journey")
    onward = table.continued()

    onward.march(EAST), onward.do("give-bearings")

    assert set(onward.known) == {HOME, east(-1), east(-2)}


def test_on_another_map_only_the_characters_carry_over(table):
    table.march(EAST, EAST), table.adjust("endurance", 2, character="wren"), table.do("end-journey")
    table.context.assets["other"] = plain()

    onward = table.continued(map="other", start=HOME)

    assert (list(onward.known), onward["wren"].endurance) == ([HOME], 2)


def test_an_atlas_is_a_dictionary_whose_earlier_versions_never_change():
    rng, versions = random.Random(1), [(Atlas(), {})]
    for number in range(60):
        atlas, model = versions[-1]
        places = (Hex(rng.randint(-99, 99), rng.choice([-999_999, -1, 0, 8, 999_999])) for _ in range(9))
        entries = [KnownHex(at, str(number)) for at in places]
        versions.append((atlas.put(entries), model | {entry.hex: entry for entry in entries}))

    for atlas, model in versions:
        assert {entry.hex: entry for entry in atlas.entries()} == model
        assert atlas.size == len(model)
        assert all(atlas.get(at) == model.get(at) for at in versions[-1][1])


@pytest.mark.parametrize("kept", [0, 1, 63, 64, 65, 128, 191, 192])
def test_a_trail_is_cut_and_continued_at_any_length(kept):
    hexes = tuple(map(east, range(192)))
    trail = Trail().retraced(0, hexes)

    assert trail.since(kept) == hexes[kept:]
    assert trail.retraced(kept, [HOME]).since(0) == (*hexes[:kept], HOME)
