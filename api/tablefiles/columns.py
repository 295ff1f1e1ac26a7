"""The columns of a table in a note or a spreadsheet, and what each holds."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile, zip_longest
from typing import Literal, get_args

from api.mapfiles.limits import hold_to
from api.mapfiles.rows import Cells, Row
from api.mapfiles.rows.table import MAX_CELLS
from api.mapfiles.text import without_brackets, words_of
from api.tablefiles.drafts import DASHES
from api.tablefiles.ranges import dice_in, is_date, mostly_follow_on, range_in
from domain.errors import Invalid
from domain.tables.table import Effect
from domain.values import MAX_NAME, Value

MAX_COLUMNS = 100

Meaning = Literal[
    "range",
    "low",
    "high",
    "weight",
    "index",
    "table",
    "result",
    "detail",
    "notes",
    "effect",
    "blank",
    "other",
]

_HEADINGS: dict[Meaning, str] = {
    "range": "roll, rolls, range, die, dice, die roll, dice roll, roll range, total, d",
    "low": "low, min, minimum, from, range low, range min, min roll, roll min, range start",
    "high": "high, max, maximum, to, range high, range max, max roll, roll max, range end",
    "weight": "weight, weights, weighting, chance, odds, probability, frequency, likelihood, percent",
    "index": "id, no, nr, index, row",
    "table": "table, table name",
    "result": "result, results, text, name, entry, item, outcome, encounter, encounters, event, events",
    "detail": "description, desc, detail, details, effect, effects, meaning, explanation, what happens,"
    " number, no appearing, number appearing, quantity, qty, amount,"
    " players, player text, player notes, read aloud",
    "notes": "notes, note, comment, comments, remarks, secret, secrets, hidden, private, truth, the truth,"
    " spoiler, spoilers, twist, secret details, hidden details, secret info",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split(", ")}
_FOR_THE_GM = re.compile(r"\b(?:gm|dm|game master)\b|^(?:referee|warden|keeper)$| (?:notes?|only)$")

EFFECTS: dict[str, Effect] = {words_of(each): each for each in get_args(get_args(Effect)[0])}


class Column(Value):
    heading: str
    meaning: Meaning
    cells: Cells

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.strip(DASHES)]

    @property
    def spans(self) -> list[range]:
        return [span for cell in self.filled if (span := range_in(cell)) is not None]

    @property
    def counts_up(self) -> bool:
        """Whether its numbers look like a roll's, whatever its heading says."""
        if self.meaning in ("detail", "weight") or not self.is_numbered:
            return False
        return mostly_follow_on(self.spans) or (self.meaning == "range" and len(self.filled) == 1)

    @property
    def is_numbered(self) -> bool:
        """Whether it has mostly ranges. Under a heading that says so, one is enough."""
        filled = self.filled
        count = sum(range_in(cell) is not None or is_date(cell) for cell in filled)
        return count > (0 if self.meaning == "range" else len(filled) / 2)


def meaning_of(heading: str) -> Meaning:
    return _meaning_of(heading[:MAX_NAME])


@lru_cache(maxsize=256)
def _meaning_of(heading: str) -> Meaning:
    if not heading:
        return "blank"
    if _FOR_THE_GM.search(words_of(heading)) and not words_of(heading).startswith("player"):
        return "notes"
    known = _MEANINGS.get("id" if heading == "#" else words_of(without_brackets(heading)))
    return known or ("range" if dice_in(heading) else "other")


def columns_of(header: Cells, rows: Sequence[Row]) -> list[Column]:
    """Without those that are empty. A low and a high become one range, and all the GM's one column."""
    width = max((len(cells) for _, cells in rows), default=0)
    hold_to(MAX_CELLS, len(rows) * width, "cells")
    down = zip_longest(_with_notes_running_on(header, width), *(cells for _, cells in rows), fillvalue="")
    columns = [_column(heading, cells) for heading, *cells in down if any(cells)]
    hold_to(MAX_COLUMNS, len(columns), "columns in a table")
    columns = _with_one_of_notes(columns)
    low, high = (next((each for each in columns if each.meaning == end), None) for end in ("low", "high"))
    if not (low and high and low.is_numbered):
        return _ranges_first(columns)
    spans = [" to ".join(filter(None, ends)) for ends in zip(low.cells, high.cells, strict=True)]
    return [Column("", "range", spans), *(each for each in columns if each is not low and each is not high)]


def _with_notes_running_on(header: Cells, width: int) -> list[str]:
    """What follows the GM's part under no heading is more of it."""
    headings = [*header, *[""] * width][:width]
    for at in range(1, width):
        if not headings[at] and meaning_of(headings[at - 1]) == "notes":
            headings[at] = headings[at - 1]
    return headings


def require_secrets_apart(header: Cells, rows: Sequence[Row]) -> None:
    """Which cell a stray separator is in cannot be told, and a guess could read the GM's part out."""
    *others, last = [each for each in header if each] or [""]
    said = (words_of(cell) for _, cells in rows for cell in cells)
    has_effects = "effect" in map(words_of, (*others, last)) and any(
        each in ("tell gm", "lost") for each in said
    )
    if has_effects or "notes" in map(meaning_of, others):
        named = max(at for at, each in enumerate(header, 1) if each)
        # Every row may end in the same empty cells.
        usual = max(len(header), min((len(cells) for _, cells in rows), default=0))
        for line, cells in rows:
            if len(cells) > usual or any(cells[named:]):
                raise Invalid(
                    f"Line {line} has more cells than the header, so which is which cannot be told."
                )


def _with_one_of_notes(columns: Sequence[Column]) -> list[Column]:
    across = zip(*(each.cells for each in columns if each.meaning == "notes"), strict=True)
    notes = ["\n".join(cell for cell in cells if cell.strip(DASHES)) for cells in across]
    return [each for each in columns if each.meaning != "notes"] + [Column("", "notes", notes)] * bool(notes)


def _ranges_first(columns: list[Column]) -> list[Column]:
    """Some books list the results once, and then the ranges for each terrain."""
    ranges = list(takewhile(lambda each: each.counts_up, columns[1:]))
    if len(ranges) > 1 and not columns[0].is_numbered and any(len(span) > 1 for span in ranges[0].spans):
        return [*ranges, columns[0], *columns[1 + len(ranges) :]]
    return columns


def _column(heading: str, cells: Cells) -> Column:
    if words_of(heading) == "effect":
        said = {words_of(cell) for cell in cells if cell.strip(DASHES)}
        # With any of these, a slip elsewhere must not have the column read out to players.
        if said <= EFFECTS.keys() or said & {"tell gm", "tell everyone"} or "tell_" in " ".join(cells):
            return Column(heading, "effect", cells)
    return Column(heading, meaning_of(heading), cells)
