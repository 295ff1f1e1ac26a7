"""Random tables, from the files that GMs already have."""

from api.tablefiles.drafts import TableDraft, TableFormat, TableReading
from api.tablefiles.native import TableFile, write_json
from api.tablefiles.reading import MAX_FILE, read_tables
from api.tablefiles.remarks import MAX_OF_A_KIND, TableRemark, TableRemarks

__all__ = [
    "MAX_FILE",
    "MAX_OF_A_KIND",
    "TableDraft",
    "TableFile",
    "TableFormat",
    "TableReading",
    "TableRemark",
    "TableRemarks",
    "read_tables",
    "write_json",
]
