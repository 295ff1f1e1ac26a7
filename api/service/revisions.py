"""Undo, redo and amendment, for real or as a dry run."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from msgspec import Meta

from api.service import chance
from api.service.credentials import Intent
from api.service.errors import Stale, Unauthorized
from api.service.journeys import open_expected
from api.service.loading import unpack
from api.service.seats import Opened, Seat
from api.service.writing import Draft, Expected, Written, write
from api.store.amendment_dice import insert_amendment_dice, read_amendment_dice
from api.store.heads import Head, lock_head
from api.store.receipts import Receipt, find_receipt
from api.store.snapshots import read_snapshot
from domain.campaign import Roster
from domain.games import AnyView
from domain.journey.play import World
from domain.timeline.amending.conflicts import Conflict, Conflicted
from domain.timeline.amending.dice import FreshDice
from domain.timeline.amending.requests import Amendment
from domain.timeline.announcing import seen_count, seen_lines, withdrawn
from domain.timeline.commits import Commit, CommitBuilder
from domain.timeline.differences import Difference, Moment, differences
from domain.timeline.previews import CommandChange, command_changes
from domain.timeline.revising import Past, Revised, RevisionRequest
from domain.values import Id, Value

R = TypeVar("R")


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
    continued_by: Annotated[tuple[Id, ...], Meta(description="Later journeys that started from this one.")]
    state: AnyView


async def revise(
    seat: Seat, intent: Intent, journey_id: str, change: RevisionRequest, expected: Expected
) -> Written:
    async def compose(draft: Draft) -> None:
        journey = await open_expected(seat, journey_id, expected)
        if journey.projection.position > draft.head.position:
            # A rewind cannot be numbered before what it takes back. The loop reads the head and asks again.
            raise Stale("The journey has moved on; read it again.")
        draft.builder, revised = await _roll_and_revise(seat, journey, change, draft, intent.receipt)
        if revised.conflicts:
            raise Conflicted(revised.conflicts)
        assert not revised.provisional, "with dice to throw, only a conflict needs a stand-in"
        draft.keep(journey_id, journey.projection if revised.from_checkpoint else None, revised.projection)

    return await write(seat, intent.receipt, compose)


async def dry_run(seat: Seat, journey_id: str, change: RevisionRequest) -> DryRun:
    journey = await seat.open(journey_id)
    counters, fresh = journey.projection.counters, await _dice_so_far(seat, journey, change)
    builder = Draft(Head(counters.gm.version, counters.public.version), seat.actor).builder

    def rehearse(past: Past[Any]) -> DryRun:
        revised = past.revise(change, seat.actor, builder, fresh)
        fork, state = revised.fork, revised.projection.views.gm
        lost = withdrawn(fork.old, fork.new)
        before, after = Moment(journey.state, fork.old), Moment(state, fork.new)
        return DryRun(
            differences=tuple(differences(past.game, past.world, before, after)),
            commands=tuple(command_changes(fork, recorded_until=journey.counters.version)),
            conflicts=tuple(revised.conflicts),
            lapsing=tuple(revised.lapsing),
            provisional=revised.provisional,
            seen_count=seen_count(lost),
            seen=seen_lines(lost),
            continued_by=past.sequels,
            state=journey.view_of(state, journey.counters.version),
        )

    return await _with_past(seat, journey, rehearse)


async def _roll_and_revise(
    seat: Seat, journey: Opened, change: RevisionRequest, draft: Draft, receipt: Receipt | None
) -> tuple[CommitBuilder, Revised[Any]]:
    """New dice are stored before anyone learns what came of them, so that no try can roll them again."""
    fresh, builder = await _dice_so_far(seat, journey, change), Draft(draft.head, draft.author).builder
    fresh.throw = chance.throw
    revised = await _with_past(seat, journey, lambda past: past.revise(change, draft.author, builder, fresh))
    if fresh.thrown and not await _hold(seat, journey, fresh, receipt):
        return await _roll_and_revise(seat, journey, change, draft, receipt)
    return builder, revised


async def _dice_so_far(seat: Seat, journey: Opened, change: RevisionRequest) -> FreshDice:
    if not isinstance(change, Amendment):
        return FreshDice()
    async with seat.host.database.connection() as connection:
        return FreshDice(await read_amendment_dice(connection, seat.cached.id, journey.id))


async def _hold(seat: Seat, journey: Opened, fresh: FreshDice, receipt: Receipt | None) -> bool:
    """False if another try stored its dice first."""
    async with seat.host.database.transaction() as connection:
        if await lock_head(connection, seat.cached.id) is None:
            raise Unauthorized
        if receipt and await find_receipt(connection, seat.cached.id, receipt):
            # A repeat gets the first reply, so nobody learns of these dice.
            return True
        return await insert_amendment_dice(connection, seat.cached.id, journey.id, fresh.thrown)


async def _with_past(seat: Seat, journey: Opened, job: Callable[[Past[Any]], R]) -> R:
    game, now, campaign = journey.game, journey.projection, await seat.campaign()
    world = World(Roster(campaign, game, with_retired=True), await seat.assets(game.assets(now.views.gm)))
    takes_reports = campaign.settings.takes_reports_from(seat.actor)
    async with seat.host.database.connection() as connection:
        snapshot = await read_snapshot(connection, seat.cached.id, journey.id)

    def run(record: list[Commit]) -> R:
        checkpoint = (
            unpack(snapshot, game.reducer) if snapshot and snapshot.position <= now.position else None
        )
        return job(Past(game, world, record, now, campaign.sequels(journey.id), checkpoint, takes_reports))

    return await seat.study(journey, run)
