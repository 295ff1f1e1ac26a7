"""One reader of rows, for CSV, TSV, Excel workbooks and Markdown tables. It knows nothing of maps."""

from collections.abc import Callable, Sequence
from itertools import islice

from api.mapfiles.limits import MAX_VALUES, hold_to
from api.mapfiles.rows.delimited import delimited_document, opening_rows
from api.mapfiles.rows.markdown import markdown_document, unmarked, without_links
from api.mapfiles.rows.table import (
    HEADER_WITHIN,
    Cells,
    Document,
    HeaderTest,
    Row,
    Table,
    count_filled,
    filled_rows,
)
from api.mapfiles.rows.workbook import is_workbook, workbook_document
from api.mapfiles.text import lines

__all__ = [
    "HEADER_WITHIN",
    "Cells",
    "Document",
    "Row",
    "Table",
    "count_filled",
    "delimited_document",
    "filled_rows",
    "is_workbook",
    "markdown_document",
    "opening_rows",
    "read_rows",
    "unmarked",
    "without_links",
    "workbook_document",
]


def read_rows(
    data: bytes, is_header: HeaderTest, from_prose: Callable[[Sequence[str]], Document | None]
) -> Document:
    """`is_header` knows the header that the caller hopes for, which settles any doubt about the separator.

    A text with no such header is offered to `from_prose`.
    """
    if is_workbook(data):
        return workbook_document(data)
    text = list(islice(lines(data), MAX_VALUES + 1))
    hold_to(MAX_VALUES, len(text), "lines")
    separator, opening = opening_rows(text, is_header)
    # A CSV's cell may hold a Markdown table.
    is_csv = separator != "|" and bool(opening) and is_header(opening[0])
    note = None if is_csv else markdown_document(text)
    headers = note.first_rows if note else opening
    prose = None if any(map(is_header, headers)) else from_prose(text)
    return prose or note or delimited_document(text, separator)
