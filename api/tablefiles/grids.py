"""Rows and columns, from a note or a spreadsheet, as one table or several."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import groupby, repeat

from api.mapfiles.hypertext import plain_text
from api.mapfiles.limits import hold_to
from api.mapfiles.report import quoted
from api.mapfiles.text import words_of
from api.tablefiles.columns import EFFECTS, Column
from api.tablefiles.drafts import DASHES, Drafts, Entry, with_detail
from api.tablefiles.ranges import add_ranged, dice_in, follow_on, range_in, refuse_date
from api.tablefiles.weights import add_weighted
from domain.campaign.tables import MAX_TABLE_ROWS
from domain.describing import either
from domain.errors import Invalid
from domain.tables.table import Effect

_NOT_WORDS = ("weight", "index", "notes", "effect")
_HTML = re.compile(
    r"</[a-z]{1,12}[1-6]?>|<(?:p|br|hr|img|li|div|script|svg|iframe)\b|&(?:nbsp|amp|[lg]t|#\d+);",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"%%((?:[^%]|%(?!%))*+)(?:%%)?|<!--((?:[^-]|-(?!->))*+)(?:-->)?|\ue000(.*)", re.DOTALL)
_HIDDEN = re.compile(
    r"<details\b[^<>]*>|<[a-z]++\s[^<>]{0,200}?(?:secret|spoiler|hidden)[^<>]*>", re.IGNORECASE
)
_HIDDEN_MARK = "\ue000"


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
    parts = _parts(grid, key, weighs=weighs)
    title = drafts.name_for(grid.title)
    if len(parts) > 1:
        drafts.remarks.add("assumed", grid.line, title, f"Its columns are read as {len(parts)} tables.")
    for column in grid.columns:
        if column.meaning == "weight" and column is not key:
            drafts.remarks.add("skipped", grid.line, title, "It goes by its ranges, and not by its weights.")
    for number, part in enumerate(parts, 1):
        label = part.label or (str(number) if len(parts) > 1 else "")
        if grid.title or drafts.given_name or not part.label:
            label = with_detail(title, label) if len(parts) > 1 or grid.shared else title
        name = drafts.name_for(label)
        if part.key is None or weighs:
            add_weighted(drafts, name, grid.line, part.rows)
        else:
            add_ranged(drafts, name, grid.line, dice_in(part.key.heading), list(_ranged(drafts, name, part)))


def _parts(grid: Grid, key: Column | None, *, weighs: bool) -> list[_Part]:
    columns = [each for each in grid.columns if each is key or each.meaning not in _NOT_WORDS]
    parts: list[_Part] = []
    before: list[_Part] = []
    for keys, results in _blocks(columns, key, alone=weighs):
        groups = _groups(results)
        hold_to(MAX_TABLE_ROWS, (len(parts) + len(keys) * len(groups)) * len(grid.lines), "rows")
        block = [_part(grid, each, group, is_shared=len(keys) > 1) for each in keys for group in groups]
        if len(block) == len(before) and all(map(_carries_on, before, block)):
            for part, rest in zip(before, block, strict=True):
                part.rows.extend(rest.rows)
        else:
            parts += (before := block)
    return [part for part in parts if part.rows]


def _part(grid: Grid, key: Column | None, group: Sequence[Column], *, is_shared: bool) -> _Part:
    """Where several keys share the results, each has only the rows that it gives a range."""
    label = group[0].heading if group else ""
    rows = zip(key.cells if key else repeat("1"), _entries(grid, group), strict=False)
    if key and is_shared:
        return _Part(key.heading, key, [(cell, entry) for cell, entry in rows if cell.strip(DASHES)])
    return _Part(
        label, key, [(cell, entry) for cell, entry in rows if entry.text or entry.notes or (key and cell)]
    )


def _carries_on(part: _Part, rest: _Part) -> bool:
    """A table that goes on in the next columns is still one."""
    seam = [range_in(cell) or range(0) for cell, _ in part.rows[-1:] + rest.rows[:1]]
    return rest.label in ("", part.label) and len(seam) == 2 and all(seam) and follow_on(seam)


def _blocks(
    columns: Sequence[Column], key: Column | None, *, alone: bool
) -> list[tuple[Sequence[Column | None], list[Column]]]:
    """Columns of ranges, with the results that follow them. Books set these side by side."""
    if not alone and columns and columns[0] is key:
        is_key = {id(each): each is key or each.counts_up for each in columns[:-1]}
        runs = [list(run) for _, run in groupby(columns, lambda each: is_key.get(id(each), False))]
        if len(runs) > 1:
            return list(zip(runs[::2], runs[1::2], strict=True))
    return [([key], [each for each in columns if each is not key])]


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
        lead, *details = [_rolled(each, each.cells[index]) for each in group] or [""]
        text = reduce(with_detail, [each for each in details if each.strip(DASHES)], lead)
        entry = entry_of(line, text, [cells[index] for cells in secrets])
        effect = _effect_in(effects[index], line) if effects else None
        yield Entry(line, entry.text, entry.notes, effect) if effect else entry


def _rolled(column: Column, cell: str) -> str:
    """Dice alone in a column such as "No. appearing" are meant to be rolled."""
    return (
        f"[{cell}]" if column.meaning == "detail" and dice_in(cell) == cell.lower().replace(" ", "") else cell
    )


def _effect_in(cell: str, line: int) -> Effect | None:
    if cell.strip(DASHES) and words_of(cell) not in EFFECTS:
        raise Invalid(f"Line {line}: {quoted(cell)} is no effect. Write {either(EFFECTS.values())}.")
    return EFFECTS.get(words_of(cell))


def entry_of(line: int, text: str, notes: Sequence[str] = ()) -> Entry:
    """A description may follow `###`. A comment is the GM's."""
    text = with_hidden_html_marked(text)
    if "%%" in text or _HIDDEN_MARK in text or "<!--" in text:
        notes = [*notes, *map("".join, _COMMENT.findall(text))]
        text = _COMMENT.sub("", text)
    lead, _, detail = _without_html(text).partition("###")
    kept = "\n".join(_without_html(each).strip() for each in notes if each.strip())
    return Entry(line, with_detail(lead.strip(), detail.strip()), kept.replace(_HIDDEN_MARK, " ").strip())


def with_hidden_html_marked(text: str) -> str:
    """From such a tag on, a cell is the GM's. The mark outlasts the tags, which Markdown's reader drops."""
    return _HIDDEN.sub(_HIDDEN_MARK, text) if "<" in text else text


def _without_html(text: str) -> str:
    """A cell is HTML only if it has a usual tag, since people also write "<name>" for a blank to fill."""
    return plain_text(text, picture="") if ("<" in text or "&" in text) and _HTML.search(text) else text


def _ranged(drafts: Drafts, name: str, part: _Part) -> Iterator[tuple[range, Entry]]:
    for cell, entry in part.rows:
        if (span := range_in(cell)) is not None:
            yield span, entry
            continue
        refuse_date(cell, entry.line)
        why = f"{quoted(cell)} is not a range such as 3 or 4-6" if cell else "It has no range"
        drafts.remarks.add("skipped", entry.line, name, f"{why}, so the row was left out.")
