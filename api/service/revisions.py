"""Undo, redo and amendment, for real or as a dry run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from api.service import chance
from api.service.errors import Stale
from api.service.repository import (
    CampaignReader,
    CampaignWriter,
    LoadedJourney,
    LoadedStream,
    PendingAppend,
    Written,
)
from api.service.versions import Expected, require_unchanged
from api.store.amendment_dice import insert_amendment_dice, read_amendment_dice
from api.store.heads import Head, lock_head
from api.store.receipts import Receipt, find_receipt
from domain.games import AnyView
from domain.timeline.amending.conflicts import Conflict, Conflicted
from domain.timeline.amending.dice import FreshDice
from domain.timeline.amending.requests import Amendment
from domain.timeline.announcing import seen_count, seen_lines, withdrawn
from domain.timeline.commits import CommitBuilder
from domain.timeline.differences import Difference, Moment, differences
from domain.timeline.previews import CommandChange, command_changes
from domain.timeline.revising import Past, Revised, RevisionRequest
from domain.timeline.undo import Fork
from domain.values import Id, Value
from domain.world.sequels import drawn_on_by

R = TypeVar("R")

# The write loop meets a refusal by reading the head, and decides again if that has moved.
_MOVED_ON = "The journey has moved on; read it again."


class DryRun(Value):
    """What a change to the past would do. Nothing was rolled or written."""

    differences: tuple[Difference, ...]
    commands: Annotated[
        tuple[CommandChange, ...], Meta(description="Each that would go, come or turn out differently.")
    ]
    conflicts: tuple[Conflict, ...]
    lapsing: Annotated[
        tuple[Conflict, ...],
        Meta(description="Choices that would open and then lapse. Settle each like a conflict, or leave it."),
    ]
    provisional: Annotated[
        bool,
        Meta(
            description="The result may differ: dice still to be rolled stand at a middling face, "
            "and choices still to be made at their first."
        ),
    ]
    seen_count: Annotated[
        int, Meta(description="How many events that players have seen would be taken back.")
    ]
    seen: Annotated[tuple[str, ...], Meta(description="The narration of the latest 100 of those.")]
    continued_by: Annotated[
        tuple[Id, ...], Meta(description="Later journeys that drew on what would go. They keep it.")
    ]
    state: AnyView


async def revise(
    writer: CampaignWriter, journey_id: str, request: RevisionRequest, expected: Expected | None
) -> Written:
    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        attempt = await _attempt(reader, journey_id, request)
        journey = attempt.journey
        require_unchanged(journey, expected)
        require_within_head(journey, pending)
        pending.builder, revised = await attempt.roll_and_revise(pending.head, writer.idempotency.receipt)
        if revised.conflicts:
            raise Conflicted(revised.conflicts)
        assert not revised.provisional, "with dice to throw, only a conflict needs a stand-in"
        pending.happens_in(journey.world)
        pending.keep(
            journey_id, journey.game.reducer, journey.projection, revised.projection, revised.checkpoints
        )

    return await writer.write(decide)


def require_within_head(stream: LoadedStream, pending: PendingAppend) -> None:
    """A rewind cannot be numbered before what it takes back."""
    if stream.projection.position > pending.head.position:
        raise Stale(_MOVED_ON)


async def dry_run(reader: CampaignReader, journey_id: str, request: RevisionRequest) -> DryRun:
    attempt = await _attempt(reader, journey_id, request)
    journey, actor, fresh = attempt.journey, reader.session.actor, await attempt.dice_so_far()
    counters = journey.projection.counters
    builder = chance.builder_after(counters.gm.version, counters.public.version)

    def rehearse(past: Past[Any]) -> DryRun:
        revised = past.revise(attempt.request, actor, builder, fresh)
        fork, state = revised.fork, revised.projection.views.gm
        lost = withdrawn(fork.old, fork.new)
        before, after = Moment(journey.projection.views.gm, fork.old), Moment(state, fork.new)
        return DryRun(
            differences=tuple(differences(past.game, past.context, before, after)),
            commands=tuple(command_changes(fork, recorded_until=journey.counters.version)),
            conflicts=tuple(revised.conflicts),
            lapsing=tuple(revised.lapsing),
            provisional=revised.provisional,
            seen_count=seen_count(lost),
            seen=seen_lines(lost),
            continued_by=past.sequels(fork),
            state=journey.view_of(state, journey.counters.version),
        )

    return await attempt.with_past(rehearse)


@dataclass(frozen=True, slots=True)
class _Attempt:
    """One try at a revision, on the journey as it was loaded."""

    reader: CampaignReader
    journey: LoadedJourney
    request: RevisionRequest

    async def roll_and_revise(
        self, head: Head, receipt: Receipt | None
    ) -> tuple[CommitBuilder, Revised[Any]]:
        """New dice are stored before anyone learns what came of them, so that no try can roll them again."""
        actor = self.reader.session.actor
        fresh, builder = await self.dice_so_far(), chance.builder_after(head.position, head.public_position)
        fresh.throw = chance.throw
        revised = await self.with_past(lambda past: past.revise(self.request, actor, builder, fresh))
        if fresh.thrown and not await self._store_dice(fresh, head, receipt):
            return await self.roll_and_revise(head, receipt)
        return builder, revised

    async def dice_so_far(self) -> FreshDice:
        if not isinstance(self.request, Amendment):
            return FreshDice()
        async with self.reader.connection() as connection:
            return FreshDice(await read_amendment_dice(connection, self.reader.id, self.journey.id))

    async def with_past(self, job: Callable[[Past[Any]], R]) -> R:
        reader, journey = self.reader, self.journey
        game, campaign, world = journey.game, journey.campaign, journey.world
        maps = [*game.assets(journey.projection.views.gm)]
        if maps and world:
            maps += world.reading.maps_met_by(journey.id)
        context = journey.context(await reader.assets(maps), with_retired=True)
        context = context.with_tables(await reader.editions())
        takes_reports = campaign.settings.takes_reports_from(reader.session.actor)

        def sequels(fork: Fork) -> tuple[str, ...]:
            drew = drawn_on_by(world.reading, fork) if world else ()
            return tuple(dict.fromkeys((*campaign.sequels(journey.id), *drew)))

        return await reader.with_record(
            journey, lambda record: job(Past(game, context, record, sequels, takes_reports))
        )

    async def _store_dice(self, fresh: FreshDice, head: Head, receipt: Receipt | None) -> bool:
        """False if another try stored its dice first."""
        campaign = self.reader.id
        async with self.reader.connection() as connection, connection.transaction():
            # These are stored apart from the append, so they too must prove that the token still holds.
            if await lock_head(connection, campaign) != head:
                raise Stale(_MOVED_ON)
            if receipt and await find_receipt(connection, campaign, receipt):
                # A repeat gets the first reply, so nobody learns of these dice.
                return True
            return await insert_amendment_dice(connection, campaign, self.journey.id, fresh.thrown)


async def _attempt(reader: CampaignReader, journey_id: str, request: RevisionRequest) -> _Attempt:
    journey = await reader.journey(journey_id)
    checked = request.checked(journey.game) if isinstance(request, Amendment) else request
    return _Attempt(reader, journey, checked)
