"""Map files in, and JSON and pictures out. Reading is slow work, so call it from a worker thread."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from api.mapfiles.builder import MapBuilder
from api.mapfiles.limits import MAX_FILE, hold_to, is_large
from api.mapfiles.native import MapFile, read_json, write_json
from api.mapfiles.report import MapReading, MapReport
from api.mapfiles.spreadsheet import read_csv
from api.mapfiles.textmapper import read_textmapper
from api.mapfiles.tiled import read_tiled
from api.mapfiles.words import parse_legend
from api.mapfiles.worldographer import read_worldographer
from domain.errors import Invalid
from domain.land.grid import Layout

__all__ = [
    "MAX_FILE",
    "MapFile",
    "MapFormat",
    "MapReading",
    "MapReport",
    "is_large",
    "parse_legend",
    "read_map",
    "write_json",
]


class MapFormat(StrEnum):
    """`json` is Cairnway's own. `tiled` takes both JSON and TMX."""

    JSON = "json"
    CSV = "csv"
    TEXTMAPPER = "textmapper"
    WORLDOGRAPHER = "worldographer"
    TILED = "tiled"


_READERS: Mapping[MapFormat, Callable[[bytes, MapBuilder], None]] = {
    MapFormat.JSON: read_json,
    MapFormat.CSV: read_csv,
    MapFormat.TEXTMAPPER: read_textmapper,
    MapFormat.WORLDOGRAPHER: read_worldographer,
    MapFormat.TILED: read_tiled,
}


def read_map(
    data: bytes,
    map_format: MapFormat,
    *,
    layout: Layout | None = None,
    legend: Mapping[str, str] | None = None,
) -> MapReading:
    """A file's map, and a report of how it was read. Raises `Invalid` or `TooLarge`.

    `layout` serves a file that does not state its own. `legend` maps a word or tile id to a terrain.
    """
    hold_to(MAX_FILE, len(data), "bytes")
    if not data:
        raise Invalid("The file is empty.")
    builder = MapBuilder(layout, legend or {})
    _READERS[map_format](data, builder)
    return builder.finish()
