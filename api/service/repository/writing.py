"""What an attempt to write would append, and what a write did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from api.service import chance
from api.service.repository.loaded import LoadedJourney, LoadedWorld
from api.service.repository.reading import CampaignReader
from api.service.repository.world_loading import CachedWorld, is_quick_to_fold
from api.service.snapshots import pack, pack_checkpoints, pack_outline, pack_world
from api.store.appending import Append, prepare
from api.store.heads import Head
from api.store.receipts import Receipt
from api.store.snapshots import Snapshot
from domain.campaign import REDUCER, Campaign
from domain.journey.play import Play, Reducer, S
from domain.journey.state import UNFINISHED, Journey
from domain.journey.world import WorldMark
from domain.people import Actor
from domain.timeline.checkpoints import Checkpoint, checkpoint_of, slot_for
from domain.timeline.commits import Call, Commit
from domain.timeline.projection import NO_COUNTERS, Projection, advance
from domain.timeline.withholding import is_taken_back
from domain.world.projection import WorldProjection
from domain.world.reading import WorldReading

_SNAPSHOT_EVERY = 500
# A cold world folds at most about this much of its log.
_WORLD_SNAPSHOT_BYTES = 2**20
# More than this, as in a long amendment, are encoded in a thread.
_FEW_COMMITS = 32


class PendingAppend:
    """The commits of one attempt to write, and the projections that they would make."""

    def __init__(self, head: Head, author: Actor) -> None:
        self.head = head
        self.author = author
        self.builder = chance.builder_after(head.position, head.public_position)
        self.projections: dict[str, Projection[Any]] = {}
        self.snapshots: list[Snapshot] = []
        self._world: LoadedWorld | None = None
        self.worlds: dict[str, CachedWorld] = {}
        # Whoever may record megabytes in one commit says so.
        self.may_be_large = False

    def happens_in(self, world: LoadedWorld | None) -> None:
        """Whoever writes to a world, or to a journey in one, says so."""
        self._world = world

    def new_world(self, campaign: Campaign, world: str) -> LoadedWorld:
        cached = CachedWorld(WorldProjection())
        mark = WorldMark(world, self.head.position, self.head.public_position)
        return LoadedWorld(cached, WorldReading.of(campaign, cached.projection, mark))

    @property
    def is_quick_to_encode(self) -> bool:
        commits = self.builder.commits
        if self._world is None:
            return len(commits) <= _FEW_COMMITS and not self.may_be_large
        return is_quick_to_fold(commits) and not self._is_due(self._world.cached)

    def add(self, stream: str, before: Projection[S] | None, call: Call, play: Play[S]) -> Projection[S]:
        commit = self.builder.write(
            stream, self.author, call, play.narrated, play.dice.drawn, world=play.context.mark
        )
        after = Projection(play.views, advance(before.counters if before else NO_COUNTERS, (commit,)))
        # A stream with no legs is a world's, which is quick to fold, or the campaign's, which has no undo.
        slot = commit.leg and slot_for(before.standing if before else 0, after.standing)
        self.keep(stream, play.reducer, before, after, {slot: checkpoint_of(after)} if slot else {})
        return after

    def keep(
        self,
        stream: str,
        reducer: Reducer[S],
        before: Projection[S] | None,
        after: Projection[S],
        checkpoints: Mapping[int, Checkpoint[S]],
    ) -> None:
        self.projections[stream] = after
        self.snapshots += pack_checkpoints(stream, reducer, checkpoints)
        if before is None or before.recorded // _SNAPSHOT_EVERY != after.recorded // _SNAPSHOT_EVERY:
            self.snapshots.append(pack(stream, after))
        # One in play has none kept for it, which would cost every command a row.
        state = after.views.gm
        if isinstance(state, Journey) and (before is None or state.status not in UNFINISHED):
            self.snapshots.append(pack_outline(stream, after))

    def encode(self, campaign: str, receipt: Receipt | None) -> Append:
        """Then `worlds` has what the append makes of its world."""
        commits, world = self.builder.commits, self._world
        if world is None:
            return prepare(campaign, self.head, commits, self.snapshots, receipt)
        cached = world.cached.after([each for each in commits if each.stream != campaign])
        saved = [pack_world(world.id, cached.projection)] if self._is_due(world.cached) else []
        append = prepare(campaign, self.head, commits, [*self.snapshots, *saved], receipt)
        unsaved = 0 if saved else cached.unsaved + append.head.size - self.head.size
        self.worlds = {world.id: replace(cached, unsaved=unsaved)}
        return append

    def _is_due(self, world: CachedWorld) -> bool:
        """Never on setting out, which writes to two streams, and should cost the same in any world."""
        return world.unsaved >= _WORLD_SNAPSHOT_BYTES and len(self.projections) == 1


@dataclass(frozen=True, slots=True)
class Written:
    """What a request appended. A repeat finds its first and last commits again, and has no projections."""

    reader: CampaignReader
    commits: Sequence[Commit]
    projections: dict[str, Projection[Any]]

    async def journey(self) -> LoadedJourney:
        """The journey that it wrote to, as it was left; for a player, as it is if that was taken back."""
        reader, last = self.reader, self.commits[-1]
        game, projection = (await reader.campaign()).game(last.stream), self.projections.get(last.stream)
        if projection is None:
            now = await reader.journey(last.stream)
            withheld = not now.gm and is_taken_back(last, now.counters.active)
            if withheld or now.projection.position == last.position:
                return now
            projection = await reader.as_of(last.stream, game.reducer, last.position)
        return await reader.journey(last.stream, projection)

    async def campaign(self) -> Campaign:
        """The campaign, in the session's view, as a write to its own stream left it."""
        last = self.commits[-1]
        then: Projection[Campaign] | None = self.projections.get(last.stream)
        then = then or await self.reader.as_of(last.stream, REDUCER, last.position)
        return then.views.of(gm=self.reader.session.gm)
