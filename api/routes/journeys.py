"""Journeys and their state."""

from typing import Annotated, Literal

from litestar import Controller, MediaType, Response, patch, post
from litestar.params import FromPath, JSONBody, RawBody
from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.dependencies import Params, ReaderDep, WriterDep
from api.routes.http.guards import GM, MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IfNoneMatch, already_has, etag
from api.routes.http.journey_replies import Position
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created, not_modified
from api.service import campaigns, journeys, past
from domain.campaign import Listing
from domain.campaign.listings import JourneyPatch
from domain.campaign.plans import FromPlan
from domain.decoding import has_field
from domain.games import AnyPlan, AnyView
from domain.journey.queries import AsLegOpened
from domain.journey.state import Status
from domain.timeline.outline import Outline
from domain.values import Id, Value


class JourneySummary(Value, kw_only=True):
    """A journey, as the campaign lists it."""

    id: Id
    rules: str
    name: str
    status: Annotated[
        Status | Literal["damaged"],
        Meta(description="If `damaged`, its record cannot be read; tell the host."),
    ] = "damaged"
    leg: int = 0
    version: int = 0
    continues: Id | None
    world: Id | None
    archived: bool


class JourneyPage(Page[JourneySummary, str]):
    """Part of a campaign's journeys, oldest first."""


class JourneyFilter(ById, kw_only=True):
    archived: Annotated[bool, Meta(description="List the archived journeys, in place of the rest.")] = False
    world: Annotated[Id | None, Meta(description="Only those in this world.")] = None

    def takes(self, listing: Listing) -> bool:
        return listing.archived == self.archived and self.world in (None, listing.world)


class AsOf(AsLegOpened, kw_only=True):
    at_event: Annotated[Position | None, Meta(description="Just after the event at this position.")] = None


class JourneyController(Controller):
    path = CAMPAIGN + "/journeys"
    tags = ["Journeys"]
    opt = {"about": "A journey's state is the fold of its events; for players, of the public ones."}

    @post(guards=[GM], opt={"upload": {MediaType.JSON.value: (AnyPlan, FromPlan)}, "errors": [415]})
    async def set_out(self, request: Request, writer: WriterDep, body: RawBody) -> Response[AnyView]:
        """Start a journey.

        `rules` picks the game, or `plan` names a saved plan to set out from. The journey copies its sheets
        and options, and opens its first leg.
        """
        # msgspec tells structs apart only by a tag, which a saved plan's id comes without.
        start = await request.json_as(FromPlan if has_field(body, "plan") else AnyPlan)
        journey = await (await journeys.set_out(writer, request.services.threads, start)).journey()
        view = journey.view()
        return created(request, view, journey.id, etag=etag(journey, view))

    @get(guards=[MEMBERS])
    async def list_journeys(self, reader: ReaderDep, params: Params[JourneyFilter]) -> JourneyPage:
        """List the journeys.

        Each with its rules and how far it has come. The archived ones are listed apart.
        """
        campaign = await reader.campaign()
        if params.world:
            campaign.world(params.world)
        listed, gm = campaign.journeys, reader.session.gm
        outlines = await reader.outlines(params.among(list(listed), lambda each: params.takes(listed[each])))
        found = (_summary(each, listed[each], outline, gm=gm) for each, outline in outlines.items())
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
        view, variant = journey.view(), ""
        if params.at_leg is not None or params.at_event is not None:
            variant = f"-leg{params.at_leg}-event{params.at_event}"
            # Its own tag may spare a replay, but `*` matches only a point that turns out to exist.
            if not (journey.shows_its_record_alone and etag(journey, view, variant) in if_none_match):
                then = await past.state_at(reader, journey, leg=params.at_leg, position=params.at_event)
                view = journey.view_of(*then)
        tag = etag(journey, view, variant)
        return not_modified(tag) if already_has(if_none_match, tag) else Response(view, headers={"etag": tag})

    @patch("/{journey_id:str}", guards=[GM])
    async def change_journey(
        self, writer: WriterDep, journey_id: FromPath[str], data: JSONBody[JourneyPatch]
    ) -> Response[AnyView]:
        """Rename a journey, archive it, or bring it back.

        It is a change to the campaign, so the journey's version stays and its undo does not reach it. An
        archived journey leaves the list, still counts in its world, and works as before.
        """
        journey = await (await campaigns.change_journey(writer, journey_id, data)).reader.journey(journey_id)
        view = journey.view()
        return Response(view, headers={"etag": etag(journey, view)})


def _summary(journey: str, listing: Listing, outline: Outline | None, *, gm: bool) -> JourneySummary:
    progress = asdict(outline.progress.of(gm=gm)) if outline else {}
    return JourneySummary(id=journey, **asdict(listing), **progress)
