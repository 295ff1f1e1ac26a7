"""Notes, which are pages of HTML pinned to a feature or a spot."""

from collections.abc import Mapping

from api.mapfiles.builder import MapBuilder
from api.mapfiles.hypertext import plain_text
from api.mapfiles.limits import hold_to
from api.mapfiles.markup import Element
from api.mapfiles.worldographer.canvas import Canvas
from domain.land.grid import Hex
from domain.values import MAX_NOTES

_MAX_COUNT = 50_000


class Notes:
    def __init__(self, builder: MapBuilder, canvas: Canvas, features: Mapping[str, Hex]) -> None:
        self.builder = builder
        self.canvas = canvas
        self._features = features
        self._notes: list[tuple[Hex, str, str]] = []

    def add(self, note: Element) -> None:
        if not (at := self._features.get(note.get("parent")) or self._hex_of(note)):
            return
        title, text = note.get("title").strip(), plain_text(note.text)
        if text.partition("\n")[0] != title:
            text = f"{title}\n{text}"
        self._notes.append((at, text, note.where))
        hold_to(_MAX_COUNT, len(self._notes), "notes")

    def finish(self) -> None:
        """Call it last: a note takes what room is left in its hex."""
        for at, text, where in self._notes:
            tile = self.builder.tiles.get(at)
            room = MAX_NOTES - len(f"{tile.notes}\n\n" if tile and tile.notes else "")
            if len(text) > room:
                self.builder.remarks.add(f"A hex's notes were cut to {MAX_NOTES:,} characters.", where)
            self.builder.add_notes(at, text[: max(0, room)], where)

    def _hex_of(self, note: Element) -> Hex | None:
        # Some versions have the position only in the key.
        keyed = dict(zip(("viewLevel", "x", "y"), note.get("key").split(","), strict=False))
        note.attributes = keyed | note.attributes
        if not self.canvas.is_in_view(note.get("viewLevel"), "A note", note.where):
            return None
        return self.canvas.hex_at(self.canvas.spot_of(note))
