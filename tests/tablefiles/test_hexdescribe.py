import pytest
from icepool import d

from domain.errors import Invalid
from domain.values import MAX_NOTES
from tests.tablefiles.files import Read
from tests.tables.shelves import library_of, odds, odds_of, roll


def with_row(words):
    return Read(f";top\n1,{words}\n;beast\n1,elk\n;other folk\n1,monks\n")


def test_a_name_opens_a_table_and_each_row_has_a_weight():
    read = Read(
        "# Moors\n\n;moor # by day\n3,[beast], **grazing**\n# none\n1,a <em>bog</em>\n;beast\n1,elk\n"
    )

    assert (read.report.format, read.names, read.weights) == ("hexdescribe", ["moor", "beast"], [3, 1])
    assert (read.texts, read.report.remarks) == (["[beast], grazing", "a bog"], ())


@pytest.mark.parametrize(
    ("words", "die"),
    [
        ("[2d4x10+1]", (2 @ d(4)) * 10 + 1),
        ("[1d6-2>=1]", (d(6) - 2).clip(1, None)),
        ("[2d6<=8]", (2 @ d(6)).clip(None, 8)),
        ("[2d6-7>=-2<=3]", (2 @ d(6) - 7).clip(-2, 3)),
        ("[[1d2]d4>=3]", (d(2) @ d(4)).clip(3, None)),
        ("[[1d4]*3]", d(4) * 3),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_its_dice_multiply_add_and_then_clamp(words, die):
    assert odds(library_of(*with_row(words).tables)) == odds_of(die.map(lambda total: f"{total}"))


@pytest.mark.parametrize(
    ("words", "text"),
    [
        *(
            (f"[{form} beast]", "elk")
            for form in ("here", "with", "and", "later", "global with", "capitalize")
        ),
        ("[beast as prey]", "elk"),
        ("[1d1 as count]", "1"),
        ("[quote beast]", "beast"),
        ("a[save beast][here store x as y]", "a"),
        *((f"[{form} beast]",) * 2 for form in ("same", "nearby", "other")),
        ("[prey||[beast]]", "[prey||elk]"),
    ],
)
def test_a_form_that_keeps_state_is_reported_by_line(words, text):
    read = with_row(words)

    assert {(remark.kind, remark.line) for remark in read.report.remarks} == {("unsupported", 2)}
    assert roll(library_of(*read.tables)).text == text


def test_a_table_whose_name_only_starts_like_such_a_form_is_rolled():
    assert with_row("[other folk] [a|b] [3]").texts == ["[other folk] [a|b] 3"]


def test_a_row_keeps_the_space_or_break_that_parts_it_from_the_row_that_rolls_it():
    read = Read(";top\n1,Elk[more][last]\n;more\n1, and <b>deer</b>\n;last\n1,<p>Crows.</p>")

    assert roll(library_of(*read.tables)).text == "Elk and deer\nCrows."


def test_a_weight_of_0_a_stray_line_a_second_start_and_an_endless_row_are_reported():
    read = Read(f";top\n1,old\n;top\n0,once\nstray\n1,{'long ' * MAX_NOTES}\n;empty\n")

    assert (read.names, read.weights, len(read.texts[1])) == (["top"], [1, 1], MAX_NOTES)
    assert (read.lines_of("skipped"), read.lines_of("unsupported")) == ([1, 5, 7], [4, 6])


def test_a_loop_is_refused_by_name_and_line():
    with pytest.raises(Invalid, match=r'Line 3: "hen" would never end.*"hen" or "egg"'):
        Read(";fine\n1,a\n;hen\n1,[egg]\n;egg\n1,[hen]\n")
