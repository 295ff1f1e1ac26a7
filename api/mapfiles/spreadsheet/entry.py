"""One row of a key: its places, its text and its facts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count

from api.mapfiles.builder import MapBuilder
from api.mapfiles.names import SHORTENED
from api.mapfiles.report import Column, quoted
from api.mapfiles.secrecy import (
    strictest,
    visibility_flagged,
    visibility_leading,
)
from api.mapfiles.spreadsheet.cells import answer, is_absent, is_nothing
from api.mapfiles.spreadsheet.lines import name_in
from api.mapfiles.spreadsheet.points import (
    Place,
    is_kind_of_settlement,
    is_placeholder,
    places_in,
    visibility_in,
)
from domain.land.grid import Hex
from domain.land.tiles import Visibility
from domain.values import Value

# What a note's reader does not show. One that is never closed runs to the end.
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_FLAG = re.compile("secret|hidden|[gd]m[- ]only", re.IGNORECASE)


class Field(Value):
    """A column that is part of the key."""

    index: int
    meaning: Column
    title: str
    remark: str  # For when its text goes to the notes for want of a better place.


def field_of(index: int, meaning: Column, title: str) -> Field:
    what = {
        Column.OTHER: "The column {} was kept in the GM's notes.",
        Column.KIND: "The column {} was kept in the GM's notes.",
        Column.PLAYERS: "Where a row has no place, the players' text under {} was kept in the GM's notes.",
        Column.VISIBILITY: "Text under {} that gives no place's visibility was kept in the GM's notes.",
        Column.FORD: "Text under {} was kept in the GM's notes, and a name there was taken for a ford.",
    }.get(meaning, "Text under {} other than yes or no was kept in the GM's notes.")
    return Field(index, meaning, title, what.format(quoted(title)))


class Entry:
    """Gathers a row's cells, since what becomes of its text depends on which places it has."""

    def __init__(self, builder: MapBuilder, at: Hex, where: str, *, is_secret: bool) -> None:
        self._builder, self._at, self._where = builder, at, where
        self._withheld: Visibility | None = "secret" if is_secret else None
        self._places: list[Place] = []
        self._notes: list[str] = []
        self._description: list[str] = []
        self._about_places: list[tuple[Field, str]] = []

    def take(self, field: Field, cell: str) -> None:
        if not is_nothing(cell):
            _TAKERS[field.meaning](self, field, cell)

    def keep(self, field: Field, cell: str) -> None:
        self._notes.append(f"{field.title}: {cell}")
        self._builder.remarks.add(field.remark, self._where)

    def settle(self, kind: str) -> None:
        """The hex's terrain is a settlement, such as "Town"."""
        if not any(place.settlement for place in self._places):
            self._places += (replace(town, is_named=False) for town in places_in(kind, Column.SETTLEMENT))

    def finish(self) -> None:
        places = self._merged_places()
        if places:
            self._add_places(places)
        else:
            for field, cell in self._about_places:
                if answer(cell) is None:
                    self.keep(field, cell)
        for text in (*self._description, "\n".join(self._notes)):
            if text:
                self._builder.add_notes(self._at, text, self._where)

    def _merged_places(self) -> list[Place]:
        """Those from settlement columns last. "Village" or "yes" there says what the row's named place is."""
        towns = [place for place in self._places if place.column is Column.SETTLEMENT]
        others = [place for place in self._places if place.column is not Column.SETTLEMENT]
        if len(towns) == 1 and not towns[0].is_named and others and others[0].column is Column.NAME:
            kind, others[0].settlement = towns.pop(), True
            others[0].notes = f"{others[0].notes}\n{kind.name}"
        return others + towns

    def _add_places(self, places: list[Place]) -> None:
        """The row's text is about the first."""
        first = places[0]
        for_players, visibility = self._describe(first)
        if for_players and len(places) > 1:
            self._builder.remarks.add(
                "Where a row has several places, the players' text is the first's.", self._where
            )
        for place in places:
            if place.visibility and place.column is not Column.SECRET:
                self._builder.remarks.add(
                    f"A place was taken for {place.visibility}, going by its name or type.", self._where
                )
            self._builder.add_point(
                self._at,
                self._free_name(place) if place.is_made_up else place.name,
                self._where,
                description=for_players if place is first else "",
                notes=place.notes,
                visibility=strictest(place.visibility, visibility, self._withheld),
                settlement=place.settlement,
            )

    def _free_name(self, place: Place) -> str:
        """Two places are not one for having no names."""
        notes = {point.name: point.notes for point in self._builder.tiles[self._at].points}
        names = (f"{place.name} {number}" if number > 1 else place.name for number in count(1))
        return next(name for name in names if place.notes in notes.get(name, place.notes))

    def _describe(self, place: Place) -> tuple[str, Visibility | None]:
        """Put the GM's text in its notes, and give the players' text and any visibility."""
        for_players, notes, visibility = [], [place.notes], None
        for field, cell in self._about_places:
            if field.meaning is Column.PLAYERS:
                for_players.append(_COMMENT.sub("", cell).strip())
                notes += _COMMENT.findall(cell)
            elif field.meaning is Column.KIND:
                place.settlement |= is_kind_of_settlement(cell)
                place.visibility = strictest(place.visibility, visibility_leading(cell))
                notes.append(f"{field.title}: {cell}")
            elif stated := visibility_in(cell, field.title):
                visibility = strictest(visibility, stated)
                if answer(cell) is None and not visibility_flagged(cell):
                    self._builder.remarks.add(
                        f"The visibility {quoted(cell)} was taken for {stated}.", self._where
                    )
                    notes.append(f"{field.title}: {cell}")
            elif answer(cell) is None:
                self.keep(field, cell)
        if place.column is not Column.SETTLEMENT:
            notes += self._description
            self._description = []
        place.notes = "\n\n".join(filter(None, notes))
        return "\n\n".join(for_players), visibility

    def _take_places(self, field: Field, cell: str) -> None:
        if is_placeholder(cell) and not is_absent(cell):
            self._builder.remarks.add(f"{quoted(cell)} was taken for no place.", self._where)
        for place in places_in(cell, field.meaning):
            self._places.append(place)
            if place.notes:
                self._builder.remarks.add(SHORTENED, self._where)

    def _take_fact(self, field: Field, cell: str) -> None:
        if (said := answer(cell)) is None:
            self.keep(field, cell)
        elif field.meaning is Column.WATER:
            self._builder.set_facts(self._at, water=said)
        else:
            self._builder.set_facts(self._at, wood=said)

    def _take_ford(self, field: Field, cell: str) -> None:
        """Other text than yes or no is taken for its name, as under a river."""
        if (said := answer(cell)) is None:
            self.keep(field, cell)
        if said or (said is None and name_in(cell)):
            self._builder.add_ford(self._at)

    def _take_region(self, _: Field, cell: str) -> None:
        if cell.isdecimal() or not is_absent(cell):
            self._builder.set_region(self._at, cell, self._where)

    def _take_other(self, field: Field, cell: str) -> None:
        self.keep(field, cell)
        if _FLAG.fullmatch(cell):
            self._withheld = strictest(self._withheld, visibility_flagged(cell))
            self._builder.remarks.add(
                f"{quoted(cell)} under {quoted(field.title)} was taken for the visibility.", self._where
            )

    def _take_description(self, _: Field, cell: str) -> None:
        self._description.append(cell)

    def _take_notes(self, _: Field, cell: str) -> None:
        self._notes.append(cell)

    def _take_for_place(self, field: Field, cell: str) -> None:
        self._about_places.append((field, cell))


_TAKERS: Mapping[Column, Callable[[Entry, Field, str], None]] = {
    **dict.fromkeys((Column.SETTLEMENT, Column.PLACE, Column.NAME, Column.SECRET), Entry._take_places),
    **dict.fromkeys((Column.PLAYERS, Column.KIND, Column.VISIBILITY), Entry._take_for_place),
    **dict.fromkeys((Column.WATER, Column.WOOD), Entry._take_fact),
    Column.FORD: Entry._take_ford,
    Column.REGION: Entry._take_region,
    Column.DESCRIPTION: Entry._take_description,
    Column.NOTES: Entry._take_notes,
    Column.OTHER: Entry._take_other,
}
KEY_COLUMNS = frozenset(_TAKERS)
