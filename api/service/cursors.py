"""Reading on from a place in a campaign's log, in one session's view."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import UTC, datetime

from psycopg.rows import TupleRow

from api.service.repository import CampaignReader
from api.store.heads import Head
from api.store.log import CommitRow, decode_commits, read_rows
from domain.errors import Damaged
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry, entries
from domain.timeline.notices import history_lost, illegible, illegible_id
from domain.timeline.record import Window
from domain.timeline.withholding import players_entries
from domain.values import Value

# A stream whose reader has stalled holds about this much.
_BYTES_AT_ONCE = 96 * 1024


class Cursor(Value):
    """The last event that a client has. Its id tells it from another that has since taken its position."""

    position: int
    event_id: str | None = None


async def all_entries_after(reader: CampaignReader, cursor: Cursor, at_once: int) -> AsyncIterator[Entry]:
    while found := await entries_after(reader, cursor, at_once):
        for entry in found:
            yield entry
        cursor = Cursor(found[-1].envelope.position)


async def entries_after(reader: CampaignReader, cursor: Cursor, limit: int) -> list[Entry]:
    """Those of up to so many commits, as they read when new; but players lose what was taken back.

    For a cursor that is not in the log, there is one entry, which says so.
    """
    gm, now = reader.session.gm, end_of(reader.head, gm=reader.session.gm)
    rows = await _page(
        reader, Window(gm=gm, after=cursor.position, until=now, limit=limit, size=_BYTES_AT_ONCE)
    )
    # Second, so that a database that goes back between the two reads is found out.
    if cursor.position > now or (cursor.event_id and await _is_replaced(reader, cursor)):
        return [history_lost(now, await event_id_at(reader, now), datetime.now(UTC))]
    found = [entry for row in rows for entry in await _entries_of(reader, row)]
    return [entry for entry in found if entry.envelope.position > cursor.position]


async def event_id_at(reader: CampaignReader, position: int) -> str | None:
    """None if there is none, or if it cannot be read."""
    gm = reader.session.gm
    try:
        page = await _page(
            reader, Window(gm=gm, after=position - 1, until=end_of(reader.head, gm=gm), limit=1)
        )
        envelopes = (entry.envelope for entry in new_entries(decode_commits(page), gm=gm))
        return next((each.id for each in envelopes if each.position == position), None)
    except Damaged:
        return None


def cursor_after(found: Sequence[Entry]) -> Cursor | None:
    return Cursor(found[-1].envelope.position, found[-1].envelope.id) if found else None


def new_entries(commits: Iterable[Commit], *, gm: bool) -> Iterator[Entry]:
    return (entry for commit in commits for entry in entries(commit, gm=gm))


def end_of(head: Head, *, gm: bool) -> int:
    return head.position if gm else head.public_position


async def _entries_of(reader: CampaignReader, row: TupleRow) -> list[Entry]:
    """Of a damaged journey, nobody can tell what players may still read, so they get none of it."""
    gm = reader.session.gm
    try:
        [commit] = decode_commits([row])
        if gm:
            return list(entries(commit, gm=True))
        return list(players_entries(commit, await reader.active_for_players(commit.stream)))
    except Damaged:
        stored = CommitRow(*row)
        return [illegible(stored.position if gm else stored.public_position, datetime.now(UTC))]


async def _is_replaced(reader: CampaignReader, cursor: Cursor) -> bool:
    if cursor.event_id == illegible_id(cursor.position):
        return False
    return await event_id_at(reader, cursor.position) not in (None, cursor.event_id)


async def _page(reader: CampaignReader, window: Window) -> list[TupleRow]:
    if window.after >= window.until:
        return []
    async with reader.connection() as connection:
        return await read_rows(connection, reader.id, None, window)
