"""From a file's bytes to its tables."""

from api.tablefiles.drafts import TableFormat, TableReading
from api.tablefiles.native import read_json
from api.tablefiles.remarks import TableRemarks
from domain.errors import Invalid

MAX_FILE = 16 * 2**20


def read_tables(content: bytes, format_: TableFormat | None = None, name: str | None = None) -> TableReading:
    """`name` is for a table that the file does not name."""
    if format_ not in (None, TableFormat.JSON):
        raise Invalid("Send Cairnway's own JSON.")
    if not (drafts := list(read_json(content))):
        raise Invalid("The file has no tables.")
    return TableReading(TableFormat.JSON, drafts, TableRemarks())
