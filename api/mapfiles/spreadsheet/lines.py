"""A cell of a road, river or cliff column: yes or no, sides, adjacent hexes, or a name."""

import re
from collections.abc import Iterable, Mapping

from api.mapfiles.builder import MapBuilder
from api.mapfiles.names import short_name
from api.mapfiles.report import Column, quoted
from api.mapfiles.spreadsheet.cells import answer, is_nothing
from api.mapfiles.spreadsheet.labels import Labels, looks_like_label
from api.mapfiles.text import one_line
from domain.errors import Invalid
from domain.land.grid import DIRECTIONS_BY_NAME, Direction, Hex, direction_to
from domain.land.tiles import LineKind
from domain.values import Value

LINE_KINDS: Mapping[Column, LineKind] = {Column.ROAD: "road", Column.RIVER: "river", Column.CLIFF: "cliff"}

_HALVES = re.compile(r"\b(north|south)[- ](east|west)\b")
_BETWEEN = re.compile(r"(?:[\s,;|/&+]|\b(?:and|to)\b|(?<=[a-z])-(?=[a-z]))+")
_NAMED = re.compile(r"([^:(]+)[:(]([^:()]+)\)?")


class LineCell(Value):
    """It waits until every hex is in."""

    at: Hex
    kind: LineKind
    title: str
    text: str
    where: str


class Lines:
    def __init__(self, builder: MapBuilder, labels: Labels) -> None:
        self._builder, self._labels = builder, labels

    def add(self, cell: LineCell) -> None:
        said = answer(cell.text)
        if said is False or is_nothing(cell.text):
            return
        name, sides = ("", []) if said else self._name_and_sides(cell)
        for side in sides:
            if cell.kind == "cliff":
                self._builder.add_edge(cell.at, side, cell.where, cell.kind, name)
            else:
                self._builder.add_crossing(cell.at, side, cell.where, cell.kind, name)
        if not sides:
            self._mark(cell, is_yes=bool(said))

    def _mark(self, cell: LineCell, *, is_yes: bool) -> None:
        """A line whose course is not given."""
        builder, heading = self._builder, quoted(cell.title)
        name = "" if is_yes else name_in(cell.text)
        if is_yes or name:
            builder.mark_line(cell.at, cell.where, cell.kind, name)
        if name:
            builder.remarks.add(f"Text under {heading} was taken for a {cell.kind}'s name.", cell.where)
        if name != cell.text and (cell.kind == "road" or not is_yes):
            builder.add_notes(cell.at, f"{cell.title}: {cell.text}", cell.where)
            builder.remarks.add(f"Text under {heading} with no sides was kept in the GM's notes.", cell.where)
        if cell.kind == "road" and (is_yes or name):
            builder.remarks.add("A road makes no march easier until its sides are given.", cell.where)

    def _name_and_sides(self, cell: LineCell) -> tuple[str, list[Direction]]:
        """`N, SE`, `0102 0202`, or with a name `Old Road: N, SE`."""
        named = _NAMED.fullmatch(cell.text)
        name, text = (named[1].strip(), named[2]) if named else ("", cell.text)
        words = _HALVES.sub(r"\1\2", one_line(text, cell.where).lower())
        ends = [end for end in dict.fromkeys(_BETWEEN.split(words)) if end]
        found = [
            DIRECTIONS_BY_NAME.get(end) or (looks_like_label(end) and self._labels.read(end, cell.where))
            for end in ends
        ]
        if not all(found):
            return "", []
        return name, [self._side(cell, end) for end in found if end]

    def _side(self, cell: LineCell, end: Hex | Direction) -> Direction:
        builder = self._builder
        if not isinstance(end, Hex):
            return end
        if side := direction_to(builder.layout, cell.at, end):
            return side
        raise Invalid(
            f"{cell.where}: the {cell.kind} from {builder.label(cell.at)} goes to {builder.label(end)}, which"
            f" is not next to it in the layout {builder.layout}. Check the hex and the layout."
        )


def is_north(kind: LineKind, cells: Iterable[str]) -> bool:
    """A lone N is "no" in a column with a Y, and in one of rivers or cliffs that has no other side."""
    words = {word for cell in set(cells) for word in _BETWEEN.split(cell.lower())} - {"n"}
    return words.isdisjoint(("y", "yes")) and (kind == "road" or not words.isdisjoint(DIRECTIONS_BY_NAME))


def name_in(text: str) -> str:
    name = short_name(text)
    return "" if name.lower().startswith(("no ", "not ", "none")) else name
