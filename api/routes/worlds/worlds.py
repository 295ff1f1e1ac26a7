"""Worlds, and what is in them beside their land."""

from functools import partial

from litestar import Controller, Response, patch, post
from litestar.params import FromPath, JSONBody, RawBody

from api.calendarfiles import CalendarReading, read_calendar
from api.calendarfiles.reading import MAX_FILE
from api.routes.http.dependencies import Params, ReaderDep, WorldDep, WriterDep
from api.routes.http.guards import GM, MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created
from api.service import campaigns, worlds
from domain.campaign.listings import WorldPatch
from domain.values import Id, Value
from domain.world.calendar import Calendar
from domain.world.commands import NewWorld
from domain.world.parties import Resident, resident
from domain.world.views import RumourView, WorldView, rumours

_TAG = "Worlds"
_ABOUT = {"about": "What journeys share: one land, one chart, one calendar, and characters who live on."}


class WorldSummary(Value):
    """A world, as the campaign lists it."""

    id: Id
    name: str


class WorldPage(Page[WorldSummary, str]):
    """Part of a campaign's worlds, oldest first."""


class ResidentPage(Page[Resident, str]):
    """Part of the campaign's characters as a world has them, oldest first."""


class RumourPage(Page[RumourView, str]):
    """Part of a world's rumours, oldest first."""


class WorldController(Controller):
    path = CAMPAIGN + "/worlds"
    tags = [_TAG]
    opt = _ABOUT

    @post(guards=[GM])
    async def create_world(
        self, request: Request, writer: WriterDep, data: JSONBody[NewWorld]
    ) -> Response[WorldView]:
        """Make a world.

        A journey sets out in it with `world` in place of `map`, under any rules.
        """
        world_id, written = await worlds.make(writer, data)
        return created(request, (await written.reader.world_record(world_id)).view(), world_id)

    @get(guards=[MEMBERS])
    async def list_worlds(self, reader: ReaderDep, params: Params[ById]) -> WorldPage:
        """List the worlds.

        Most campaigns have one.
        """
        listed = (await reader.campaign()).worlds
        found = (WorldSummary(each, listed[each].name) for each in params.among(list(listed)))
        return WorldPage.of(found, params.limit, lambda each: each.id)

    @get("/{world_id:str}", guards=[MEMBERS])
    async def get_world(self, reader: ReaderDep, world_id: FromPath[str]) -> WorldView:
        """Read a world: where every party is, with whom, and on what date.

        A party is listed while it is on the road, and afterwards until its characters set out again.
        """
        return (await reader.world_record(world_id)).view()

    @patch("/{world_id:str}", guards=[GM])
    async def change_world(
        self, writer: WriterDep, world_id: FromPath[str], data: JSONBody[WorldPatch]
    ) -> WorldView:
        """Rename a world.

        It is a change to the campaign, so the world's undo does not reach it.
        """
        written = await campaigns.change_world(writer, world_id, data)
        return (await written.reader.world_record(world_id)).view()

    @get("/{world_id:str}/characters", guards=[MEMBERS])
    async def list_world_characters(
        self, reader: ReaderDep, world: WorldDep, params: Params[ById]
    ) -> ResidentPage:
        """List the characters as they would next set out.

        Each has their date and their sheets as their last journey left them, with the GM's changes since.
        """
        found = (resident(world, each) for each in params.among(list(world.campaign.characters)))
        return ResidentPage.of(found, params.limit, lambda each: each.id)

    @get("/{world_id:str}/rumours", guards=[MEMBERS])
    async def list_rumours(self, reader: ReaderDep, world: WorldDep, params: Params[ById]) -> RumourPage:
        """List the rumours that have no hex.

        Players get those that they have heard. The GM gets all, with whether each is true.
        """
        found = {each.id: each for each in rumours(world, gm=reader.session.gm)}
        return RumourPage.of(
            map(found.__getitem__, params.among(list(found))), params.limit, lambda each: each.id
        )

    @get("/{world_id:str}/calendar", guards=[MEMBERS])
    async def get_calendar(self, reader: ReaderDep, world: WorldDep) -> Calendar:
        """Read a world's calendar.

        It can be sent to `set-calendar`, in this world or another.
        """
        return world.public.calendar


class CalendarFileController(Controller):
    path = CAMPAIGN + "/calendars"
    tags = [_TAG]
    opt = _ABOUT

    @post(
        "/preview",
        guards=[GM],
        status_code=200,
        request_max_body_size=MAX_FILE,
        opt={"upload": {"application/octet-stream": None}},
    )
    async def preview_calendar(self, reader: ReaderDep, request: Request, body: RawBody) -> CalendarReading:
        """Read a calendar file.

        The file is the body: Simple Calendar's JSON, Foundry's, or our own. It stores nothing, so send the
        `calendar` to `set-calendar`, or to a new world.
        """
        return await request.services.threads.run(reader.id, partial(read_calendar, body))
