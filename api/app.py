"""The Litestar application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.datastructures import State

from api.logs import logging_to_stderr
from api.routes.admin import AdminController
from api.routes.advice import AdviceController
from api.routes.audit import AuditController
from api.routes.campaigns import CampaignController
from api.routes.characters import CharacterController
from api.routes.commands import command_routers
from api.routes.events import RecordController
from api.routes.health import HealthController
from api.routes.http.authentication import TokenAuthentication
from api.routes.http.body_limits import MAX_BODY
from api.routes.http.capacity import Capacity
from api.routes.http.compression import compressing
from api.routes.http.dependencies import DEPENDENCIES
from api.routes.http.guards import prefer_unauthorized, refuse_unguarded
from api.routes.http.problems import as_problem
from api.routes.http.requests import Request, refuse_stray_input
from api.routes.http.spooling import spooling
from api.routes.images import ImageController
from api.routes.journeys import JourneyController
from api.routes.live import LiveController
from api.routes.maps import MapController
from api.routes.offers import OfferController
from api.routes.openapi.operations import refuse_clashes
from api.routes.pages import pages
from api.routes.pairing import PairingController
from api.routes.plans import PlanController
from api.routes.queries import query_routers
from api.routes.quota import QuotaController
from api.routes.recaps import RecapController
from api.routes.receipts import ReceiptController
from api.routes.revisions import RevisionController
from api.routes.tables import TableController
from api.routes.tokens import TokenController
from api.routes.transfer import TransferController
from api.routes.webhooks import WebhookController
from api.routes.worlds import world_routes
from api.service.services import Services


class _AnyOrigin(CORSConfig):
    """Any origin may call: a browser never adds a bearer token by itself, as it would a cookie."""

    @cached_property
    def preflight_headers(self) -> dict[str, str]:
        # A hosted tabletop may call a Cairnway on the GM's own network.
        return super().preflight_headers | {"Access-Control-Allow-Private-Network": "true"}


def create_app(services: Services) -> Litestar:
    app = Litestar(
        # In the order of the OpenAPI document.
        route_handlers=[
            CampaignController,
            TokenController,
            PairingController,
            CharacterController,
            MapController,
            ImageController,
            *world_routes(),
            PlanController,
            TableController,
            JourneyController,
            AdviceController,
            OfferController,
            *query_routers(),
            *command_routers(),
            ReceiptController,
            LiveController,
            WebhookController,
            RecordController,
            AuditController,
            RecapController,
            RevisionController,
            TransferController,
            AdminController,
            QuotaController,
            HealthController,
            pages(),
        ],
        state=State({"services": services, "capacity": Capacity()}),
        lifespan=[_running],
        cors_config=_AnyOrigin(
            expose_headers=["ETag", "Location", "Retry-After", "X-Request-Id", "*"], max_age=86_400
        ),
        middleware=[TokenAuthentication, compressing, spooling],
        request_class=Request,
        request_max_body_size=MAX_BODY,
        before_request=refuse_stray_input,
        dependencies=DEPENDENCIES,
        after_exception=[prefer_unauthorized],
        exception_handlers={Exception: as_problem},
        # Litestar's own document drops discriminators and structs' docstrings; see `routes/openapi`.
        openapi_config=None,
        logging_config=None,
    )
    refuse_unguarded(app)
    refuse_clashes(app)
    return app


@asynccontextmanager
async def _running(app: Litestar) -> AsyncIterator[None]:
    services: Services = app.state.services
    with logging_to_stderr(services.settings.log_level):
        async with services.running():
            yield
