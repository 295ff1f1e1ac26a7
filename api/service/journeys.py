"""Setting out, and playing a command of any game."""

from collections.abc import Iterable
from typing import Any

from api.service import campaigns, chance
from api.service.repository import CampaignReader, CampaignWriter, LoadedJourney, PendingAppend, Written
from api.service.threads import Threads
from api.service.versions import Expected, journey_version, require_version
from domain.campaign import JourneyOpened, Roster
from domain.dice import Dice
from domain.errors import Refused
from domain.games import Game, game_of
from domain.journey.commands import Command, EndJourney, Plan
from domain.journey.play import Context, Play, Views
from domain.timeline.commits import call_of
from domain.timeline.projection import require_room


async def set_out(writer: CampaignWriter, threads: Threads, plan: Plan) -> Written:
    game, journey, call = game_of(plan), writer.idempotency.id("journey"), call_of("set-out", plan)

    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        earlier = await continued(reader, plan)
        assets = [*game.plan_assets(plan), *(game.assets(earlier.gm) if earlier else ())]
        play = await _begin(reader, game, game.reducer.start, assets)
        await threads.run(reader.id, lambda: game.start(play, plan, earlier))
        opened = JourneyOpened(journey, plan.name, game.name, plan.continues)
        campaigns.record(pending, reader.id, await reader.campaign_projection(), call, [opened])
        pending.add(journey, None, call, play)

    return await writer.write(decide)


async def continued(reader: CampaignReader, plan: Plan) -> Views[Any] | None:
    """The state of the journey that a plan continues, if it continues one."""
    if not plan.continues:
        return None
    rules, listing = game_of(plan).name, (await reader.campaign()).journeys.get(plan.continues)
    if listing is None or listing.rules != rules:
        raise Refused(f"The campaign has no such journey under the {rules} rules to continue.")
    return (await reader.journey(plan.continues)).projection.views


async def send(
    writer: CampaignWriter, journey_id: str, name: str, command: Command, expected: Expected | None
) -> Written:
    async def decide(reader: CampaignReader, pending: PendingAppend) -> None:
        journey = await reader.journey(journey_id)
        require_unchanged(journey, expected)
        game, before = journey.game, journey.projection
        play = await _begin(reader, game, before.views, game.assets(before.views.gm))
        game.rule(name).run(play, command, pending.author)
        after = pending.add(journey_id, before, call_of(name, command), play)
        if not isinstance(command, EndJourney):
            require_room(before.counters, after.counters, gm=journey.gm)

    return await writer.write(decide)


def require_unchanged(journey: LoadedJourney, expected: Expected | None) -> None:
    if expected is not None:
        require_version("The journey", journey_version(journey), expected)


async def _begin(reader: CampaignReader, game: Game, views: Views[Any], assets: Iterable[str]) -> Play[Any]:
    campaign = await reader.campaign()
    may_report = campaign.settings.takes_reports_from(reader.session.actor)
    dice = Dice(chance.throw, chance.mint, may_report=may_report)
    return Play(game.reducer, views, dice, Context(Roster(campaign, game), await reader.assets(assets)))
