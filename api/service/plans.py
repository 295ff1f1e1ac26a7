"""Saving, copying and deleting the GM's plans."""

from collections.abc import Iterable

from api.service import campaigns
from api.service.repository import CampaignWriter
from api.service.versions import Expected, require_version, saved_version
from domain.campaign import Campaign, Draft, save_plan
from domain.campaign.plans import PlanCopy, copy_plan, delete_plan
from domain.events import Event
from domain.journey.commands import Command, Plan
from domain.timeline.commits import call_of


async def create(writer: CampaignWriter, plan: Plan) -> tuple[str, Draft]:
    plan_id, call = writer.idempotency.id("plan"), call_of("create-plan", plan)
    written = await campaigns.change(writer, call, lambda campaign: save_plan(campaign, plan_id, plan))
    return plan_id, (await written.campaign()).draft(plan_id)


async def copy(writer: CampaignWriter, original: str, how: PlanCopy) -> tuple[str, Draft]:
    plan_id, call = writer.idempotency.id("plan"), call_of("copy-plan", how)
    written = await campaigns.change(
        writer, call, lambda campaign: copy_plan(campaign, original, plan_id, how)
    )
    return plan_id, (await written.campaign()).draft(plan_id)


async def update(writer: CampaignWriter, plan_id: str, plan: Plan, expected: Expected | None) -> Draft:
    def events_of(campaign: Campaign) -> Iterable[Event]:
        _require_unchanged(campaign.draft(plan_id), expected)
        return save_plan(campaign, plan_id, plan)

    written = await campaigns.change(writer, call_of("update-plan", plan), events_of)
    return (await written.campaign()).draft(plan_id)


async def delete(writer: CampaignWriter, plan_id: str, expected: Expected | None) -> None:
    def events_of(campaign: Campaign) -> Iterable[Event]:
        _require_unchanged(campaign.draft(plan_id), expected)
        return delete_plan(campaign, plan_id)

    await campaigns.change(writer, call_of("delete-plan", Command()), events_of)


def _require_unchanged(draft: Draft, expected: Expected | None) -> None:
    if expected is not None:
        require_version(draft.plan.name, saved_version(draft.plan, draft.version), expected)
