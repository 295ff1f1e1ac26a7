"""The GM's plans."""

from typing import Annotated

from litestar import Controller, Response, delete, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.dependencies import Params, ReaderDep, WriterDep
from api.routes.http.guards import GM
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IfMatch, expected
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import attachment, created
from api.service import plans
from api.service.versions import saved_version
from domain.campaign import Draft
from domain.campaign.plans import PlanCopy
from domain.campaign.portable import portable
from domain.games import AnyPlan, game_of
from domain.values import Id, Value


class PlanSummary(Value):
    """A plan, as the campaign lists it."""

    id: Id
    name: str
    rules: str
    world: Id | None
    version: Annotated[int, Meta(description="It rises with each edit. In quotes, it serves as `If-Match`.")]


class SavedPlan(PlanSummary):
    """One of the GM's plans."""

    plan: AnyPlan
    left_out_of_download: Annotated[
        tuple[str, ...], Meta(description="Its fields, at any depth, that mean nothing in another campaign.")
    ]


class PlanPage(Page[PlanSummary, str]):
    """Part of a campaign's plans, oldest first."""


class PlanController(Controller):
    path = CAMPAIGN + "/plans"
    guards = [GM]
    tags = ["Plans"]
    opt = {"about": "The GM's drafts of journeys. Players learn nothing of one until a journey sets out."}

    @post()
    async def create_plan(
        self, request: Request, writer: WriterDep, data: JSONBody[AnyPlan]
    ) -> Response[SavedPlan]:
        """Save a plan.

        It takes the body that would start a journey, which need not be ready to. Set out from it, any number
        of times, with `{"plan": id}`.
        """
        plan_id, draft = await plans.create(writer, data)
        return created(request, _saved(plan_id, draft), plan_id, etag=_etag(draft))

    @get()
    async def list_plans(self, reader: ReaderDep, params: Params[ById]) -> PlanPage:
        """List the plans.

        Each with its name and rules.
        """
        drafts = (await reader.campaign_for_gm()).drafts
        found = (_summary(each, drafts[each]) for each in params.among(list(drafts)))
        return PlanPage.of(found, params.limit, lambda each: each.id)

    @get("/{plan_id:str}")
    async def get_plan(self, reader: ReaderDep, plan_id: FromPath[str]) -> Response[SavedPlan]:
        """Read a plan.

        Its `plan` can be changed and sent back.
        """
        draft = (await reader.campaign_for_gm()).draft(plan_id)
        return Response(_saved(plan_id, draft), headers={"etag": _etag(draft)})

    @put("/{plan_id:str}")
    async def update_plan(
        self, writer: WriterDep, plan_id: FromPath[str], data: JSONBody[AnyPlan], if_match: IfMatch = ""
    ) -> Response[SavedPlan]:
        """Rewrite a plan whole.

        Send `If-Match`, so as not to overwrite another GM's edit. No journey changes.
        """
        draft = await plans.update(writer, plan_id, data, expected(if_match))
        return Response(_saved(plan_id, draft), headers={"etag": _etag(draft)})

    @delete("/{plan_id:str}")
    async def delete_plan(self, writer: WriterDep, plan_id: FromPath[str], if_match: IfMatch = "") -> None:
        """Delete a plan.

        Journeys that set out from it play on. The GM's record keeps what it said.
        """
        await plans.delete(writer, plan_id, expected(if_match))

    @post("/{plan_id:str}/copy")
    async def copy_plan(
        self, request: Request, writer: WriterDep, plan_id: FromPath[str], data: JSONBody[PlanCopy]
    ) -> Response[SavedPlan]:
        """Copy a plan.

        The copy is a plan of its own.
        """
        copy_id, draft = await plans.copy(writer, plan_id, data)
        location = request.scope["path"].removesuffix(f"{plan_id}/copy") + copy_id
        return Response(_saved(copy_id, draft), headers={"location": location, "etag": _etag(draft)})

    @get("/{plan_id:str}/download")
    async def download_plan(self, reader: ReaderDep, plan_id: FromPath[str]) -> Response[AnyPlan]:
        """Download a plan for another campaign.

        Any campaign can save the file as a plan. It has the plan's secrets, and none of this campaign's ids
        or dates. The header `Cairnway-Left-Out` names the fields that went.
        """
        file = portable((await reader.campaign_for_gm()).draft(plan_id).plan)
        left_out = {"cairnway-left-out": ", ".join(file.left_out)} if file.left_out else {}
        return Response(file.plan, headers=attachment("plan.json") | left_out)


def _summary(plan_id: str, draft: Draft) -> PlanSummary:
    plan = draft.plan
    return PlanSummary(plan_id, plan.name, game_of(plan).name, plan.world, draft.version)


def _saved(plan_id: str, draft: Draft) -> SavedPlan:
    left_out = portable(draft.plan).left_out
    return SavedPlan(**asdict(_summary(plan_id, draft)), plan=draft.plan, left_out_of_download=left_out)


def _etag(draft: Draft) -> str:
    return f'"{saved_version(draft.plan, draft.version).tag}"'
