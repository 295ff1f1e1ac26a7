"""A hex's key: what players find of it, and what the GM is told."""

import pytest

from domain.errors import Refused
from domain.hexes.view import view
from domain.land.advice.charts import company_chart, company_overview
from domain.land.events import KeyRead
from domain.land.grid import Direction, Hex, Layout, Lettering
from domain.land.maps import build_map
from domain.land.picture import draw
from domain.land.tiles import HexKey, LineName, Point, Tile
from domain.people import Recruit
from tests.hexes.table import EAST, HOME, PLAIN, WEST, east, eastward, of_type, planned, set_out, started

OXLOW = Point("Oxlow", "A market town.", "The reeve is a werewolf.", "obvious")
WELL = Point("A well", notes="It is poisoned.")
LAIR = Point("The lair", "Bones.", visibility="secret")
KEYED = Tile(
    "plains",
    points=(LAIR, OXLOW, WELL),
    notes="Wolves watch the road.",
    region="The Downs",
    river=True,
    river_edges=(Direction.NORTHEAST,),
    cliff=True,
    cliff_edges=(EAST,),
    line_names=(LineName("river", "Swale"),),
)


@pytest.fixture
def table():
    return set_out(eastward(KEYED, Tile("plains", region="The Downs"), "plains"))


def known_points(table, at):
    return [point.name for point in table.known[at].points]


def key(table):
    return view(table.state).secrets.key


def test_an_obvious_point_is_seen_on_entering_and_named_once(table):
    table.march(EAST, WEST, EAST)

    assert known_points(table, east(1)) == ["Oxlow"]
    assert table.known[east(1)].points[0].description == "A market town."
    assert sum("It comes upon Oxlow." in line for _, line in table.heard) == 1


def test_an_obvious_point_is_seen_by_a_company_that_starts_or_is_put_there(table):
    table.do("move-company", hex=east(1))

    assert known_points(table, east(1)) == known_points(set_out({HOME: KEYED}), HOME) == ["Oxlow"]


def test_an_obvious_point_is_not_seen_from_the_next_hex():
    assert known_points(set_out(eastward(KEYED), options={"sight": 1}), east(1)) == []


def test_a_survey_finds_a_hidden_point_and_never_a_secret_one():
    table = set_out({HOME: KEYED})

    table.act("survey", result="triumph")

    assert known_points(table, HOME) == ["Oxlow", "A well"]


def test_a_secret_point_is_revealed_only_by_name_and_then_stays_known(table):
    table.do("reveal-hexes", hex=HOME, radius=2, show=["points"])
    assert known_points(table, east(1)) == ["Oxlow", "A well"]

    table.do("reveal-hexes", hex=east(1), point="The lair")
    table.do("reveal-hexes", hex=HOME, radius=2, show=["points"])

    assert known_points(table, east(1)) == ["The lair", "Oxlow", "A well"]


def test_players_never_get_notes_a_region_or_a_lines_name(table):
    table.march(EAST, finish=True)
    table.act("survey", result="triumph")
    table.do("reveal-hexes", hex=east(1), show=["terrain", "roads", "water", "wood", "points"])

    theirs = str([table.heard, table.public, view(table.public), company_chart(table.public)])
    for secret in ("werewolf", "poisoned", "Wolves", "Downs", "Swale", "lair", "obvious"):
        assert secret not in theirs
        assert secret in str(table.gm_chart)


def test_cliffs_and_a_river_along_a_side_are_seen_on_entering_and_cost_nothing(table):
    table.march(EAST, EAST)

    seen = table.known[east(1)]
    assert (seen.cliff_edges, seen.river_edges) == ((EAST,), (Direction.NORTHEAST,))
    assert table.state.points_left == 4


def test_entering_a_keyed_hex_tells_the_gm_in_secret_each_time(table):
    table.march(EAST, EAST, WEST)

    told = of_type(table.events, KeyRead)
    assert [event.key.hex for event in told] == [east(1), east(1)]
    assert not KeyRead.public
    assert table.narration[table.events.index(told[0])] == (
        "The key of 0100, in The Downs: The lair (secret), Oxlow (obvious) and A well (hidden)."
        " Wolves watch the road. Oxlow: The reeve is a werewolf. A well: It is poisoned."
    )


def test_the_gms_state_has_the_key_of_each_hex_that_the_company_enters(table):
    keys = [key(table)]
    for _ in range(3):
        table.march(EAST)
        keys.append(key(table))

    assert keys == [
        HexKey(HOME),
        HexKey(east(1), "The Downs", KEYED.notes, KEYED.points),
        HexKey(east(2), "The Downs"),
        HexKey(east(3)),
    ]


def test_a_lost_company_finds_the_town_where_it_thinks_it_is_and_the_gm_has_the_true_key(table):
    table.do("get-lost", turn=3)

    table.march(WEST)

    assert known_points(table, east(-1)) == ["Oxlow"]
    assert (key(table).hex, key(table).notes) == (east(1), KEYED.notes)


def test_the_key_follows_the_gms_paint_here_and_what_was_erased_while_away():
    table = set_out({HOME: Tile("plains", notes="Old")})
    table.do("paint-hexes", hex=HOME, notes="New")
    assert key(table).notes == "New"

    table.march(EAST)
    table.do("paint-hexes", hex=HOME, notes="")
    table.march(WEST)

    assert key(table) == HexKey(HOME)


def test_writing_the_key_tells_players_nothing_until_a_point_is_made_obvious(table):
    heard = table.heard
    table.do("paint-hexes", hex=HOME, radius=1, region=" The  Vale ")
    table.do("paint-point", hex=HOME, name="Camp", notes="Bandits", visibility="secret")
    assert table.heard == heard

    table.do("paint-point", hex=HOME, name="Camp", visibility="obvious")

    assert known_points(table, HOME) == ["Camp"]
    assert key(table) == HexKey(HOME, "The Vale", "", (Point("Camp", "", "Bandits", "obvious"),))


def test_painting_the_ground_keeps_the_key(table):
    table.do("paint-hexes", hex=east(1), terrain="hills")
    table.march(EAST)

    assert key(table) == HexKey(east(1), "The Downs", KEYED.notes, KEYED.points)


def test_painting_copies_no_notes_into_the_record_and_a_sequel_still_has_them(table):
    painted = table.do("paint-hexes", hex=east(1), region="The Vale")
    table.do("end-journey")

    sequel = table.continued(start=east(1))

    assert "Wolves" not in str(painted)
    assert key(sequel) == HexKey(east(1), "The Vale", KEYED.notes, KEYED.points)
    assert "Wolves" in str(sequel.gm_chart)


def test_a_lost_company_is_not_shown_a_secret_for_knowing_another_place_of_its_name():
    shrine = Point("The lair", visibility="obvious")
    table = set_out({HOME: Tile("plains", points=(shrine,)), east(1): KEYED})
    table.do("move-company", hex=east(1), secret=True)

    table.do("reveal-hexes", hex=east(1), show=["points"], in_sight=True)

    assert "Bones." not in str(table.heard)


def test_notes_are_written_for_one_hex_at_a_time(table):
    with pytest.raises(Refused, match="one hex at a time"):
        table.do("paint-hexes", hex=HOME, radius=1, notes="Quiet.")


@pytest.mark.parametrize(
    ("lettering", "start", "entered"),
    [(Lettering(), "B3", "C3"), (Lettering("rows", "-", 2), "C-02", "C-03")],
)
def test_a_lettered_map_keeps_its_labels_in_narration_refusals_and_pictures(lettering, start, entered):
    land = {"map": build_map(Layout.ODD_R, PLAIN, lettering)}
    table = started(([Recruit("wren", "Wren")], land, planned(start=Hex(2, 3))))

    table.march(EAST)

    assert f"sets out from {start}." in table.narration[0]
    assert f"plains at {entered} " in table.narration[-1]
    assert f">{entered}</text>" in "".join(draw(company_chart(table.public)))
    assert view(table.public).lettering == company_overview(table.public).lettering == lettering
    with pytest.raises(Refused, match=f"is not next to {entered};"):
        table.march(Hex(9, 3))
