import json

import pytest

from domain.errors import Invalid
from tests.tablefiles.files import Read


def roll_table(*results, name="Moor", **fields):
    ranged = [{"range": [at, at], "weight": 1, "drawn": False} | each for at, each in enumerate(results, 1)]
    return {"name": name, "formula": f"1d{len(results)}", "results": ranged, "flags": {}} | fields


def text_of(html):
    read = Read(roll_table({"type": "text", "description": html}))
    return read.texts[0], len(read.lines_of("unsupported"))


@pytest.mark.parametrize(
    "results",
    [
        [{"type": 0, "text": "Rain"}, {"type": 2, "text": "Wolf", "documentCollection": "game.beasts"}],
        [{"type": "text", "text": "Rain"}, {"type": "pack", "text": "Wolf", "documentId": "a"}],
        [
            {"type": "text", "name": "", "description": "<p>Rain</p>"},
            {"type": "document", "name": "Wolf", "description": "", "documentUuid": "Actor.a"},
        ],
    ],
    ids=["10 and 11", "12", "13"],
)
def test_each_version_gives_its_words_and_a_documents_name(results):
    read = Read(roll_table(*results))

    assert (read.report.format, read.names, read.texts, read.ranges) == (
        "foundry",
        ["Moor"],
        ["Rain", "Wolf"],
        [1, 2],
    )


def test_ranges_count_and_weights_do_not():
    read = Read(roll_table({"range": [91, 100], "weight": 7}, {"range": [1, 90]}, formula="1d100"))

    assert (read.ranges, read.weights, read.report.remarks) == ([(91, 100), (1, 90)], [1, 1], ())


@pytest.mark.parametrize(
    ("html", "text", "unsupported"),
    [
        ("<p>A &amp; B</p>\n<p><img src=x onerror=a()>C\nD<script>b()</script></p>", "A & B\nC D", 0),
        ("[[1d4]] or [[/r 2d6 + 1 # wolves]]{some} or [[/roll 1d6[fire]]]", "[1d4] or [2d6 + 1] or [1d6]", 0),
        (
            "@UUID[Compendium.a.b.Item.c]{Slow}, @Compendium[a.b.c]{Rope}, &amp;Reference[prone]",
            "Slow, Rope, prone",
            0,
        ),
        ("a [2d6] sign | [b]", r"a \[2d6\] sign \| \[b\]", 0),
        ("[[1d6x]] [[/r 1d6x6]] [[/damage 2d6 fire]] @Check[will]{Will}", "1d6x r 1d6x6 2d6 fire Will", 4),
        ("@UUID[Item.abc]", "abc", 1),
    ],
)
def test_html_becomes_text_and_only_inline_rolls_roll(html, text, unsupported):
    assert text_of(html) == (text, unsupported)


def test_a_secret_section_is_the_gms_part():
    html = '<p>Monks.</p><section class="secret" id="s"><section>[[1d4]]</section> spies</section>Mules.'

    (row,) = Read(roll_table({"description": html})).table.rows

    assert (row.text, row.notes) == ("Monks.\nMules.", "[1d4]\nspies")


@pytest.mark.parametrize(
    "reference",
    [
        {"type": 1, "documentCollection": "RollTable", "documentId": "other", "text": "Loot [rare]"},
        {"type": 2, "documentCollection": "world.things", "documentId": "loot", "text": "An older name"},
        {"type": "document", "documentUuid": "Compendium.a.b.RollTable.other", "name": "Loot [rare]"},
        {"type": "text", "text": "@UUID[RollTable.loot]"},
    ],
)
def test_a_reference_to_another_table_rolls_it(reference):
    read = Read([roll_table(reference), roll_table({"text": "Coins"}, name="Loot [rare]", _id="loot")])

    assert (read.texts, read.report.remarks) == ([r"[Loot \[rare\]]"], ())


def test_remarks_name_the_line_of_their_result_even_among_like_ones():
    same = json.dumps({"range": [1, 1], "type": 1, "documentCollection": "RollTable", "text": "Lairs"})
    content = (
        f'[\n{{"name": "Moor", "formula": "1d2+@mod", "replacement": false, "results": [\n{same},\n{same}]}}]'
    )

    read = Read(content)

    assert [read.lines_of(kind) for kind in ("unsupported", "missing_reference", "overlap")] == [
        [2, 2],
        [3, 4],
        [4],
    ]


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (
            '{"results": [\n{"range": [1, 1]},\n{"range": ["a", 2]}]}',
            "Line 3: Item 1 of range needs a whole number",
        ),
        ('{"results": [\n{"range": [1, 1]},\n{"text": "b"}]}', "Line 3: the result has no range"),
        ('{"name": "A wolf", "type": "npc"}', "Line 1: Results is missing"),
        ('{"results": [\n{"range": [1, 1]},,', "not JSON: it is malformed, on line 2"),
        ('{"name": "Empty", "results": []}', "no table to roll on"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_line(content, saying):
    with pytest.raises(Invalid, match=saying):
        Read(content, "foundry")


def test_a_private_inline_roll_is_never_made_openly():
    read = Read(roll_table({"text": "[[/gmr 1d20]] spies", "range": [1, 1]}, formula="1d1"))

    assert read.texts == ["1d20 spies"]
