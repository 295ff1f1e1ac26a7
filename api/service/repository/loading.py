"""Reading from the database what the cache lacks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from api.service.repository.stream_store import StreamStore
from api.service.snapshots import unpack, unpack_outline
from api.service.threads import Threads
from api.store.database import Database
from api.store.log import read_since
from api.store.maps import StoredMap, find_map
from api.store.snapshots import read_ends, read_projection
from api.store.tokens import MemberKey, find_member
from domain.errors import Damaged, Rejected
from domain.journey.play import Reducer, S
from domain.people import Member
from domain.timeline.outline import Outline
from domain.timeline.projection import NO_COUNTERS, Projection
from domain.timeline.record import catch_up, played_on


class Loader:
    def __init__(self, database: Database, threads: Threads) -> None:
        self.database = database
        self.threads = threads

    async def member(self, campaign: str, key: MemberKey) -> tuple[Member, int] | None:
        async with self.database.connection() as connection:
            return await find_member(connection, campaign, key)

    async def map(self, campaign: str, map_id: str) -> tuple[StoredMap, int] | None:
        async with self.database.connection() as connection:
            return await find_map(connection, campaign, map_id)

    async def outlines(
        self, campaign: str, journeys: Sequence[str], until: int, earlier: Mapping[str, Outline | None]
    ) -> dict[str, Outline]:
        """Those, stored or `earlier`, that are of their journey's last commit as of a position."""
        async with self.database.connection() as connection:
            ends = await read_ends(connection, campaign, journeys, until)
        return {
            end.stream: outline
            for end in ends
            for outline in (earlier.get(end.stream), unpack_outline(end.outline))
            if outline and (outline.position, outline.stamp) == (end.position, end.stamp)
        }

    async def projection(
        self,
        campaign: str,
        stream: str,
        reducer: Reducer[S],
        until: int,
        earlier: Projection[S] | None = None,
    ) -> Projection[S]:
        """As of a position, or of the snapshot if that is later. It goes on from `earlier` if it can."""
        if earlier and (projection := await self._briefly(campaign, stream, reducer, earlier, until)):
            return projection
        async with self.database.connection() as connection:
            stored = await read_projection(connection, campaign, stream)
        snapshot = unpack(stored, reducer)
        if snapshot and snapshot.position >= until:
            return snapshot
        if snapshot and (projection := await self._briefly(campaign, stream, reducer, snapshot, until)):
            return projection
        return await self.replay(campaign, stream, reducer, until, snapshot)

    async def replay(
        self, campaign: str, stream: str, reducer: Reducer[S], until: int, start: Projection[S] | None = None
    ) -> Projection[S]:
        store = StreamStore(self.database, campaign, stream, reducer)
        earlier = start or Projection(reducer.start, NO_COUNTERS)
        with folding(f"journey {stream}"):
            projection = await self.threads.run(campaign, lambda: catch_up(reducer, store, earlier, until))
        if not projection.position:
            raise Damaged(f"Journey {stream} has no events.")
        return projection

    async def _briefly(
        self, campaign: str, stream: str, reducer: Reducer[S], earlier: Projection[S], until: int
    ) -> Projection[S] | None:
        """None unless the log still leads to `earlier`, and what follows is short and has no rewind."""
        async with self.database.connection() as connection:
            later = await read_since(
                connection, campaign, stream, earlier.position, earlier.counters.gm.stamp, until
            )
        with folding(f"journey {stream}"):
            return None if later is None else played_on(reducer, earlier, later)


@contextmanager
def folding(whose: str) -> Iterator[None]:
    """A fold trusts its events, and fails in these ways on those that no rule made."""
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError, Rejected) as error:
        raise Damaged(f"The events of {whose} cannot be replayed.") from error
