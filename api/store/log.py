"""Reading a campaign's log, a page at a time."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Raw
from psycopg.rows import TupleRow

from api.store.database import Connection
from domain.catalogue import decode_events
from domain.errors import Damaged
from domain.timeline.commits import Commit
from domain.timeline.record import Window


class CommitRow(NamedTuple):
    stream_id: str
    position: int
    public_position: int
    echo: bool
    leg: int
    events: bytes
    details: bytes
    stamp: int
    size: int
    version: int


COLUMNS = ", ".join(CommitRow._fields)
HAS_COMMIT = "SELECT 1 FROM commits WHERE campaign_id = %s AND position = %s AND stamp = %s"

# One stream, several, or the whole campaign.
Streams = str | list[str] | None

_UNINDEXED = "|| ''"
# Few enough to decode and fold on the event loop.
_FEW, _FEW_BYTES = 512, 512 * 1024


async def read_page(connection: Connection, campaign: str, stream: Streams, window: Window) -> list[Commit]:
    return decode_commits(await read_rows(connection, campaign, stream, window))


async def read_since(
    connection: Connection, campaign: str, stream: Streams, position: int, stamp: int, until: int
) -> list[Commit] | None:
    """All the commits after a known one. None if they are many, or if the log no longer has that one."""
    window = Window(gm=True, after=position - 1, until=until, limit=_FEW, size=_FEW_BYTES)
    page = await read_page(connection, campaign, stream, window)
    if page and (page[0].position, page[0].stamp) == (position, stamp) and not window.following(page):
        return page[1:]
    return None


async def read_rows(connection: Connection, campaign: str, stream: Streams, window: Window) -> list[TupleRow]:
    query = _page_query(
        isinstance(stream, str),
        isinstance(stream, list),
        window.gm,
        window.backwards,
        window.only is not None,
    )
    parameters = msgspec.structs.asdict(window) | {"campaign": campaign, "stream": stream}
    return await (await connection.execute(query, parameters, binary=True)).fetchall()


@cache
def _page_query(of_one: bool, of_several: bool, gm: bool, backwards: bool, only_some: bool) -> bytes:
    position = "position" if gm else "public_position"
    order = f"ORDER BY {position} {'DESC' if backwards else 'ASC'}"
    conditions = {
        f"campaign_id = %(campaign)s AND {position} > %(after)s AND {position} <= %(until)s": True,
        # The index by stream is not in the players' order, so it is kept from their plan.
        f"stream_id {'' if gm else _UNINDEXED} = %(stream)s": of_one,
        "stream_id = ANY(%(stream)s::text[])": of_several,
        "public_position > 0 AND NOT echo": not gm,
        f"{position} = ANY(%(only)s::bigint[])": only_some,
    }
    where = " AND ".join(condition for condition, applies in conditions.items() if applies)
    return f"""
        SELECT {COLUMNS} FROM (
            SELECT *, sum(size) OVER ({order} ROWS UNBOUNDED PRECEDING) - size AS size_before
            FROM (SELECT * FROM commits WHERE {where} {order} LIMIT %(limit)s) AS counted
        ) AS sized WHERE size_before < %(size)s {order}""".encode()


def decode_commits(rows: Iterable[TupleRow]) -> list[Commit]:
    commits = []
    for stream, position, public_position, echo, leg, stored, details, stamp, size, version in rows:
        try:
            events = decode_events(stored, version)
        except msgspec.DecodeError as error:
            raise Damaged(f"An event of journey {stream} cannot be read.") from error
        commits.append(
            Commit(stream, position, public_position, echo, leg, events, Raw(details), stamp, size)
        )
    return commits
