from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest
from icepool import d, highest, lowest

from domain.dice import MAX_DICE
from domain.tables.notation import MAX_TOTAL, BadNotation, parse
from domain.tables.odds import distribution
from tests.tables.shelves import odds_of

EXPECTED = {
    "d6": lambda: d(6),
    "d%": lambda: d(100),
    "2d6+1": lambda: 2 @ d(6) + 1,
    "2D6 \N{MINUS SIGN} d4": lambda: 2 @ d(6) - d(4),
    "-d4": lambda: -d(4),
    "4d6kh3": lambda: d(6).highest(4, 3),
    "4d6dl1": lambda: d(6).highest(4, 3),
    "4d6k3": lambda: d(6).highest(4, 3),
    "2d20kl": lambda: d(20).lowest(2, 1),
    "3d8dh": lambda: d(8).lowest(3, 2),
    "3d6x10": lambda: (3 @ d(6)) * 10,
    "1+2d4*3": lambda: 1 + (2 @ d(4)) * 3,
    "(1+2d4)\N{MULTIPLICATION SIGN}3": lambda: (1 + 2 @ d(4)) * 3,
    "d6*d6": lambda: d(6) * d(6),
    "(d6-4)/2": lambda: (d(6) - 4) // 2,
    "d20/d4": lambda: d(20) // d(4),
    "d6-d4-d4": lambda: d(6) - d(4) - d(4),
    "d66": lambda: 10 * d(6) + d(6),
    "d666": lambda: 100 * d(6) + 10 * d(6) + d(6),
    "2d66": lambda: 2 @ (10 * d(6) + d(6)),
    "4d10>=8": lambda: 4 @ (d(10) >= 8),
    "4d6cs>4": lambda: 4 @ (d(6) > 4),
    "3d6<=2": lambda: 3 @ (d(6) <= 2),
    "3d6<2+1": lambda: 3 @ (d(6) < 2) + 1,
    "3d6=3": lambda: 3 @ d(6).map(lambda face: face == 3),
    "3d6>=7": lambda: 3 @ (d(6) >= 7),
    "3d6kl2>=5": lambda: d(6).pool(3).lowest(2).keep_outcomes([5, 6]).size(),
    "max(d6-2,1)": lambda: highest(d(6) - 2, 1),
    "min(max(2d6,4),d10)": lambda: lowest(highest(2 @ d(6), 4), d(10)),
}


@pytest.mark.parametrize("text", EXPECTED)
def test_every_total_is_as_likely_as_icepool_says(text):
    term, expected = parse(text), odds_of(EXPECTED[text]())

    counts = Counter(term.total(iter(faces)) for faces in product(*(range(1, n + 1) for n in term.sides)))

    assert {total: Fraction(count, prod(term.sides)) for total, count in counts.items()} == expected
    assert distribution(term) == counts
    assert list(term.totals) == sorted(expected)
    assert term.bounds == (min(expected), max(expected))


def test_a_d66_is_two_dice_and_a_d100_is_one():
    assert (parse("d66").sides, parse("d100").sides) == ((6, 6), (100,))
    assert parse("d66").total(iter([3, 5])) == 35


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("", "it ends where dice or a number should be"),
        ("2d", "where the die's sides should be"),
        ("2d6+", "it ends where"),
        ("2d6!", "do not explode"),
        ("2 6", '"6" stands where'),
        ("(d6", 'where ")" should be'),
        ("d0", "1 to 1,000,000 sides"),
        ("0d6", "1 to 100 dice"),
        ("101d6", "1 to 100 dice"),
        ("60d6+60d6", "at most 100 dice"),
        ("51d66", "at most 100 dice"),
        ("2d6kh3", "keep from 1 to 2"),
        ("2d6dl2", "keep from 1 to 2"),
        ("d6/(d6-1)", "divide by less than 1"),
        ("d1000000*d1000000", "more than 1,000,000,000"),
        ("d\N{FULLWIDTH DIGIT SIX}", "where the die's sides should be"),
        ("1+" * 50 + "1", "at most 100 characters"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_the_reason(text, saying):
    with pytest.raises(BadNotation) as refusal:
        parse(text)

    assert saying in str(refusal.value)


def test_any_text_is_dice_within_their_bounds_or_a_clear_refusal(thorough):
    pieces = [
        *"d07+-*x/(),k<=!²é ",
        "d6",
        "2d6",
        "d66",
        "d%",
        "100",
        "999999",
        "min(",
        "kh",
        "dl",
        ">=",
        "cs",
    ]
    random, rolled = Random(1), 0
    for _ in range(300_000 if thorough else 5_000):
        try:
            term = parse("".join(random.choices(pieces, k=random.randint(1, 7))))
        except BadNotation as refusal:
            assert "cannot be rolled: " in str(refusal)
            continue
        total = term.total(random.randint(1, size) for size in term.sides)
        assert -MAX_TOTAL <= term.bounds[0] <= total <= term.bounds[1] <= MAX_TOTAL
        assert total in term.totals
        assert len(term.sides) <= MAX_DICE
        rolled += 1

    assert rolled > 200
