"""Loading a world, which is the fold of many streams."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from api.service.repository.loading import Loader, folding
from api.service.snapshots import unpack_world
from api.store.log import CommitRow, decode_commits, read_rows
from api.store.snapshots import WORLD_SLOT, read_projection
from domain.timeline.commits import Commit
from domain.timeline.record import Window
from domain.timeline.standing import rewind_of
from domain.world.projection import WorldProjection
from domain.world.reading import Drawn

# Few enough to decode and fold on the event loop.
_FEW, _FEW_BYTES = 32, 128 * 1024


@dataclass(frozen=True, slots=True)
class CachedWorld:
    """`unsaved` is the bytes of its commits since its last snapshot, as far as this process knows."""

    projection: WorldProjection
    unsaved: int = 0
    drawn: dict[bool, Drawn] = field(default_factory=dict)

    def after(self, commits: Sequence[Commit]) -> "CachedWorld":
        unsaved = self.unsaved + sum(each.size for each in commits)
        return CachedWorld(self.projection.after(commits), unsaved, self.drawn)


def is_quick_to_fold(commits: Sequence[Commit]) -> bool:
    """An undo can mean redrawing much of the shared chart."""
    return len(commits) <= _FEW and not any(map(rewind_of, commits))


@dataclass(frozen=True, slots=True)
class WorldLoader:
    """`streams` are the world's own, and then its journeys'."""

    loader: Loader
    campaign: str
    streams: list[str]

    async def load(self, until: int, earlier: CachedWorld | None) -> CachedWorld:
        """As of a position, or of the snapshot if that is later. It goes on from `earlier` if it can."""
        if earlier and (world := await self._caught_up(earlier, until)):
            return world
        async with self.loader.database.connection() as connection:
            stored = await read_projection(connection, self.campaign, self.streams[0], WORLD_SLOT)
        snapshot = await self.loader.threads.run(self.campaign, partial(unpack_world, stored))
        if snapshot and snapshot.position >= until:
            return CachedWorld(snapshot)
        world = await self._caught_up(CachedWorld(snapshot), until) if snapshot else None
        world = world or await self._caught_up(CachedWorld(WorldProjection()), until)
        assert world, "every log leads on from its start"
        return world

    async def _caught_up(self, world: CachedWorld, until: int) -> CachedWorld | None:
        """None unless the log still has its last commit."""
        known = world.projection
        window: Window | None = Window(gm=True, after=max(known.position - 1, 0), until=until, limit=1_024)
        while window:
            page, heavy = await self._page(window)
            window = window.following(page)
            if known.position:
                if not page or (page[0].position, page[0].stamp) != (known.position, known.stamp):
                    return None
                page, known = page[1:], WorldProjection()
            fold = partial(world.after, page)
            with folding(f"world {self.streams[0]}"):
                quick = not heavy and is_quick_to_fold(page)
                world = fold() if quick else await self.loader.threads.run(self.campaign, fold)
        return world

    async def _page(self, window: Window) -> tuple[list[Commit], bool]:
        """With whether it was too much for the event loop."""
        async with self.loader.database.connection() as connection:
            rows = await read_rows(connection, self.campaign, self.streams, window)
        if sum(CommitRow(*row).size for row in rows) <= _FEW_BYTES:
            return decode_commits(rows), False
        return await self.loader.threads.run(self.campaign, partial(decode_commits, rows)), True
