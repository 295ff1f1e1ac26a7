"""Campaigns' storage quotas."""

from typing import Annotated

from litestar import Controller, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta

from api.routes.http.dependencies import SessionOrAdminDep
from api.routes.http.guards import ADMIN, GM_OR_ADMIN
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.requests import Request
from api.service.quota import Quota, change_quota, quota_of, stored_head
from api.service.services import Services
from domain.values import Value


class NewQuota(Value):
    """How much a campaign may store."""

    quota_mib: Annotated[
        Annotated[int, Meta(ge=1, le=2**30)] | None, Meta(description="Null gives it the service's default.")
    ]


class QuotaController(Controller):
    path = CAMPAIGN + "/quota"
    tags = ["Admin"]

    @get(guards=[GM_OR_ADMIN])
    async def get_quota(
        self, session: SessionOrAdminDep, request: Request, campaign_id: FromPath[str]
    ) -> Quota:
        """Read a campaign's quota, and how much of it is used.

        A write that would pass it is 413. Reading, exporting and revoking tokens always work.
        """
        return await _quota(request.services, campaign_id)

    @put(guards=[ADMIN])
    async def set_quota(
        self, request: Request, campaign_id: FromPath[str], data: JSONBody[NewQuota]
    ) -> Quota:
        """Set a campaign's quota.

        It holds at once, on every instance. One below what is used deletes nothing.
        """
        await change_quota(request.services.database, campaign_id, data.quota_mib)
        return await _quota(request.services, campaign_id)


async def _quota(services: Services, campaign: str) -> Quota:
    return quota_of(await stored_head(services.database, campaign), services.settings.quota_mib)
