"""Reading on from a place in a campaign's log, in one session's view."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from datetime import UTC, datetime

from api.service.repository import CampaignReader
from api.store.heads import Head
from api.store.log import read_page
from domain.errors import Damaged
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry, entries, history_lost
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
    commits = await _page(
        reader, Window(gm=gm, after=cursor.position, until=now, limit=limit, size=_BYTES_AT_ONCE)
    )
    # Second, so that a database that goes back between the two reads is found out.
    if cursor.position > now or (cursor.event_id and await _is_replaced(reader, cursor)):
        return [history_lost(now, await event_id_at(reader, now), datetime.now(UTC))]
    if gm:
        found = new_entries(commits, gm=True)
    else:
        active = {
            each: await reader.active_for_players(each) for each in {commit.stream for commit in commits}
        }
        found = (entry for commit in commits for entry in players_entries(commit, active[commit.stream]))
    return [entry for entry in found if entry.envelope.position > cursor.position]


async def event_id_at(reader: CampaignReader, position: int) -> str | None:
    """None if there is none, or if it cannot be read."""
    gm = reader.session.gm
    try:
        page = await _page(
            reader, Window(gm=gm, after=position - 1, until=end_of(reader.head, gm=gm), limit=1)
        )
        envelopes = (entry.envelope for entry in new_entries(page, gm=gm))
        return next((each.id for each in envelopes if each.position == position), None)
    except Damaged:
        return None


def cursor_after(found: Sequence[Entry]) -> Cursor | None:
    return Cursor(found[-1].envelope.position, found[-1].envelope.id) if found else None


def new_entries(commits: Iterable[Commit], *, gm: bool) -> Iterator[Entry]:
    return (entry for commit in commits for entry in entries(commit, gm=gm))


def end_of(head: Head, *, gm: bool) -> int:
    return head.position if gm else head.public_position


async def _is_replaced(reader: CampaignReader, cursor: Cursor) -> bool:
    return await event_id_at(reader, cursor.position) not in (None, cursor.event_id)


async def _page(reader: CampaignReader, window: Window) -> list[Commit]:
    if window.after >= window.until:
        return []
    async with reader.connection() as connection:
        return await read_page(connection, reader.id, None, window)
