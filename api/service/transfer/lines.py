"""The export format: a JSON object on each line. The header, the uploads, the commits and the checksum."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw

from api.service.images import ImageSummary
from api.service.maps import MapSummary
from domain.values import Value

MEDIA_TYPE = "application/x-ndjson"
FORMAT = "cairnway-campaign"
VERSION = 2

Position = Annotated[int, Meta(ge=0, le=2**53 - 1)]

# It goes into paths and headers, so it must be such as this service mints.
_StreamId = Annotated[str, Meta(pattern=r"^[0-9a-z]{1,32}\Z")]


class Label(Value, forbid_unknown_fields=False):
    """What the first line holds in every version, past and future."""

    format: str
    version: int


class Header(Label):
    release: str
    campaign: _StreamId
    position: Position
    public_position: Position


class Line(Value, tag_field="kind"):
    """Any line after the first."""


class MapLine(Line, tag="map"):
    summary: MapSummary
    content: str


class ImageLine(Line, tag="image"):
    summary: ImageSummary
    content: bytes


Upload = MapLine | ImageLine


class CommitLine(Line, tag="commit"):
    """`journey` is null in the campaign's own stream, so that it can take a new id."""

    journey: _StreamId | None
    position: Position
    public_position: Position
    echo: bool
    leg: Annotated[int, Meta(ge=0, lt=2**31)]
    events: Raw
    details: Raw
    version: Annotated[int, Meta(ge=1)] = 1


class EndLine(Line, tag="end"):
    """The digest is of every byte before this line."""

    sha256: str


def encode_line(line: Header | Line) -> bytes:
    return msgspec.json.encode(line) + b"\n"
