"""The land as it truly is: the uploaded map, under the GM's paint."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Refused
from domain.land.atlas import Atlas
from domain.land.edits import edited
from domain.land.grid import Hex, label, neighbours
from domain.land.layers import SharedPaint
from domain.land.maps import HexMap
from domain.land.tiles import WATER, WOODED, Tile
from domain.values import Value


class PaintedHex(Value, omit_defaults=True):
    """A hex as the GM has repainted it."""

    hex: Hex
    tile: Tile
    keeps_text: Annotated[
        bool, Meta(description="Its points, notes and names are the uploaded map's, and are left out here.")
    ] = False


class Land(Value):
    """A journey on a bare map has `paint`, and a world has `shared` paint."""

    base: HexMap
    paint: Atlas[PaintedHex] = Atlas()
    shared: SharedPaint | None = None

    def tile(self, at: Hex) -> Tile | None:
        if painted := self.paint.get(at):
            return self.base.with_text(at, painted.tile) if painted.keeps_text else painted.tile
        tile = self.base.get(at)
        for edit in self.shared.edits(at) if self.shared else ():
            tile = edited(self.base.layout, tile, edit)
        return tile

    def painted(self, at: Hex, tile: Tile) -> PaintedHex:
        """Notes can be long, and a journey that continues this one copies all its paint."""
        bare = replace(tile, points=(), notes="", line_names=())
        if tile.has_notes and self.base.with_text(at, bare) == tile:
            return PaintedHex(at, bare, keeps_text=True)
        return PaintedHex(at, tile)

    def repainted(self) -> Iterator[tuple[Hex, Tile]]:
        hexes = self.shared.hexes() if self.shared else (each.hex for each in self.paint.entries())
        return ((at, tile) for at in hexes if (tile := self.tile(at)))

    def require_tile(self, at: Hex) -> Tile:
        """For the GM's commands alone, since the refusal tells where the map ends."""
        tile = self.tile(at)
        if tile is None:
            name = label(at, self.base.lettering)
            raise Refused(f"Hex {name} is not on the map; pick one that is, or paint terrain there.")
        return tile

    def has_water(self, at: Hex, tile: Tile) -> bool:
        if tile.water is not None:
            return tile.water
        return is_wet(tile) or any(is_wet(self.tile(near)) for near in neighbours(self.base.layout, at))


def is_wet(tile: Tile | None) -> bool:
    return tile is not None and (tile.river or tile.terrain == WATER)


def has_wood(tile: Tile) -> bool:
    return tile.terrain in WOODED if tile.wood is None else tile.wood


def terrain_named(name: str) -> str:
    """As the map readers write it."""
    return " ".join(name.split()).lower() or name
