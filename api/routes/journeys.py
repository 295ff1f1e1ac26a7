"""Journeys and their state."""

from typing import Annotated

from litestar import Controller, Response, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta

from api.routes.http.dependencies import Params, ReaderDep, WriterDep
from api.routes.http.guards import GM, MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IfNoneMatch, already_has, etag
from api.routes.http.journey_replies import Position
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created, not_modified
from api.service import journeys, past
from domain.campaign import JourneySummary
from domain.games import AnyPlan, AnyView
from domain.journey.queries import AsLegOpened


class JourneyPage(Page[JourneySummary, str]):
    """Part of a campaign's journeys, oldest first."""


class AsOf(AsLegOpened, kw_only=True):
    at_event: Annotated[Position | None, Meta(description="Just after the event at this position.")] = None


class JourneyController(Controller):
    path = CAMPAIGN + "/journeys"
    tags = ["Journeys"]
    opt = {"about": "A journey's state is the fold of its events; for players, of the public ones."}

    @post(guards=[GM])
    async def set_out(
        self, request: Request, writer: WriterDep, data: JSONBody[AnyPlan]
    ) -> Response[AnyView]:
        """Start a journey.

        `rules` picks the game. The journey copies its sheets and options, and opens its first leg.
        """
        journey = await (await journeys.set_out(writer, request.services.threads, data)).journey()
        return created(request, journey.view(), journey.id, etag=etag(journey))

    @get(guards=[MEMBERS])
    async def list_journeys(self, reader: ReaderDep, params: Params[ById]) -> JourneyPage:
        """List the journeys.

        Each with its rules and how far it has come.
        """
        found = [
            await reader.summary(each) for each in params.among(list((await reader.campaign()).journeys))
        ]
        return JourneyPage.of(found, params.limit, lambda each: each.id)

    @get("/{journey_id:str}", guards=[MEMBERS])
    async def get_journey(
        self,
        reader: ReaderDep,
        journey_id: FromPath[str],
        params: Params[AsOf],
        if_none_match: IfNoneMatch = "",
    ) -> Response[AnyView]:
        """Read a journey's state, now or in the past.

        It is never older than a command that has been acknowledged. `at_leg` follows the history that stands;
        `at_event` shows what the table saw then. If that was taken back later, only the GM gets it.
        """
        journey = await reader.journey(journey_id)
        now = params.at_leg is None and params.at_event is None
        tag = etag(journey, "" if now else f"-leg{params.at_leg}-event{params.at_event}")
        state, version = journey.state, journey.counters.version
        # Its own tag spares a replay, but `*` matches only a point that turns out to exist.
        if not now and tag not in if_none_match:
            state, version = await past.state_at(reader, journey, leg=params.at_leg, position=params.at_event)
        if already_has(if_none_match, tag):
            return not_modified(tag)
        return Response(journey.view_of(state, version), headers={"etag": tag})
