"""Learning what has been appended: PostgreSQL's hints, and one read for every campaign that they name."""

from collections.abc import AsyncIterator, Mapping
from itertools import groupby

import msgspec
import psycopg

from api.store.database import LIBPQ_OPTIONS, Connection, Unavailable, fetch
from api.store.heads import CHANNEL, Head
from api.store.log import decode_commits
from domain.timeline.commits import Commit
from domain.values import Value

# More than this, and the campaign's streams read for themselves, so that it holds up no other's changes.
_MOST_COMMITS = 32

# The limits keep each subquery an index look-up, whatever the tables' sizes were when it was planned.
_CHANGES = f"""
SELECT known.campaign_id, head.*, commit.*
FROM json_to_recordset(%s::json) AS known (campaign_id text, position bigint, epoch bigint)
LEFT JOIN LATERAL (
    SELECT position, public_position, epoch FROM campaigns WHERE campaign_id = known.campaign_id LIMIT 1
) AS head ON true
LEFT JOIN LATERAL (
    SELECT stream_id, position, public_position, echo, leg, events, details FROM commits
    WHERE head.position > known.position AND campaign_id = known.campaign_id AND position > known.position
    ORDER BY position LIMIT {_MOST_COMMITS}
) AS commit ON true
WHERE (head.position, head.epoch) IS DISTINCT FROM (known.position, known.epoch)
ORDER BY known.campaign_id, commit.position
"""


class Changes(Value):
    """`head` is None for an erased campaign. `commits` are all that led to it, or none if they are many."""

    campaign: str
    head: Head | None
    commits: list[Commit]


async def read_changes(connection: Connection, known: Mapping[str, Head]) -> list[Changes]:
    """For each campaign whose head has moved. It is one snapshot, so no commit outruns a revocation."""
    asked = [{"campaign_id": each, "position": at.position, "epoch": at.epoch} for each, at in known.items()]
    changes = []
    rows = await fetch(connection, _CHANGES, [msgspec.json.encode(asked).decode()])
    for campaign, group in groupby(rows, key=lambda row: row[0]):
        *_, last = own = list(group)
        head = None if last[1] is None else Head(*last[1:4])
        whole = head is not None and last[5] == head.position
        changes.append(Changes(campaign, head, decode_commits(row[4:] for row in own) if whole else []))
    return changes


async def hints(url: str) -> AsyncIterator[list[str]]:
    """The campaigns that each notification names. Some may be missed, so they are only hints."""
    try:
        async with await psycopg.AsyncConnection.connect(
            psycopg.conninfo.make_conninfo(url, **LIBPQ_OPTIONS), autocommit=True, prepare_threshold=None
        ) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            async for notification in connection.notifies():
                yield notification.payload.split()
    except psycopg.Error as error:
        raise Unavailable from error
