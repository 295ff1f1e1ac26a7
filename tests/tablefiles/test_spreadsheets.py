import pytest

from domain.errors import Invalid
from tests.mapfiles.sheets import grid, xlsx
from tests.tablefiles.files import Read

SAME = {
    "commas": 'Roll,Result\n1-2,Rain\n3,"Fog, thick"\n4,Café\n',
    "typed commas under Effect": "d4,Effect\n1-2,Rain\n3,Fog, thick\n4,Café\n",
    "typed commas": "d4,Weather\n1-2,Rain\n3,Fog, thick\n4,Café\n",
    "semicolons": "sep=;\r\nDie;Weather\r\n1 - 2;Rain\r\n3;Fog, thick\r\n4;Café\r\n;\r\n",
    "tabs": "1\N{EN DASH}2\tRain\n\n3.0\tFog, thick\n4\tCafé",
    "pipes": "01-02|Rain\n03|Fog, thick\n04|Café",
    "two ends": 'Text,Min,Max\nRain,1,2\n"Fog, thick",3,\nCafé,4,4\n',
    "last column": 'Weather,Roll (1d4)\nRain,"1, 2"\n"Fog, thick",3\nCafé,4\n',
    "open ends": 'd4,Result\n2 or less,Rain\n3,"Fog, thick"\n4+,Café\n',
    "an unknown header": 'Wurf,Wetter\n1 to 2,Rain\n3,"Fog, thick"\n4,Café\n',
    "side by side": 'd4,Result,d4,Result\n1-2,Rain,4,Café\n3,"Fog, thick",,\n',
    "a numbered list": "1-2 Rain\n3. Fog, thick\n4) Café\n",
    "HTML": 'Roll,Result\n1-2,<p>Rain</p>\n3,"Fog,&nbsp;<b>thick</b>"\n4,Café<script>a()</script>\n',
}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("way", SAME)
def test_a_table_reads_the_same_however_it_was_saved(way, encoding):
    read = Read(SAME[way].encode(encoding), name="Sky")

    assert (read.names, read.table.dice.lstrip("1"), read.report.format) == (["Sky"], "d4", "csv")
    assert (read.ranges, read.texts) == ([(1, 2), 3, 4], ["Rain", "Fog, thick", "Café"])


@pytest.mark.parametrize(
    ("content", "weights"),
    [
        ("Result,Weight\nRain,1\nFog,2\nSun,3", [1, 2, 3]),
        ("3,Rain\n1,Fog\n3,Sun", [3, 1, 3]),
        ("Rain,3\nFog,1\nSun,3", [3, 1, 3]),
        ("Weight;Result\n0,5;Rain\n;Fog\n2;Sun\n0;Snow", [1, 2, 4]),
        ("Chance,Result\n20%,Rain\n30%,Fog\n50%,Sun\n100%,Total", [20, 30, 50]),
        ("Rain\nFog\n\nSun\n", [1, 1, 1]),
        ('Result\n"Rain"\nFog\nSun\n', [1, 1, 1]),
    ],
)
def test_rows_may_have_weights_or_be_a_plain_list(content, weights):
    read = Read(content)

    assert (read.table.dice, read.weights, read.texts) == (None, weights, ["Rain", "Fog", "Sun"])


def test_a_lists_lines_are_whole_even_if_they_start_like_ranges_or_headings():
    lines = ["3 goblins, asleep", "Hidden, a troll", '2 "wolves"', "2d6 crows", "Secret door"]

    assert Read("\n".join(lines)).texts == lines


def test_a_numbered_list_may_open_with_its_dice_its_name_and_a_description():
    read = Read("2d4 On the moor\n### By day\n2-5 Heather ### in bloom\n6-8 A bog")

    assert (read.names, read.table.dice, read.table.description) == (["On the moor"], "2d4", "By day")
    assert read.texts == ["Heather: in bloom", "A bog"]


def test_columns_for_the_gm_stay_out_of_the_players_part():
    read = Read(
        "d2,Result,Description,GM's notes,Effect\n1,Monks,They sing.,[d4] are spies,Tell GM\n2,Rain,-,,"
    )

    assert [(row.text, row.notes, row.effect) for row in read.table.rows] == [
        ("Monks: They sing.", "[d4] are spies", "tell_gm"),
        ("Rain", "", None),
    ]


def test_a_title_above_the_header_names_the_table():
    assert Read("Moor weather,\n,\nRoll,Result\n1,Rain\n2,Fog", name="file").names == ["Moor weather"]


def test_a_column_of_names_divides_a_file_into_tables():
    read = Read("Table,Roll,Result\nRoad,1,[Beasts]\n,2,Mud\nBeasts,1-6,Deer")

    assert (read.names, read.texts, read.lines_of("missing_reference")) == (
        ["Road", "Beasts"],
        ["[Beasts]", "Mud"],
        [],
    )


def test_results_may_be_listed_once_with_ranges_for_each_terrain():
    read = Read("Creature,Moor,Wood\nCrows,1-4,1\nDeer,-,2-5\nElk,5-6,6", name="Beasts")

    assert read.names == ["Beasts: Moor", "Beasts: Wood"]
    assert (read.texts, read.ranges) == (["Crows", "Elk"], [(1, 4), (5, 6)])


def test_each_sheet_of_a_workbook_is_a_table():
    sheet = grid(["Roll", "Result"], ["1-3", "Rain"], ["4", "Fog"])

    read = Read(xlsx(Moor=sheet, Wood=sheet))

    assert (read.names, read.ranges) == (["Moor", "Wood"], [(1, 3), 4])


def test_what_is_amiss_is_reported_by_line():
    read = Read("d8,Result\n1-2,a\n\n2-3,b\n5,[Lairs]\nsix,c\n6-8,[2d6!]\n9,d")

    kinds = "overlap", "gap", "missing_reference", "skipped", "unsupported", "unreachable"
    assert [read.lines_of(kind) for kind in kinds] == [[4], [5], [5], [6], [7], [8]]


@pytest.mark.parametrize("words", ["Nothing", "no encounter.", "\N{EM DASH}", "(none)", "Nothing happens!"])
def test_a_row_that_only_says_nothing_never_stops_a_march(words):
    rows = Read(f"d3,Result,GM\n1,{words},\n2,{words},A spy watches\n3,Nothing but wolves,").table.rows

    assert [row.effect for row in rows] == ["nothing", "nothing", None]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("Roll,Result\n02-Jan,a\n3,b", 'Line 2: "02-Jan" is a date'),
        ("Roll,Result\n1,a\n3/4/2025,b", 'Line 3: "3/4/2025" is a date'),
        ("Roll,Result\n1,a\n6-2,b", "Line 3: Row 2 of .* runs backwards"),
        ("Roll,Result\none,a\ntwo,b", "Line 2: the column of rolls has no ranges"),
        ("Weight,Result\n1,a\nmany,b", 'Line 3: "many" is not a weight'),
        ("Weight,Result\n1.000,a", "Line 2: .* thousands or a fraction"),
        ("Weight,Result\n2000000,a", "Line 2: a weight is at most"),
        ("Roll,Result\n1,a\n2-99999999,b", "Line 3: the ranges span more than"),
        ('Roll,Result\n1,"a\n2,b', "Line 2: the CSV is broken"),
        ("Roll,Result\n", "no table to roll on"),
        ("", "no table to roll on"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_line(content, saying):
    with pytest.raises(Invalid, match=saying):
        Read(content, "csv")


def test_a_dash_in_the_column_of_effects_is_no_effect_and_a_slip_is_refused():
    content = "d6,Encounter,Effect\n1-3,Spy,tell_gm\n4-5,Bear,encounter\n6,Rain,-\n"

    assert [row.effect for row in Read(content).table.rows] == ["tell_gm", "encounter", None]
    with pytest.raises(Invalid, match=r"Line 3.*encouter"):
        Read(content.replace("encounter\n", "encouter\n"))


@pytest.mark.parametrize(
    "content",
    [
        "d6,GM notes,Encounter\n1-3,A spy, really the duke,Pedlar\n4-6,,Bear\n",
        "d6,Secret,Encounter,Notes\n1-3,A spy, really the duke,Pedlar,\n4-6,,Bear,\n",
        "d6,Encounter,GM notes,Number\n1-3,Pedlar,A spy, really the duke,\n4-6,Bear,,1\n",
        "d6,Encounter,Effect\n1-3,A spy, in grey,tell_gm\n4-6,Bear,encounter\n",
        "| d6 | GM notes | Encounter |\n|-|-|-|\n| 1-3 | A spy | the duke | Pedlar |\n| 4-6 | | Bear |\n",
    ],
)
def test_a_stray_separator_never_moves_the_gms_part_into_the_players(content):
    with pytest.raises(Invalid, match="has more cells"):
        Read(content)


def test_what_follows_the_gms_part_under_no_heading_is_more_of_it():
    assert Read("d6,Encounter,GM notes,\n1-3,Pedlar,A spy, the duke\n4-6,Bear,,\n").texts == [
        "Pedlar",
        "Bear",
    ]


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ("d4,Result\n1-4,Boar\nd66,Result,GM notes\n11-66,Pedlar,Is the duke\n", 2),
        (",d4,Result\n,1-4,Boar\n,d6,Result,GM notes\n,1-6,Pedlar,Is the duke\n", 2),
        ("d6,Woods\n1-6,Boar\nd6,Hills\n1-6,Goat\n", 2),
        ("Result,d6\nBoar,1-6\nResult,d6\nGoat,1-6\n", 2),
        ("Woods\nWeight,Result\n3,Boar\nHills\nWeight,Result\n2,Goat\n", 2),
        ("Weight,Result\n3,Boar\n2,Stag\nWeight,Result\n1,Goat\n", 1),
    ],
)
def test_each_table_of_a_stack_is_read_by_its_own_header(content, count):
    read = Read(content)

    assert len(read.names) == count
    assert "duke" not in str(read.texts)


def test_tables_may_stand_one_under_another_and_a_header_may_be_repeated_within_one():
    woods = "Woods\nd4,Result\n1-2,Boar\nd4,Result\n3-4,Stag\n"

    read = Read(f"{woods}\nHills\nd6,Result\n1-5,Goat\n6,Eagle\n")

    assert read.names == ["Woods", "Hills"]


def test_a_heading_may_multiply_its_dice():
    assert Read("d4x10,Result\n10-20,Rain\n30-40,Fog\n").table.dice == "d4x10"


def test_a_wrapped_line_in_a_numbered_list_goes_on_with_its_row():
    read = Read("d6 Road\n1 Goblins arguing over a\nstolen pig\n2 A child\n3-6 Wolves\n")

    assert (read.ranges, read.texts[0]) == ([1, 2, (3, 6)], "Goblins arguing over a stolen pig")


def test_dice_alone_in_a_column_of_numbers_are_rolled_and_other_bare_dice_are_remarked():
    read = Read("d4,Encounter,No. appearing\n1-2,Wolves,2d4\n3-4,2d6 goblins,\n")

    assert read.texts == ["Wolves: [2d4]", "2d6 goblins"]
    assert [each.line for each in read.report.remarks if "[2d6]" in each.text] == [3]


@pytest.mark.parametrize(
    "form", ["d4,Result\n1-2,{}\n3-4,Bear\n", "|d4|Result|\n|-|-|\n|1-2|{}|\n|3-4|Bear|\n"]
)
def test_html_that_is_marked_as_hidden_is_the_gms_part(form):
    read = Read(
        form.format("Pedlar <span class='secret'>SPY</span> <details><summary>GM</summary>MIMIC</details>")
    )

    assert read.texts == ["Pedlar", "Bear"]
    assert all(word in read.table.rows[0].notes for word in ("SPY", "MIMIC"))
