"""CSV and its kin, and Excel workbooks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from api.mapfiles.limits import hold_to
from api.mapfiles.rows import (
    HEADER_WITHIN,
    Cells,
    Row,
    count_filled,
    delimited_document,
    is_workbook,
    opening_rows,
    workbook_document,
)
from api.tablefiles.columns import Column, columns_of, meaning_of, require_secrets_apart
from api.tablefiles.drafts import Drafts
from api.tablefiles.grids import Grid, read_grid
from api.tablefiles.lines import text_lines
from api.tablefiles.lists import read_list
from api.tablefiles.ranges import follow_on, is_date, range_in
from api.tablefiles.weights import is_weight
from domain.campaign.tables import MAX_TABLE_ROWS, MAX_TABLES
from domain.errors import Invalid


def read_spreadsheet(drafts: Drafts, content: bytes) -> None:
    if is_workbook(content):
        sheets = [sheet for sheet in workbook_document(content).tables if sheet.rows]
        for sheet in sheets:
            _read_sheet(drafts, sheet.name if len(sheets) > 1 else "", sheet.rows, ",")
        return
    lines = text_lines(content)
    if lines and lines[0].lower().startswith("sep="):
        lines[0] = "\n"
    separator, opening = opening_rows(lines, lambda cells: _is_header(cells) or _is_numbered(cells))
    if not _divided(list(enumerate(opening)))[1] and 3 * sum(map(_is_numbered, opening)) <= len(opening):
        listed = [(number, _unquoted(line, separator)) for number, line in enumerate(lines, 1)]
        if listed := [each for each in listed if each[1]]:
            read_list(drafts, "", listed)
        return
    document = delimited_document(lines, separator)
    for remark in document.remarks:
        drafts.remarks.add("assumed", None, "", remark)
    _read_sheet(drafts, "", document.tables[0].rows, separator)


def _unquoted(line: str, separator: str) -> str:
    """A list's commas and quotation marks are its own, unless a spreadsheet put them round the whole line."""
    text = line.strip().strip(f"{separator} \t")
    is_quoted = len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1].replace('""', "")
    return text[1:-1].replace('""', '"') if is_quoted else text


def _is_number(cell: str) -> bool:
    return range_in(cell) is not None or is_weight(cell) or is_date(cell)


def _is_numbered(cells: Cells) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) > 1 and any(map(_is_number, filled[:100]))


def _is_header(cells: Cells) -> bool:
    """A result may start like a heading, as "Hidden, in a cave" does, so most cells must be headings."""
    filled = [cell for cell in cells[:100] if cell]
    known = [_is_heading(cell) for cell in filled]
    return not any(map(_is_number, filled)) and (sum(known) > 1 or known[-1:] == [True])


def _is_heading(cell: str) -> bool:
    """Dice are one only alone, since a row may say "2d6 wolves"."""
    meaning = meaning_of(cell)
    return meaning not in ("blank", "other") and (
        meaning != "range" or cell.count(" ") <= ("roll" in cell.lower())
    )


def _read_sheet(drafts: Drafts, title: str, rows: Sequence[Row], separator: str) -> None:
    hold_to(MAX_TABLE_ROWS, len(rows) - HEADER_WITHIN, "rows")
    for number, part in enumerate(_stacked(rows)):
        _read_part(drafts, "" if number else title, part, separator)


def _stacked(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Another table begins at another header; or at the same, if it has a title or its ranges start again."""
    start, has_rows, header = 0, False, None
    for index, (_, cells) in enumerate(rows[:-1]):
        if (key := _key_heading(cells)) is None:
            has_rows = has_rows or _is_numbered(cells)
            continue
        above, below = rows[index - 1][1], rows[index + 1][1]
        is_titled = count_filled(above) == 1 and not any(map(_is_number, above))
        before, after = (range_in("".join(each[key : key + 1])) for each in (above, below))
        restarts = meaning_of(cells[key]) != "weight" and before and after and after.start <= before.start
        if has_rows and (cells != header or is_titled or restarts):
            yield rows[start : index - is_titled]
            start, has_rows = index - is_titled, False
        header = cells
    yield rows[start:]


def _key_heading(cells: Cells) -> int | None:
    """Where a header has its ranges or weights. None for any other row."""
    if count_filled(cells) < 2 or any(map(_is_number, cells[:100])):
        return None
    keys = (at for at, cell in enumerate(cells[:100]) if meaning_of(cell) in ("range", "low", "weight"))
    return next((at for at in keys if _is_heading(cells[at])), None)


def _read_part(drafts: Drafts, title: str, rows: Sequence[Row], separator: str) -> None:
    above, header, body = _divided(rows)
    titles = [" ".join(filter(None, cells)).strip("# ") for _, cells in above]
    title = title or (titles[0] if titles else "")
    for line, _ in above[1:]:
        drafts.remarks.add("skipped", line, drafts.name_for(title), "It stands above the table.")
    require_secrets_apart(header, body)
    body = _rejoined([row for row in body if row[1] != header], len(header), separator)
    at = next((index for index, cell in enumerate(header) if meaning_of(cell) == "table"), None)
    if at is None:
        _read_rows(drafts, title, rows[0][0], header, body)
        return
    tables = defaultdict[str, list[Row]](list)
    for line, cells in body:
        title = "".join(cells[at : at + 1]) or title
        tables[title].append((line, (*cells[:at], *cells[at + 1 :])))
    hold_to(MAX_TABLES, len(tables), "tables")
    header = (*header[:at], *header[at + 1 :])
    for name, own in tables.items():
        _read_rows(drafts, name, own[0][0], header, own)


def _divided(rows: Sequence[Row]) -> tuple[Sequence[Row], Cells, Sequence[Row]]:
    """What stands above the header, the header if there is one, and the rest."""
    opening = [cells for _, cells in rows[:HEADER_WITHIN]]
    wide = [index for index, cells in enumerate(opening) if count_filled(cells) > 1]
    at = next((index for index in wide[:3] or range(len(opening[:1])) if _is_header(opening[index])), None)
    first = next((index for index in wide if _is_numbered(opening[index])), None)
    if at is not None and (first is None or at <= first + 1):
        return rows[:at], opening[at], rows[at + 1 :]
    if first and first - 1 in wide and 2 * sum(map(_is_numbered, opening)) >= len(opening) - first:
        return rows[: first - 1], opening[first - 1], rows[first:]
    # A number alone is a row that says nothing.
    start = next((index for index in range(first or 0) if any(map(_is_number, opening[index]))), first or 0)
    return rows[:start], (), rows[start:]


def _rejoined(rows: Sequence[Row], width: int, separator: str) -> Sequence[Row]:
    """Whoever types a CSV leaves the commas in its last cell unquoted."""
    width = max(width or min((len(cells) for _, cells in rows), default=0), 1 if width else 2)
    if separator not in ",;":
        return rows
    return [
        (line, (*cells[: width - 1], f"{separator} ".join(filter(None, cells[width - 1 :]))))
        if len(cells) > width
        else (line, cells)
        for line, cells in rows
    ]


def _read_rows(drafts: Drafts, title: str, line: int, header: Cells, rows: Sequence[Row]) -> None:
    columns = columns_of(header, rows)
    grid = Grid(title, line, [number for number, _ in rows], columns)
    if key := next((each for each in columns if each.meaning == "range" and each.is_numbered), None):
        read_grid(drafts, grid, key)
    elif key := next((each for each in columns if each.meaning == "weight"), None):
        read_grid(drafts, grid, key, weighs=True)
    elif key := next((each for each in columns if _may_be_key(each, each is columns[0])), None):
        if weighs := _are_weights(key):
            text = 'Its numbers are read as weights. If they are ranges, head their column "roll".'
            drafts.remarks.add("assumed", line, drafts.name_for(title), text)
        read_grid(drafts, grid, key, weighs=weighs)
    elif key := next((each for each in columns if each.meaning == "range" and len(columns) > 1), None):
        raise Invalid(f"Line {rows[0][0]}: the column of rolls has no ranges, such as 3 or 4-6.")
    else:
        read_grid(drafts, grid, None)


def _may_be_key(column: Column, is_first: bool) -> bool:
    """Numbers under an unknown heading, such as prices, are results."""
    return column.is_numbered and (is_first or column.meaning == "blank" or column.counts_up)


def _are_weights(column: Column) -> bool:
    """Single numbers are weights if they neither climb nor are all of a die's."""
    spans = column.spans
    if not all(map(is_weight, column.filled)):
        return False
    climbs = all(before.start < after.start for before, after in pairwise(spans)) and len(spans) > 1
    is_die = follow_on(sorted(spans, key=lambda span: span.start))
    return any("%" in cell for cell in column.filled) or not (climbs or is_die)
