"""Stored projections and checkpoints, so that loading a stream costs the same however long it is."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Raw

import domain
from api.store.database import Connection, fetch
from domain.journey.play import Views
from domain.timeline.record import Bookmark
from domain.values import Value

# Checkpoints have the slots above these.
PROJECTION_SLOT = 0
WORLD_SLOT = -1
OUTLINE_SLOT = -2

_LARGEST = 16 * 2**20


def _fingerprint() -> str:
    digest = sha256(msgspec.__version__.encode())
    for folder in map(Path, domain.__path__):
        for file in sorted(folder.rglob("*.py"), key=Path.as_posix):
            digest.update(f"{file.relative_to(folder).as_posix()}\0{file.read_text('utf-8')}\0".encode())
    return digest.hexdigest()[:16]


# Any change to the domain may change what a fold makes, so code reads only the snapshots that it wrote.
FINGERPRINT = _fingerprint()

_OF_STREAM = f"FROM snapshots WHERE campaign_id = %s AND stream_id = %s AND fingerprint = '{FINGERPRINT}'"


class Snapshot(Value):
    stream: str
    slot: int
    position: int
    public_position: int
    leg: int
    projection: Raw


class StreamEnd(NamedTuple):
    """A stream's last commit, and its stored outline, which may be of another."""

    stream: str
    position: int
    stamp: int
    outline: bytes | None


def worth_storing(snapshots: Iterable[Snapshot]) -> list[Snapshot]:
    """A huge one would be copied and decoded whole, whereas a replay goes a page at a time."""
    return [each for each in snapshots if len(each.projection) <= _LARGEST]


async def read_projection(
    connection: Connection, campaign: str, stream: str, slot: int = PROJECTION_SLOT
) -> bytes | None:
    query = f"SELECT projection {_OF_STREAM} AND slot = %s"
    row = await (await connection.execute(query, [campaign, stream, slot], binary=True)).fetchone()
    return row[0] if row else None


async def read_ends(
    connection: Connection, campaign: str, streams: Sequence[str], until: int
) -> list[StreamEnd]:
    query = f"""
        SELECT stream, position, stamp, (
            SELECT projection FROM snapshots WHERE campaign_id = %(campaign)s AND stream_id = stream
                AND slot = {OUTLINE_SLOT} AND fingerprint = '{FINGERPRINT}'
        ) FROM unnest(%(streams)s::text[]) AS stream, LATERAL (
            SELECT position, stamp FROM commits
            WHERE campaign_id = %(campaign)s AND stream_id = stream AND position <= %(until)s
            ORDER BY position DESC LIMIT 1
        ) AS last"""
    parameters = {"campaign": campaign, "streams": streams, "until": until}
    rows = await (await connection.execute(query, parameters, binary=True)).fetchall()
    return list(map(StreamEnd._make, rows))


async def read_bookmarks(connection: Connection, campaign: str, stream: str) -> list[Bookmark]:
    query = f"SELECT slot, position, public_position, leg {_OF_STREAM} AND slot > {PROJECTION_SLOT}"
    rows = await fetch(connection, query, [campaign, stream])
    return [Bookmark(slot, Views(position, public), leg) for slot, position, public, leg in rows]


async def read_checkpoint(
    connection: Connection, campaign: str, stream: str, bookmark: Bookmark
) -> bytes | None:
    """None if a later one has taken its slot."""
    query = f"SELECT projection {_OF_STREAM} AND slot = %s AND position = %s"
    cursor = await connection.execute(query, [campaign, stream, bookmark.slot, bookmark.tips.gm], binary=True)
    row = await cursor.fetchone()
    return row[0] if row else None
