"""Undo, redo and amendment, for real or as a dry run."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta

from api.service import chance
from api.service.credentials import Intent
from api.service.errors import Stale
from api.service.journeys import open_expected
from api.service.loading import unpack
from api.service.seats import Opened, Seat
from api.service.writing import Draft, Expected, Written, write
from api.store.heads import Head
from api.store.snapshots import read_snapshot
from domain.campaign import Roster
from domain.games import AnyView
from domain.journey.play import World
from domain.timeline.amend import Conflicted
from domain.timeline.commits import Commit
from domain.timeline.differences import Difference, differences
from domain.timeline.events import Revision
from domain.timeline.replay import Conflict
from domain.timeline.revising import Change, Past, Revised
from domain.values import Id, Value


class DryRun(Value):
    """What a change to the past would do. Nothing was rolled or written."""

    differences: tuple[Difference, ...]
    conflicts: tuple[Conflict, ...]
    provisional: Annotated[
        bool, Meta(description="Dice still to be rolled stand at a middling face, so the result may differ.")
    ]
    seen_count: Annotated[
        int, Meta(description="How many events that players have seen would be taken back.")
    ]
    seen: Annotated[tuple[str, ...], Meta(description="The narration of the latest 100 of those.")]
    continued_by: Annotated[tuple[Id, ...], Meta(description="Later journeys that started from this one.")]
    state: AnyView


async def revise(seat: Seat, intent: Intent, journey_id: str, change: Change, expected: Expected) -> Written:
    async def compose(draft: Draft) -> None:
        journey = await open_expected(seat, journey_id, expected)
        if journey.projection.position > draft.head.position:
            # A rewind cannot be numbered before what it takes back. The loop reads the head and asks again.
            raise Stale("The journey has moved on; read it again.")
        revised = await _draft(seat, journey, change, draft, chance.throw)
        if revised.conflicts:
            raise Conflicted(revised.conflicts)
        draft.keep(journey_id, journey.projection if revised.from_checkpoint else None, revised.projection)

    return await write(seat, intent.receipt, compose)


async def dry_run(seat: Seat, journey_id: str, change: Change) -> DryRun:
    journey = await seat.open(journey_id)
    tallies = journey.projection.tallies
    draft = Draft(Head(tallies.gm.version, tallies.public.version), seat.actor)
    revised = await _draft(seat, journey, change, draft, None)
    revision = draft.scribe.commits[0].events[0]
    assert isinstance(revision, Revision)
    state = journey.view_of(revised.projection.views.gm, journey.tally.version)
    return DryRun(
        differences=tuple(differences(journey.view(), state)),
        conflicts=tuple(revised.conflicts),
        provisional=revised.provisional,
        seen_count=revision.seen_count,
        seen=revision.seen,
        continued_by=revision.continued_by,
        state=state,
    )


async def _draft(
    seat: Seat, journey: Opened, change: Change, draft: Draft, throw: Callable[[int], int] | None
) -> Revised[Any]:
    game, now, campaign = journey.game, journey.projection, await seat.campaign()
    world = World(Roster(campaign, game, with_retired=True), await seat.assets(game.assets(now.views.gm)))
    async with seat.host.database.connection() as connection:
        snapshot = await read_snapshot(connection, seat.cached.id, journey.id)

    def revise_record(record: list[Commit]) -> Revised[Any]:
        checkpoint = unpack(snapshot, game.story) if snapshot and snapshot.position <= now.position else None
        past = Past(game, world, record, now, campaign.sequels(journey.id), checkpoint)
        return past.revise(change, draft.author, draft.scribe, throw)

    return await seat.study(journey, revise_record)
