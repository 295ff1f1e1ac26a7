"""Map files in, and JSON and pictures out. Reading is slow work, so call it from a worker thread."""

from collections.abc import Callable, Mapping

from api.mapfiles.builder import MapBuilder
from api.mapfiles.limits import MAX_FILE, hold_to, is_large
from api.mapfiles.native import MapFile, read_json, write_json
from api.mapfiles.recognising import recognise
from api.mapfiles.report import MapFormat, MapReading, MapReport
from api.mapfiles.spreadsheet import read_csv
from api.mapfiles.textmapper import read_textmapper
from api.mapfiles.tiled import read_tiled
from api.mapfiles.words import Glossary, parse_legend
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


_READERS: Mapping[MapFormat, Callable[[bytes, MapBuilder], None]] = {
    MapFormat.JSON: read_json,
    MapFormat.CSV: read_csv,
    MapFormat.TEXTMAPPER: read_textmapper,
    MapFormat.WORLDOGRAPHER: read_worldographer,
    MapFormat.TILED: read_tiled,
}

_UNRECOGNISED = (
    "The file is not a map that Cairnway can read. It reads a spreadsheet saved as CSV, with the headings"
    ' "terrain" and either "hex" or "col" and "row"; Text Mapper\'s text; Worldographer\'s .wxx;'
    " a hexagonal map from Tiled; and its own JSON."
)


def read_map(
    data: bytes,
    map_format: MapFormat | None = None,
    *,
    layout: Layout | None = None,
    legend: Mapping[str, str] | None = None,
    exact: Mapping[str, str] | None = None,
) -> MapReading:
    """A file's map, and a report of how it was read. Raises `Invalid` or `TooLarge`.

    `layout` serves a file that does not state its own. `legend` maps a word or tile id to a terrain,
    and `exact` a whole name alone.
    """
    hold_to(MAX_FILE, len(data), "bytes")
    if not data:
        raise Invalid("The file is empty.")
    map_format = map_format or recognise(data)
    if map_format is None:
        raise Invalid(_UNRECOGNISED)
    builder = MapBuilder(layout, Glossary(legend or {}, exact))
    _READERS[map_format](data, builder)
    return builder.finish(MapFormat(map_format))
