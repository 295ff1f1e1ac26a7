"""Plans: the GM's drafts of journeys. Their events are secret, so the players' campaign has none."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.json import encode
from msgspec.structs import asdict, replace

from domain.campaign.state import REDUCER, Campaign, Draft
from domain.errors import Refused, TooLarge
from domain.events import Event
from domain.games import AnyPlan
from domain.journey.commands import Party, Plan
from domain.journey.dates import Date
from domain.patches import without
from domain.values import MAX_NAME, Id, Name, Value

MAX_PLANS = 500
# Every plan is in memory while its campaign is.
MAX_PLAN_BYTES = 8 * 2**20

_COPY = " (copy)"


class FromPlan(Value, kw_only=True):
    """Setting out from a saved plan. Whatever else is given, a null too, replaces the plan's own."""

    plan: Id
    name: Name | UnsetType = UNSET
    characters: Party | UnsetType | None = UNSET
    continues: Id | UnsetType | None = UNSET
    world: Id | UnsetType | None = UNSET
    date: Date | UnsetType | None = UNSET
    even_if_away: bool | UnsetType = UNSET


class PlanCopy(Value):
    """How a copy differs."""

    name: Annotated[Name | None, Meta(description='By default the plan\'s own, and "(copy)".')] = None


class PlanSaved(Event, tag="plan_saved"):
    """The GM saved a plan, new or rewritten."""

    plan: Id
    body: AnyPlan


class PlanDeleted(Event, tag="plan_deleted"):
    """The GM deleted a plan. Journeys that set out from it play on."""

    plan: Id


def save_plan(campaign: Campaign, plan_id: str, plan: Plan) -> Iterator[Event]:
    """Nothing that it names need exist yet. Setting out checks that."""
    others = [draft.size for each, draft in campaign.drafts.items() if each != plan_id]
    if len(others) >= MAX_PLANS:
        raise Refused(f"A campaign holds at most {MAX_PLANS:,} plans; delete some.")
    if sum(others) + len(encode(plan)) > MAX_PLAN_BYTES:
        raise TooLarge(f"A campaign's plans may come to {MAX_PLAN_BYTES // 2**20} MiB; delete some.")
    yield PlanSaved(plan_id, plan)


def copy_plan(campaign: Campaign, original: str, plan_id: str, copy: PlanCopy) -> Iterator[Event]:
    plan = campaign.draft(original).plan
    name = copy.name or plan.name.strip()[: MAX_NAME - len(_COPY)] + _COPY
    return save_plan(campaign, plan_id, replace(plan, name=name))


def delete_plan(campaign: Campaign, plan_id: str) -> Iterator[Event]:
    campaign.draft(plan_id)
    yield PlanDeleted(plan_id)


def plan_for(campaign: Campaign, start: Plan | FromPlan) -> Plan:
    if isinstance(start, Plan):
        return start
    if start.plan not in campaign.drafts:
        raise Refused("The campaign has no such plan; save it first.")
    given = {name: each for name, each in asdict(start).items() if name != "plan" and each is not UNSET}
    return replace(campaign.drafts[start.plan].plan, **given)


@REDUCER.fold.on(PlanSaved)
def _(campaign: Campaign, event: PlanSaved) -> Campaign:
    was = campaign.drafts.get(event.plan)
    draft = Draft(event.body, was.version + 1 if was else 1, len(encode(event.body)))
    return replace(campaign, drafts={**campaign.drafts, event.plan: draft})


@REDUCER.fold.on(PlanDeleted)
def _(campaign: Campaign, event: PlanDeleted) -> Campaign:
    return replace(campaign, drafts=without(campaign.drafts, event.plan))


REDUCER.narration.on(PlanSaved)(lambda _, event: f"A plan is saved: {event.body.name}.")
REDUCER.narration.on(PlanDeleted)(
    lambda campaign, event: f"A plan is deleted: {campaign.drafts[event.plan].plan.name}."
)
