"""The tables in a Markdown note that have ranges, or else its lists."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from api.mapfiles.rows import Table, markdown_document, unmarked, without_links
from api.mapfiles.text import words_of
from api.tablefiles.columns import Column, columns_of, require_secrets_apart
from api.tablefiles.drafts import Drafts, with_detail
from api.tablefiles.grids import Grid, read_grid, with_hidden_html_marked
from api.tablefiles.lines import text_lines
from api.tablefiles.lists import MARKER, NUMBERED, read_list
from api.tablefiles.ranges import dice_in, range_in
from domain.campaign.tables import MAX_TABLES
from domain.tables.templates import looks_like_dice

_HEADING = re.compile(r"#{1,6} +(.*)")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})\s*")
_CAPTION = re.compile(r"\*\*([^*|]{0,99}[^*|.])\*\*:?\s*")
_ROLLER = re.compile(r"`dice: ?([^`]{1,200})`|\[\[(?:/r(?:oll)? )?([^\[\]]{1,100})\]\]")
_NOTE_LINK = re.compile(r"\[\[([^\[\]#^]*)#?\^?([^\[\]]*)\]\]")
_HEADING_LINK = re.compile(r"(?<!dice: )\[\[#(?!\^)([^\[\]|]{1,200})\]\]")
_BLOCK_ID = re.compile(r"\^([\w-]+)\s*")
_NO_ROLLS = frozenset({"level", "lvl", "day", "step", "tier", "rank"})


def read_markdown(drafts: Drafts, content: bytes) -> None:
    lines = list(_with_plain_headings(text_lines(content)))
    lines = [line if _HEADING.match(line) else with_hidden_html_marked(line) for line in lines]
    lines = [_HEADING_LINK.sub(r"[\1]", line) for line in lines]
    blocks = dict(_named_blocks(lines))
    lines = [_with_brackets(line, blocks) if "`dice:" in line or "[[" in line else line for line in lines]
    if (document := markdown_document(lines, MAX_TABLES)) is None:
        _read_lists(drafts, lines)
        return
    tables = [table for table in document.tables if table.rows]
    titles = _titles(tables)
    grids = [_grid(table, title) for table, title in zip(tables, titles, strict=True)]
    keyed = [(grid, _key_of(grid.columns)) for grid in grids]
    uses = Counter(grid.title for grid, key in keyed if key)
    for grid, key in keyed:
        if key:
            named = Grid(grid.title, grid.line, grid.lines, grid.columns, shared=uses[grid.title] > 1)
            read_grid(drafts, named, key, weighs=key.meaning == "weight")
        else:
            drafts.remarks.add("skipped", grid.line, grid.title, "It has no column of ranges to roll on.")


def _with_plain_headings(lines: Sequence[str]) -> Iterator[str]:
    """An underlined line is a heading too, and so is a short one that is all bold."""
    for line, below in zip(lines, [*lines[1:], ""], strict=False):
        if caption := _CAPTION.fullmatch(line):
            yield f"###### {caption[1].rstrip(':')}\n"
        elif _UNDERLINE.fullmatch(below) and line[0].isalpha() and "|" not in line and ": " not in line:
            yield f"{'#' if below[0] == '=' else '##'} {line}"
        else:
            yield line


def _named_blocks(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Obsidian's `^id` under a table, with the heading above it."""
    title = ""
    for line in lines:
        if heading := _HEADING.match(line):
            title = _plain(heading[1])
        elif title and (block := _BLOCK_ID.fullmatch(line)):
            yield block[1], title


def _with_brackets(line: str, blocks: dict[str, str]) -> str:
    """Obsidian's `dice: 2d6` and `dice: [[Note^id]]`, and a tabletop's `[[2d6]]`, as our own brackets."""

    def ours(found: re.Match[str]) -> str:
        if found[1] and (link := _NOTE_LINK.search(found[1])):
            return f"[{blocks.get(link[2]) or link[1].rpartition('/')[2] or link[2]}]"
        dice = (found[1] or found[2]).partition("|")[0].strip(" \\")
        return f"[{dice}]" if looks_like_dice(dice) and (found[1] or " " not in dice) else found[0]

    return _ROLLER.sub(ours, line)


def _plain(heading: str) -> str:
    return unmarked(without_links(heading[:200])).strip("# \t")


def _titles(tables: Sequence[Table]) -> list[str]:
    """The heading above each. If that stands under several others, the one above it too."""
    paths = [
        tuple(_plain(re.sub(r"^\[!\w+\][-+]?", "", each)) for each in table.titles[-2:]) for table in tables
    ]
    uses = Counter(path[-1] for path in set(paths) if path)
    return [
        with_detail(*path) if len(path) > 1 and uses[path[-1]] > 1 else "".join(path[-1:]) for path in paths
    ]


def _grid(table: Table, title: str) -> Grid:
    """Under a blank header, the first row may be the real one."""
    line, first = table.rows[0]
    header, rows = ((), table.rows) if range_in(first[0]) is not None else (first, table.rows[1:])
    columns = columns_of(header, rows)
    if _key_of(columns):
        require_secrets_apart(header, rows)
    return Grid(title, line, [number for number, _ in rows], columns)


def _key_of(columns: Sequence[Column]) -> Column | None:
    """A first column that is not headed as a roll may be levels or prices, so it must look like one."""
    if len(columns) < 2:
        return None
    if key := next((each for each in columns if each.meaning == "range" and each.is_numbered), None):
        return key
    first = columns[0]
    if not first.is_numbered or words_of(first.heading) in _NO_ROLLS:
        return None
    return first if first.meaning in ("weight", "blank") or first.counts_up else None


def _read_lists(drafts: Drafts, lines: Sequence[str]) -> None:
    """Few lists are for rolling: the numbered, those headed with dice, and one that is most of its note."""
    lists = defaultdict[tuple[int, str], list[tuple[int, str]]](list)
    under = 0, ""
    for number, line in enumerate(lines, 1):
        if heading := _HEADING.match(line):
            under = number, _plain(heading[1])
        elif MARKER.match(line) or NUMBERED.match(line):
            lists[under].append((number, unmarked(without_links(line.strip()))))
    written = sum(1 for line in lines if line.strip())
    for (_, title), items in lists.items():
        if 2 * len(items) > written or dice_in(title) or items[0][1][:1].isdigit():
            read_list(drafts, title, items)
