"""Setting out, and playing a command of any game."""

from collections.abc import Iterable
from typing import Any

from api.service import campaigns, chance
from api.service.credentials import Intent
from api.service.seats import Opened, Seat
from api.service.writing import Draft, Expected, Written, require_version, write
from domain.campaign import JourneyOpened, Roster
from domain.dice import Dice
from domain.errors import Refused
from domain.games import Game, game_of
from domain.journey.commands import Command, EndJourney, Plan
from domain.journey.play import Play, Views, World
from domain.timeline.commits import call_of
from domain.timeline.projection import require_room


async def set_out(seat: Seat, intent: Intent, plan: Plan) -> Written:
    game, journey, call = game_of(plan), intent.id("journey"), call_of("set-out", plan)

    async def compose(draft: Draft) -> None:
        play = await rehearse_plan(seat, plan)
        opened = JourneyOpened(journey, plan.name, game.name, plan.continues)
        campaigns.record(draft, seat.cached.id, await seat.campaign_projection(), call, [opened])
        draft.add(journey, None, call, play)

    return await write(seat, intent.receipt, compose)


async def rehearse_plan(seat: Seat, plan: Plan) -> Play[Any]:
    """How a journey would open. Nothing is stored."""
    game, earlier = game_of(plan), await continued(seat, plan)
    assets = [*game.plan_assets(plan), *(game.assets(earlier.gm) if earlier else ())]
    play = await _begin(seat, game, game.reducer.start, assets)
    await seat.work(lambda: game.start(play, plan, earlier))
    return play


async def continued(seat: Seat, plan: Plan) -> Views[Any] | None:
    """The state of the journey that a plan continues, if it continues one."""
    if not plan.continues:
        return None
    rules, listing = game_of(plan).name, (await seat.campaign()).journeys.get(plan.continues)
    if listing is None or listing.rules != rules:
        raise Refused(f"The campaign has no {rules} journey {plan.continues} to continue.")
    return (await seat.open(plan.continues)).projection.views


async def send(
    seat: Seat, intent: Intent, journey_id: str, name: str, command: Command, expected: Expected
) -> Written:
    async def compose(draft: Draft) -> None:
        journey = await open_expected(seat, journey_id, expected)
        game, before = journey.game, journey.projection
        play = await _begin(seat, game, before.views, game.assets(before.views.gm))
        game.rule(name).run(play, command, draft.author)
        after = draft.add(journey_id, before, call_of(name, command), play)
        if not isinstance(command, EndJourney):
            require_room(before.counters, after.counters, gm=journey.gm)

    return await write(seat, intent.receipt, compose)


async def open_expected(seat: Seat, journey_id: str, expected: Expected) -> Opened:
    journey = await seat.open(journey_id)
    require_version("The journey", journey.counters.version, expected)
    return journey


async def _begin(seat: Seat, game: Game, views: Views[Any], assets: Iterable[str]) -> Play[Any]:
    campaign = await seat.campaign()
    dice = Dice(chance.throw, chance.mint, may_report=campaign.settings.takes_reports_from(seat.actor))
    return Play(game.reducer, views, dice, World(Roster(campaign, game), await seat.assets(assets)))
