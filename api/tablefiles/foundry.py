"""Foundry's RollTables, versions 10 to 13. It goes by the fields that are there."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Raw, Struct, field

from api.mapfiles.report import quoted
from api.tablefiles.drafts import Drafts, Entry, with_detail
from api.tablefiles.foundry_text import Enricher, is_foundry_dice
from api.tablefiles.located import JsonFile, opens_with
from api.tablefiles.ranges import add_ranged
from domain.errors import Invalid
from domain.tables.notation import MAX_TOTAL
from domain.tables.table import Total

_TEXT_TYPES = (None, 0, "0", "text")


class _Result(Struct, rename="camel"):
    type: int | str | None = None
    range: Annotated[list[Total | None], Meta(max_length=2)] | None = None
    weight: Annotated[int, Meta(ge=0, le=MAX_TOTAL)] | None = None
    text: str | None = None
    name: str | None = None
    description: str | None = None
    document_collection: str | None = None
    document_id: str | None = None
    document_uuid: str | None = None
    # These two are how a world from before version 10 named the document.
    collection: str | None = None
    result_id: str | None = None


class _RollTable(Struct):
    results: list[Raw]
    id: str | None = field(default=None, name="_id")
    name: str | None = None
    description: str | None = None
    formula: str | None = None
    replacement: bool | None = None


def read_foundry(drafts: Drafts, content: bytes) -> None:
    """One table, or a list of them."""
    file = JsonFile(content)
    tables: list[tuple[_RollTable, int, list[int]]] = []
    for part in file.items():
        line = file.line_of(part)
        table = file.decode(part, _RollTable, line, "The RollTable")
        tables.append((table, line, file.lines_of(table.results)))
    names = {table.id: drafts.name_for(table.name or "") for table, _, _ in tables if table.id}
    for table, line, lines in tables:
        results = [(_result(part, at), at) for part, at in zip(table.results, lines, strict=True)]
        _add(drafts, table, line, results, names)


def _result(part: Raw, line: int) -> _Result:
    """Importers for Foundry also take a result that is only its words."""
    if opens_with(part, '"'):
        return _Result(text=JsonFile.decode(part, str, line, "The result"))
    return JsonFile.decode(part, _Result, line, "The result")


def _add(
    drafts: Drafts,
    table: _RollTable,
    line: int,
    results: Sequence[tuple[_Result, int]],
    names: Mapping[str, str],
) -> None:
    name, formula = drafts.name_for(table.name or ""), " ".join((table.formula or "").split())
    enricher = Enricher(names, lambda at, text: drafts.remarks.add("unsupported", at, name, text))
    about = enricher.plain(table.description or "", line)
    entries = [(result, _entry(result, at, enricher)) for result, at in results]
    if table.replacement is False:
        drafts.remarks.add("unsupported", line, name, "It draws each result only once. Here they can repeat.")
    if not any(result.range for result, _ in entries):
        drafts.weighted(name, line, [(result.weight or 1, entry) for result, entry in entries], about)
        return
    dice = formula if is_foundry_dice(formula) else None
    if formula and not dice:
        drafts.remarks.add("unsupported", line, name, f"Its formula, {quoted(formula)}, cannot be rolled.")
    add_ranged(drafts, name, line, dice, [(_span(result, entry), entry) for result, entry in entries], about)


def _span(result: _Result, entry: Entry) -> range:
    if not (ends := [end for end in result.range or () if end is not None]):
        raise Invalid(f"Line {entry.line}: the result has no range, though others in its table have.")
    return range(ends[0], ends[-1] + 1)


def _entry(result: _Result, line: int, enricher: Enricher) -> Entry:
    if result.type in _TEXT_TYPES:
        lead, hidden = enricher.words(result.name or "", line)
        detail, notes = enricher.words(result.description or result.text or "", line)
    else:
        collection = result.document_collection or result.collection
        uuid = result.document_uuid or f"{collection or ''}.{result.document_id or result.result_id or ''}"
        lead, hidden = enricher.link(uuid, result.name or result.text or "", line), ""
        detail, notes = enricher.words(result.description or "", line)
    text = lead if detail == lead else with_detail(lead, detail)
    return Entry(line, text, "\n".join(filter(None, (hidden, notes))))
