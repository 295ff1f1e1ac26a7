"""Rows and columns, from a note or a spreadsheet, as one table or several."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby

from api.mapfiles.report import quoted
from api.mapfiles.text import words_of
from api.tablefiles.columns import EFFECTS, Column
from api.tablefiles.drafts import DASHES, Drafts, Entry, with_detail
from api.tablefiles.ranges import add_ranged, dice_in, follow_on, range_in, refuse_date
from api.tablefiles.weights import add_weighted

_NOT_WORDS = ("weight", "index", "notes", "effect")
_COMMENT = re.compile(r"%%((?:[^%]|%(?!%))*+)(?:%%)?|<!--((?:[^-]|-(?!->))*+)(?:-->)?")


@dataclass(frozen=True, slots=True)
class Grid:
    """`title` may be empty. A `shared` one needs a column's heading too, to tell this table from others."""

    title: str
    line: int
    lines: Sequence[int]
    columns: Sequence[Column]
    shared: bool = False


@dataclass(frozen=True, slots=True)
class _Part:
    """One table of a grid. `rows` have the cells of the `key`, the column of ranges or weights."""

    label: str
    key: Column | None
    rows: list[tuple[str, Entry]]


def read_grid(drafts: Drafts, grid: Grid, key: Column | None, *, weighs: bool = False) -> None:
    """Without a `key`, the rows are equally likely."""
    parts = _stacked(list(_parts(grid, key, weighs=weighs)))
    title = drafts.name_for(grid.title)
    if len(parts) > 1:
        drafts.remarks.add("assumed", grid.line, title, f"Its columns are read as {len(parts)} tables.")
    for column in grid.columns:
        if column.meaning == "weight" and column is not key:
            drafts.remarks.add("skipped", grid.line, title, "It goes by its ranges, and not by its weights.")
    for number, part in enumerate(parts, 1):
        label = part.label or (str(number) if len(parts) > 1 else "")
        if grid.title or drafts.given_name:
            label = with_detail(title, label) if len(parts) > 1 or grid.shared else title
        name = drafts.name_for(label)
        if part.key is None or weighs:
            add_weighted(drafts, name, grid.line, part.rows)
        else:
            add_ranged(drafts, name, grid.line, dice_in(part.key.heading), list(_ranged(drafts, name, part)))


def _parts(grid: Grid, key: Column | None, *, weighs: bool) -> Iterator[_Part]:
    columns = [each for each in grid.columns if each is key or each.meaning not in _NOT_WORDS]
    for keys, results in _blocks(columns, key, alone=weighs):
        for each in keys:
            for group in _groups(results):
                entries = list(_entries(grid, group))
                rows = zip(each.cells if each else ["1"] * len(entries), entries, strict=True)
                if each and len(keys) > 1:
                    label = with_detail(each.heading, group[0].heading if group[0].meaning == "other" else "")
                    yield _Part(label, each, [row for row in rows if row[0].strip(DASHES)])
                else:
                    said = [
                        (cell, entry) for cell, entry in rows if entry.text or entry.notes or (each and cell)
                    ]
                    yield _Part(group[0].heading if group else "", each, said)


def _blocks(
    columns: Sequence[Column], key: Column | None, *, alone: bool
) -> list[tuple[Sequence[Column | None], list[Column]]]:
    """Columns of ranges, with the results that follow them. Books set these side by side."""
    if not alone and columns and columns[0] is key:
        is_key = {id(each): each is key or _counts_up(each) for each in columns[:-1]}
        runs = [list(run) for _, run in groupby(columns, lambda each: is_key.get(id(each), False))]
        if len(runs) > 1:
            return list(zip(runs[::2], runs[1::2], strict=True))
    return [([key], [each for each in columns if each is not key])]


def _counts_up(column: Column) -> bool:
    spans = [range_in(cell) or range(0) for cell in column.filled]
    return (
        column.meaning != "detail"
        and len(spans) > (column.meaning != "range")
        and all(spans)
        and follow_on(spans)
    )


def _groups(results: Sequence[Column]) -> list[list[Column]]:
    """A column that describes, or has no heading, belongs with the one before it."""
    groups: list[list[Column]] = [[]]
    for column in results:
        leads = any(each.meaning != "detail" for each in groups[-1])
        if leads and column.meaning not in ("detail", "blank"):
            groups.append([])
        groups[-1].append(column)
    return groups


def _entries(grid: Grid, group: Sequence[Column]) -> Iterator[Entry]:
    secrets = [each.cells for each in grid.columns if each.meaning == "notes"]
    effects = next((each.cells for each in grid.columns if each.meaning == "effect"), None)
    for index, line in enumerate(grid.lines):
        lead, *details = [each.cells[index] for each in group] or [""]
        text = reduce(with_detail, [each for each in details if each.strip(DASHES)], lead)
        entry = entry_of(line, text, [cells[index] for cells in secrets])
        effect = EFFECTS.get(words_of(effects[index])) if effects else None
        yield Entry(line, entry.text, entry.notes, effect) if effect else entry


def entry_of(line: int, text: str, notes: Sequence[str] = ()) -> Entry:
    """A description may follow `###`. A comment is the GM's."""
    if "%%" in text or "<!--" in text:
        notes = [*notes, *(one or other for one, other in _COMMENT.findall(text))]
        text = _COMMENT.sub("", text)
    lead, _, detail = text.partition("###")
    kept = "\n".join(each.strip() for each in notes if each.strip(f"{DASHES} "))
    return Entry(line, with_detail(lead.strip(), detail.strip()), kept)


def _stacked(parts: Sequence[_Part]) -> list[_Part]:
    """A table that carries on in the next columns is still one."""
    stacked: list[_Part] = []
    latest: dict[str, _Part] = {}
    for part in parts:
        before = latest.get(part.label)
        seam = [range_in(cell) or range(0) for cell, _ in before.rows[-1:] + part.rows[:1]] if before else []
        if before and len(seam) == 2 and all(seam) and follow_on(seam):
            before.rows.extend(part.rows)
        else:
            stacked.append(part)
            latest[part.label] = part
    return stacked


def _ranged(drafts: Drafts, name: str, part: _Part) -> Iterator[tuple[range, Entry]]:
    for cell, entry in part.rows:
        if (span := range_in(cell)) is not None:
            yield span, entry
            continue
        refuse_date(cell, entry.line)
        why = f"{quoted(cell)} is not a range such as 3 or 4-6" if cell else "It has no range"
        drafts.remarks.add("skipped", entry.line, name, f"{why}, so the row was left out.")
