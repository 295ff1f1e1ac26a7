"""What the GM is told about a file of tables."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta

from domain.tables.review import FindingKind
from domain.values import Value

MAX_OF_A_KIND = 100

RemarkKind = Literal[FindingKind, "assumed", "skipped", "namesake", "replaced"]


class TableRemark(Value):
    """Something in a file that is amiss, was left out, or was assumed."""

    kind: RemarkKind
    line: Annotated[int | None, Meta(description="Of the file, from 1. Null for the whole file.")]
    table: Annotated[str, Meta(description="The name of the table that it is about, if any.")]
    text: str


class TableRemarks:
    """Counts every remark, and keeps the first of each kind."""

    def __init__(self) -> None:
        self.counts = Counter[RemarkKind]()
        self._kept: list[TableRemark] = []

    def add(self, kind: RemarkKind, line: int | None, table: str, text: str) -> None:
        self.counts[kind] += 1
        if self.counts[kind] <= MAX_OF_A_KIND:
            self._kept.append(TableRemark(kind, line, table, text))

    def listed(self) -> tuple[TableRemark, ...]:
        return tuple(sorted(self._kept, key=lambda remark: remark.line or 0))
