"""Tables as a file has them, with the lines that they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from api.tablefiles.remarks import TableRemarks
from domain.tables.table import Table
from domain.values import Value


class TableFormat(StrEnum):
    """`json` is Cairnway's own. `csv` takes any separator, and a plain list."""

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
