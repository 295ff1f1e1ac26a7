"""A campaign's maps, which only its GM can read."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, TypeVar, cast

from litestar import Controller, Response, patch, post
from litestar.params import FromPath, JSONBody, RawBody
from litestar.types import ASGIApp
from msgspec import Meta
from msgspec.structs import replace

from api.mapfiles import (
    MAX_FILE,
    Choices,
    MapFile,
    MapFormat,
    MapReading,
    MapReport,
    is_large,
    parse_columns,
    parse_legend,
    read_map,
    write_json,
)
from api.routes.http.dependencies import IdempotencyDep, Params, ReaderDep
from api.routes.http.guards import GM
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.map_work import run_on_maps
from api.routes.http.paging import ById, Page
from api.routes.http.pictures import picture_reply
from api.routes.http.requests import Request
from api.routes.http.responses import created, encoded
from api.service import maps
from api.service.maps import MapPatch, MapSummary
from api.service.repository import CampaignReader
from domain.land.chart import Chart, ChartHex, MapWindow, PictureFrame, chart_of
from domain.land.framing import framed
from domain.land.grid import Coordinate, Layout
from domain.land.maps import HexMap
from domain.land.overview import Overview, overview_of
from domain.land.picture import SVG, draw
from domain.values import Id, Line, Name, Value

T = TypeVar("T")


class MapUpload(Value, kw_only=True):
    format: Annotated[MapFormat | None, Meta(description="By default, what the content looks like.")] = None
    name: Name = "Map"
    layout: Annotated[Layout | None, Meta(description="For a file that does not state its own.")] = None
    legend: Annotated[
        tuple[Line, ...], Meta(description="`word:terrain`, for a word or tile id in the file. Repeatable.")
    ] = ()
    exact: Annotated[
        tuple[Line, ...],
        Meta(
            description="`name:terrain`, for one of the report's `words`, and no name with it in. Repeatable."
        ),
    ] = ()
    column: Annotated[
        tuple[Line, ...],
        Meta(description="`heading:meaning`, for a spreadsheet's column that was misread. Repeatable."),
    ] = ()
    sheet: Annotated[Name | None, Meta(description="Of a workbook. By default, the first with hexes.")] = None
    letters: Annotated[
        Literal["columns", "rows"] | None,
        Meta(
            description="What the letters count in labels such as `B7`. By default columns, or as in `onto`."
        ),
    ] = None
    onto: Annotated[
        Id | None, Meta(description="A stored map. The file is its key, and the new map has both.")
    ] = None


class MapTrial(MapUpload, kw_only=True):
    radius: Annotated[
        Annotated[int, Meta(ge=0, le=30)] | None,
        Meta(description="Also draw the hexes this near `col` and `row`."),
    ] = None
    col: Coordinate = 0
    row: Coordinate = 0


class MapPreview(Value):
    """A map file as it would be stored."""

    report: MapReport
    overview: Overview
    picture: Annotated[str | None, Meta(description="An SVG, if a `radius` was given.")]
    hex: Annotated[ChartHex | None, Meta(description="The one at `col` and `row`, if it is on the map.")]


class MapListing(ById, kw_only=True):
    archived: Annotated[bool, Meta(description="List the archived maps instead.")] = False


class MapPage(Page[MapSummary, str]):
    """Part of a campaign's maps, newest first."""


_FILES = {"application/json": MapFile, "application/octet-stream": None}


class MapController(Controller):
    path = CAMPAIGN + "/maps"
    guards = [GM]
    tags = ["Maps"]
    opt = {"about": "Hex maps, from the files that GMs already have. Their hexes never change."}

    @post(request_max_body_size=MAX_FILE, opt={"upload": _FILES})
    async def upload_map(
        self,
        request: Request,
        reader: ReaderDep,
        idempotency: IdempotencyDep,
        params: Params[MapUpload],
        body: RawBody,
    ) -> Response[MapSummary]:
        """Upload a map file.

        The file is the body, under any media type. The reply counts hexes by terrain, and lists what was not
        understood. An unknown terrain keeps its name, and is blocked until a journey gives it a cost.
        """
        reading = await _read(request, reader, body, params, lambda reading: reading)
        summary = await maps.add_map(request.services, reader.id, idempotency, params.name, reading)
        return created(request, summary, summary.id)

    @post("/dry-run", status_code=200, request_max_body_size=MAX_FILE, opt={"upload": _FILES})
    async def dry_run_map(
        self, reader: ReaderDep, request: Request, params: Params[MapUpload], body: RawBody
    ) -> MapReport:
        """See how a map file would be read.

        It takes what the upload takes, and stores nothing. Settle the legend with it, and then upload once.
        """
        return await _read(request, reader, body, params, lambda reading: reading.report)

    @post("/preview", status_code=200, request_max_body_size=MAX_FILE, opt={"upload": _FILES})
    async def preview_map(
        self, reader: ReaderDep, request: Request, params: Params[MapTrial], body: RawBody
    ) -> Response[MapPreview]:
        """See how a map file would look.

        It is a dry run that also gives the map's overview, and a picture of any part of it.
        """
        return await _read(request, reader, body, params, lambda reading: _preview(reading, params))

    @get()
    async def list_maps(self, reader: ReaderDep, params: Params[MapListing]) -> MapPage:
        """List the maps.

        Newest first, each with the report of its upload.
        """
        found = await maps.summaries(reader, params.after, params.limit + 1, archived=params.archived)
        return MapPage.of(found, params.limit, lambda summary: summary.id)

    @get("/{map_id:str}")
    async def get_map(self, reader: ReaderDep, map_id: FromPath[str]) -> MapSummary:
        """Read a map's summary.

        It is the report of its upload.
        """
        return await maps.summary_of(reader, map_id)

    @patch("/{map_id:str}")
    async def change_map(
        self,
        request: Request,
        reader: ReaderDep,
        idempotency: IdempotencyDep,
        map_id: FromPath[str],
        data: JSONBody[MapPatch],
    ) -> MapSummary:
        """Rename a map, archive it, or bring it back.

        An archived map is left out of the list, and works as before in every other way.
        """
        return await maps.change_map(request.services, reader.id, idempotency, map_id, data)

    @get("/{map_id:str}/file")
    async def download_map(
        self, reader: ReaderDep, request: Request, map_id: FromPath[str]
    ) -> Response[MapFile]:
        """Download a map as Cairnway's own JSON.

        Uploading this file makes the same map, so it is also the way to edit one.
        """
        written = await _work_on(request, reader, map_id, write_json)
        return Response(cast("MapFile", written))

    @get("/{map_id:str}/picture", media_type=SVG)
    async def get_map_picture(
        self, reader: ReaderDep, request: Request, map_id: FromPath[str], params: Params[PictureFrame]
    ) -> ASGIApp:
        """Draw a map, or a part of it.

        An SVG or a PNG of the map as uploaded, with nothing hidden.
        """

        def picture(land: HexMap) -> ASGIApp:
            _, chart = framed(params, partial(chart_of, land))
            return picture_reply(draw(chart), params.format)

        return await _work_on(request, reader, map_id, picture, params.radius, heavy=params.format == "png")

    @get("/{map_id:str}/hexes")
    async def get_map_hexes(
        self, reader: ReaderDep, request: Request, map_id: FromPath[str], params: Params[MapWindow]
    ) -> Response[Chart]:
        """Read a map's hexes, or some of them.

        They are shaped like a journey's map, with the rules' usual costs.
        """
        return await _work_on(
            request, reader, map_id, lambda land: encoded(chart_of(land, params)), params.radius
        )

    @get("/{map_id:str}/overview")
    async def get_map_overview(
        self, reader: ReaderDep, request: Request, map_id: FromPath[str]
    ) -> Response[Overview]:
        """Read a whole map, as it looks from afar.

        It has the colour of each hex, in two or three bytes, for a client to paint.
        """
        return await _work_on(request, reader, map_id, lambda land: encoded(overview_of(land)))


async def _work_on(
    request: Request,
    reader: CampaignReader,
    map_id: str,
    job: Callable[[HexMap], T],
    radius: int | None = None,
    *,
    heavy: bool = False,
) -> T:
    load = partial(maps.content_of, reader, map_id)
    return await run_on_maps(request, load, job, lambda land: heavy or is_large(land, radius))


def _preview(reading: MapReading, params: MapTrial) -> Response[MapPreview]:
    window = MapWindow(radius=params.radius, col=params.col, row=params.row)
    picture = None if window.radius is None else "".join(draw(chart_of(reading.map, window)))
    centre = next(iter(chart_of(reading.map, replace(window, radius=0)).hexes), None)
    return encoded(MapPreview(reading.report, overview_of(reading.map), picture, centre))


async def _read(
    request: Request,
    reader: CampaignReader,
    content: bytes,
    params: MapUpload,
    job: Callable[[MapReading], T],
) -> T:
    """However small the file, it may unpack to the largest of maps, so the work is always heavy."""
    choices = Choices(
        layout=params.layout,
        legend=parse_legend(params.legend),
        exact=parse_legend(params.exact, exact=True),
        columns=parse_columns(params.column),
        sheet=params.sheet,
        letters=params.letters,
    )

    async def load() -> HexMap | None:
        return await maps.content_of(reader, params.onto) if params.onto else None

    return await run_on_maps(
        request, load, lambda onto: job(read_map(content, params.format, choices, onto)), lambda _: True
    )
