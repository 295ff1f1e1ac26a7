"""What is wrong with a table: faults that refuse it, and findings that the GM should hear of."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from domain.describing import joined, shortened
from domain.dice import MAX_SIDES
from domain.errors import Refused
from domain.tables.library import FiledTable, Library
from domain.tables.notation import BadNotation, parse
from domain.tables.table import Row, Table
from domain.tables.templates import looks_like_dice, names_in, template_of
from domain.values import Value

FindingKind = Literal["gap", "overlap", "unreachable", "missing_reference", "unsupported"]

_NAMES_SHOWN = 5


class Finding(Value):
    """`row` is an index into the table's rows."""

    kind: FindingKind
    row: int
    text: str


class Faulty(Refused):
    """A table that could not be rolled on. It says which, so that a reader of files can give the line."""

    def __init__(self, filed: FiledTable, row: int | None, why: str) -> None:
        where = "" if row is None else f"Row {row + 1} of "
        super().__init__(f'{where}"{filed.table.name}" {why}')
        self.table = filed.id
        self.row = row


def require_rollable(filed: FiledTable) -> None:
    table = filed.table
    if table.dice is None and sum(row.weight for row in table.rows) > MAX_SIDES:
        raise Faulty(filed, None, f"has weights that add up to more than {MAX_SIDES:,}; make them smaller.")
    try:
        if table.dice is not None and not parse(table.dice).sides:
            raise Faulty(filed, None, f'rolls "{table.dice}", which has no dice.')
    except BadNotation as error:
        raise Faulty(filed, None, f"has faulty dice. {error}") from None
    for index, row in enumerate(table.rows):
        if why := _fault_of(table, row):
            raise Faulty(filed, index, why)


def _fault_of(table: Table, row: Row) -> str | None:
    if row.telegraph and (why := row.telegraph.fault):
        return f"has a faulty telegraph. {why}"
    if table.dice is None:
        is_ranged = row.low is not None or row.high is not None
        return "has a range, so give the table its dice." if is_ranged else None
    if row.weight != 1:
        return "has a weight, but a table with dice goes by ranges."
    if row.low is None:
        return "needs a range, since the table has dice."
    return None if row.totals else f"runs backwards, from {row.low} to {row.high}."


def findings(library: Library, filed: FiledTable) -> Iterator[Finding]:
    if filed.table.dice is not None:
        yield from _of_ranges(filed.table.rows, filed.table.dice)
    for index, row in enumerate(filed.table.rows):
        for name in dict.fromkeys(name for name, _ in _names_of(row)):
            if library.named(name, filed.source) is None:
                yield from _of_bracket(index, name)


def _of_ranges(rows: Sequence[Row], dice: str) -> Iterator[Finding]:
    totals, covered, last = parse(dice).totals, 0, 0
    for index in sorted(range(len(rows)), key=lambda index: rows[index].totals.start):
        span = rows[index].totals
        first, end = bisect_left(totals, span.start), bisect_left(totals, span.stop)
        if first == end:
            yield Finding("unreachable", index, f"{dice} never comes to {_span(span)}.")
            continue
        if first > covered:
            yield Finding("gap", index, f"No row has {_span(totals, covered, first)}, which gives nothing.")
        elif first < covered:
            shared = _span(totals, first, min(end, covered))
            yield Finding("overlap", index, f"Another row has {shared} too, so both come up together.")
        covered, last = max(covered, end), index
    if covered < len(totals):
        yield Finding("gap", last, f"No row has {_span(totals, covered)}, which gives nothing.")


def _span(totals: Sequence[int], start: int = 0, stop: int = 0) -> str:
    low, high = totals[start], totals[stop - 1]
    return str(low) if low == high else f"{low} to {high}"


def _of_bracket(index: int, name: str) -> Iterator[Finding]:
    if not looks_like_dice(name):
        text = f'No table is called "{shortened(name, 100)}", so it stays as written.'
        yield Finding("missing_reference", index, text)
        return
    try:
        parse(name)
    except BadNotation as error:
        yield Finding("unsupported", index, str(error))


def _names_of(row: Row) -> list[tuple[str, bool]]:
    return [each for words in (row.text, row.notes) if "[" in words for each in names_in(template_of(words))]


def reached_from(library: Library, roots: Sequence[FiledTable]) -> list[FiledTable]:
    """These tables, and every one that they name, however deep."""
    reached, seen = list(roots), {each.id for each in roots}
    for filed in reached:
        for name in dict.fromkeys(name for row in filed.table.rows for name, _ in _names_of(row)):
            if (other := library.named(name, filed.source)) and other.id not in seen:
                seen.add(other.id)
                reached.append(other)
    return reached


def require_an_end(library: Library, saved: Sequence[FiledTable]) -> None:
    """A table may roll on itself, as "roll twice more" does, if one of its rows leads out."""
    reached, ended = reached_from(library, saved), list[str]()
    # Each row's table and what it has yet to see end, under each table that it waits for.
    waiting = defaultdict[str, list[tuple[str, set[str]]]](list)
    for filed in reached:
        for row in filed.table.rows:
            named = (library.named(name, filed.source) for name, is_sure in _names_of(row) if is_sure)
            if not (needs := {other.id for other in named if other}):
                ended.append(filed.id)
                break
            for other in needs:
                waiting[other].append((filed.id, needs))
    for table in ended:
        for waiter, needs in waiting.pop(table, ()):
            needs.remove(table)
            if not needs:
                ended.append(waiter)
    done = set(ended)
    if endless := [filed for filed in reached if filed.id not in done]:
        names = joined([f'"{each.table.name}"' for each in endless[:_NAMES_SHOWN]], "or")
        why = f"would never end, since no row leads out of {names}. Add one that rolls on none of them."
        raise Faulty(endless[0], None, why)
