"""The GM's random tables. Their events are secret, so the players' campaign has none."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.campaign.state import REDUCER, Campaign
from domain.errors import Refused, TooLarge
from domain.events import Event
from domain.journey.wording import counted
from domain.tables.library import FiledTable, Library
from domain.tables.review import require_an_end, require_rollable
from domain.values import Id

MAX_TABLES = 10_000
MAX_TABLE_ROWS = 200_000
# A review may go through every one.
MAX_BRACKETS = 200_000
# Every table is in memory while its campaign is, and all of them fit in one commit.
MAX_TABLE_BYTES = 6 * 2**20


class TablesSaved(Event, tag="tables_saved"):
    """The GM saved tables, new or rewritten. Past rolls stay as they were."""

    tables: tuple[FiledTable, ...]


class TablesDeleted(Event, tag="tables_deleted"):
    """The GM deleted tables. Past rolls stay as they were."""

    tables: tuple[Id, ...]


def library_with(library: Library, filed: Sequence[FiledTable]) -> Library:
    """As it would be if these were saved. It refuses what cannot be."""
    after = library.with_saved(filed)
    if len(after.tables) > MAX_TABLES:
        raise Refused(f"A campaign holds at most {MAX_TABLES:,} tables; delete some.")
    if sum(len(each.table.rows) for each in after.tables.values()) > MAX_TABLE_ROWS:
        raise TooLarge(f"A campaign's tables may have {MAX_TABLE_ROWS:,} rows in all; delete some.")
    if sum(each.brackets for each in after.tables.values()) > MAX_BRACKETS:
        raise TooLarge(f"A campaign's tables may have {MAX_BRACKETS:,} brackets in all; delete some.")
    if after.size > MAX_TABLE_BYTES:
        raise TooLarge(f"A campaign's tables may come to {MAX_TABLE_BYTES // 2**20} MiB; delete some.")
    for each in filed:
        require_rollable(each)
    require_an_end(after, filed)
    return after


def save_tables(campaign: Campaign, filed: Sequence[FiledTable]) -> Iterator[Event]:
    library_with(campaign.library, filed)
    yield TablesSaved(tuple(filed))


def delete_tables(campaign: Campaign, tables: Sequence[str]) -> Iterator[Event]:
    yield TablesDeleted(tuple(dict.fromkeys(campaign.library.get(each).id for each in tables)))


REDUCER.fold.on(TablesSaved)(lambda c, e: replace(c, library=c.library.with_saved(e.tables)))
REDUCER.fold.on(TablesDeleted)(lambda c, e: replace(c, library=c.library.without(e.tables)))


@REDUCER.narration.on(TablesSaved)
def _(campaign: Campaign, event: TablesSaved) -> str:
    return _line("saves", [each.table.name for each in event.tables])


@REDUCER.narration.on(TablesDeleted)
def _(campaign: Campaign, event: TablesDeleted) -> str:
    return _line("deletes", [campaign.library.get(each).table.name for each in event.tables])


def _line(verb: str, names: Sequence[str]) -> str:
    more = f", and {counted(len(names) - 1, 'other table')}" if len(names) > 1 else ""
    return f"The GM {verb} {names[0]}{more}."
