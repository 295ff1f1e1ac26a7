"""Cairnway's own JSON."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Raw
from msgspec.json import encode
from msgspec.structs import replace

from api.tablefiles.drafts import Drafts, TableDraft
from api.tablefiles.located import JsonFile
from domain.campaign.tables import MAX_TABLES
from domain.errors import Invalid
from domain.tables.table import Row, Table
from domain.values import Value


class TableFile(Value):
    """Cairnway's own file of tables. An upload may also be one table alone."""

    tables: Annotated[tuple[Table, ...], Meta(min_length=1, max_length=MAX_TABLES)]


class _RawTable(Value, forbid_unknown_fields=False):
    rows: list[Raw] = []


def read_json(drafts: Drafts, content: bytes) -> None:
    file = JsonFile(content)
    for part in file.items():
        line = file.line_of(part)
        if not (rows := file.decode(part, _RawTable, line, "The table").rows):
            raise Invalid(f'Line {line}: a table needs "rows", a list of at least one.')
        lines = file.lines_of(rows)
        try:
            drafts.add(TableDraft(file.decode(part, Table, line, "The table"), line, lines))
        except Invalid:
            # If a row is at fault, its own line says more.
            for row, at in zip(rows, lines, strict=True):
                file.decode(row, Row, at, "The row")
            raise


def write_json(tables: Iterable[Table]) -> bytes:
    """With a line for each row, so that it can be edited, and a remark can point to one."""
    return b'{"tables": [\n%b\n]}\n' % b",\n".join(map(_written, tables))


def _written(table: Table) -> bytes:
    opening = encode(replace(table, rows=())).removesuffix(b"]}")
    return b"  %b\n    %b\n  ]}" % (opening, b",\n    ".join(map(encode, table.rows)))
