"""A world's land: its map, a hex's history, searches, and what can be done there."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Annotated, TypeVar

from litestar import Controller, Response
from litestar.params import FromPath
from litestar.types import ASGIApp
from msgspec import Meta
from msgspec.structs import replace

from api.mapfiles import is_large
from api.routes.http.art_work import run_with_art
from api.routes.http.dependencies import Params, ReaderDep, WorldDep
from api.routes.http.guards import MEMBERS
from api.routes.http.handlers import WORLD, get
from api.routes.http.map_work import run_on_maps
from api.routes.http.paging import Limit, Page
from api.routes.http.pictures import picture_reply
from api.routes.http.requests import Request
from api.routes.http.responses import encoded
from api.service.repository import CampaignReader
from api.service.worlds import land_for
from domain.errors import Absent, Invalid, Refused
from domain.land.aiming import AimedAt
from domain.land.art import Illustrator
from domain.land.chart import Chart, MapWindow, PictureWindow
from domain.land.framing import framed
from domain.land.grid import Hex
from domain.land.ground import Land
from domain.land.labels import hex_labelled
from domain.land.overview import Overview
from domain.land.picture import SVG, draw
from domain.offers.listing import Offer
from domain.values import Name, Value
from domain.world.history import HexHistory, hex_history
from domain.world.maps import bare_chart, world_chart, world_overview
from domain.world.offers import world_offers
from domain.world.reading import WorldReading
from domain.world.rules.desk import NO_MAP
from domain.world.search import Found, search

R = TypeVar("R")


class HistoryQuery(Value, kw_only=True):
    limit: Annotated[Limit, Meta(description="How many visits to give at most, and how many lines.")] = 100


class SearchQuery(Value, kw_only=True):
    text: Annotated[Name, Meta(description="Words that must all be there, in any order and letter case.")]
    after: Annotated[int, Meta(ge=0, le=1_000_000, description="The previous page's `next`.")] = 0
    limit: Limit = 100


class FoundPage(Page[Found, int]):
    """Part of what mentions a text: places first, and then the record with the latest first."""


class WorldOffers(Value):
    """What the caller can do to a world."""

    offers: list[Offer]


class WorldMapController(Controller):
    path = WORLD
    guards = [MEMBERS]
    tags = ["A world's land"]
    opt = {"about": "Players are answered from the shared chart and the public events alone."}

    @get("/map", opt={"errors": [409]})
    async def get_world_map(
        self, reader: ReaderDep, request: Request, world: WorldDep, params: Params[MapWindow]
    ) -> Response[Chart]:
        """Read a world's map.

        Players get the shared chart: what finished journeys brought home, and what the GM has told. The GM
        gets every hex as it is now. Both have the parties, the pinned notes, and each hex's last visit.
        """
        return await _on_land(
            request, reader, world, lambda land: encoded(world_chart(world, land, params)), params.radius
        )

    @get("/map/picture", media_type=SVG, opt={"errors": [409]})
    async def get_world_map_picture(
        self, reader: ReaderDep, request: Request, world: WorldDep, params: Params[PictureWindow]
    ) -> ASGIApp:
        """Draw a world's map.

        It is like a journey's picture, with every party on it.
        """

        def picture(land: Land | None, illustrate: Illustrator | None) -> ASGIApp:
            window, chart = framed(params, partial(world_chart, world, land))
            players = bare_chart(world, None, window) if land else None
            drawn = draw(chart, players, illustrate, of_world=window)
            return picture_reply(drawn, params.format, with_art=params.art)

        def is_heavy(land: Land | None) -> bool:
            return params.format == "png" or _is_heavy(params.radius, land)

        load = partial(land_for, reader, world)
        return await run_with_art(request, reader, world if params.art else None, load, picture, is_heavy)

    @get("/map/overview", opt={"errors": [409]})
    async def get_world_map_overview(
        self, reader: ReaderDep, request: Request, world: WorldDep
    ) -> Response[Overview]:
        """Read the whole of a world's map, as it looks from afar.

        It is like a journey's overview, with the parties and the pinned notes.
        """
        return await _on_land(request, reader, world, lambda land: encoded(world_overview(world, land)), None)

    @get("/hexes/{label:str}", opt={"errors": [409]})
    async def get_world_hex(
        self,
        reader: ReaderDep,
        request: Request,
        world: WorldDep,
        label: FromPath[str],
        params: Params[HistoryQuery],
    ) -> Response[HexHistory]:
        """Ask who has been to a hex, and what happened there.

        The label is the map's own, such as `0304` or `B7`. The GM gets its key too, and goes by where parties
        really were. A hex in the fog and one off the map answer a player alike.
        """
        at = _hex_labelled(world, label)
        return await _on_land(
            request, reader, world, lambda land: encoded(hex_history(world, land, at, params.limit))
        )

    @get("/search")
    async def search_world(
        self, reader: ReaderDep, request: Request, world: WorldDep, params: Params[SearchQuery]
    ) -> Response[FoundPage]:
        """Find where anyone mentioned something.

        It looks in points of interest, pinned notes, rumours, and the notes, encounters and discoveries of
        every journey that stand. For the GM it looks in the key and the secrets too.
        """
        if not params.text.split():
            raise Invalid("Give a word to look for.")

        def page(land: Land | None) -> Response[FoundPage]:
            found = enumerate(search(world, land, params.text, gm=reader.session.gm), 1)
            rest = islice(found, params.after, None)
            return encoded(FoundPage.of(rest, params.limit, lambda each: each[0], lambda each: each[1]))

        return await _on_land(request, reader, world, page, None)

    @get("/offers")
    async def get_world_offers(
        self, reader: ReaderDep, request: Request, world: WorldDep, params: Params[AimedAt]
    ) -> WorldOffers:
        """List what the caller can do to a world.

        They are like a journey's offers, and go to the world's `commands`. Those of the map need a hex.
        """
        session, at = reader.session, params.place(world.public.lettering)
        actor = (
            replace(session.actor, role="player")
            if session.as_player and session.actor.is_gm
            else session.actor
        )
        return await _on_land(
            request, reader, world, lambda land: WorldOffers(list(world_offers(world, actor, land, at)))
        )


async def _on_land(
    request: Request,
    reader: CampaignReader,
    world: WorldReading,
    job: Callable[[Land | None], R],
    radius: int | None = 0,
) -> R:
    return await run_on_maps(request, partial(land_for, reader, world), job, partial(_is_heavy, radius))


def _is_heavy(radius: int | None, land: Land | None) -> bool:
    return land is not None and is_large(land.base, radius)


def _hex_labelled(world: WorldReading, label: str) -> Hex:
    state = world.public
    if not state.has_map:
        raise Refused(NO_MAP)
    if at := hex_labelled(label, state.lettering):
        return at
    raise Absent(f"That is no hex's label; this world's are like {state.label(Hex(3, 4))}.")
