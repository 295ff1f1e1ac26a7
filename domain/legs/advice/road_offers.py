"""The GM's offers that name the campaign's tables: picking a road table, and a row of one."""

from collections import Counter
from collections.abc import Iterator

from domain.describing import shortened
from domain.journey.advice import Ask, Proposal
from domain.journey.state import Choice
from domain.legs.commands.gm import PickFromRoadTable
from domain.legs.plan import LegOptions
from domain.tables.library import Library
from domain.tables.table import Row

_MOST_CHOICES = 100


def road_table_asks(options: LegOptions, library: Library) -> Iterator[Ask]:
    """Among very many, those written by hand or uploaded with few others come before a large file's."""
    held = options.road_table if isinstance(options.road_table, str) else None
    if held and (saved := library.find(held)):
        held = saved.id
    newest_first = list(library.tables.values())[::-1]
    sizes = Counter(each.source for each in newest_first)
    tables = sorted(newest_first, key=lambda each: (each.id != held, sizes[each.source]))
    choices = [Choice(each.id, each.table.name) for each in tables[:_MOST_CHOICES]]
    if held and held not in library.tables:
        choices.append(Choice(held, "A table that was deleted"))
    if choices:
        yield Ask(
            field="options.road_table",
            label="One of your tables as the road table",
            kind="choice",
            choices=tuple(sorted(choices, key=lambda choice: choice.label.casefold())),
            clearable=True,
            present=held,
        )


def row_proposals(options: LegOptions, library: Library) -> Iterator[Proposal]:
    """One offer serves every row, since there may be thousands."""
    if isinstance(options.road_table, str) and (saved := library.find(options.road_table)):
        rows = saved.table.rows
        listed = rows if len(rows) <= _MOST_CHOICES else ()
        choices = tuple(Choice(str(number), _label(number, row)) for number, row in enumerate(listed, 1))
        label = "Row" if listed else f"Row, from 1 to {len(rows):,}"
        which = Ask(field="row", label=label, kind="number", choices=choices)
        yield Proposal(command=PickFromRoadTable(row=1), label="Pick from the road table", asks=(which,))


def _label(number: int, row: Row) -> str:
    words = row.text or (row.telegraph.text if row.telegraph else row.notes) or "Quiet"
    return f"{number}. {shortened(words, 80)}"
