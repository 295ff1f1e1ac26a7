"""Tables as a file has them, with the lines that they came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from api.mapfiles.limits import hold_to
from api.mapfiles.text import one_line, paragraphs
from api.tablefiles.remarks import TableRemarks
from domain.campaign.tables import MAX_TABLE_BYTES, MAX_TABLE_ROWS, MAX_TABLES
from domain.describing import shortened
from domain.dice import MAX_SIDES
from domain.errors import Invalid, TooLarge
from domain.tables.notation import MAX_TOTAL
from domain.tables.table import MAX_ROWS, Effect, Row, Table
from domain.values import MAX_NAME, MAX_NOTES, MAX_TEXT, Value

UNNAMED = "Table"

DASHES = "-\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
_BARE_DICE = re.compile(r"[0-9]{0,3}d[0-9]{1,3}\b")
_NOTHING = re.compile(
    rf"[{DASHES}\s]+|\(?(?:none|n/a|(?:all (?:is )?)?quiet|uneventful"
    r"|nothing(?: happens| at all| of note| of interest| unusual| special)?"
    r"|no (?:random )?(?:encounters?|events?|result|effect))[.!)\s]*",
    re.IGNORECASE,
)


class TableFormat(StrEnum):
    """`json` is Cairnway's own. `csv` takes any separator, a plain list, and an Excel workbook."""

    JSON = "json"
    FOUNDRY = "foundry"
    MARKDOWN = "markdown"
    CSV = "csv"
    HEXDESCRIBE = "hexdescribe"


class TableDraft(Value):
    """`line` is where the table starts, and `lines` where each row does."""

    table: Table
    line: int
    lines: Sequence[int]

    def line_of(self, row: int | None) -> int:
        return self.line if row is None else self.lines[row]


@dataclass(frozen=True, slots=True)
class TableReading:
    format: TableFormat
    drafts: Sequence[TableDraft]
    remarks: TableRemarks


class Entry(Value):
    """What a row says, in the syntax of a row's words."""

    line: int
    text: str
    notes: str = ""
    effect: Effect | None = None


class Drafts:
    """Gathers a file's tables. It stops at what no campaign could hold, since a file can repeat its words."""

    def __init__(self, name: str | None) -> None:
        self.given_name = name
        self.tables: list[TableDraft] = []
        self.remarks = TableRemarks()
        self._rows = self._length = 0

    def name_for(self, written: str) -> str:
        return shortened(one_line(written[:MAX_TEXT], ""), MAX_NAME) or self.given_name or UNNAMED

    def weighted(
        self, name: str, line: int, rows: Sequence[tuple[int, Entry]], description: str = ""
    ) -> None:
        if heavy := next((entry for weight, entry in rows if weight > MAX_SIDES), None):
            raise Invalid(f"Line {heavy.line}: a weight is at most {MAX_SIDES:,}.")
        built = tuple(self._row(entry, weight=weight) for weight, entry in rows)
        self._draft(Table(name=name, description=_held(description, line), rows=built), line, rows)

    def ranged(
        self, name: str, line: int, dice: str, rows: Sequence[tuple[range, Entry]], description: str = ""
    ) -> None:
        """A range that runs backwards is kept so, for the review to refuse."""
        if far := next((entry for span, entry in rows if max(map(abs, _ends(span))) > MAX_TOTAL), None):
            raise Invalid(f"Line {far.line}: a range's numbers are at most {MAX_TOTAL:,}.")
        built = tuple(self._row(entry, *_ends(span)) for span, entry in rows)
        self._draft(Table(name=name, description=_held(description, line), dice=dice, rows=built), line, rows)

    def add(self, draft: TableDraft) -> None:
        if len(draft.lines) > MAX_ROWS:
            raise TooLarge(f"Line {draft.line}: a table may have at most {MAX_ROWS:,} rows.")
        self.tables.append(draft)
        self._rows += len(draft.lines)
        hold_to(MAX_TABLES, len(self.tables), "tables")
        hold_to(MAX_TABLE_ROWS, self._rows, "rows")

    def _draft(self, table: Table, line: int, rows: Sequence[tuple[object, Entry]]) -> None:
        if bare := next((entry for _, entry in rows if _BARE_DICE.match(entry.text)), None):
            text = "Dice outside brackets stay as words, here and in later rows. To roll them, write [2d6]."
            self.remarks.add("assumed", bare.line, table.name, text)
        if rows:
            self.add(TableDraft(table, line, [entry.line for _, entry in rows]))
        else:
            self.remarks.add("skipped", line, table.name, "It has no rows.")

    def _row(self, entry: Entry, low: int | None = None, high: int | None = None, weight: int = 1) -> Row:
        text, notes = _held(entry.text, entry.line), entry.notes and _held(entry.notes, entry.line)
        self._length += len(text) + len(notes)
        hold_to(MAX_TABLE_BYTES, self._length, "characters in its rows")
        effect = entry.effect
        if effect is None and _NOTHING.fullmatch(text):
            effect = "nothing"
        return Row(
            low=low, high=None if high == low else high, weight=weight, text=text, notes=notes, effect=effect
        )


def _ends(span: range) -> tuple[int, int]:
    return span.start, span.stop - 1


def _held(words: str, line: int) -> str:
    if len(words) > MAX_NOTES:
        raise TooLarge(f"Line {line}: a row's words, or a description, may have {MAX_NOTES:,} characters.")
    # Spaces at the ends count, where one row is written into another.
    return words if words.isprintable() else paragraphs(f".{words}.")[1:-1]


def with_detail(lead: str, detail: str) -> str:
    """A result's name and its description, as one text."""
    if not (lead and detail):
        return lead or detail
    return f"{lead}{' ' if lead[-1] in '.:!?' else ': '}{detail}"
