"""What the GM is told about an import."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from domain.land.grid import Layout, Lettering
from domain.land.maps import HexMap
from domain.land.tiles import LineKind
from domain.values import Value

MAX_LISTED = 200


class MapFormat(StrEnum):
    """`json` is Cairnway's own. `csv` takes any separator, and `tiled` JSON, TMX or a zip."""

    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    MARKDOWN = "markdown"
    TEXTMAPPER = "textmapper"
    WORLDOGRAPHER = "worldographer"
    TILED = "tiled"


class Column(StrEnum):
    """What a spreadsheet's column holds.

    `q` and `r` are axial coordinates. `name`, `place`, `settlement` and `secret` name places, and `kind` says
    what sort. Only `players` is read out to players. `other` goes in the GM's notes under its heading.
    """

    HEX = "hex"
    COL = "col"
    ROW = "row"
    Q = "q"
    R = "r"
    TERRAIN = "terrain"
    REGION = "region"
    NAME = "name"
    PLACE = "place"
    SETTLEMENT = "settlement"
    SECRET = "secret"
    KIND = "kind"
    VISIBILITY = "visibility"
    DESCRIPTION = "description"
    NOTES = "notes"
    PLAYERS = "players"
    ROAD = "road"
    RIVER = "river"
    FORD = "ford"
    CLIFF = "cliff"
    WATER = "water"
    WOOD = "wood"
    OTHER = "other"
    IGNORE = "ignore"


class ColumnReading(Value):
    """How one of a spreadsheet's columns was read."""

    name: Annotated[str, Meta(description="What a `column` entry calls it: its heading, or else its letter.")]
    meaning: Column


class ShapeReading(Value):
    """The lines of one layer and colour, and what they were taken for."""

    name: Annotated[str, Meta(description="What a legend calls them.")]
    layer: str
    colour: str
    count: int
    kind: Annotated[LineKind | None, Meta(description="Null if they were left out.")]


class WordReading(Value):
    """How one of the file's terrain words, or one tile, was read."""

    word: str
    terrain: str
    hexes: int


class Remark(Value):
    """Something that was not understood, was not imported, or was assumed."""

    message: str
    count: Annotated[int, Meta(description="How many times it came up.")]
    where: Annotated[str, Meta(description="The first line or hex where it did; empty for the whole file.")]


class MapReport(Value, kw_only=True, omit_defaults=True):
    """How a map file was read."""

    format: Annotated[
        MapFormat | None, Meta(description="What it was read as. Older maps' reports leave it out.")
    ] = None
    layout: Layout
    hex_count: Annotated[int, Meta(description="Every hex in the file, blank ones too.")]
    terrains: Annotated[dict[str, int], Meta(description="Hexes by terrain, commonest first.")]
    unknown_terrains: Annotated[
        tuple[str, ...], Meta(description="Terrains that are blocked until a journey gives them a cost.")
    ]
    road_hexes: int
    river_hexes: int
    points_of_interest: int
    noted_hexes: Annotated[int, Meta(description="Hexes with notes, of their own or on a point.")] = 0
    cliff_hexes: int = 0
    ford_hexes: int = 0
    lettering: Annotated[Lettering | None, Meta(description="For labels such as `B7`.")] = None
    columns: Annotated[tuple[ColumnReading, ...], Meta(description="A spreadsheet's.")] = ()
    shapes: Annotated[tuple[ShapeReading, ...], Meta(description="Those drawn on the map.")] = ()
    words: Annotated[tuple[WordReading, ...], Meta(description=f"The {MAX_LISTED} commonest.")]
    remarks: Annotated[
        tuple[Remark, ...], Meta(description=f"The first {MAX_LISTED} kinds, then a count of the rest.")
    ]


class MapReading(Value):
    map: HexMap
    report: MapReport
    stored: bytes  # The map as `encode_map` gives it.


class Remarks:
    """Gathers remarks, each kind once, and only so many kinds."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first: dict[str, str] = {}

    def add(self, message: str, where: str = "") -> None:
        if message not in self._counts and len(self._counts) >= MAX_LISTED:
            message = "Further remarks are not listed."
        self._counts[message] += 1
        self._first.setdefault(message, where)

    def listed(self) -> tuple[Remark, ...]:
        return tuple(Remark(message, count, self._first[message]) for message, count in self._counts.items())


def quoted(text: str) -> str:
    """A file's own text, made short and printable for a message."""
    shown = "".join(character if character.isprintable() else " " for character in text[:60])
    return f'"{shown}{"…" if len(text) > 60 else ""}"'
