"""A map while it is being read: every reader fills one in, and it holds them all to the same limits."""

from typing import Literal

from msgspec.structs import replace

from api.mapfiles.choices import Choices
from api.mapfiles.limits import MAX_STORED, ONCE_STORED, hold_to
from api.mapfiles.report import ColumnReading, Remarks, ShapeReading, quoted
from api.mapfiles.secrecy import strictest
from api.mapfiles.text import one_line, paragraphs
from api.mapfiles.words import Glossary
from domain.describing import shortened
from domain.errors import Invalid, TooLarge
from domain.land.grid import Direction, Hex, Layout, Lettering, directions, label, neighbour, turn
from domain.land.maps import MAX_COORDINATE, MAX_HEXES, MAX_POINTS, MAX_REGIONS, MAX_TERRAINS
from domain.land.tiles import MAX_NAMES_IN_HEX, MAX_POINTS_IN_HEX, LineKind, LineName, Point, Tile, Visibility
from domain.patches import given
from domain.values import MAX_NAME, MAX_NOTES, MAX_TEXT

_MAX_PHRASES = 20_000
_MAX_DOUBTS = 100  # Remarks on names of terrain, which leaves room for the other kinds.
_MORE_DOUBTS = "Further names of terrain were read by a default, or by one of their words."


class MapBuilder:
    """`where` is always the place in the file, such as "Line 7", for messages."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.layout = choices.layout or Layout.EVEN_Q
        self.lettering: Lettering | None = None
        self.glossary = Glossary(choices.legend, choices.exact)
        self.remarks = Remarks()
        self.columns: list[ColumnReading] = []
        self.shapes: list[ShapeReading] = []
        self.tiles: dict[Hex, Tile] = {}
        self.phrases: dict[Hex, str] = {}
        self.settlements: dict[Hex, str] = {}  # With where each was first named.
        self._plain_tiles: dict[str, tuple[str, Tile]] = {}
        self._terrains: set[str] = set()
        self._regions = {""}
        self.stated: set[tuple[Hex, str]] = set()  # The points whose visibility is no guess.
        self._point_count = self._written = self._doubts = 0

    def label(self, at: Hex) -> str:
        return label(at, self.lettering)

    def without_hexes(self) -> "MapBuilder":
        """A builder that goes on with this one's report."""
        other = MapBuilder(self.choices)
        other.layout, other.glossary, other.remarks = self.layout, self.glossary, self.remarks
        other.columns, other.shapes = self.columns, self.shapes
        return other

    def set_layout(self, stated: Layout | None) -> None:
        """Take the file's own layout, if it has one."""
        asked = self.choices.layout
        if stated and asked not in (None, stated):
            self.remarks.add(f"The layout {asked} was not used: the file is {stated}.")
        elif not stated and not asked:
            self.remarks.add(f"No layout was given, so {self.layout} was assumed.")
        self.layout = stated or self.layout

    def add_hex(self, at: Hex, phrase: str, where: str, *, loose: bool = False) -> None:
        if at in self.tiles:
            raise Invalid(f"{where}: hex {self.label(at)} is given twice.")
        if max(abs(at.col), abs(at.row)) > MAX_COORDINATE:
            raise Invalid(f"{where}: columns and rows run from -{MAX_COORDINATE} to {MAX_COORDINATE}.")
        hold_to(MAX_HEXES, len(self.tiles) + 1, "hexes")
        self.phrases[at], self.tiles[at] = self._plain_tile(phrase, where, loose)

    def put(self, at: Hex, tile: Tile, phrase: str) -> None:
        """A hex that was read before, whole."""
        self.phrases[at], self.tiles[at] = phrase, tile
        self._terrains.add(tile.terrain)
        self._regions.add(tile.region)
        self._point_count += len(tile.points)
        hold_to(MAX_HEXES, len(self.tiles), "hexes")
        hold_to(MAX_TERRAINS, len(self._terrains), "terrains")

    def repaint(self, at: Hex, phrase: str, where: str, *, loose: bool = False) -> None:
        self.phrases[at], plain = self._plain_tile(phrase, where, loose)
        self.tiles[at] = replace(self.tiles[at], terrain=plain.terrain, wood=plain.wood)
        self.set_facts(at, water=plain.water)

    def set_facts(
        self, at: Hex, *, river: bool = False, water: bool | None = None, wood: bool | None = None
    ) -> None:
        """What is not said stays as it is."""
        if river or water is not None or wood is not None:
            tile = self.tiles[at]
            water, wood = given(water, tile.water), given(wood, tile.wood)
            self.tiles[at] = replace(tile, river=river or tile.river, water=water, wood=wood)

    def add_ford(self, at: Hex) -> None:
        self.tiles[at] = replace(self.tiles[at], ford=True)

    def set_region(self, at: Hex, name: str, where: str) -> None:
        """The first wins, and any other is kept in the notes."""
        tile, name = self.tiles[at], one_line(name, where)
        if name.lower() in ("", tile.region.lower()):
            return
        if tile.region or len(name) > MAX_NAME:
            self.remarks.add("A hex's second region, or one too long for a name, is in its notes.", where)
            self.add_notes(at, f"Region: {name}", where)
            return
        self._regions.add(name)
        hold_to(MAX_REGIONS, len(self._regions) - 1, "regions")
        self.tiles[at] = replace(tile, region=name)

    def add_notes(self, at: Hex, text: str, where: str) -> None:
        """For the GM alone, after any that the hex has."""
        if tile := self._on_the_map(at, "A note", where):
            self.tiles[at] = replace(tile, notes=self._joined(tile.notes, text, MAX_NOTES, where))

    def add_point(
        self,
        at: Hex,
        name: str,
        where: str,
        *,
        description: str = "",
        notes: str = "",
        visibility: Visibility | None = None,
        settlement: bool = False,
    ) -> None:
        """Players will read `name` and `description`. A second point of one name adds to the first."""
        name = one_line(name, where)
        if not name or not (tile := self._on_the_map(at, "A point of interest", where)):
            return
        if len(name) > MAX_NAME:
            self.remarks.add(f"A name was cut to {MAX_NAME} characters, and is whole in the notes.", where)
            name, notes = shortened(name, MAX_NAME), f"{name}\n\n{notes}"
        self._point_count += 1
        hold_to(MAX_POINTS, self._point_count, "points of interest, counting each mention")
        points = {point.name: point for point in tile.points}
        point = points.get(name) or self._new_point(at, name, where)
        points[name] = Point(
            name,
            self._joined(point.description, description, MAX_TEXT, where),
            self._joined(point.notes, notes, MAX_NOTES, where),
            self._visibility(at, point, visibility, settlement=settlement),
        )
        self.tiles[at] = replace(tile, points=tuple(points.values()))
        if settlement and points[name].visibility != "secret":
            self.settlements.setdefault(at, where)

    def add_crossing(
        self, at: Hex, side: Direction, where: str, kind: Literal["road", "river"] = "road", name: str = ""
    ) -> None:
        """Run a line across a side, from centre to centre, once every hex is in. One may be off the map."""
        self._add_side(at, side, where, "roads" if kind == "road" else "river_sides", kind, name)

    def add_edge(
        self, at: Hex, side: Direction, where: str, kind: Literal["river", "cliff"], name: str = ""
    ) -> None:
        """Run a line along a side, between two hexes, once every hex is in. One may be off the map."""
        self._add_side(at, side, where, f"{kind}_edges", kind, name)

    def mark_line(self, at: Hex, where: str, kind: LineKind, name: str = "") -> None:
        """Say that a line is in a hex, whichever way it runs. Of a road, that keeps only the name."""
        tile = self.tiles[at]
        if kind != "road" and not getattr(tile, kind):
            tile = self.tiles[at] = replace(tile, **{kind: True})
        if not name or not (name := one_line(name, where)) or LineName(kind, name) in tile.line_names:
            return
        if len(name) > MAX_NAME or len(tile.line_names) == MAX_NAMES_IN_HEX:
            self.add_notes(at, f"{kind.capitalize()}: {name}", where)
        else:
            self._count_text(name)
            self.tiles[at] = replace(tile, line_names=(*tile.line_names, LineName(kind, name)))

    def _add_side(self, at: Hex, side: Direction, where: str, field: str, kind: LineKind, name: str) -> None:
        if side not in directions(self.layout):
            raise Invalid(f"{where}: in the layout {self.layout}, hex {self.label(at)} has no {side} side.")
        for end, way in (at, side), (neighbour(self.layout, at, side), turn(self.layout, side, 3)):
            if tile := self.tiles.get(end):
                if way not in (sides := getattr(tile, field)):
                    self.tiles[end] = replace(tile, **{field: (*sides, way)})
                self.mark_line(end, where, kind, name)

    def _on_the_map(self, at: Hex, what: str, where: str) -> Tile | None:
        if at not in self.tiles:
            self.remarks.add(f"{what} off the map was not imported.", where)
        return self.tiles.get(at)

    def _new_point(self, at: Hex, name: str, where: str) -> Point:
        if len(self.tiles[at].points) == MAX_POINTS_IN_HEX:
            raise TooLarge(f"{where}: hex {self.label(at)} has over {MAX_POINTS_IN_HEX} points of interest.")
        self._count_text(name)
        return Point(name)

    def _visibility(
        self, at: Hex, point: Point, stated: Visibility | None, *, settlement: bool
    ) -> Visibility:
        """What is stated beats a guess. Of two statements the stricter holds, and a secret stays one."""
        is_settled = point.visibility == "secret" or (at, point.name) in self.stated
        if stated:
            self.stated.add((at, point.name))
        if is_settled:
            return strictest(point.visibility, stated) or point.visibility
        return stated or ("obvious" if settlement else point.visibility)

    def _joined(self, before: str, text: str, limit: int, where: str) -> str:
        if not text or not (text := paragraphs(text)) or f"\n{text}\n" in f"\n{before}\n":
            return before
        self._count_text(text)
        joined = f"{before}\n\n{text}" if before else text
        if len(joined) > limit:
            raise TooLarge(f"{where}: the text that begins {quoted(joined)} has over {limit:,} characters.")
        return joined

    def _count_text(self, text: str) -> None:
        """Only text can come near the limit, so a map that is far past it is never built."""
        self._written += len(text)
        hold_to(MAX_STORED, self._written, ONCE_STORED)

    def _plain_tile(self, phrase: str, where: str, loose: bool) -> tuple[str, Tile]:
        """The phrase tidied, and a tile of its terrain, both shared by all the hexes that use it."""
        if phrase not in self._plain_tiles:
            meaning = self.glossary.meaning(phrase, where, loose=loose)
            if meaning.remark:
                self._doubts += 1
                self.remarks.add(meaning.remark if self._doubts <= _MAX_DOUBTS else _MORE_DOUBTS, where)
            self._terrains.add(meaning.terrain)
            hold_to(MAX_TERRAINS, len(self._terrains), "terrains")
            hold_to(_MAX_PHRASES, len(self._plain_tiles) + 1, "ways of naming terrain")
            tile = Tile(meaning.terrain, water=meaning.watered or None, wood=meaning.wooded or None)
            self._plain_tiles[phrase] = one_line(phrase, where).lower(), tile
        return self._plain_tiles[phrase]
