"""Saving, deleting and trying the GM's random tables."""

from collections.abc import Callable, Iterable
from functools import partial

from api.service import campaigns, chance
from api.service.repository import CampaignReader, CampaignWriter, PendingAppend, Written
from api.service.table_uploads import TableReport, faults_by_line, file_tables, report_on
from api.service.threads import Threads
from api.service.versions import Expected, require_version, saved_version
from api.tablefiles import TableReading
from domain.campaign import Campaign
from domain.campaign.tables import TablesSaved, delete_tables, save_tables
from domain.dice import Dice
from domain.events import Event
from domain.journey.commands import Command
from domain.tables.library import FiledTable, Library, SavedTable
from domain.tables.rolling import Drawing, Drawn
from domain.tables.table import Table
from domain.timeline.commits import call_of


async def upload(
    writer: CampaignWriter, threads: Threads, reading: TableReading, *, replace: bool
) -> TableReport:
    def events_of(campaign: Campaign) -> Iterable[Event]:
        filed = file_tables(campaign.library, reading.drafts, writer.idempotency.id, replace=replace)
        with faults_by_line(reading.drafts, filed):
            return list(save_tables(campaign, filed))

    written = await _change(writer, threads, "upload-tables", events_of)
    (event,) = written.commits[-1].events
    assert isinstance(event, TablesSaved)
    library = (await written.campaign()).library
    return await threads.run(written.reader.id, partial(report_on, library, reading, event.tables))


async def update(
    writer: CampaignWriter, threads: Threads, table_id: str, table: Table, expected: Expected | None
) -> Library:
    """Gives the library as that left it."""

    def events_of(campaign: Campaign) -> Iterable[Event]:
        before = _unchanged(campaign.library.get(table_id), expected)
        return save_tables(campaign, [FiledTable(table_id, before.source, table)])

    return (await (await _change(writer, threads, "update-table", events_of)).campaign()).library


async def delete(
    writer: CampaignWriter, threads: Threads, table_id: str, expected: Expected | None, *, whole_upload: bool
) -> None:
    def events_of(campaign: Campaign) -> Iterable[Event]:
        named = _unchanged(campaign.library.get(table_id), expected)
        doomed = campaign.library.of_source(named.source) if whole_upload else [named]
        return delete_tables(campaign, [each.id for each in doomed])

    await _change(writer, threads, "delete-tables", events_of)


def try_out(library: Library, table_id: str, count: int) -> list[Drawn]:
    table = library.get(table_id)
    return [Drawing(library, table, Dice(chance.throw, chance.mint), "trial").roll() for _ in range(count)]


async def _change(
    writer: CampaignWriter, threads: Threads, name: str, events_of: Callable[[Campaign], Iterable[Event]]
) -> Written:
    """In a thread, since a review may go through every table. The event has them, so the call does not."""

    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        before, call = await reader.campaign_projection(), call_of(name, Command())
        pending.may_be_large = True
        await threads.run(
            reader.id, lambda: campaigns.record(pending, reader.id, before, call, events_of(before.views.gm))
        )

    return await writer.write(decide)


def _unchanged(saved: SavedTable, expected: Expected | None) -> SavedTable:
    if expected is not None:
        require_version(saved.table.name, saved_version(saved.table, saved.version), expected)
    return saved
