"""The tables in a Markdown note, as plain text.

A full parser takes over a second for 10,000 rows, and does not know the `[[links]]` of people's notes.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import unescape

from api.mapfiles.limits import hold_to
from api.mapfiles.rows.table import MAX_CELLS, MAX_ROWS, MAX_TABLES, Document, Table, filled_rows
from domain.values import MAX_NAME

_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: \t]+")
_PIPE = re.compile(r"(?<!\\)\|")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]]+)\]\]")
_MARKED = re.compile(r"[\\*_`<\[&=~]")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_BREAK = re.compile(r" ?<br ?/?> ?", re.IGNORECASE)
_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|small|mark|code)(?: [^<>=]*=[^<>]*)?>", re.IGNORECASE)
_LINK = re.compile(r"!?\[(?P<text>[^\[\]]*)\]\((?:[^()]|\([^()]*\))*+\)")
_STRUCK = re.compile(r"~~[^~]+~~")
_STRUCK_ROW = re.compile(r"\|? ?~~[^~|]+~~ ?\|")  # By its first cell.
_HEADING = re.compile(r"(?:(#{1,6}) |(?=\[!))(.*)")
_STARRED = re.compile(r"(?<![^\W_])(\*{1,3})(?P<text>[^\s*][^*]*+)(?<!\s)\1")
_UNDERSCORED = re.compile(r"(?<!\w)(_{1,3})(?P<text>[^\s_][^_]*+)\1(?!\w)")
_CODE_OR_HIGHLIGHT = re.compile(r"(`|==)(?P<text>[^`=]++)\1")
_CLOSINGS = {"<!--": "-->", "%%": "%%"}
_COMMENT = re.compile("|".join(_CLOSINGS))
_ENTITY = re.compile(r"&#?\w{1,10};")

Numbered = list[tuple[int, str]]


@dataclass(slots=True)
class _Run:
    """Lines with bars in them, which are a table once they have a header."""

    rows: Numbered
    titles: tuple[str, ...]
    is_table: bool = False


def markdown_document(lines: Sequence[str], most_tables: int = MAX_TABLES) -> Document | None:
    """None if there is no table."""
    runs = _runs(lines) if any("|" in line for line in lines) else []
    tables = [run for run in runs if run.is_table]
    if not tables:
        return None
    written = [line for table in tables for _, line in table.rows]
    hold_to(most_tables, len(tables), "tables")
    hold_to(MAX_ROWS, len(written), "rows")
    hold_to(MAX_CELLS, sum(line.count("|") - 1 for line in written), "cells")
    remarks = {
        "The note's text outside its tables was not imported.": (
            sum(1 for line in lines if line.strip()) > len(written) + len(tables)
        ),
        "Rows with no header above them were not imported.": any(
            line.startswith("|") for run in runs if not run.is_table for _, line in run.rows
        ),
        "Of a link, only the text that it shows was kept.": any(
            "](" in line or "[[" in line for line in written
        ),
        "Text that is struck out was not imported.": any(map(_STRUCK.search, written)),
    }
    return Document("markdown", list(map(_table, tables)), tuple(filter(remarks.get, remarks)))


def _table(run: _Run) -> Table:
    kept = ((number, _cells(line)) for number, line in run.rows if not _STRUCK_ROW.match(line))
    return Table(filled_rows(kept), titles=run.titles)


def _runs(lines: Sequence[str]) -> list[_Run]:
    """A table starts with a line that has no row just above it, and a rule below. Blank lines end none."""
    runs: list[_Run] = []
    headings: dict[int, str] = {}
    is_open = after_row = may_be_header = False
    for number, line in _uncommented(lines):
        if "|" not in line:
            is_open &= not line
            headings = _under(headings, line)
        elif not _RULE.fullmatch(line):
            if not (is_open and (after_row or line.startswith("|"))):
                runs.append(_Run([], tuple(headings.values())))
            runs[-1].rows.append((number, line))
            is_open, may_be_header = True, not after_row
        elif is_open and may_be_header:
            runs.append(_Run([runs[-1].rows.pop()], tuple(headings.values()), is_table=True))
            may_be_header = False
        after_row = "|" in line
    return _continued([run for run in runs if run.rows])


def _under(headings: dict[int, str], line: str) -> dict[int, str]:
    """The headings that hold after a line, by level. A callout's is the lowest."""
    if not (heading := _HEADING.match(line)):
        return headings
    level = len(heading[1] or "#######")
    return {above: text for above, text in headings.items() if above < level} | {level: heading[2][:MAX_NAME]}


def _continued(runs: list[_Run]) -> list[_Run]:
    """After a subheading, rows that look like the last table's have its header."""
    header: Numbered = []
    shape = None
    for run in runs:
        if not run.is_table and _shape(run.rows[0][1]) == shape:
            run.rows, run.is_table = header + run.rows, True
        if run.is_table:
            header, shape = run.rows[:1], _shape(run.rows[-1][1])
    return runs


def _shape(line: str) -> tuple[int, str]:
    """Its width, and the kind of each character in its first cell."""
    first = line.lstrip("| ").partition("|")[0].strip()
    return line.count("|"), "".join("0" if each.isdigit() else "a" for each in first[:MAX_NAME])


def _uncommented(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Without the blocks between lines that open and close a comment."""
    closing = ""
    for number, text in enumerate(lines, 1):
        line = text.lstrip("> \t").rstrip()
        if closing:
            closing = "" if closing in text else closing
        elif (opening := _COMMENT.match(line)) and _CLOSINGS[opening[0]] not in line[opening.end() :]:
            closing = _CLOSINGS[opening[0]]
        else:
            yield number, line


def without_links(text: str) -> str:
    return _WIKI_LINK.sub(_shown_of_link, text) if "[[" in text else text


def _cells(line: str) -> list[str]:
    line = without_links(line)
    cells = _PIPE.split(line) if "\\" in line else line.split("|")
    inner = cells[line.startswith("|") : None if cells[-1] else -1]
    return [unmarked(cell) if _MARKED.search(cell) else cell for cell in inner]


def _shown_of_link(link: re.Match[str]) -> str:
    """`[[Places/Tarn|Black Tarn]]` shows its alias, and `[[Places/Tarn#Bed]]` its note's name."""
    if link[0].startswith("!"):  # A picture.
        return ""
    target, _, alias = link[1].partition("|")
    return alias or target.partition("#")[0].rpartition("/")[2] or target


def unmarked(cell: str) -> str:
    if "\\" in cell:
        cell = _ESCAPED.sub(lambda found: f"&#{ord(found[1])};", cell)  # Out of the patterns' sight.
    if "~~" in cell:
        cell = _STRUCK.sub("", cell)
    if "<" in cell:
        cell = _TAG.sub("", _BREAK.sub("\n", cell))
    # Stars come twice, for italics inside bold.
    for sign, pattern in ("](", _LINK), ("*", _STARRED), ("*", _STARRED), ("_", _UNDERSCORED):
        if sign in cell:
            cell = pattern.sub(_text_of, cell)
    if "`" in cell or "==" in cell:
        cell = _CODE_OR_HIGHLIGHT.sub(_text_of, cell)
    return _ENTITY.sub(lambda found: unescape(found[0]), cell) if "&" in cell else cell


def _text_of(marked: re.Match[str]) -> str:
    return marked["text"]
