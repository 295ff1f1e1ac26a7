"""What a library refuses, what it reports, and how its tables find each other."""

import pytest

from domain.campaign import tables as rules
from domain.campaign.tables import library_with
from domain.errors import Rejected
from domain.tables.library import FiledTable, Library
from domain.tables.review import Faulty, findings, reached_from
from tests.tables.shelves import filed, library_of, table


def found_in(*tables):
    library = library_of(*tables)
    return [(each.kind, each.row, each.text) for each in findings(library, library.get("file 0"))]


def test_gaps_overlaps_and_rows_out_of_reach_are_found_by_row():
    rows = {"low": 5, "high": 8}, {"low": 3, "high": 6}, {"low": 13}, {"low": 9, "high": 10}

    assert found_in(table("Top", *rows, dice="2d6")) == [
        ("gap", 1, "No row has 2, which gives nothing."),
        ("overlap", 0, "Another row has 5 to 6 too, so both come up together."),
        ("unreachable", 2, "2d6 never comes to 13."),
        ("gap", 3, "No row has 11 to 12, which gives nothing."),
    ]


def test_the_totals_that_a_d66_skips_are_no_gap():
    assert found_in(table("Top", {"low": 11, "high": 36}, {"low": 41, "high": 66}, dice="d66")) == []


def test_a_missing_table_and_dice_that_cannot_be_rolled_are_found():
    found = found_in(table("Top", "[Loot] [2d6]", {"notes": "[a|[Lairs]]"}, "[2d6!]"), table("loot", "coins"))

    assert [each[:2] for each in found] == [("missing_reference", 1), ("unsupported", 2)]
    assert '"Lairs"' in found[0][2]


@pytest.mark.parametrize(
    ("faulty", "row", "saying"),
    [
        (table("Top", {"low": 1}, dice="2d"), None, "has faulty dice"),
        (table("Top", {"low": 1}, dice="7"), None, "has no dice"),
        (table("Top", "a", {"low": 1}), 1, "give the table its dice"),
        (table("Top", {"low": 1}, "b", dice="d6"), 1, "needs a range"),
        (table("Top", {"low": 1, "weight": 2}, dice="d6"), 0, "goes by ranges"),
        (table("Top", {"low": 4, "high": 2}, dice="d6"), 0, "runs backwards"),
        (table("Top", {"weight": 1_000_000}, "b"), None, "add up to more than"),
        (table("Top", "[Top] again", {"notes": "[top]"}), None, "would never end"),
    ],
)
def test_a_table_that_could_not_be_rolled_is_refused_by_name(faulty, row, saying):
    with pytest.raises(Faulty, match=f'"Top" .*{saying}') as refusal:
        library_of(faulty)

    assert refusal.value.row == row


def test_a_loop_is_refused_when_its_last_table_comes():
    library = library_of(table("Hen", "[Egg]"))

    with pytest.raises(Faulty, match='no row leads out of "Egg" or "Hen"'):
        library_with(library, filed(table("Egg", "[Hen]"), source="later"))


def test_a_table_may_roll_on_itself_if_a_row_leads_out():
    assert found_in(table("Loot", "coins", "[Loot] and [Loot]")) == []


def test_a_name_means_the_table_from_the_same_file_and_else_the_newest():
    library = library_with(library_of(table("Loot", "a")), filed(table("LOOT", "b"), source="later"))

    assert [library.named("loot", source).id for source in ("file", "later", "other")] == [
        "file 0",
        "later 0",
        "later 0",
    ]
    assert library.without(["later 0"]).named("loot", "later").id == "file 0"


def test_a_renamed_table_is_found_by_its_new_name_alone_and_keeps_its_id():
    library = library_of(table("Loot", "a")).with_saved([FiledTable("file 0", "file", table("Hoard", "a"))])

    assert (library.find("Loot"), library.find("hoard").version) == (None, 2)
    assert library.find("file 0") == library.find("hoard")


def test_an_edit_does_not_make_a_table_the_newest_of_its_name():
    library = library_with(library_of(table("Loot", "a")), filed(table("Loot", "b"), source="later"))

    assert library.with_saved(filed(table("Loot", "c"))).find("Loot").id == "later 0"


def test_a_table_reaches_all_that_it_names_however_deep():
    library = library_of(
        table("A", "[x|[B]]"), table("B", {"notes": "[C]"}), table("C", "", "[A]"), table("D", "")
    )

    assert [each.table.name for each in reached_from(library, [library.find("A")])] == ["A", "B", "C"]


def test_each_change_makes_a_new_edition_and_leaves_the_last_as_it_was():
    first = library_of(table("Loot", "a"))

    second = first.with_saved(filed(table("Loot", "b")))

    assert [(each.edition, each.find("Loot").table.rows[0].text) for each in (first, second)] == [
        (1, "a"),
        (2, "b"),
    ]
    assert second.without(["file 0"]) == Library(edition=3)


@pytest.mark.parametrize(
    ("limit", "saying"),
    [
        ("MAX_TABLES", "2 tables"),
        ("MAX_TABLE_ROWS", "2 rows"),
        ("MAX_BRACKETS", "2 brackets"),
        ("MAX_TABLE_BYTES", "MiB"),
    ],
)
def test_a_campaign_holds_only_so_much(monkeypatch, limit, saying):
    monkeypatch.setattr(rules, limit, 2)

    with pytest.raises(Rejected, match=saying):
        library_of(*(table(name, "a") for name in "ABC"))
