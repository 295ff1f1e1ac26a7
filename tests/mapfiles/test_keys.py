import pytest

from domain.land.grid import Hex
from domain.land.tiles import LineName, Point
from tests.mapfiles.files import points, read, remarks, roads, terrains
from tests.mapfiles.sheets import notes, places


def row(**cells):
    """One hex's key."""
    return table(cells, cells.values())


def table(*rows):
    heading, *rest = ('","'.join(cells) for cells in rows)
    return read(f'Hex,"{heading}"\n' + "".join(f'010{n},"{line}"\n' for n, line in enumerate(rest, 1)), None)


def test_a_hex_may_have_several_rows():
    reading = read(
        "Hex,Terrain,POI,Description\n0101,Plains,Ferry,A rope and a raft\n"
        "0101,Plains,Gibbet,Empty\n0102,Hills,,\n",
        None,
    )

    assert terrains(reading) == {"0101": "plains", "0102": "hills"}
    assert places(reading) == [Point("Ferry", notes="A rope and a raft"), Point("Gibbet", notes="Empty")]
    assert "disagree" not in remarks(reading)


def test_where_rows_disagree_the_first_terrain_wins_with_a_remark():
    reading = read("hex,terrain\n0101,\n0101,hills\n0101,marsh\n", None)

    assert terrains(reading) == {"0101": "hills"}
    assert "disagree on its terrain" in remarks(reading)


def test_a_settlement_is_obvious_and_a_description_beside_it_is_the_hexs_notes():
    reading = read(
        "Hex,Terrain,Settlement,Description\n0101,Plains,Oxlow,A market town\n0102,Hills,,A ring of stones\n",
        None,
    )

    assert places(reading) == [Point("Oxlow", visibility="obvious")]
    assert notes(reading) == {"0101": "A market town", "0102": "A ring of stones"}


def test_a_terrain_cell_reaches_the_words_whole():
    reading = read('hex,terrain\n0101,"Plains, Old Highway"\n', None)

    assert [word.word for word in reading.report.words] == ["plains, old highway"]


def test_a_key_needs_no_terrain_and_keeps_the_columns_that_we_do_not_know():
    reading = row(Region="The Fells", Notes="Cold", Rumours="A wyrm", Secrets="It is dead")

    assert (terrains(reading), reading.map.get(Hex(1, 1)).region) == ({"0101": "blank"}, "The Fells")
    assert notes(reading) == {"0101": "Cold\nRumours: A wyrm\nSecrets: It is dead"}
    assert '"Rumours" was kept in the GM\'s notes' in remarks(reading)


@pytest.mark.parametrize(
    "heading",
    [
        "Players",
        "Read-aloud",
        "Boxed text",
        "Player description",
        "Description (for players)",
        "What players see",
    ],
)
def test_text_whose_heading_says_it_is_for_players_is_the_description(heading):
    assert places(table(["Feature", heading], ["Mill", "It creaks"])) == [Point("Mill", "It creaks")]


@pytest.mark.parametrize(
    "heading",
    [
        "Not for players",
        "Players don't know",
        "Hidden from players",
        "Player",
        "Read aloud (GM only)",
        "Player notes",
    ],
)
def test_in_doubt_text_is_the_gms(heading):
    reading = table(["Feature", heading], ["Mill", "A ghost"])

    assert (places(reading), notes(reading)) == ([Point("Mill")], {"0101": f"{heading}: A ghost"})


def test_players_text_with_no_place_is_kept_in_the_notes():
    reading = row(Players="Wind in the grass")

    assert notes(reading) == {"0101": "Players: Wind in the grass"}
    assert "has no place" in remarks(reading)


@pytest.mark.parametrize(
    ("cells", "visibility"),
    [
        ({"Lair": "Oxlow"}, "hidden"),
        ({"Name": "Oxlow", "Type": "Village"}, "obvious"),
        ({"Name": "Oxlow", "Type": "Ruined village"}, "hidden"),
        ({"Name": "Oxlow", "Settlement": "yes"}, "obvious"),
        ({"Feature": "Oxlow", "Visibility": "Obvious"}, "obvious"),
        ({"Town": "Oxlow", "Hidden": "yes"}, "hidden"),
        ({"Town": "Oxlow", "Secret?": "x"}, "secret"),
        ({"Town": "Oxlow", "Secret?": "no"}, "obvious"),
        ({"Secret location": "Oxlow"}, "secret"),
        ({"Settlement (GM only)": "Oxlow"}, "secret"),
    ],
)
def test_a_places_columns_say_how_it_is_found(cells, visibility):
    assert [(place.name, place.visibility) for place in places(row(**cells))] == [("Oxlow", visibility)]


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("Oxlow (the reeve is a werewolf)", "Oxlow"),
        ("Tower: a lich sleeps here", "Tower"),
        ("Oxlow, a town of werewolves", "Oxlow"),
        ("St. Ives. The reeve bites", "St. Ives"),
        ("Oxlow\nThe reeve bites", "Oxlow"),
        ("Oxlow - Werewolves", "Oxlow"),
        ("Tower haunted by a lich", "Tower"),
        ("A lich sleeps under the tower.", "Point of interest"),
        ("GM: a lich", "Point of interest"),
    ],
)
def test_a_cell_of_prose_gives_a_short_name_and_is_whole_in_the_notes(cell, name):
    reading = row(Feature=cell)

    assert places(reading) == [Point(name, notes=cell)]
    assert "a short one was made" in remarks(reading)


@pytest.mark.parametrize(
    "name",
    [
        "St. Mary's Well",
        "Who Goes There?",
        "Stow-on-the-Wold",
        "Fort No. 9",
        "Tower of the Seven Winds",
        "Old mill",
    ],
)
def test_an_ordinary_name_stays_whole(name):
    assert places(row(Feature=name)) == [Point(name)]


@pytest.mark.parametrize("cell", ["-", "None", "n/a", "—"])
def test_a_dash_or_none_is_no_place(cell):
    assert places(row(Settlement=cell, Feature=cell)) == []


def test_bars_separate_places_and_facts_are_yes_or_no():
    reading = row(river="x", water="no", wood="yes", poi="Mill|Well")

    tile = reading.map.get(Hex(1, 1))
    assert (tile.river, tile.water, tile.wood) == (True, False, True)
    assert points(reading) == {"0101": ["Mill", "Well"]}


def test_other_text_in_a_yes_or_no_column_is_kept_with_a_remark():
    reading = read("hex,terrain,water\n0101,plains,well\n0102,hills,none\n", None)

    assert [tile.water for _, tile in reading.map.tiles()] == [None, False]
    assert notes(reading) == {"0101": "water: well"}
    assert 'Text under "water"' in remarks(reading)


def test_a_line_has_sides_a_name_or_both():
    reading = row(Road="Salt Way: N-S", River="Wend", Cliff="north-east, SE")

    tile = reading.map.get(Hex(1, 1))
    assert (tile.roads, tile.river, tile.cliff_edges) == (
        ("north", "south"),
        True,
        ("northeast", "southeast"),
    )
    assert tile.line_names == (LineName("road", "Salt Way"), LineName("river", "Wend"))


def test_a_road_with_no_sides_is_noted():
    reading = row(Road="yes")

    assert (roads(reading), notes(reading)) == ({}, {"0101": "Road: yes"})
    assert "until its sides are given" in remarks(reading)


@pytest.mark.parametrize(("other", "expected"), [("Y", {}), ("", {"0101": "south", "0102": "north"})])
def test_n_is_north_unless_its_column_has_a_y(other, expected):
    assert roads(table(["Road"], [other], ["N"])) == expected


@pytest.mark.parametrize("heading", ["Ford", "Has ford?", "Bridge", "Fords and bridges", "Ford / bridge"])
def test_a_column_of_fords_takes_yes_or_a_name(heading):
    cells = ["yes", "x", "Stony Ford", "no", "-", "", "None since the flood"]
    reading = table([heading], *([cell] for cell in cells))

    assert [tile.ford for _, tile in reading.map.tiles()] == [True] * 3 + [False] * 4
    assert reading.map.get(Hex(1, 3)).notes == f"{heading}: Stony Ford"


@pytest.mark.parametrize("heading", ["Ford (GM only)", "Secret ford"])
def test_a_ford_that_is_kept_from_players_is_only_a_note(heading):
    tile = row(**{heading: "yes"}).map.get(Hex(1, 1))

    assert (tile.ford, tile.notes) == (False, f"{heading}: yes")
