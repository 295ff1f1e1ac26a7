"""Appending to campaigns' logs, through the function in `routines.py`."""

from collections.abc import Sequence

import msgspec
import psycopg
from msgspec import Raw
from msgspec.structs import replace

from api.store.batching import Batcher
from api.store.database import Connection, Database, fetch
from api.store.heads import CHANNEL, Head, announce
from api.store.receipts import Receipt
from api.store.snapshots import FINGERPRINT, Snapshot, worth_storing
from domain.catalogue import EVENTS_VERSION, decode_events
from domain.stored import decode_stored
from domain.timeline.commits import Commit, Details
from domain.values import Value

# A notification lists its batch's campaigns, and must stay under 8,000 bytes.
_BATCH = 128
# A larger append takes a connection of its own, so that it holds nobody else's up.
_SHARED_BYTES = 256 * 1024

# Each parameter has a line for each append. Nested in one JSON value, their rows would be parsed twice more.
_APPEND_ALL = f"""
SELECT appended, pg_notify('{CHANNEL}', appended) FROM (
    SELECT string_agg(campaign, ' ') AS appended
    FROM unnest({", ".join(["string_to_array(%s, chr(10))"] * 4)})
        AS append (campaign, heads, commits, snapshots)
    WHERE append_commits(campaign, heads::json, commits::json, snapshots::json)
) AS batch WHERE appended IS NOT NULL
"""

_encode = msgspec.json.Encoder().encode


class Append(Value):
    """Commits for one campaign, encoded, and the head that they lead to. All of them are stored, or none."""

    campaign: str
    head: Head
    largest_commit: int
    arguments: tuple[str, str, str, str]


class _CommitRow(Value):
    position: int
    public_position: int
    stream: str
    leg: int
    echo: bool
    events: Raw
    details: Raw


def prepare(
    campaign: str,
    before: Head,
    commits: Sequence[Commit],
    snapshots: Sequence[Snapshot] = (),
    receipt: Receipt | None = None,
) -> Append:
    rows = [_row(commit) for commit in commits]
    sizes = [len(row.events) + len(row.details) for row in rows]
    last = commits[-1] if commits else before
    public_position = max([before.public_position, *(row.public_position for row in rows)])
    size = before.size + sum(sizes)
    after = replace(
        before, position=last.position, public_position=public_position, stamp=last.stamp, size=size
    )
    heads = {
        "after_position": before.position,
        "after_stamp": before.stamp,
        "epoch": before.epoch,
        "position": after.position,
        "public_position": after.public_position,
        "stamp": after.stamp,
        "size": after.size,
        "key_hash": receipt and receipt.key_hash,
        "request_hash": receipt and receipt.request_hash,
        "version": EVENTS_VERSION,
        "fingerprint": FINGERPRINT,
    }
    arguments = (campaign, _line(heads), _line(rows), _line(worth_storing(snapshots)))
    return Append(campaign, after, max(sizes, default=0), arguments)


def _line(value: object) -> str:
    """A stored command's body is kept as it was sent, and so might have line breaks between its values."""
    return _encode(value).decode().replace("\n", " ")


def _row(commit: Commit) -> _CommitRow:
    events, details = _encode(commit.events), _encode(commit.kept_details)
    # Encoding checks no types. Whatever a faulty rule has made, the log must never hold what it cannot read.
    decode_events(events)
    decode_stored(details, Details)
    return _CommitRow(
        commit.position,
        commit.public_position,
        commit.stream,
        commit.leg,
        commit.echo,
        Raw(events),
        Raw(details),
    )


async def append_one(connection: Connection, append: Append) -> bool:
    """Whether it won. Citus hands a call to a worker only if it is alone in its statement."""
    query = "SELECT append_commits(%s, %s::json, %s::json, %s::json)"
    won: bool = (await fetch(connection, query, append.arguments))[0][0]
    return won


async def append_all(connection: Connection, appends: Sequence[Append]) -> list[bool]:
    """Whether each one won. Of two for one campaign, the second loses."""
    firsts = {append.campaign: append for append in reversed(appends)}
    columns = zip(*(append.arguments for append in firsts.values()), strict=True)
    rows = await fetch(connection, _APPEND_ALL, ["\n".join(column) for column in columns])
    won = set(rows[0][0].split()) if rows else set()
    return [append.campaign in won and firsts[append.campaign] is append for append in appends]


class Appender:
    """Group commit: concurrent appends share a statement, and so one flush to disk.

    On Citus each goes alone, since a statement for several workers would need a commit in two phases.
    """

    def __init__(self, shared: Database, spare: Database) -> None:
        self._shared = shared
        self._spare = spare
        self._batcher = Batcher[Append, bool](self._append_batch, _BATCH)

    async def append(self, append: Append) -> bool:
        if sum(map(len, append.arguments)) <= _SHARED_BYTES and not self._shared.distributed:
            return await self._batcher.submit(append)
        async with self._spare.connection() as connection:
            if won := await append_one(connection, append):
                await announce(connection, append.campaign)
        return won

    async def _append_batch(self, appends: Sequence[Append]) -> Sequence[bool | Exception]:
        async with self._shared.connection() as connection:
            try:
                return await append_all(connection, appends)
            except (psycopg.DataError, psycopg.IntegrityError):
                # One command's fault must not fail its neighbours.
                return [await _append_alone(connection, append) for append in appends]


async def _append_alone(connection: Connection, append: Append) -> bool | Exception:
    try:
        return (await append_all(connection, [append]))[0]
    except (psycopg.DataError, psycopg.IntegrityError) as error:
        return error
