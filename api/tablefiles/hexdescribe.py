"""Hex Describe's text: `;name` opens a table, and `weight,words` is a row."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from api.mapfiles.hypertext import plain_text
from api.mapfiles.limits import hold_to
from api.mapfiles.report import quoted
from api.tablefiles.drafts import Drafts, Entry
from api.tablefiles.lines import text_lines
from domain.campaign.tables import MAX_TABLE_ROWS, MAX_TABLES
from domain.tables.templates import Bracket, Template, escaped, template_of
from domain.values import MAX_NOTES

_ROW = re.compile(r"\s*([0-9]{1,20}),(.*)")
_STARRED = re.compile(r"(\*\*?)(?=[^\s*\d])([^*]++)\1")
_CLAMPED = re.compile(r"(.*d[0-9][-+x0-9]*+)(?:>=(-?[0-9]+))?(?:<=(-?[0-9]+))?")
_PREFIX = re.compile(
    r"(?:(?:here|global) )?"
    r"(?:(?P<keeps>save|store)|(?P<recalls>same|nearby|closest|other|names for|normalize-elvish)"
    r"|(?P<quotes>quote)|with|and|later|append|capitalize|titlecase|highlightcase|here|global) "
)
_ALIAS = re.compile(r" as [^\[\]]+\Z")


@dataclass(frozen=True, slots=True)
class _Written:
    line: int
    rows: list[tuple[int, int, str]] = field(default_factory=list)


def is_hexdescribe(lines: Sequence[str]) -> bool:
    said = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    return any(one.lstrip().startswith(";") and _ROW.match(other) for one, other in pairwise(said[:20]))


def read_hexdescribe(drafts: Drafts, content: bytes) -> None:
    tables = _written(drafts, text_lines(content))
    for name, written in tables.items():
        rows = []
        for line, weight, words in written.rows:
            unsupported: list[str] = []
            ours = _words(words[:MAX_NOTES], tables, unsupported)
            rows.append((weight or 1, Entry(line, ours[:MAX_NOTES])))
            if max(len(words), len(ours)) > MAX_NOTES:
                unsupported.append(f"A row may have {MAX_NOTES:,} characters, so the rest was cut off.")
            if weight == 0:
                unsupported.append("A weight of 0 asks for a row that comes up only once. It weighs 1.")
            for text in unsupported:
                drafts.remarks.add("unsupported", line, name, text)
        drafts.weighted(name, written.line, rows)


def _written(drafts: Drafts, lines: Sequence[str]) -> dict[str, _Written]:
    tables: dict[str, _Written] = {}
    name, count = "", 0
    for number, line in enumerate(lines, 1):
        if name and (row := _ROW.match(line)):
            tables[name].rows.append((number, int(row[1]), row[2]))
            hold_to(MAX_TABLE_ROWS, count := count + 1, "rows")
        elif (text := line.strip()).startswith(";"):
            name = drafts.name_for(text[1:].partition("#")[0])
            if earlier := tables.pop(name, None):
                drafts.remarks.add("skipped", earlier.line, name, f"Line {number} starts this table afresh.")
            tables[name] = _Written(number)
            hold_to(MAX_TABLES, len(tables), "tables")
        elif text and not text.startswith("#"):
            why = f"{quoted(text)} is neither a table's ;name nor a row under one, such as 1,words."
            drafts.remarks.add("skipped", number, name, why)
    return tables


def _words(words: str, names: Container[str], unsupported: list[str]) -> str:
    if "<" in words or "&" in words:
        # The dots keep the space or break at each end, which parts the row from the one that rolls it.
        words = plain_text(f".{words}.", picture="").removeprefix(".").removesuffix(".")
    for _ in range(2 if "*" in words else 0):
        words = _STARRED.sub(r"\2", words)
    words = words.replace("\\", "\\\\")
    return "".join(_ours(template_of(words), names, unsupported)) if "[" in words else words


def _ours(template: Template, names: Container[str], unsupported: list[str]) -> Iterator[str]:
    for part in template:
        yield escaped(part) if isinstance(part, str) else _bracket(part, names, unsupported)


def _bracket(bracket: Bracket, names: Container[str], unsupported: list[str]) -> str:
    options = ["".join(_ours(option, names, unsupported)) for option in bracket.options]
    inside = "|".join(options)
    if "" in options[1:-1] or inside == "adjacent hex":
        unsupported.append(
            f"{quoted(f'[{inside}]')} depends on other rolls or hexes, so it stays as written."
        )
        return _as_written(options)
    if len(options) > 1 or inside in names:
        return f"[{inside}]"
    prefix = _PREFIX.match(inside)
    rest = _ALIAS.sub("", inside[prefix.end() :] if prefix else inside)
    if rest == inside:
        return _rolled(inside)
    if prefix and prefix["keeps"]:
        outcome, ours = "it was left out", ""
    elif prefix and prefix["recalls"]:
        outcome, ours = "it stays as written", _as_written(options)
    else:
        outcome, ours = "it is read as a plain one", rest if prefix and prefix["quotes"] else _rolled(rest)
    unsupported.append(f"{quoted(f'[{inside}]')} remembers, recalls or restyles a result, so {outcome}.")
    return ours


def _as_written(options: Sequence[str]) -> str:
    return escaped("[") + escaped("|").join(options) + escaped("]")


def _rolled(inside: str) -> str:
    """Its `>=` and `<=` hold a total within bounds, where ours count successes."""
    if inside.isdigit():
        return inside
    if ("<=" in inside or ">=" in inside) and len(inside) < 100 and (dice := _CLAMPED.fullmatch(inside)):
        inside = f"max({dice[1]},{dice[2]})" if dice[2] else dice[1]
        inside = f"min({inside},{dice[3]})" if dice[3] else inside
    return f"[{inside}]"
