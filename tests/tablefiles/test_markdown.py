import pytest

from domain.errors import Invalid
from tests.tablefiles.files import Read


def note(*rows, above="## Moor"):
    header, *body = (f"| {' | '.join(row.split(';'))} |" for row in rows)
    return "\n".join([above, "", header, "|---|---|", *body, ""])


def test_a_table_is_named_by_its_heading_and_its_cells_become_text():
    read = Read(
        note(
            "**d6**;Result",
            "**1\N{EN DASH}3**;*Two* [wolves](wolf.md)",
            "4-6;[[Places/Tarn|A tarn]] and [2d6] crows",
        )
    )

    assert (read.names, read.table.dice, read.ranges) == (["Moor"], "d6", [(1, 3), (4, 6)])
    assert (read.texts, read.report.remarks) == (["Two wolves", "A tarn and [2d6] crows"], ())


@pytest.mark.parametrize("above", ["# *Moor* #", "Moor\n====", "## Lands\n\n**Moor**", "> [!note] Moor"])
def test_any_kind_of_heading_names_it(above):
    assert Read(note("d2;Result", "1;a", "2;b", above=above)).names == ["Moor"]


@pytest.mark.parametrize(
    ("cells", "dice", "last"),
    [
        ("01-50 51-96 97-00", "d100", (97, 100)),
        ("01-99 00", "d100", 100),
        ("1-9 0", "d10", 10),
        ("2-6 7 8-12", "2d6", (8, 12)),
        ("3-10 11-18", "3d6", (11, 18)),
        ("11-16 21-46 51-66", "d66", (51, 66)),
        ("111-366 411-666", "d666", (411, 666)),
        ("0-4 5-9", "d10-1", (5, 9)),
        ("1-3 4-7", "d7", (4, 7)),
    ],
)
def test_dice_that_are_not_named_are_worked_out_and_remarked(cells, dice, last):
    read = Read(note(";", *(f"{cell};words" for cell in cells.split())))

    assert (read.table.dice, read.ranges[-1]) == (dice, last)
    assert [(remark.kind, remark.line) for remark in read.report.remarks] == [("assumed", 5)]


def test_rows_from_1_to_66_are_not_a_d66():
    read = Read(note("1d66;Result", "1-60;a", "61-66;b"))

    assert (read.table.dice, read.weights) == (None, [60, 6])


def test_dice_in_the_heading_serve_only_if_they_fit_the_rows():
    rows = "Roll;Result", "2-4;a", "5-8;b"

    assert Read(note(*rows, above="# Moor (d7+1)")).table.dice == "d7+1"
    assert Read(note(*rows, above="# Loot of 1d6 trolls")).table.dice == "2d4"


def test_under_a_blank_header_the_first_row_may_be_the_real_one_and_each_named_column_is_a_table():
    read = Read(note(";;", "**d2**;**Summer**;**Winter**", "**1**;Sun;Snow", "**2**;Rain;Ice"))

    assert (read.names, read.texts) == (["Moor: Summer", "Moor: Winter"], ["Sun", "Rain"])
    assert [row.text for row in read.tables[1].rows] == ["Snow", "Ice"]


@pytest.mark.parametrize("header", [";;", "d2;Event;Details"])
def test_a_column_that_describes_goes_with_the_one_before_it(header):
    assert Read(note(header, "1;Sign;Fresh tracks.", "2;Loss!;A torch.")).texts == [
        "Sign: Fresh tracks.",
        "Loss! A torch.",
    ]


def test_a_comment_in_a_cell_is_the_gms():
    rows = Read(note("d2;Result", "1;Monks %%spies%%", "2;A well <!-- poisoned -->")).table.rows

    assert [(row.text, row.notes) for row in rows] == [("Monks", "spies"), ("A well", "poisoned")]


def test_tables_without_ranges_are_skipped_by_line():
    others = (
        note("Path;Cost", "Road;1", "Bog;2")
        + note("Level;Title", "1;Page", "2;Squire")
        + note("Price;Ware", "5;Rope", "90;Mule")
    )

    read = Read(others + note("d2;Result", "1;a", "2;b"))

    assert (len(read.tables), read.lines_of("skipped")) == (1, [3, 9, 15])
    with pytest.raises(Invalid, match="needs a first column of ranges"):
        Read(others)


def test_tables_under_like_headings_are_told_apart():
    rows = "d2;Result", "1;a", "2;b"
    lands = note(*rows, above="# Moor\n## Night") + note(*rows, above="# Wood\n## Night")
    columns = note("d2;Trade", "1;a", "2;b", above="# Folk") + note("d2;Mood", "1;a", "2;b", above="")

    assert Read(lands + columns).names == ["Moor: Night", "Wood: Night", "Folk: Trade", "Folk: Mood"]


def test_obsidians_dice_and_links_to_tables_roll():
    road = note("`dice: 1d2`;Result", "1;`dice: 2d4` `dice: [[Tables#^wild]]`", "2;[[1d6]] crows")

    read = Read(road + note("d1;Result", "1;deer", above="## Beasts") + "\n^wild\n")

    assert (read.table.dice, read.texts, read.report.remarks) == (
        "1d2",
        ["[2d4] [Beasts]", "[1d6] crows"],
        (),
    )


def test_a_note_without_tables_gives_its_numbered_lists():
    read = Read(
        "# Tips\n\nSome words.\n\n- Be kind\n\n# Moor\n1. **Rain**\n2. Fog\n\n# Birds (d2)\n- Crow\n- Owl\n"
    )

    assert (read.names, read.texts, read.ranges) == (["Moor", "Birds (d2)"], ["Rain", "Fog"], [1, 2])


def test_a_link_to_a_heading_in_the_same_note_rolls_on_its_table():
    read = Read(
        "# Day\n|d2|Result|\n|-|-|\n|1-2|Roll on [[#Night]]|\n# Night\n|d2|Result|\n|-|-|\n|1-2|Owls|\n"
    )

    assert read.texts == ["Roll on [Night]"]
