"""Export and import."""

import asyncio
import hashlib
from io import BufferedIOBase
from typing import IO, Annotated, cast

from litestar import Controller, Response, post
from litestar.params import FromPath
from litestar.types import ASGIApp
from msgspec import Meta

from api.routes.campaigns import FoundedCampaign, founded
from api.routes.http.dependencies import Params, SessionOrAdminDep
from api.routes.http.downloads import Download
from api.routes.http.guards import ADMIN, GM_OR_ADMIN
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IdempotencyKey, idempotency_of
from api.routes.http.requests import Request
from api.service.transfer import importing
from api.service.transfer.exporting import begin_export
from api.service.transfer.lines import MEDIA_TYPE
from domain.values import Name, Value

MAX_IMPORT = 256 * 2**20


class ImportQuery(Value, kw_only=True):
    gm_name: Annotated[Name, Meta(description="How the record names the new token's GM.")] = "GM"


class TransferController(Controller):
    tags = ["Export and erasure"]
    opt = {"about": "A campaign moves between hosts as one checksummed file."}

    @get(CAMPAIGN + "/export", guards=[GM_OR_ADMIN], media_type=MEDIA_TYPE)
    async def export_campaign(
        self, session: SessionOrAdminDep, request: Request, campaign_id: FromPath[str]
    ) -> ASGIApp:
        """Export a campaign.

        One streamed file, taken at one position while play goes on. It holds every event, secrets included,
        with the maps, the images and the authors' names, and no tokens.
        """
        export = await begin_export(request.services.database, request.services.exporting, campaign_id)
        return Download(export.pieces(), MEDIA_TYPE, f"{export.campaign}.cairnway")

    @post(
        "/v1/campaigns/import",
        guards=[ADMIN],
        request_max_body_size=MAX_IMPORT,
        opt={"upload": {MEDIA_TYPE: None}},
    )
    async def import_campaign(
        self,
        request: Request,
        params: Params[ImportQuery],
        idempotency_key: IdempotencyKey = "",
    ) -> Response[FoundedCampaign]:
        """Import a campaign.

        The body is an export, of up to 256 MiB. The campaign gets a new id and one new GM's token, and keeps
        every id inside. A truncated, damaged, unsound or newer file is a 422 that says which, and leaves
        nothing.
        """
        file = await request.spooled()
        idempotency = idempotency_of(request, idempotency_key, await asyncio.to_thread(_digest, file))
        async with request.services.importing:
            made = await importing.import_campaign(
                request.services.database, idempotency, file, params.gm_name
            )
        return founded(request, made.id, made.settings, made.gm_token)


def _digest(file: IO[bytes]) -> bytes:
    file.seek(0)
    return hashlib.file_digest(cast("BufferedIOBase", file), "sha256").digest()
