"""Going through every campaign, for the verbs that check and remake projections. It blocks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

import msgspec
import psycopg
from msgspec import Raw
from psycopg.rows import TupleRow

from api.store.heads import Head
from api.store.snapshots import RELEASE, Snapshot

SyncConnection: TypeAlias = psycopg.Connection[TupleRow]
# Each stream's id with its commits' rows, the campaign's own stream first.
Streams: TypeAlias = Iterator[tuple[str, list[TupleRow]]]

_CAMPAIGNS_AT_ONCE = 200
_ROWS_AT_ONCE = 2_000

_COLUMNS = "stream_id, position, public_position, echo, leg, events::text, details::text"
_BY_STREAM = "stream_id <> campaign_id, stream_id, position"

_SWAP = """
WITH held AS (
    UPDATE campaigns SET epoch = epoch + 1 WHERE campaign_id = %(campaign)s AND position = %(position)s
    RETURNING campaign_id
), written AS (
    INSERT INTO snapshots
    SELECT campaign_id, stream, position, %(release)s, projection
    FROM held, json_to_recordset(%(fresh)s::json) AS fresh (stream text, position bigint, projection json)
    ON CONFLICT (campaign_id, stream_id)
    DO UPDATE SET position = excluded.position, release = excluded.release, projection = excluded.projection
    RETURNING stream_id
), dropped AS (
    DELETE FROM snapshots
    WHERE campaign_id = %(campaign)s AND EXISTS (SELECT FROM held) AND stream_id NOT IN (TABLE written)
)
TABLE held
"""


@dataclass(frozen=True, slots=True)
class ScannedCampaign:
    """One campaign at one instant. Its `streams` must be read before the next campaign is asked for."""

    id: str
    head: Head
    maps: Sequence[str]
    snapshots: Sequence[Snapshot]
    streams: Streams


@contextmanager
def connect(url: str) -> Iterator[SyncConnection]:
    with psycopg.connect(
        url, autocommit=True, prepare_threshold=None, connect_timeout=10, client_encoding="utf8"
    ) as connection:
        yield connection


def count_campaigns(connection: SyncConnection) -> int:
    return int(connection.execute("SELECT count(*) FROM campaigns").fetchall()[0][0])


def scan(connection: SyncConnection) -> Iterator[ScannedCampaign]:
    """A few hundred campaigns share each query and transaction. It takes no locks."""
    last = ""
    while True:
        with connection.transaction():
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            heads = connection.execute(
                """SELECT campaign_id, position, public_position, epoch,
                          ARRAY(SELECT map_id FROM maps WHERE maps.campaign_id = head.campaign_id)
                   FROM campaigns AS head WHERE campaign_id > %s ORDER BY campaign_id LIMIT %s""",
                [last, _CAMPAIGNS_AT_ONCE],
            ).fetchall()
            if not heads:
                return
            yield from _scan(connection, heads)
        last = heads[-1][0]


def _scan(connection: SyncConnection, heads: Sequence[TupleRow]) -> Iterator[ScannedCampaign]:
    ids = [head[0] for head in heads]
    snapshots: defaultdict[str, list[Snapshot]] = defaultdict(list)
    for campaign, stream, position, projection in connection.execute(
        """SELECT campaign_id, stream_id, position, projection::text FROM snapshots
           WHERE campaign_id = ANY(%s) AND release = %s""",
        [ids, RELEASE],
    ):
        snapshots[campaign].append(Snapshot(stream, position, Raw(projection)))
    with connection.cursor("scan") as cursor:
        cursor.itersize = _ROWS_AT_ONCE
        cursor.execute(
            f"""SELECT campaign_id, {_COLUMNS} FROM commits WHERE campaign_id = ANY(%s)
                ORDER BY campaign_id, {_BY_STREAM}""",
            [ids],
        )
        logs = groupby(cursor, key=itemgetter(0))
        log = next(logs, None)
        for campaign, position, public_position, epoch, maps in heads:
            rows = log[1] if log and log[0] == campaign else None
            streams = _streams(row[1:] for row in rows or ())
            yield ScannedCampaign(
                campaign, Head(position, public_position, epoch), maps, snapshots[campaign], streams
            )
            log = next(logs, None) if rows else log


def find_headless(connection: SyncConnection) -> list[str]:
    """Campaigns that have commits or snapshots, but no head."""
    rows = connection.execute(
        """(SELECT campaign_id FROM commits UNION SELECT campaign_id FROM snapshots)
           EXCEPT SELECT campaign_id FROM campaigns ORDER BY 1"""
    )
    return [row[0] for row in rows]


def read_streams(connection: SyncConnection, campaign: str, after: int, stream: str | None = None) -> Streams:
    rows = connection.execute(
        f"""SELECT {_COLUMNS} FROM commits
            WHERE campaign_id = %s AND position > %s AND stream_id = coalesce(%s, stream_id)
            ORDER BY {_BY_STREAM}""",
        [campaign, after, stream],
    )
    return _streams(rows)


def hold_head(connection: SyncConnection, campaign: str) -> int | None:
    """Locks it until the transaction ends, and gives its position. None if it has been erased."""
    query = "SELECT position FROM campaigns WHERE campaign_id = %s FOR UPDATE"
    row = connection.execute(query, [campaign]).fetchone()
    return row[0] if row else None


def swap_snapshots(
    connection: SyncConnection, campaign: str, position: int, snapshots: Sequence[Snapshot]
) -> bool:
    """Replaces them all and raises the epoch, unless the head is no longer at `position`."""
    fresh = msgspec.json.encode(snapshots).decode()
    parameters = {"campaign": campaign, "position": position, "fresh": fresh, "release": RELEASE}
    return bool(connection.execute(_SWAP, parameters).fetchall())


def _streams(rows: Iterable[TupleRow]) -> Streams:
    return ((stream, list(its)) for stream, its in groupby(rows, key=itemgetter(0)))
