"""Cairnway's own JSON, which holds everything that a map can."""

from io import BytesIO
from typing import Annotated, Any

from msgspec import Meta, Raw, json

from api.mapfiles.builder import MapBuilder
from api.mapfiles.laying import add_details
from api.mapfiles.limits import MAX_LINE, hold_to
from api.mapfiles.text import load_json
from api.mapfiles.words import Glossary
from domain.decoding import decode
from domain.errors import Invalid, Unreadable
from domain.land.grid import Direction, Hex, Layout, Lettering, Sides
from domain.land.maps import MAX_HEXES, MAX_TERRAINS, HexMap, MapCoordinate
from domain.land.tiles import LineNames, Points, Tile
from domain.values import Name, Notes, Value

Legend = Annotated[
    dict[Name, Name], Meta(max_length=MAX_TERRAINS, description="Terrains by the words used for them here.")
]
_Sides = Annotated[tuple[Direction, ...], Meta(max_length=6)]


class FileHex(Value, omit_defaults=True):
    """One hex of a map file."""

    col: MapCoordinate
    row: MapCoordinate
    terrain: Name
    roads: Annotated[
        tuple[Direction, ...],
        Meta(max_length=6, description="The sides that a road leaves by; one end is enough."),
    ] = ()
    river: Annotated[
        bool | tuple[Direction, ...], Meta(description="True, or the sides that the river crosses.")
    ] = False
    water: Annotated[bool | None, Meta(description="Overrules whether there is water to fish in.")] = None
    wood: Annotated[bool | None, Meta(description="Overrules whether wood abounds.")] = None
    points: Points = ()
    river_edges: Annotated[_Sides, Meta(description="The sides that a river runs along.")] = ()
    ford: Annotated[bool, Meta(description="Its river can be crossed here.")] = False
    cliff: Annotated[bool | _Sides, Meta(description="True, or the sides that a cliff runs along.")] = False
    region: Name | None = None
    notes: Annotated[Notes, Meta(description="The GM's alone.")] = ""
    line_names: LineNames = ()


class MapFile(Value, omit_defaults=True):
    """A map in Cairnway's own format."""

    hexes: Annotated[tuple[FileHex, ...], Meta(min_length=1, max_length=MAX_HEXES)]
    layout: Layout | None = None
    legend: Legend | None = None
    lettering: Lettering | None = None


class _Outline(Value):
    """A `MapFile` whose parts are yet to be decoded: doing all in one call would stall other threads."""

    hexes: list[Raw]
    layout: Layout | None = None
    legend: Raw = Raw(b"null")
    lettering: Lettering | None = None


def read_json(data: bytes, builder: MapBuilder) -> None:
    outline = load_json(data, _Outline)
    hold_to(MAX_HEXES, len(outline.hexes), "hexes")
    builder.set_layout(outline.layout)
    builder.lettering = outline.lettering
    legend = _part(Legend | None, outline.legend, "Legend", "/legend")
    builder.glossary.extend(legend or {})
    detailed = []
    for index, raw in enumerate(outline.hexes):
        where = f"Hex {index + 1} of the list"
        entry: FileHex = _part(FileHex, raw, where, f"/hexes/{index}")
        builder.add_hex(Hex(entry.col, entry.row), entry.terrain, where)
        if entry != FileHex(entry.col, entry.row, entry.terrain):
            detailed.append((entry, where))
    for entry, where in detailed:
        add_details(builder, Hex(entry.col, entry.row), _tile(entry), where)


def _part(kind: object, raw: Raw, where: str, pointer: str) -> Any:
    hold_to(MAX_LINE, len(raw), "bytes in one hex, or in its legend")
    try:
        return decode(raw, kind, whole="It")
    except (Invalid, Unreadable) as error:
        raise Invalid(f"{where}: {error}", pointer) from None


def _tile(entry: FileHex) -> Tile:
    return Tile(
        entry.terrain,
        roads=entry.roads,
        river=bool(entry.river),
        river_sides=_listed(entry.river),
        water=entry.water,
        wood=entry.wood,
        points=entry.points,
        river_edges=entry.river_edges,
        ford=entry.ford,
        cliff=bool(entry.cliff),
        cliff_edges=_listed(entry.cliff),
        region=entry.region or "",
        notes=entry.notes,
        line_names=entry.line_names,
    )


def _listed(sides: bool | Sides) -> Sides:
    return () if isinstance(sides, bool) else tuple(dict.fromkeys(sides))


def write_json(hex_map: HexMap) -> bytes:
    """A `MapFile` with a hex on each line, which reads back as the same map."""
    written = BytesIO()
    written.write(b'{"layout":%b,' % json.encode(hex_map.layout))
    if hex_map.lettering:
        written.write(b'"lettering":%b,' % json.encode(hex_map.lettering))
    # A terrain that a legend named "jungle" must not come back as forest.
    glossary = Glossary({})
    if kept := {name: name for name in hex_map.terrains if glossary.meaning(name, "").terrain != name}:
        written.write(b'"legend":%b,' % json.encode(kept))
    written.write(b'"hexes":[')
    for index, (at, tile) in enumerate(hex_map.tiles()):
        written.write((b",\n" if index else b"\n") + json.encode(_entry(at, tile)))
    written.write(b"\n]}\n")
    return written.getvalue()


def _entry(at: Hex, tile: Tile) -> FileHex:
    return FileHex(
        at.col,
        at.row,
        tile.terrain,
        roads=tile.roads,
        river=tile.river_sides or tile.river,
        water=tile.water,
        wood=tile.wood,
        points=tile.points,
        river_edges=tile.river_edges,
        ford=tile.ford,
        cliff=tile.cliff_edges or tile.cliff,
        region=tile.region or None,
        notes=tile.notes,
        line_names=tile.line_names,
    )
