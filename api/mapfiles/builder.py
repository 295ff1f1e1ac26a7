"""A map while it is being read: every reader fills one in, and it holds them all to the same limits."""

from collections import Counter

from msgspec import json
from msgspec.structs import replace

from api.mapfiles.limits import MAX_STORED, hold_to
from api.mapfiles.report import MAX_LISTED, MapFormat, MapReading, MapReport, Remarks, WordReading, quoted
from api.mapfiles.text import one_line
from api.mapfiles.words import Glossary
from domain.errors import Invalid, TooLarge
from domain.land.grid import Direction, Hex, Layout, directions, label, neighbour, turn
from domain.land.maps import (
    MAX_COORDINATE,
    MAX_HEXES,
    MAX_POINTS,
    MAX_POINTS_IN_HEX,
    MAX_TERRAINS,
    TERRAIN_COSTS,
    Point,
    Tile,
    build_map,
    encode_map,
)
from domain.values import MAX_NAME

_MAX_PHRASES = 20_000
_ONCE_STORED = "bytes once it is stored, with the name and description of every point of interest"


class MapBuilder:
    """`where` is always the place in the file, such as "Line 7", for messages."""

    def __init__(self, layout: Layout | None, glossary: Glossary) -> None:
        self.layout = layout or Layout.EVEN_Q
        self.glossary = glossary
        self.remarks = Remarks()
        self.tiles: dict[Hex, Tile] = {}
        self._asked_layout = layout
        self._phrases: dict[Hex, str] = {}
        self._plain_tiles: dict[str, tuple[str, Tile]] = {}
        self._terrains: set[str] = set()
        self._point_count = self._point_bytes = 0

    def set_layout(self, stated: Layout | None) -> None:
        """Take the file's own layout, if it has one."""
        if stated and self._asked_layout not in (None, stated):
            self.remarks.add(f"The layout {self._asked_layout} was not used: the file is {stated}.")
        elif not stated and not self._asked_layout:
            self.remarks.add(f"No layout was given, so {self.layout} was assumed.")
        self.layout = stated or self.layout

    def add_hex(self, at: Hex, phrase: str, where: str, *, loose: bool = False) -> None:
        if at in self.tiles:
            raise Invalid(f"{where}: hex {label(at)} is given twice.")
        if max(abs(at.col), abs(at.row)) > MAX_COORDINATE:
            raise Invalid(f"{where}: columns and rows run from -{MAX_COORDINATE} to {MAX_COORDINATE}.")
        hold_to(MAX_HEXES, len(self.tiles) + 1, "hexes")
        self._phrases[at], self.tiles[at] = self._plain_tile(phrase, where, loose)

    def repaint(self, at: Hex, phrase: str, where: str, *, loose: bool = False) -> None:
        self._phrases[at], plain = self._plain_tile(phrase, where, loose)
        self.tiles[at] = replace(self.tiles[at], terrain=plain.terrain, wood=plain.wood)

    def set_facts(self, at: Hex, *, river: bool, water: bool | None, wood: bool | None) -> None:
        if river or water is not None or wood is not None:
            tile = self.tiles[at]
            wood = tile.wood if wood is None else wood
            self.tiles[at] = replace(tile, river=river or tile.river, water=water, wood=wood)

    def add_point(self, at: Hex, name: str, where: str, description: str = "") -> None:
        if not (name := one_line(name, where)):
            return
        if at not in self.tiles:
            self.remarks.add("A point of interest off the map was not imported.", where)
            return
        if len(name) > MAX_NAME:
            self.remarks.add(f"A name was cut to {MAX_NAME} characters.", where)
            name, description = name[: MAX_NAME - 1] + "…", description or name
        points = self.tiles[at].points
        if any(other.name == name for other in points):
            self.remarks.add("A second point of interest of the same name in a hex was not imported.", where)
            return
        if len(points) == MAX_POINTS_IN_HEX:
            raise TooLarge(f"{where}: hex {label(at)} has over {MAX_POINTS_IN_HEX} points of interest.")
        point = Point(name, description)
        self._point_count += 1
        self._point_bytes += len(json.encode(point))
        hold_to(MAX_POINTS, self._point_count, "points of interest")
        # Only points can come near the limit, so a map that is far past it is never built.
        hold_to(MAX_STORED, self._point_bytes, _ONCE_STORED)
        self.tiles[at] = replace(self.tiles[at], points=(*points, point))

    def add_line(self, at: Hex, side: Direction, where: str, *, river: bool = False) -> None:
        """Run a road, or a river, across a side, once every hex is in. Either end may be off the map."""
        if side not in directions(self.layout):
            raise Invalid(f"{where}: in the layout {self.layout}, hex {label(at)} has no {side} side.")
        for end, way in (at, side), (neighbour(self.layout, at, side), turn(self.layout, side, 3)):
            tile = self.tiles.get(end)
            if tile is None or way in (tile.river_sides if river else tile.roads):
                continue
            if river:
                self.tiles[end] = replace(tile, river=True, river_sides=(*tile.river_sides, way))
            else:
                self.tiles[end] = replace(tile, roads=(*tile.roads, way))

    def finish(self, map_format: MapFormat) -> MapReading:
        if not self.tiles:
            raise Invalid("The file has no hexes. Is the format right?")
        for word in self.glossary.legend | self.glossary.exact:
            if word not in self.glossary.used:
                self.remarks.add(f"The legend's {quoted(word)} matched nothing.")
        hex_map, report = build_map(self.layout, self.tiles), self._report(map_format)
        # They make room for the stored form.
        self.tiles, self._phrases = {}, {}
        hold_to(MAX_STORED, len(encode_map(hex_map)), _ONCE_STORED)
        return MapReading(hex_map, report)

    def _plain_tile(self, phrase: str, where: str, loose: bool) -> tuple[str, Tile]:
        """The phrase tidied, and a tile of its terrain, both shared by all the hexes that use it."""
        if phrase not in self._plain_tiles:
            meaning = self.glossary.meaning(phrase, where, loose=loose)
            for word in meaning.passed_over:
                self.remarks.add(f"The word {quoted(word)} was not understood.", where)
            self._terrains.add(meaning.terrain)
            hold_to(MAX_TERRAINS, len(self._terrains), "terrains")
            hold_to(_MAX_PHRASES, len(self._plain_tiles) + 1, "ways of naming terrain")
            tile = Tile(meaning.terrain, wood=meaning.wooded or None)
            self._plain_tiles[phrase] = one_line(phrase, where).lower(), tile
        return self._plain_tiles[phrase]

    def _report(self, map_format: MapFormat) -> MapReport:
        words = Counter((self._phrases[at], tile.terrain) for at, tile in self.tiles.items())
        terrains = dict(Counter(tile.terrain for tile in self.tiles.values()).most_common())
        return MapReport(
            format=map_format,
            layout=self.layout,
            hex_count=len(self.tiles),
            terrains=terrains,
            unknown_terrains=tuple(name for name in terrains if name not in TERRAIN_COSTS),
            road_hexes=sum(bool(tile.roads) for tile in self.tiles.values()),
            river_hexes=sum(tile.river for tile in self.tiles.values()),
            points_of_interest=self._point_count,
            words=tuple(WordReading(*pair, hexes) for pair, hexes in words.most_common(MAX_LISTED)),
            remarks=self.remarks.listed(),
        )
