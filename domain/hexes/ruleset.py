"""Hex journeys, as the service runs them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from domain.hexes.advice import outlook, previews, proposals
from domain.hexes.advice.gm_proposals import gm_proposals
from domain.hexes.advice.prospects import camp_prospect
from domain.hexes.advice.queries import QUERIES
from domain.hexes.commands import company, gm
from domain.hexes.reducer import REDUCER
from domain.hexes.rules import (
    bolster,
    camp,
    changes,
    day,
    march,
    options,
    projects,
    rest,
    scouting,
    setting_out,
)
from domain.hexes.rules.adjustments import ADJUSTMENTS
from domain.hexes.rules.travel import TRAVEL
from domain.hexes.sheets import HexSheet
from domain.hexes.state import HexJourney
from domain.hexes.story import HexStoryteller
from domain.hexes.view import HexJourneyView, view
from domain.journey.advice import Proposal
from domain.journey.decisions import Decisions
from domain.journey.homecoming import Homecoming
from domain.journey.ruleset import Rule, RuleSet
from domain.journey.state import ALWAYS, UNFINISHED
from domain.journey.table import TableRules, table_proposals
from domain.land.advice.comparing import compare_maps
from domain.land.advice.map_proposals import map_proposals
from domain.land.rules.listing import land_rules
from domain.land.rules.sharing import share_chart
from domain.people import Recruit

_DECISIONS = Decisions({**bolster.SETTLEMENTS, **scouting.SETTLEMENTS})

_COMPANY = (
    Rule("march", company.March, march.march, march.check_march, preview=previews.preview_march),
    Rule(
        "camp",
        company.Camp,
        camp.camp,
        camp.check_camp,
        prospect=camp_prospect,
        preview=previews.preview_camp,
    ),
    Rule("rest", company.Rest, rest.rest, rest.check_rest, preview=previews.preview_rest),
    Rule(
        "abandon-rest",
        company.AbandonRest,
        rest.abandon_rest,
        rest.check_abandon_rest,
        preview=previews.preview_abandoning,
    ),
    Rule("pass-item", company.PassItem, changes.pass_item, changes.check_pass_item, during=UNFINISHED),
)
_GM = (
    Rule("change-hex-options", gm.ChangeHexOptions, options.change, options.check_change, during=UNFINISHED),
    Rule("set-project", gm.SetProject, projects.set_project, projects.check_set_project, during=ALWAYS),
)


def _propose(journey: HexJourney, recruits: Mapping[str, Recruit]) -> Iterator[Proposal]:
    yield from _DECISIONS.proposals(journey)
    yield from proposals.company_proposals(journey)
    if journey.map:  # Only the GM's state names it, and players would be offered none of these.
        yield from gm_proposals(journey)
        yield from ADJUSTMENTS.proposals(journey)
    yield from table_proposals(journey, recruits)


GAME: RuleSet[HexJourney, gm.HexPlan] = RuleSet(
    name="hexes",
    sheet=HexSheet,
    plan=gm.HexPlan,
    view_type=HexJourneyView,
    reducer=REDUCER,
    rules=(
        *_COMPANY,
        *(replace(rule, gm_only=True) for rule in _GM),
        *land_rules(HexJourney),
        _DECISIONS.rule,
        ADJUSTMENTS.rule,
        *TableRules(setting_out.enlist, setting_out.excuse, setting_out.require_free, TRAVEL).rules,
    ),
    set_out=setting_out.set_out,
    view=view,
    propose=_propose,
    propose_at=map_proposals,
    waiting=outlook.waiting,
    outlook=outlook.outlook,
    leg_word="day",
    assets=lambda journey: [] if journey.map is None else [journey.map],
    plan_assets=lambda plan: [plan.map] if plan.map else [],
    homecoming=Homecoming(common={"rations": ("inventory", "rations")}, more=share_chart),
    travel=TRAVEL,
    resume=day.end_spent_march,
    compare=compare_maps,
    queries=QUERIES,
    storyteller=HexStoryteller,
    place=2,
)
