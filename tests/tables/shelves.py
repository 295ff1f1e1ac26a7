"""Small libraries of tables, and rolls on them with chosen faces."""

from collections import Counter
from fractions import Fraction

from msgspec import convert

from domain.campaign.tables import library_with
from domain.dice import Dice
from domain.tables.library import FiledTable, Library
from domain.tables.rolling import Drawing
from domain.tables.table import Table


def table(name, *rows, dice=None):
    """A row is its fields, or just its text."""
    rows = [{"text": row} if isinstance(row, str) else row for row in rows]
    return convert({"name": name, "dice": dice, "rows": rows}, Table)


def filed(*tables, source="file"):
    return [FiledTable(f"{source} {number}", source, each) for number, each in enumerate(tables)]


def library_of(*tables):
    return library_with(Library(), filed(*tables))


def drawing(library, throw, reported=None):
    """On the library's first table."""
    dice = Dice(throw, lambda: "id", may_report=True)
    return Drawing(library, next(iter(library.tables.values())), dice, "roll", reported)


def roll(library, *faces, reported=None):
    """The service throws these faces, and then only ones."""
    left = iter(faces)
    return drawing(library, lambda _: next(left, 1), reported).roll()


def odds(library):
    """Of each text, by going through every way that the dice can fall."""
    found, ways = Counter(), [()]
    while ways:
        way = ways.pop()
        drawn = roll(library, *way)
        sides = [size for each in drawn.thrown for size in each.roll.sides]
        if len(sides) > len(way):
            ways += [(*way, face) for face in range(1, sides[len(way)] + 1)]
            continue
        chance = Fraction(1)
        for size in sides:
            chance /= size
        found[drawn.text] += chance
    return dict(found)


def odds_of(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}
