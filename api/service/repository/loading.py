"""Reading from the database what the cache lacks."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from api.service.snapshots import unpack
from api.service.threads import CampaignLocks, Threads
from api.store.database import Database
from api.store.log import END, read_stream
from api.store.snapshots import read_snapshot
from api.store.tokens import find_actor
from domain.journey.play import Reducer, S
from domain.people import Actor
from domain.timeline.commits import Commit
from domain.timeline.projection import Projection, catch_up, project

R = TypeVar("R")


class Loader:
    def __init__(self, database: Database, threads: Threads) -> None:
        self.database = database
        self._threads = threads
        self._turns = CampaignLocks()

    async def actor(self, campaign: str, token_hash: str) -> Actor | None:
        async with self.database.connection() as connection:
            return await find_actor(connection, campaign, token_hash)

    async def projection(
        self, campaign: str, stream: str, reducer: Reducer[S], earlier: Projection[S] | None = None
    ) -> Projection[S]:
        """As the log has it now: by going on from an earlier projection or a snapshot, or else by replay."""

        async def caught_up(start: Projection[S] | None) -> Projection[S] | None:
            if start is None:
                return None
            return catch_up(reducer, start, await read_stream(connection, campaign, stream, start.position))

        async with self.database.connection() as connection:
            projection = await caught_up(earlier)
            if projection is None and (snapshot := await read_snapshot(connection, campaign, stream)):
                projection = await caught_up(unpack(snapshot, reducer))
        return projection or await self.with_full_history(campaign, stream, END, partial(project, reducer))

    async def with_full_history(
        self, campaign: str, stream: str, until: int, job: Callable[[list[Commit]], R]
    ) -> R:
        """Runs a job on a stream's whole record, in a thread.

        Requests wait here before they read it, so one campaign has one connection and one record in memory.
        """
        async with self._turns[campaign]:
            async with self.database.connection() as connection:
                record = await read_stream(connection, campaign, stream, until=until)
            return await self._threads.run(campaign, lambda: job(record))
