"""Hexcrawls, as the service runs them."""

from collections.abc import Iterator, Mapping

from domain.crawl import commands
from domain.crawl.advice import odds, previews
from domain.crawl.advice.proposals import company_proposals, travel_to_proposals
from domain.crawl.advice.queries import QUERIES
from domain.crawl.reducer import REDUCER
from domain.crawl.rules import activities, day, pace, setting_out, travel
from domain.crawl.rules.adjustments import ADJUSTMENTS, adjustment_proposals
from domain.crawl.rules.effects import TRAVEL
from domain.crawl.sheets import CrawlSheet
from domain.crawl.state import CrawlJourney
from domain.crawl.story import CrawlStoryteller
from domain.crawl.view import CrawlView, view
from domain.journey.advice import Proposal
from domain.journey.homecoming import Homecoming
from domain.journey.play import Context
from domain.journey.ruleset import Rule, RuleSet
from domain.journey.state import UNFINISHED
from domain.journey.table import TableRules, table_proposals
from domain.journey.world import Place
from domain.land.advice.comparing import compare_maps
from domain.land.advice.map_proposals import map_proposals
from domain.land.advice.way_proposals import way_proposals
from domain.land.rules.listing import land_rules
from domain.land.rules.sharing import share_chart
from domain.people import Recruit

_COMPANY = (
    Rule(
        "travel",
        commands.Travel,
        travel.travel,
        travel.check_travel,
        prospect=odds.travel_prospect,
        preview=previews.preview_travel,
    ),
    Rule(
        "travel-to",
        commands.TravelTo,
        travel.travel_to,
        travel.check_travel_to,
        preview=previews.preview_travel_to,
    ),
    Rule("set-pace", commands.SetPace, pace.set_pace, pace.check_pace, during=UNFINISHED),
    Rule(
        "force-march",
        commands.ForceMarch,
        pace.force_march,
        pace.check_force,
        prospect=odds.forcing_prospect,
        preview=previews.preview_forcing,
    ),
    Rule(
        "take-activity",
        commands.TakeActivity,
        activities.take_activity,
        activities.check_activity,
        prospect=odds.activity_prospect,
        preview=previews.preview_activity,
    ),
    Rule("take-role", commands.TakeRole, activities.take_role, activities.check_role, during=UNFINISHED),
    Rule("end-part", commands.EndPart, day.end_part, day.check_ending, preview=previews.preview_ending),
    Rule("end-day", commands.EndDay, day.end_day, day.check_ending, preview=previews.preview_ending),
)


def _propose(journey: CrawlJourney, recruits: Mapping[str, Recruit]) -> Iterator[Proposal]:
    yield from company_proposals(journey)
    if journey.map:  # Only the GM's state names it, and players would be offered none of these.
        yield from way_proposals(journey)
        yield from adjustment_proposals(journey)
    yield from table_proposals(journey, recruits)


def _propose_at(journey: CrawlJourney, context: Context, place: Place | None) -> Iterator[Proposal]:
    yield from travel_to_proposals(journey, place)
    yield from map_proposals(journey, context, place)


GAME: RuleSet[CrawlJourney, commands.CrawlPlan] = RuleSet(
    name="crawl",
    sheet=CrawlSheet,
    plan=commands.CrawlPlan,
    view_type=CrawlView,
    reducer=REDUCER,
    rules=(
        *_COMPANY,
        *land_rules(CrawlJourney),
        ADJUSTMENTS.rule,
        *TableRules(setting_out.enlist, setting_out.excuse, setting_out.require_free, TRAVEL).rules,
    ),
    set_out=setting_out.set_out,
    view=view,
    propose=_propose,
    propose_at=_propose_at,
    waiting=previews.waiting,
    outlook=previews.outlook,
    leg_word="day",
    assets=lambda journey: [] if journey.map is None else [journey.map],
    plan_assets=lambda plan: [plan.map] if plan.map else [],
    homecoming=Homecoming(more=share_chart),
    travel=TRAVEL,
    resume=day.resume,
    compare=compare_maps,
    queries=QUERIES,
    storyteller=CrawlStoryteller,
    place=3,
)
