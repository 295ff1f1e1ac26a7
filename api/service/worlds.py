"""Making a world, its commands, and undoing them."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from api.service import campaigns, chance, images, vocabulary
from api.service.repository import (
    CampaignReader,
    CampaignWriter,
    LoadedWorld,
    LoadedWorldRecord,
    PendingAppend,
    Written,
)
from api.service.revisions import require_within_head
from api.service.versions import Expected, require_unchanged
from domain.campaign import Campaign, save_tables
from domain.dice import Dice
from domain.events import Event
from domain.journey.commands import Command
from domain.journey.play import Play, Views
from domain.land.ground import Land
from domain.offers.answering import answered
from domain.timeline.announcing import seen_count, seen_lines, withdrawn
from domain.timeline.commits import CommitBuilder, call_of
from domain.timeline.previews import CommandChange, command_changes
from domain.timeline.projection import require_room
from domain.timeline.record import Record
from domain.timeline.revising import Revised, rewind
from domain.timeline.undo import Redo, Undo
from domain.values import Id, Value
from domain.world.commands import NewWorld
from domain.world.offers import find_world_offer
from domain.world.reading import WorldReading
from domain.world.reducer import REDUCER
from domain.world.rules.desk import Desk, land_of
from domain.world.rules.land import require_same_layout
from domain.world.rules.listing import (
    RULE_FOR,
    images_needed,
    make_world,
    maps_needed,
    open_world,
    tables_needed,
)
from domain.world.sequels import drawn_on_by
from domain.world.state import WorldState


class WorldDryRun(Value):
    """What an undo or a redo of a world's record would do. Nothing was written."""

    commands: Annotated[tuple[CommandChange, ...], Meta(description="Each that would go or come back.")]
    seen_count: Annotated[int, Meta(description="How many events that players have seen would go.")]
    seen: Annotated[tuple[str, ...], Meta(description="The narration of the latest 100 of those.")]
    continued_by: Annotated[tuple[Id, ...], Meta(description="Journeys that drew on it. They keep that.")]


async def make(writer: CampaignWriter, new: NewWorld) -> tuple[str, Written]:
    world_id, call = writer.idempotency.id("world"), call_of("create-world", new)

    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        before = await reader.campaign_projection()
        opening = (*open_world(before.views.gm, world_id, new), *_tables_for(before.views.gm, new))
        campaigns.record(pending, reader.id, before, call, opening)
        world = pending.new_world(before.views.gm, world_id)
        desk = await _desk(reader, world, REDUCER.start, new)
        desk.play.record(make_world(desk, new))
        pending.happens_in(world)
        pending.add(world_id, None, call, desk.play)

    return world_id, await writer.write(decide)


async def send(writer: CampaignWriter, world_id: str, command: Command, expected: Expected | None) -> Written:
    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        record = await reader.world_record(world_id)
        require_unchanged(record, expected)
        await _play(reader, pending, record, command)

    return await writer.write(decide)


async def take_offer(
    writer: CampaignWriter,
    world_id: str,
    offer_id: str,
    answers: Mapping[str, object],
    expected: Expected | None,
) -> Written:
    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        record = await reader.world_record(world_id)
        require_unchanged(record, expected)
        world = record.world.reading
        proposal = find_world_offer(world, pending.author, await land_for(reader, world), offer_id)
        await _play(reader, pending, record, answered(proposal, answers, vocabulary.of_world(world)))

    return await writer.write(decide)


async def land_for(reader: CampaignReader, world: WorldReading) -> Land | None:
    """Only for the GM, so nothing that players are sent can come from it."""
    map_id = world.landscape.map if reader.session.gm else None
    return land_of(world, await reader.map(map_id)) if map_id else None


async def revise(
    writer: CampaignWriter, world_id: str, change: Undo | Redo, expected: Expected | None
) -> Written:
    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        record = await reader.world_record(world_id)
        require_unchanged(record, expected)
        require_within_head(record, pending)
        revised = await reader.with_record(record, partial(_rewind, reader, record, change, pending.builder))
        pending.happens_in(record.world)
        pending.keep(world_id, REDUCER, record.projection, revised.projection, revised.checkpoints)

    return await writer.write(decide)


async def dry_run(reader: CampaignReader, world_id: str, change: Undo | Redo) -> WorldDryRun:
    record = await reader.world_record(world_id)
    counters = record.projection.counters
    builder = chance.builder_after(counters.gm.version, counters.public.version)
    fork = (await reader.with_record(record, partial(_rewind, reader, record, change, builder))).fork
    lost = withdrawn(fork.old, fork.new)
    return WorldDryRun(
        commands=tuple(command_changes(fork, recorded_until=counters.gm.version)),
        seen_count=seen_count(lost),
        seen=seen_lines(lost),
        continued_by=drawn_on_by(record.world.reading, fork),
    )


async def _play(
    reader: CampaignReader, pending: PendingAppend, record: LoadedWorldRecord, command: Command
) -> None:
    rule, before = RULE_FOR[type(command)], record.projection
    desk = await _desk(reader, record.world, before.views, command)
    rule.run(desk, command)
    pending.happens_in(record.world)
    call, campaign = call_of(rule.name, command), await reader.campaign_projection()
    after = pending.add(record.id, before, call, desk.play)
    require_room(before.counters, after.counters, gm=record.gm)
    if tables := _tables_for(campaign.views.gm, command):
        campaigns.record(pending, reader.id, campaign, call, tables)


def _tables_for(campaign: Campaign, command: object) -> list[Event]:
    needed = tables_needed(campaign, command)
    return list(save_tables(campaign, needed)) if needed else []


async def _desk(
    reader: CampaignReader, world: LoadedWorld, views: Views[WorldState], command: object
) -> Desk:
    maps = await reader.assets(maps_needed(world.reading, command))
    context = world.reading.context(maps | await images.assets(reader, images_needed(command)))
    return Desk(world.reading, Play(REDUCER, views, Dice(mint=chance.mint), context), reader.session.actor)


def _rewind(
    reader: CampaignReader,
    loaded: LoadedWorldRecord,
    change: Undo | Redo,
    builder: CommitBuilder,
    record: Record[Any],
) -> Revised[WorldState]:
    world = loaded.world.reading
    revised = rewind(
        record, change, reader.session.actor, builder, "", partial(drawn_on_by, world), world.mark
    )
    require_same_layout(world, revised.projection.views.gm)
    return revised
