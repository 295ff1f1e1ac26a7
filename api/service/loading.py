"""Getting a stream's projection: from memory, from its snapshot, or by replay."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import msgspec

from api.service.cache import Cached
from api.service.host import Host
from api.store.log import END, read_stream
from api.store.snapshots import Snapshot, read_snapshot
from domain.journey.play import Reducer, S
from domain.timeline.commits import Commit
from domain.timeline.projection import Projection, catch_up, project

R = TypeVar("R")


async def load(host: Host, campaign: Cached, stream: str, reducer: Reducer[S]) -> Projection[S]:
    """At least as new as the cached head."""
    if projection := campaign.streams.get(stream):
        return projection
    head = campaign.head
    projection = await read_projection(host, campaign, stream, reducer)
    if campaign.head is head:
        campaign.keep(stream, projection)
    return projection


async def read_projection(host: Host, campaign: Cached, stream: str, reducer: Reducer[S]) -> Projection[S]:
    """As the log has it now. A rewind to before the stored snapshot leaves a new one."""

    async def caught_up(start: Projection[S] | None) -> Projection[S] | None:
        if start is None:
            return None
        return catch_up(reducer, start, await read_stream(connection, campaign.id, stream, start.position))

    async with host.database.connection() as connection:
        projection = await caught_up(campaign.behind.get(stream))
        if projection is None and (snapshot := await read_snapshot(connection, campaign.id, stream)):
            projection = await caught_up(unpack(snapshot, reducer))
    return projection or await replay(host, campaign, stream, reducer)


async def replay(
    host: Host, campaign: Cached, stream: str, reducer: Reducer[S], until: int = END
) -> Projection[S]:
    return await study(host, campaign, stream, until, partial(project, reducer))


async def study(host: Host, campaign: Cached, stream: str, until: int, job: Callable[[list[Commit]], R]) -> R:
    """Runs a job on a stream's whole record.

    Requests wait here before they read it, so one campaign has one connection and one record in memory.
    """
    async with campaign.studying:
        async with host.database.connection() as connection:
            record = await read_stream(connection, campaign.id, stream, until=until)
        return await host.work(campaign, lambda: job(record))


def pack(stream: str, projection: Projection[S]) -> Snapshot:
    return Snapshot(stream, projection.position, msgspec.Raw(msgspec.json.encode(projection)))


def unpack(snapshot: Snapshot, reducer: Reducer[S]) -> Projection[S] | None:
    """None if it is damaged: the log is the truth, and a replay takes its place."""
    # msgspec needs the state's type, which only the story knows.
    kind: type[Projection[S]] = cast("Any", Projection)[type(reducer.blank)]
    try:
        return msgspec.json.decode(snapshot.projection, type=kind)
    except msgspec.DecodeError:
        return None
