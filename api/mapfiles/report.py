"""What the GM is told about an import."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from domain.land.grid import Layout
from domain.land.maps import HexMap
from domain.values import Value

MAX_LISTED = 200


class MapFormat(StrEnum):
    """`json` is Cairnway's own. `tiled` takes both JSON and TMX."""

    JSON = "json"
    CSV = "csv"
    TEXTMAPPER = "textmapper"
    WORLDOGRAPHER = "worldographer"
    TILED = "tiled"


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
    words: Annotated[tuple[WordReading, ...], Meta(description=f"The {MAX_LISTED} commonest.")]
    remarks: Annotated[
        tuple[Remark, ...], Meta(description=f"The first {MAX_LISTED} kinds, then a count of the rest.")
    ]


class MapReading(Value):
    map: HexMap
    report: MapReport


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
