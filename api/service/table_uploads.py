"""Filing the tables of an upload in a campaign's library, and what the GM is told of that."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, structs

from api.tablefiles import MAX_OF_A_KIND, TableDraft, TableFormat, TableReading, TableRemark
from domain.campaign.tables import library_with
from domain.describing import shortened
from domain.errors import Invalid
from domain.tables.library import FiledTable, Library, SavedTable
from domain.tables.review import Faulty, findings
from domain.tables.table import Row, Table, name_key
from domain.values import Id, Value

_SAMPLE_TABLES, _SAMPLE_ROWS, _SAMPLE_LENGTH = 5, 3, 200


class TableSummary(Value):
    """A random table, as the campaign lists it."""

    id: Id
    name: str
    row_count: int
    dice: Annotated[str, Meta(description="What it rolls: its dice, or one die as large as all its weights.")]
    source: Annotated[Id, Meta(description="The tables of one upload share it.")]
    version: Annotated[int, Meta(description="It rises with each edit. In quotes, it serves as `If-Match`.")]


class TableReport(Value):
    """The tables in a file, and how it was read."""

    items: Annotated[tuple[TableSummary, ...], Meta(description="All of them, in the file's order.")]
    format: TableFormat
    remarks: Annotated[
        tuple[TableRemark, ...], Meta(description=f"By line: the first {MAX_OF_A_KIND} of each kind.")
    ]
    remark_counts: Annotated[dict[str, int], Meta(description="How many there are of each kind.")]
    samples: Annotated[
        tuple[tuple[Row, ...], ...],
        Meta(
            description=f"The first {_SAMPLE_ROWS} rows of each of the first {_SAMPLE_TABLES} `items`, "
            f"with `text` and `notes` cut to {_SAMPLE_LENGTH} characters."
        ),
    ]


def summary_of(saved: SavedTable) -> TableSummary:
    table = saved.table
    return TableSummary(saved.id, table.name, len(table.rows), table.roll_text, saved.source, saved.version)


def file_tables(
    library: Library, drafts: Sequence[TableDraft], mint: Callable[[str], str], *, replace: bool
) -> list[FiledTable]:
    source, old_ids = mint("source"), _replaced(library, drafts) if replace else {}
    return [
        FiledTable(old_ids.get(index) or mint(f"table {index}"), source, draft.table)
        for index, draft in enumerate(drafts)
    ]


def _replaced(library: Library, drafts: Sequence[TableDraft]) -> dict[int, str]:
    """Of several namesakes, the one from the upload that is most like this one, and else the newest."""
    keys = [name_key(draft.table.name) for draft in drafts]
    namesakes = {key: list(library.namesakes.get(key, ())) for key in keys}
    likeness = Counter(library.tables[each].source for ids in namesakes.values() for each in ids)
    for ids in namesakes.values():
        ids.sort(key=lambda each: likeness[library.tables[each].source])
    return {index: namesakes[key].pop() for index, key in reversed(list(enumerate(keys))) if namesakes[key]}


@contextmanager
def faults_by_line(drafts: Sequence[TableDraft], filed: Sequence[FiledTable]) -> Iterator[None]:
    try:
        yield
    except Faulty as fault:
        draft = next(
            (draft for draft, each in zip(drafts, filed, strict=True) if each.id == fault.table), None
        )
        raise Invalid(f"Line {draft.line_of(fault.row)}: {fault}" if draft else str(fault)) from None


def rehearse(
    library: Library, reading: TableReading, mint: Callable[[str], str], *, replace: bool
) -> TableReport:
    filed = file_tables(library, reading.drafts, mint, replace=replace)
    with faults_by_line(reading.drafts, filed):
        return report_on(library_with(library, filed), reading, filed)


def report_on(after: Library, reading: TableReading, filed: Sequence[FiledTable]) -> TableReport:
    """It adds to the reading's remarks. It needs only the library `after`, so a repeat gets the same."""
    saved, remarks = [after.get(each.id) for each in filed], reading.remarks
    for draft, each in zip(reading.drafts, saved, strict=True):
        name = each.table.name
        if each.version > 1:
            remarks.add("replaced", draft.line, name, "It takes the place of the table that had this name.")
        elif after.namesakes[name_key(name)][0] != each.id:
            text = "Another table has this name. A row rolls on the last in its own file, or else the newest."
            remarks.add("namesake", draft.line, name, text)
        for finding in findings(after, each):
            remarks.add(finding.kind, draft.line_of(finding.row), name, finding.text)
    counts = {str(kind): count for kind, count in remarks.counts.items()}
    samples = tuple(_sample_of(each.table) for each in saved[:_SAMPLE_TABLES])
    return TableReport(tuple(map(summary_of, saved)), reading.format, remarks.listed(), counts, samples)


def _sample_of(table: Table) -> tuple[Row, ...]:
    return tuple(
        structs.replace(
            row, text=shortened(row.text, _SAMPLE_LENGTH), notes=shortened(row.notes, _SAMPLE_LENGTH)
        )
        for row in table.rows[:_SAMPLE_ROWS]
    )
