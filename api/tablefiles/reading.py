"""From a file's bytes to its tables, whatever the file is called."""

import re
from collections.abc import Callable

from api.mapfiles.limits import hold_to
from api.mapfiles.rows import is_workbook
from api.mapfiles.text import decode
from api.tablefiles.drafts import Drafts, TableFormat, TableReading
from api.tablefiles.foundry import read_foundry
from api.tablefiles.hexdescribe import is_hexdescribe, read_hexdescribe
from api.tablefiles.markdown import read_markdown
from api.tablefiles.native import read_json
from api.tablefiles.spreadsheet import read_spreadsheet
from domain.campaign.tables import MAX_BRACKETS
from domain.errors import Invalid

MAX_FILE = 32 * 2**20

_OPENING = 100_000
# Also behind a comment or a code fence, where it would otherwise pass for a list.
_JSON = re.compile(r'\s*+(?:(?://|```|/\*|#).*+\s*+){0,9}(?:\{\s*["}]|\[\s*[{\]])')
_ROWS = re.compile(r'"(rows|results)"\s{0,99}:\s{0,99}\[')
_RULE = re.compile(r"^[> \t]*+(?=[^|\n]{0,999}\|)(?=[^-\n]{0,999}-)[-|: \t]{3,}+\r?$", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6} +\S.*+\n", re.MULTILINE)
_HEADED_LIST = re.compile(_HEADING.pattern + r"\s{0,99}(?:[-*+]|[0-9]{1,6}[.)]) ", re.MULTILINE)
_MARKUP = re.compile(r"\s*(?:<[!?]|<html|%PDF|\{\\rtf)", re.IGNORECASE)

_READERS: dict[TableFormat, Callable[[Drafts, bytes], None]] = {
    TableFormat.JSON: read_json,
    TableFormat.FOUNDRY: read_foundry,
    TableFormat.MARKDOWN: read_markdown,
    TableFormat.CSV: read_spreadsheet,
    TableFormat.HEXDESCRIBE: read_hexdescribe,
}
_LACKS = {
    TableFormat.MARKDOWN: " One needs a first column of ranges, such as 1-3, and a column of results.",
    TableFormat.HEXDESCRIBE: " One starts with a line such as ;weather, and has rows such as 3,rain.",
}


def read_tables(content: bytes, format_: TableFormat | None = None, name: str | None = None) -> TableReading:
    """`name` is for a table that the file does not name."""
    seen = _recognise(content)
    # Any text would pass for a list, so that reader cannot be left to find out.
    if format_ is TableFormat.CSV and seen not in (None, format_):
        raise Invalid(_doubt(seen))
    format_, drafts = format_ or seen or TableFormat.CSV, Drafts(name)
    try:
        _READERS[format_](drafts, content)
        if not drafts.tables:
            raise Invalid(f"The file has no table to roll on.{_LACKS.get(format_, '')}")
    except Invalid as error:
        raise (error if seen in (None, format_) else Invalid(f"{error} {_doubt(seen)}")) from None
    return TableReading(format_, drafts.tables, drafts.remarks)


def _doubt(seen: TableFormat | None) -> str:
    return f"The file looks like another format: use format={seen}, or leave the format out."


def _recognise(content: bytes) -> TableFormat | None:
    """By a few signs, so that a broken file still reaches the reader that can say what is wrong."""
    if is_workbook(content):
        return TableFormat.CSV
    text = decode(content).replace("\r\n", "\n").replace("\r", "\n")
    # Foundry spends a few on each range and link.
    hold_to(2 * MAX_BRACKETS, text.count("["), "brackets")
    if _JSON.match(text):
        rows = _ROWS.search(text)
        return TableFormat.FOUNDRY if rows and rows[1] == "results" else TableFormat.JSON
    if is_hexdescribe(text[:_OPENING].split("\n")):
        return TableFormat.HEXDESCRIBE
    if (
        _RULE.search(text)
        or _HEADED_LIST.search(text)
        or (text.startswith("---\n") and _HEADING.search(text))
    ):
        return TableFormat.MARKDOWN
    if _MARKUP.match(text):
        raise Invalid("The file is a page or a document. Save its tables as Markdown or CSV.")
    return None
