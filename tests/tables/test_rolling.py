import pytest
from icepool import Die, d

from domain.errors import Refused
from domain.tables.rolling import Runaway
from domain.tables.templates import escaped
from tests.tables.shelves import drawing, library_of, odds, odds_of, roll, table

WOLVES = {"text": "Wolves", "die": 8, "target": "armour"}


def test_weights_are_shares():
    weather = table("Weather", {"weight": 3, "text": "rain"}, "fog", {"weight": 2, "text": "sun"})

    assert odds(library_of(weather)) == odds_of(Die({"rain": 3, "fog": 1, "sun": 2}))


def test_ranges_keep_the_curve_of_their_dice_and_a_gap_gives_nothing():
    rows = (
        {"low": 2, "high": 5, "text": "foe"},
        {"low": 7, "text": "wary"},
        {"low": 8, "high": 12, "text": "kind"},
    )
    expected = (2 @ d(6)).map(lambda total: "foe" if total < 6 else {6: "", 7: "wary"}.get(total, "kind"))

    assert odds(library_of(table("Mood", *rows, dice="2d6"))) == odds_of(expected)


def test_dice_picks_and_other_tables_in_a_row_multiply_their_odds():
    road = table("Road", {"weight": 2, "text": "[2d3] [Beasts]"}, "[rain|fog|fog]")
    beasts = table("beasts", {"low": 1, "high": 3, "text": "deer"}, {"low": 4, "text": "elk"}, dice="d4")
    herd = (2 @ d(3)).map(lambda count: Die([f"{count} deer"] * 3 + [f"{count} elk"]))

    assert odds(library_of(road, beasts)) == odds_of(Die([herd, herd, Die(["rain", "fog", "fog"])]))


def test_rows_that_overlap_come_up_together():
    loot = table("Loot", {"low": 1, "high": 4, "text": "coins"}, {"low": 4, "text": "a gem"}, dice="d4")

    assert roll(library_of(loot), 4).text == "coins\na gem"


@pytest.mark.parametrize(
    ("words", "faces", "text"),
    [
        ("[[d3]d6]", [2, 5, 6], "11"),
        ("[[d6]x10]", [4], "40"),
        ("[Den [d2]]", [2], "bears"),
        ("[  DEN   2 ]", [], "bears"),
        ("[a|]!", [2], "!"),
        ("[Nowhere] [12] [2d6!]", [], "[Nowhere] [12] [2d6!]"),
        ("a ] b [ c | d", [], "a ] b [ c | d"),
        (escaped(r"[d6] \ [a|b] \["), [], r"[d6] \ [a|b] \["),
    ],
)
def test_brackets_are_filled_from_the_inside_out_and_the_rest_stays_as_written(words, faces, text):
    assert roll(library_of(table("Top", words), table("Den 2", "bears")), 1, *faces).text == text


def test_the_gms_part_is_rolled_last_and_in_secret():
    camp = table("Camp", {"text": "[Folk] and [d4] mules", "notes": "[d8] coins"})
    folk = table("Folk", {"text": "Tinkers", "notes": "[d10] are spies"})

    drawn = roll(library_of(camp, folk), 1, 3, 7, 9)

    assert (drawn.text, drawn.notes) == ("Tinkers and 3 mules", "7 coins\n9 are spies")
    assert [each.secret for each in drawn.thrown] == [False, False, True, True]


def test_what_the_gms_part_rolls_on_places_no_telegraph_and_has_no_effect():
    hidden = table("Hidden", {"text": "Wolves", "telegraph": WOLVES, "effect": "encounter"})

    secretly = roll(library_of(table("Top", {"text": "Tracks", "notes": "[Hidden]"}), hidden))
    openly = roll(library_of(table("Top", "[Hidden]"), hidden))

    assert (secretly.telegraphs, secretly.effect, secretly.text) == ((), None, "Tracks")
    assert (len(openly.telegraphs), openly.effect) == (1, "encounter")


def test_loot_that_is_nothing_does_not_make_its_ambush_nothing():
    loot = table("Loot", {"text": "nothing", "effect": "nothing"})

    assert roll(library_of(table("Top", "Bandits, with [Loot]"), loot)).effect is None


def test_a_row_that_says_nothing_does_not_silence_one_that_overlaps_it():
    rows = {"low": 1, "high": 2, "text": "Nothing", "effect": "nothing"}, {"low": 2, "text": "Wolves"}
    library = library_of(table("Top", *rows, dice="d2"))

    assert [roll(library, face).effect for face in (1, 2)] == ["nothing", None]


def test_a_row_with_no_words_is_quiet():
    library = library_of(table("Top", {}, "Wolves"))

    assert [roll(library, face).is_quiet for face in (1, 2)] == [True, False]


def test_reported_faces_serve_first_and_the_service_rolls_the_rest():
    library = library_of(table("Top", {"low": 11, "high": 66, "text": "[d8] crows"}, dice="d66"))

    drawn = roll(library, 5, reported=[3, 4])

    assert (drawn.total, drawn.text) == (34, "5 crows")
    assert [each.roll.source for each in drawn.thrown] == ["reported", "service"]


@pytest.mark.parametrize(
    ("faces", "saying"), [([3], "each die's face"), ([7, 1], "cannot show"), ([1] * 3, "that many")]
)
def test_faces_that_do_not_fit_are_refused(faces, saying):
    with pytest.raises(Refused, match=saying):
        roll(library_of(table("Top", {"low": 2, "high": 12}, dice="2d6")), reported=faces)


def test_a_picked_row_is_filled_in_without_the_tables_own_roll():
    drawn = drawing(library_of(table("Top", "a", "[d6] b")), lambda _: 4).pick(2)

    assert (drawn.row, drawn.text, len(drawn.thrown)) == (2, "4 b", 1)


def _doubling(leaf, levels):
    steps = (table(f"Step {level}", f"[Step {level + 1}]" * 2) for level in range(levels))
    return [table("Top", "[Step 0]"), *steps, table(f"Step {levels}", leaf)]


@pytest.mark.parametrize(
    ("tables", "why"),
    [
        ([table("Top", "[[Top]|[Top]]")], "more than 20 brackets"),
        ([table("Top", {"notes": "[Top]"}, "an end that the dice never reach")], "more than 20 brackets"),
        (_doubling("[d6]", 15), "more than 500 rolls"),
        (_doubling("", 15), "more than 4,000 rows, brackets and dice"),
        (_doubling("long " * 1_000, 15), "more than 40,000 characters"),
    ],
    ids=["through a pick", "through notes", "rolls", "steps", "length"],
)
def test_a_roll_that_runs_away_is_refused_by_name(tables, why):
    with pytest.raises(Runaway, match=f'The roll on "Top" would not end: .*{why}'):
        roll(library_of(*tables))
