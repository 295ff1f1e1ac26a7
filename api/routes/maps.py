"""A campaign's maps, which only its GM can read."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from api.mapfiles import (
    MAX_FILE,
    MapFile,
    MapFormat,
    MapReading,
    MapReport,
    parse_legend,
    read_map,
    write_json,
)
from api.routes.http.operations import CAMPAIGN, GM, Routes
from api.routes.http.replies import ById, Page, Reply, created, ok, page, picture
from api.routes.http.visits import Visit
from api.service import maps
from api.service.maps import MapSummary
from domain.land.grid import Layout
from domain.land.picture import chart_of, draw
from domain.values import Line, Name, Value

MAPS = CAMPAIGN + "/maps"
MAP = MAPS + "/{map_id}"

routes = Routes("Maps", "Hex maps, from the files that GMs already have. A stored map never changes.")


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


@routes.add("POST", MAPS, GM, MapSummary, status=201, upload=_FILES, idempotent=True)
async def upload_map(visit: Visit, query: MapUpload) -> Reply:
    """Upload a map file.

    The file is the body, under any media type. The reply counts hexes by terrain, and lists what was not
    understood. An unknown terrain keeps its name, and is blocked until a journey gives it a cost.
    """
    read = await _reader(visit, query)
    summary = await maps.add_map(visit.seat, visit.intent(), query.name, read)
    return created(summary, MAP.format(**visit.path, map_id=summary.id))


@routes.add("POST", MAPS + "/dry-run", GM, MapReport, upload=_FILES)
async def dry_run_map(visit: Visit, query: MapUpload) -> Reply:
    """See how a map file would be read.

    It takes what the upload takes, and stores nothing. Settle the legend with it, and then upload once.
    """
    reading = await visit.seat.work(await _reader(visit, query))
    return ok(reading.report)


async def _reader(visit: Visit, query: MapUpload) -> Callable[[], MapReading]:
    legend, content = parse_legend(query.legend), await visit.read(MAX_FILE)
    return lambda: read_map(content, query.format, layout=query.layout, legend=legend)


@routes.add("GET", MAPS, GM, MapPage)
async def list_maps(visit: Visit, query: ById) -> Reply:
    """List the maps.

    Each with the report of its upload.
    """
    found = await maps.summaries(visit.seat, query.after or "", query.limit + 1)
    return ok(page(found, query.limit, lambda summary: summary.id))


@routes.add("GET", MAP, GM, MapSummary)
async def get_map(visit: Visit) -> Reply:
    """Read a map's summary.

    It is the report of its upload.
    """
    return ok(await maps.summary_of(visit.seat, visit.path["map_id"]))


@routes.add("GET", MAP + "/file", GM, MapFile)
async def download_map(visit: Visit) -> Reply:
    """Download a map as Cairnway's own JSON.

    Uploading this file makes the same map, so it is also the way to edit one.
    """
    hex_map = await maps.content_of(visit.seat, visit.path["map_id"])
    return Reply(await visit.seat.work(lambda: write_json(hex_map)))


@routes.add("GET", MAP + "/picture", GM, media_type="image/svg+xml")
async def get_map_picture(visit: Visit) -> Reply:
    """Draw a whole map.

    An SVG of the map as uploaded, with nothing hidden.
    """
    hex_map = await maps.content_of(visit.seat, visit.path["map_id"])
    return picture(await visit.seat.work(lambda: draw(chart_of(hex_map))))
