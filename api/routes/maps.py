"""A campaign's maps, which only its GM can read."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, cast

from litestar import Controller, Response, post
from litestar.params import FromPath, RawBody
from litestar.types import ASGIApp
from msgspec import Meta

from api.mapfiles import (
    MAX_FILE,
    MapFile,
    MapFormat,
    MapReading,
    MapReport,
    is_large,
    parse_legend,
    read_map,
    write_json,
)
from api.routes.http.dependencies import IdempotencyDep, Params, ReaderDep, SessionDep
from api.routes.http.guards import GM
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.map_work import run_on_maps
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created
from api.routes.http.spooling import document
from api.service import maps
from api.service.maps import MapSummary
from domain.land.grid import Layout
from domain.land.maps import HexMap
from domain.land.picture import SVG, chart_of, draw
from domain.values import Line, Name, Value


class MapUpload(Value, kw_only=True):
    format: MapFormat
    name: Name = "Map"
    layout: Annotated[Layout | None, Meta(description="For a file that does not state its own.")] = None
    legend: Annotated[
        tuple[Line, ...], Meta(description="`word:terrain`, for a word or tile id in the file. Repeatable.")
    ] = ()


class MapPage(Page[MapSummary, str]):
    """Part of a campaign's maps."""


_FILES = {"application/json": MapFile, "application/octet-stream": None}


class MapController(Controller):
    path = CAMPAIGN + "/maps"
    guards = [GM]
    tags = ["Maps"]
    opt = {"about": "Hex maps, from the files that GMs already have. A stored map never changes."}

    @post(request_max_body_size=MAX_FILE, opt={"upload": _FILES})
    async def upload_map(
        self,
        request: Request,
        session: SessionDep,
        idempotency: IdempotencyDep,
        params: Params[MapUpload],
        body: RawBody,
    ) -> Response[MapSummary]:
        """Upload a map file.

        The file is the body, under any media type. The reply counts hexes by terrain, and lists what was not
        understood. An unknown terrain keeps its name, and is blocked until a journey gives it a cost.
        """
        summary = await maps.add_map(
            request.services, session.campaign, idempotency, params.name, _reading(body, params)
        )
        return created(request, summary, summary.id)

    @post("/dry-run", status_code=200, request_max_body_size=MAX_FILE, opt={"upload": _FILES})
    async def dry_run_map(
        self, session: SessionDep, request: Request, params: Params[MapUpload], body: RawBody
    ) -> MapReport:
        """See how a map file would be read.

        It takes what the upload takes, and stores nothing. Settle the legend with it, and then upload once.
        """
        read = _reading(body, params)
        # However small the file, it may unpack to the largest of maps.
        return await request.services.threads.run(session.campaign, lambda: read().report, heavy=True)

    @get()
    async def list_maps(self, reader: ReaderDep, params: Params[ById]) -> MapPage:
        """List the maps.

        Each with the report of its upload.
        """
        found = await maps.summaries(reader, params.after or "", params.limit + 1)
        return MapPage.of(found, params.limit, lambda summary: summary.id)

    @get("/{map_id:str}")
    async def get_map(self, reader: ReaderDep, map_id: FromPath[str]) -> MapSummary:
        """Read a map's summary.

        It is the report of its upload.
        """
        return await maps.summary_of(reader, map_id)

    @get("/{map_id:str}/file")
    async def download_map(
        self, reader: ReaderDep, request: Request, map_id: FromPath[str]
    ) -> Response[MapFile]:
        """Download a map as Cairnway's own JSON.

        Uploading this file makes the same map, so it is also the way to edit one.
        """
        written = await run_on_maps(request, partial(maps.content_of, reader, map_id), write_json, is_large)
        return Response(cast("MapFile", written))

    @get("/{map_id:str}/picture", media_type=SVG)
    async def get_map_picture(self, reader: ReaderDep, request: Request, map_id: FromPath[str]) -> ASGIApp:
        """Draw a whole map.

        An SVG of the map as uploaded, with nothing hidden.
        """
        return await run_on_maps(request, partial(maps.content_of, reader, map_id), _picture, is_large)


def _picture(hex_map: HexMap) -> ASGIApp:
    return document(draw(chart_of(hex_map)), SVG)


def _reading(content: bytes, params: MapUpload) -> Callable[[], MapReading]:
    legend = parse_legend(params.legend)
    return lambda: read_map(content, params.format, layout=params.layout, legend=legend)
