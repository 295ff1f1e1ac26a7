"""Going through every campaign, for the verbs that check and remake projections. It blocks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import TypeAlias

import psycopg
from msgspec import Raw
from msgspec.structs import astuple
from psycopg.conninfo import make_conninfo
from psycopg.rows import TupleRow
from psycopg.types.string import ByteaBinaryLoader

from api.store import log
from api.store.database import WRITABLE
from api.store.heads import COLUMNS, Head, new_stamp
from api.store.snapshots import FINGERPRINT, Snapshot, worth_storing

SyncConnection: TypeAlias = psycopg.Connection[TupleRow]
# Each stream's id with its commits' rows, the campaign's own stream first.
Streams: TypeAlias = Iterator[tuple[str, list[TupleRow]]]

_CAMPAIGNS_AT_ONCE = 200
_ROWS_AT_ONCE = 2_000

_BY_STREAM = "stream_id <> campaign_id, stream_id, position"


@dataclass(frozen=True, slots=True)
class ScannedCampaign:
    """One campaign at one instant. Its `streams` must be read before the next campaign is asked for."""

    id: str
    head: Head
    maps: Sequence[str]
    images: Sequence[str]
    snapshots: Sequence[Snapshot]
    streams: Streams


@contextmanager
def connect(url: str, *, writes: bool = False) -> Iterator[SyncConnection]:
    with psycopg.connect(
        make_conninfo(url, **(WRITABLE if writes else {})),
        autocommit=True,
        prepare_threshold=None,
        connect_timeout=10,
        client_encoding="utf8",
    ) as connection:
        connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        connection.adapters.register_loader("json", ByteaBinaryLoader)
        yield connection


def count_campaigns(connection: SyncConnection) -> int:
    return int(connection.execute("SELECT count(*) FROM campaigns").fetchall()[0][0])


def scan(connection: SyncConnection) -> Iterator[ScannedCampaign]:
    """A few hundred campaigns share each query and transaction. It takes no locks."""
    last = ""
    while True:
        with connection.transaction():
            connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # On Citus, one connection to a worker is one snapshot of it. Elsewhere this means nothing.
            connection.execute("SET LOCAL citus.max_adaptive_executor_pool_size = 1")
            heads = connection.execute(
                f"""SELECT campaign_id, ARRAY(SELECT map_id FROM maps WHERE campaign_id = head.campaign_id),
                           ARRAY(SELECT image_id FROM images WHERE campaign_id = head.campaign_id), {COLUMNS}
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
    for campaign, stream, slot, position, public_position, leg, projection in connection.execute(
        """SELECT campaign_id, stream_id, slot, position, public_position, leg, projection FROM snapshots
           WHERE campaign_id = ANY(%s) AND fingerprint = %s""",
        [ids, FINGERPRINT],
        binary=True,
    ):
        snapshots[campaign].append(Snapshot(stream, slot, position, public_position, leg, Raw(projection)))
    with connection.cursor("scan", binary=True) as cursor:
        cursor.itersize = _ROWS_AT_ONCE
        cursor.execute(
            f"""SELECT campaign_id, {log.COLUMNS} FROM commits WHERE campaign_id = ANY(%s)
                ORDER BY campaign_id, {_BY_STREAM}""",
            [ids],
        )
        logs = groupby(cursor, key=itemgetter(0))
        group = next(logs, None)
        for campaign, maps, images, *head in heads:
            rows = group[1] if group and group[0] == campaign else None
            streams = _streams(row[1:] for row in rows or ())
            yield ScannedCampaign(campaign, Head(*head), maps, images, snapshots[campaign], streams)
            group = next(logs, None) if rows else group


def find_headless(connection: SyncConnection) -> list[str]:
    """Campaigns that have commits or snapshots, but no head."""
    rows = connection.execute(
        """SELECT campaign_id FROM (
               SELECT campaign_id FROM commits UNION SELECT campaign_id FROM snapshots
           ) AS named LEFT JOIN campaigns USING (campaign_id) WHERE position IS NULL ORDER BY 1"""
    )
    return [row[0] for row in rows]


def swap_snapshots(
    connection: SyncConnection, campaign: ScannedCampaign, fresh: Sequence[Snapshot], sparing: Sequence[str]
) -> None:
    """Replaces all but those of some streams, unless the log that was scanned is no longer there.

    Whatever has been played since is folded in when a stream is loaded.
    """
    head = campaign.head
    with connection.transaction():
        connection.execute(
            "UPDATE campaigns SET epoch = %s WHERE campaign_id = %s", [new_stamp(), campaign.id]
        )
        if not connection.execute(log.HAS_COMMIT, [campaign.id, head.position, head.stamp]).fetchone():
            return
        query = "DELETE FROM snapshots WHERE campaign_id = %s AND stream_id <> ALL(%s)"
        connection.execute(query, [campaign.id, sparing])
        connection.cursor().executemany(
            "INSERT INTO snapshots VALUES (%s, %s, %s, %s, %s, %s, %s, %s::json)",
            [
                (campaign.id, *astuple(each)[:-1], FINGERPRINT, bytes(each.projection).decode())
                for each in worth_storing(fresh)
            ],
        )


def _streams(rows: Iterable[TupleRow]) -> Streams:
    return ((stream, list(its)) for stream, its in groupby(rows, key=itemgetter(0)))
