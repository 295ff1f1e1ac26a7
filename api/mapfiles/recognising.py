"""Telling a map file's format from its content, whatever the file is called."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from api.mapfiles.limits import MAX_LINE
from api.mapfiles.report import MapFormat
from api.mapfiles.spreadsheet import find_header
from api.mapfiles.textmapper import is_textmapper

_GZIP = b"\x1f\x8b"
_TILED_JSON = re.compile(rb'"layers"\s{0,99}:\s{0,99}\[')
_OWN_JSON = re.compile(rb'"hexes"\s{0,99}:\s{0,99}\[')
_TMX = re.compile(r"<map\s[^<>]{0,2000}?\borientation\s*=")
_LINES_LOOKED_AT = 2_000


def recognise(data: bytes) -> MapFormat | None:
    """It goes by a few signs, so that a broken file still reaches the reader that can say what is wrong."""
    if data.startswith(_GZIP):
        return MapFormat.WORLDOGRAPHER
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    opening = data[:MAX_LINE].decode(encoding, errors="replace").lstrip()
    if opening.startswith("{") and (kind := _kind_of_json(data)):
        return kind
    if opening.startswith("<") and _TMX.search(opening):
        return MapFormat.TILED
    lines = re.split(r"\r\n?|\n", opening, maxsplit=_LINES_LOOKED_AT)[:_LINES_LOOKED_AT]
    if find_header(lines):
        return MapFormat.CSV
    return MapFormat.TEXTMAPPER if is_textmapper(lines) else _kind_of_json(data)


def _kind_of_json(data: bytes) -> MapFormat | None:
    if _TILED_JSON.search(data):
        return MapFormat.TILED
    return MapFormat.JSON if _OWN_JSON.search(data) else None
