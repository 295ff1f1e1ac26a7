"""Campaigns."""

from typing import Annotated

from litestar import Controller, Response, delete, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.dependencies import IdempotencyDep, Params, ReaderDep, WriterDep
from api.routes.http.guards import ADMIN, GM, MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.service import campaigns, directory
from api.service.directory import CampaignSummary
from domain.campaign import CampaignSettings
from domain.values import Id, Name


class NewCampaign(CampaignSettings, kw_only=True):
    """What a campaign starts with."""

    gm_name: Annotated[Name, Meta(description="How the record names the first GM.")] = "GM"


class CampaignView(CampaignSettings, kw_only=True):
    """A campaign and its settings."""

    id: Id


class FoundedCampaign(CampaignView, kw_only=True):
    """A new campaign, with its first GM's token."""

    gm_token: Annotated[str, Meta(description="Shown this once: only its hash is stored.")]


class CampaignPage(Page[CampaignSummary, str]):
    """Part of the service's campaigns, in the order of their ids."""


class CampaignController(Controller):
    tags = ["Campaigns"]
    opt = {"about": "A campaign holds characters, maps, journeys and the tokens of those who play."}

    @post("/v1/campaigns", guards=[ADMIN])
    async def create_campaign(
        self,
        request: Request,
        idempotency: IdempotencyDep,
        data: JSONBody[NewCampaign],
    ) -> Response[FoundedCampaign]:
        """Create a campaign.

        The reply holds its first GM's token, with which everything else in the campaign is done.
        """
        settings = CampaignSettings(name=data.name, reported_dice=data.reported_dice)
        campaign, token = await campaigns.found(
            request.services.database, idempotency, settings, data.gm_name
        )
        return founded(request, campaign, settings, token)

    @get(CAMPAIGN, name="campaign", guards=[MEMBERS])
    async def get_campaign(self, reader: ReaderDep) -> CampaignView:
        """Read a campaign.

        Its name and settings, which everyone in it may know.
        """
        return CampaignView(**asdict((await reader.campaign()).settings), id=reader.id)

    @put(CAMPAIGN, guards=[GM])
    async def update_campaign(
        self, writer: WriterDep, campaign_id: FromPath[str], data: JSONBody[CampaignSettings]
    ) -> CampaignView:
        """Replace a campaign's name and settings.

        They hold from the next command on, in every journey.
        """
        await campaigns.configure(writer, data)
        return CampaignView(**asdict(data), id=campaign_id)

    @get("/v1/campaigns", guards=[ADMIN], tags=["Admin"])
    async def list_campaigns(self, request: Request, params: Params[ById]) -> CampaignPage:
        """List the campaigns.

        To let a locked-out GM back in, find their campaign here and make them a token.
        """
        found = await directory.list_campaigns(request.services, params.after or "", params.limit + 1)
        return CampaignPage.of(found, params.limit, lambda campaign: campaign.id)

    @delete(CAMPAIGN, guards=[ADMIN], tags=["Export and erasure"])
    async def erase_campaign(self, request: Request, campaign_id: FromPath[str]) -> None:
        """Erase a campaign.

        Its events, maps and tokens are deleted for good, all at once. Only an earlier export can bring it
        back.
        """
        await campaigns.erase(request.services.database, campaign_id)


def founded(
    request: Request, campaign: str, settings: CampaignSettings, token: str
) -> Response[FoundedCampaign]:
    made = FoundedCampaign(**asdict(settings), id=campaign, gm_token=token)
    return Response(made, headers={"location": request.app.route_reverse("campaign", campaign_id=campaign)})
