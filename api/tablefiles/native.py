"""Cairnway's own JSON."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Raw
from msgspec.json import encode
from msgspec.structs import replace

from api.mapfiles.text import decode, load_json
from api.tablefiles.drafts import TableDraft
from api.tablefiles.located import Locator, decode_part
from domain.campaign.tables import MAX_TABLES
from domain.decoding import has_field
from domain.tables.table import Row, Table
from domain.values import Value


class TableFile(Value):
    """Cairnway's own file of tables. An upload may also be one table alone."""

    tables: Annotated[tuple[Table, ...], Meta(min_length=1, max_length=MAX_TABLES)]


class _RawFile(Value):
    tables: list[Raw]


class _RawTable(Value, forbid_unknown_fields=False):
    rows: list[Raw]


def read_json(content: bytes) -> Iterator[TableDraft]:
    content = decode(content).encode()
    whole, locator = load_json(content, Raw), Locator(content)
    parts = decode_part(whole, _RawFile, 1, "The file").tables if has_field(content, "tables") else [whole]
    for part in parts:
        line, lines = locator.line_of(part), list[int]()
        for row in decode_part(part, _RawTable, line, "The table").rows:
            lines.append(locator.line_of(row))
            decode_part(row, Row, lines[-1], "The row")
        yield TableDraft(decode_part(part, Table, line, "The table"), line, lines)


def write_json(tables: Iterable[Table]) -> bytes:
    """With a line for each row, so that it can be edited, and a remark can point to one."""
    return b'{"tables": [\n%b\n]}\n' % b",\n".join(map(_written, tables))


def _written(table: Table) -> bytes:
    opening = encode(replace(table, rows=())).removesuffix(b"]}")
    return b"  %b\n    %b\n  ]}" % (opening, b",\n    ".join(map(encode, table.rows)))
