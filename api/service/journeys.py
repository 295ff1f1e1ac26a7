"""Setting out, and playing a command of any game."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from api.service import campaigns, chance, vocabulary
from api.service.repository import (
    CampaignReader,
    CampaignWriter,
    LoadedJourney,
    PendingAppend,
    Written,
    context_for,
)
from api.service.threads import Threads
from api.service.versions import Expected, require_unchanged
from domain.campaign import Campaign, JourneyOpened
from domain.campaign.plans import FromPlan, plan_for
from domain.dice import Dice
from domain.errors import Refused
from domain.games import game_of
from domain.journey.commands import Command, EndJourney, Plan
from domain.journey.play import Play, Views
from domain.journey.ruleset import Rule
from domain.journey.state import Journey
from domain.journey.world import Place
from domain.offers.answering import answered
from domain.offers.ids import aim_of
from domain.offers.listing import Menu
from domain.people import Actor
from domain.timeline.commits import call_of
from domain.timeline.projection import require_room


async def set_out(writer: CampaignWriter, threads: Threads, start: Plan | FromPlan) -> Written:
    journey = writer.idempotency.id("journey")

    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        plan = plan_for(await reader.campaign_for_gm(), start)
        game, call = game_of(plan), call_of("set-out", plan)
        campaign, earlier = await reader.campaign_for_gm(), await continued(reader, plan)
        world_id = campaign.world_for(plan)
        world = await reader.world(world_id) if world_id else None
        maps = [*game.plan_assets(plan), *(game.assets(earlier.gm) if earlier and not world else ())]
        if world and world.reading.landscape.map:
            maps.append(world.reading.landscape.map)
        context = context_for(campaign, world, game, journey, await reader.assets(maps))
        play = Play(game.reducer, game.reducer.start, _dice(campaign, reader), context)
        await threads.run(reader.id, lambda: game.start(play, plan, earlier, journey))
        opened = JourneyOpened(journey, plan.name, game.name, plan.continues, world_id)
        campaigns.record(pending, reader.id, await reader.campaign_projection(), call, [opened])
        pending.happens_in(world)
        pending.add(journey, None, call, play)

    return await writer.write(decide)


async def continued(reader: CampaignReader, plan: Plan) -> Views[Any] | None:
    """The state of the journey that a plan continues, if it continues one."""
    if not plan.continues:
        return None
    rules, listing = game_of(plan).name, (await reader.campaign()).journeys.get(plan.continues)
    if listing is None or listing.rules != rules:
        raise Refused(f"The campaign has no such journey under the {rules} rules to continue.")
    views = (await reader.journey(plan.continues)).projection.views
    return Views(replace(views.gm, name=listing.name), replace(views.public, name=listing.name))


async def send(
    writer: CampaignWriter, journey_id: str, name: str, command: Command, expected: Expected | None
) -> Written:
    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        journey = await reader.journey(journey_id)
        require_unchanged(journey, expected)
        await _play(reader, pending, journey, journey.game.rule(name), command)

    return await writer.write(decide)


async def take_offer(
    writer: CampaignWriter,
    threads: Threads,
    journey_id: str,
    offer_id: str,
    answers: Mapping[str, object],
    expected: Expected | None,
) -> Written:
    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        journey = await reader.journey(journey_id)
        require_unchanged(journey, expected)
        menu = await menu_of(reader, journey, journey.state, pending.author, aim_of(offer_id))
        proposal = await threads.run(reader.id, partial(menu.find, offer_id))
        command = answered(proposal, answers, vocabulary.of_journey(journey))
        await _play(reader, pending, journey, journey.game.rule_for[type(command)], command)

    return await writer.write(decide)


async def menu_of(
    reader: CampaignReader, journey: LoadedJourney, state: Journey, actor: Actor, at: Place | None
) -> Menu[Any, Any]:
    context = journey.context(await reader.assets(journey.game.assets(state)))
    return Menu(journey.game, journey.id, state, actor, context, at)


async def _play(
    reader: CampaignReader,
    pending: PendingAppend,
    journey: LoadedJourney,
    rule: Rule[Any, Any],
    command: Command,
) -> None:
    game, before = journey.game, journey.projection
    context = journey.context(await reader.assets(game.assets(journey.situated(before.views.gm))))
    play = Play(game.reducer, before.views, _dice(journey.campaign, reader), context)
    meant = rule.spell_out(play.state, command) if rule.spell_out else command
    game.run(play, rule, meant, pending.author)
    pending.happens_in(journey.world)
    after = pending.add(journey.id, before, call_of(rule.name, meant), play)
    if not isinstance(command, EndJourney):
        require_room(before.counters, after.counters, gm=journey.gm)


def _dice(campaign: Campaign, reader: CampaignReader) -> Dice:
    return Dice(
        chance.throw, chance.mint, may_report=campaign.settings.takes_reports_from(reader.session.actor)
    )
