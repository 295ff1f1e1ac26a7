"""What an attempt to write would append, and what a write did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from api.service import chance
from api.service.repository.reading import CampaignReader, LoadedJourney
from api.service.snapshots import pack, pack_checkpoints
from api.store.appending import Append, prepare
from api.store.heads import Head
from api.store.receipts import Receipt
from api.store.snapshots import Snapshot
from domain.campaign import REDUCER, Campaign
from domain.journey.play import Play, Reducer, S
from domain.people import Actor
from domain.timeline.checkpoints import Checkpoint, checkpoint_of, slot_for
from domain.timeline.commits import Call, Commit
from domain.timeline.projection import NO_COUNTERS, Projection, advance
from domain.timeline.withholding import is_taken_back

_SNAPSHOT_EVERY = 500


class PendingAppend:
    """The commits of one attempt to write, and the projections that they would make."""

    def __init__(self, head: Head, author: Actor) -> None:
        self.head = head
        self.author = author
        self.builder = chance.builder_after(head.position, head.public_position)
        self.projections: dict[str, Projection[Any]] = {}
        self.snapshots: list[Snapshot] = []

    def add(self, stream: str, before: Projection[S] | None, call: Call, play: Play[S]) -> Projection[S]:
        commit = self.builder.write(stream, self.author, call, play.narrated, play.dice.drawn)
        after = Projection(play.views, advance(before.counters if before else NO_COUNTERS, (commit,)))
        # The campaign's own stream has no legs, and no past to go back to.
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

    def encode(self, campaign: str, receipt: Receipt | None) -> Append:
        return prepare(campaign, self.head, self.builder.commits, self.snapshots, receipt)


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
        return LoadedJourney(last.stream, game, projection, reader.session.gm)

    async def campaign(self) -> Campaign:
        """The campaign, as a write to its own stream left it."""
        last = self.commits[-1]
        then: Projection[Campaign] | None = self.projections.get(last.stream)
        return (then or await self.reader.as_of(last.stream, REDUCER, last.position)).views.public
