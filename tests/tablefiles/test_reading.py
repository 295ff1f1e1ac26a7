"""Recognising a file, our own JSON, the limits, and damaged files of every format."""

import json
import re
from random import Random

import pytest

from api.tablefiles import write_json
from domain.errors import Invalid, TooLarge
from domain.tables.rolling import Runaway
from tests.tablefiles.files import Read
from tests.tablefiles.test_foundry import roll_table
from tests.tablefiles.test_markdown import note
from tests.tables.shelves import drawing, library_of
from tests.tours.tables import ROAD, TRAVELLERS

LINKED = {"type": "document", "documentUuid": "RollTable.b", "name": "Loot", "description": "<p>[[1d4]]</p>"}
SAMPLES = {
    "json": json.dumps({"tables": [ROAD, TRAVELLERS]}, indent=1),
    "foundry": json.dumps(
        [roll_table(LINKED, {"text": "@UUID[a]{b}"}), roll_table({}, name="Loot", _id="b")]
    ),
    "markdown": note(
        "d6;Day;Night;d6;Day;GM", "1-2;[2d6] *elk*;-;4;[Moor: Day];a", "3;`dice: d4`;b;5+;c;%%d%%"
    )
    + note(";", "11-36;a", "41-66;[a\\|b]", above="Wood\n---"),
    "csv": "Title\nTable,Min,Max,Weight,Result,Notes\n"
    'A,1,50,2,"[B], [d6]",x\n,51,00,0.5,Nothing,\nB,2,12,1,a ### b,\n',
    "hexdescribe": ";a\n1,[2d6x10>=30] <p>[b]\n0,[same b] [with b as c]\n;b\n3,[x|*y*|[1d[1d4]]] [a||b]\n",
}
LISTS = {"csv": "d6 Moor\n### By day\n1-3 a\n4-6 b\n", "markdown": "# Moor (d2)\n1. a\n2. b\n- c\n"}
JUNK = [
    *"[]|\\,;:\"'{}<>#*-+\n\t\0 é%",
    "",
    "00",
    "0",
    "-1",
    "9" * 12,
    "d66",
    "d",
    "[a]",
    "null",
    "\\ud800",
    "&#0;",
]


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_file_is_recognised_and_downloads_as_json_that_gives_the_same_tables(kind):
    read = Read(SAMPLES[kind])

    assert read.report.format == kind
    assert Read(write_json(read.tables)).tables == read.tables


@pytest.mark.parametrize("asked", SAMPLES)
@pytest.mark.parametrize("kind", ["json", "foundry", "markdown", "hexdescribe"])
def test_a_file_sent_as_another_format_is_told_which_it_looks_like(kind, asked):
    if asked == kind:
        assert Read(SAMPLES[kind], asked).tables
        return
    with pytest.raises(Invalid, match=f"use format={kind}"):
        Read(SAMPLES[kind], asked)


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ('{"name": "A", "rows": [\n{},\n{"weight": 0}]}', "Line 3: Weight needs a whole number"),
        ('{"tables": [\n{"rows": [{}]}]}', "Line 2: Name is missing"),
        ('{"name": "A", "dice": "d6", "rows": [\n{"low": 1},\n{}]}', 'Line 3: Row 2 of "A" needs a range'),
        ('{"hexes": []}', 'a table needs "rows"'),
        ('```json\n{"name": "A", "rows": [{}]}\n```', "not JSON"),
        ("<!doctype html><table></table>", "Save its tables as Markdown or CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", "not text"),
    ],
)
def test_what_is_no_table_is_refused_with_the_cause(content, saying):
    with pytest.raises(Invalid, match=saying):
        Read(content)


def test_only_the_first_remarks_of_a_kind_are_listed_and_all_are_counted():
    report = Read(";a\n" + "1,[nowhere]\n" * 150 + "0,once\n").report

    assert (len(report.remarks), report.remark_counts) == (101, {"missing_reference": 150, "unsupported": 1})


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (lambda: "".join(f";t{number}\n1,a\n" for number in range(10_001)), "10,000 tables"),
        (lambda: {"name": "A", "rows": [{}] * 200_001}, "200,000 rows"),
        (lambda: ";a\n" + f"1,{'[a]' * 5_000}\n" * 81, "400,000 brackets"),
        (lambda: "1" + "\ta" * 101, "100 columns"),
        (lambda: f"Roll,Result\n1,{'a' * 20_001}", "Line 2: .* 20,000 characters"),
        (
            lambda: (
                "Roll,GM," + ",".join(f"c{n}x" for n in range(90)) + (f"\n1,{'a' * 20_000}" + ",b" * 90) * 4
            ),
            "characters in",
        ),
    ],
    ids=["tables", "rows", "brackets", "columns", "a row", "notes that every column repeats"],
)
def test_a_file_past_a_limit_is_refused(content, saying):
    with pytest.raises(TooLarge, match=saying):
        Read(content())


@pytest.mark.parametrize(
    ("kind", "sound"), [*SAMPLES.items(), *LISTS.items()], ids=[*SAMPLES, "list", "note"]
)
def test_a_damaged_file_gives_sound_tables_or_a_clear_refusal(kind, sound, thorough):
    random, taken = Random(1), 0
    for _ in range(20_000 if thorough else 250):
        pieces = re.findall(r"\w+|\W", sound)
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(pieces))
            pieces[at : at + random.choice([0, 1, 1, 5])] = [random.choice(random.choice([JUNK, pieces]))]
        try:
            read = Read("".join(pieces), random.choice([kind, None]))
        except (Invalid, TooLarge) as refusal:
            assert re.fullmatch(r"[A-Z\"].{10,600}\.", str(refusal), re.DOTALL)
            continue
        assert Read(write_json(read.tables)).tables == read.tables
        assert _comes_to_an_end(read.tables, random)
        taken += 1

    assert taken > 10


def _comes_to_an_end(tables, random):
    try:
        return drawing(library_of(*tables), lambda sides: random.randint(1, sides)).roll()
    except Runaway as refusal:
        return tables[0].name in str(refusal)
