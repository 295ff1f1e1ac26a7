"""The leg game, put together."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from domain.events import Event
from domain.journey.advice import Proposal
from domain.journey.homecoming import Homecoming
from domain.journey.play import Context
from domain.journey.ruleset import C, Rule, RuleSet
from domain.journey.state import PAUSED, UNFINISHED
from domain.journey.table import TableRules, table_proposals
from domain.journey.world import Place
from domain.legs.advice.crew_offers import crew_proposals
from domain.legs.advice.gm_offers import editing_proposals, leg_proposals, options_edit, resume_proposal
from domain.legs.advice.odds import LegProspect, attempt_prospect, reroll_prospect
from domain.legs.advice.outlook import outlook, preview_ending, waiting
from domain.legs.advice.queries import QUERIES
from domain.legs.advice.road_offers import row_proposals
from domain.legs.commands import crew, gm, rolls
from domain.legs.crew import LegSheet
from domain.legs.plan import LegPlan
from domain.legs.reducer import REDUCER, LegPlay
from domain.legs.rules import (
    deeds,
    ending,
    options,
    placing,
    road_table,
    scenes,
    secrets,
    stages,
    telegraph_edits,
    warding,
)
from domain.legs.rules.adjustments import ADJUSTMENTS
from domain.legs.rules.attempts import check_attempt, make_attempt
from domain.legs.rules.decisions import DECISIONS
from domain.legs.rules.presence import enlist, excuse, require_free
from domain.legs.rules.setting_out import set_out
from domain.legs.rules.standing_rolls import rolls_met
from domain.legs.rules.travel import TRAVEL
from domain.legs.state import LegJourney
from domain.legs.story import LegStoryteller
from domain.legs.view import LegJourneyView, view
from domain.people import Actor, Recruit

_ATTEMPTS: dict[str, type[rolls.Attempt]] = {
    "find-way": rolls.FindWay,
    "feed-crew": rolls.FeedCrew,
    "study-road": rolls.StudyRoad,
    "slow-deadline": rolls.SlowDeadline,
    "keep-watch": rolls.KeepWatch,
    "drive-off": rolls.DriveOff,
    "break-condition": rolls.BreakCondition,
    "improvise-roll": rolls.ImproviseRoll,
}

_CREW_RULES: tuple[Rule[LegJourney, Any], ...] = (
    *(
        Rule(name, kind, make_attempt, check_attempt, prospect=attempt_prospect)
        for name, kind in _ATTEMPTS.items()
    ),
    Rule("offer-help", crew.OfferHelp, deeds.offer_help, deeds.check_offer_help),
    Rule("withdraw-help", crew.WithdrawHelp, deeds.withdraw_help, deeds.check_withdraw_help),
    Rule("hold-action", crew.HoldAction, deeds.hold, deeds.check_hold),
    Rule("buy-action", crew.BuyAction, deeds.buy_action, deeds.check_buy_action),
    Rule("take-breath", crew.TakeBreath, deeds.take_breath, deeds.check_take_breath),
    Rule("improvise", crew.Improvise, deeds.improvise, deeds.check_improvise),
    Rule("cross-off-rations", crew.CrossOffRations, deeds.cross_off_rations, deeds.check_rations),
    Rule("use-resource", crew.UseResource, deeds.use_resource, deeds.check_use_resource),
    Rule("set-marching-order", crew.SetMarchingOrder, deeds.set_marching_order, deeds.check_marching_order),
    Rule("defend", crew.Defend, warding.defend, warding.check_defend),
    Rule("take-hit", crew.TakeHit, warding.take_hit, warding.check_take_hit),
    Rule("buy-off", crew.BuyOff, warding.buy_off, warding.check_buy_off),
    dataclasses.replace(DECISIONS.rule, prospect=reroll_prospect),
)


def _edit(
    name: str,
    command: type[C],
    decide: Callable[[LegPlay, C], Iterable[Event]],
    check: Callable[[LegJourney, C, Actor], None],
) -> Rule[LegJourney, C]:
    """The GM's, and not frozen by a scene."""
    return Rule(name, command, decide, check, gm_only=True, during=UNFINISHED)


_GM_RULES: tuple[Rule[LegJourney, Any], ...] = (
    Rule(
        "end-leg",
        gm.EndLeg,
        ending.end_leg,
        ending.check_end_leg,
        gm_only=True,
        preview=preview_ending,
    ),
    Rule("place-telegraph", gm.PlaceTelegraph, placing.place_telegraph, placing.check_place, gm_only=True),
    Rule("roll-on-road-table", gm.RollOnRoadTable, road_table.roll_row, gm_only=True),
    Rule(
        "pick-from-road-table", gm.PickFromRoadTable, road_table.pick_row, road_table.check_pick, gm_only=True
    ),
    Rule("pause-for-scene", gm.PauseForScene, scenes.pause, gm_only=True),
    Rule(
        "resume-after-scene",
        gm.ResumeAfterScene,
        scenes.resume,
        scenes.check_resume,
        gm_only=True,
        during=PAUSED,
    ),
    _edit("change-telegraph", gm.ChangeTelegraph, telegraph_edits.change, telegraph_edits.check_change),
    _edit(
        "withdraw-telegraph", gm.WithdrawTelegraph, telegraph_edits.withdraw, telegraph_edits.check_withdraw
    ),
    _edit("prepare-telegraph", gm.PrepareTelegraph, secrets.prepare, secrets.check_prepare),
    _edit("add-stage", gm.AddStage, stages.add, stages.check_add),
    _edit("change-stage", gm.ChangeStage, stages.change, stages.check_change),
    _edit("remove-stage", gm.RemoveStage, stages.remove, stages.check_remove),
    _edit("write-secret", gm.WriteSecret, secrets.write_secret, secrets.check_write_secret),
    _edit("discard-secret", gm.DiscardSecret, secrets.discard, secrets.check_discard),
    _edit("reveal-secret", gm.RevealSecret, secrets.reveal_secret, secrets.check_reveal),
    _edit("change-leg-options", gm.ChangeLegOptions, options.change, options.check_change),
    ADJUSTMENTS.rule,
)


def propose(journey: LegJourney, recruits: Mapping[str, Recruit]) -> Iterator[Proposal]:
    yield from DECISIONS.proposals(journey)
    if journey.status == "underway":
        yield from crew_proposals(journey)
        yield from leg_proposals(journey)
    if journey.status == "paused":
        yield resume_proposal(journey)
    if journey.status in UNFINISHED:
        yield from editing_proposals(journey)
    yield from table_proposals(journey, recruits)
    yield from ADJUSTMENTS.proposals(journey)


def propose_with_tables(journey: LegJourney, context: Context, place: Place | None) -> Iterator[Proposal]:
    if journey.status == "underway":
        yield from row_proposals(journey.options, context.tables.latest)
    if journey.status in UNFINISHED:
        yield options_edit(journey, context.tables.latest)


GAME: RuleSet[LegJourney, LegPlan] = RuleSet(
    name="legs",
    sheet=LegSheet,
    plan=LegPlan,
    view_type=LegJourneyView,
    reducer=REDUCER,
    rules=(*_CREW_RULES, *_GM_RULES, *TableRules(enlist, excuse, require_free, TRAVEL).rules),
    set_out=set_out,
    view=view,
    propose=propose,
    propose_at=propose_with_tables,
    waiting=waiting,
    outlook=outlook,
    rolls_met=rolls_met,
    leg_ending="end-leg",
    queries=QUERIES,
    prospect_type=LegProspect,
    homecoming=Homecoming(afresh=frozenset({"confidence"}), common={"rations": ("rations",)}),
    travel=TRAVEL,
    storyteller=LegStoryteller,
    place=1,
)
