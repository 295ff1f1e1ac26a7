"""Changes to hexes, each with only what the GM named. So they can lie over any map, or be taken out."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.land.grid import Hex, Layout, Sides, directions
from domain.land.tiles import LineKind, Point, Tile, Visibility
from domain.patches import given
from domain.values import Value

Abundance = Annotated[
    Literal["yes", "no", "natural"] | None,
    Meta(description="`natural` leaves it to the terrain and rivers again; null leaves it as it is."),
]

_ABOUNDS = {"yes": True, "no": False, "natural": None}


class PointEdit(Value, omit_defaults=True):
    """A change to a point of interest. Whatever is left out stays as it is."""

    name: str
    description: str | None = None
    notes: str | None = None
    visibility: Visibility | None = None
    new: Annotated[bool, Meta(description="Otherwise it does nothing once there is no such point.")] = False

    def over(self, point: Point) -> Point:
        return Point(
            self.name,
            given(self.description, point.description),
            given(self.notes, point.notes),
            given(self.visibility, point.visibility),
        )


class HexEdit(Value, omit_defaults=True):
    """A change to one hex. Whatever is left out stays as it is."""

    hex: Hex
    terrain: str | None = None
    river: bool | None = None
    ford: bool | None = None
    cliff: bool | None = None
    water: Abundance = None
    wood: Abundance = None
    region: str | None = None
    notes: str | None = None
    roads: Annotated[Sides, Meta(description="The sides that a road now leaves by, beside any others.")] = ()
    roads_erased: Sides = ()
    point: PointEdit | None = None
    point_erased: str | None = None


def edited(layout: Layout, tile: Tile | None, edit: HexEdit) -> Tile | None:
    """Only terrain makes land where there was none."""
    if edit.terrain is not None:
        tile = replace(tile or Tile(""), terrain=edit.terrain)
    if tile is None:
        return None
    if edit.river is False:
        tile = replace(_unnamed(tile, "river"), river_sides=(), river_edges=(), ford=False)
    if edit.cliff is False:
        tile = replace(_unnamed(tile, "cliff"), cliff_edges=())
    if edit.roads or edit.roads_erased:
        roads = {*tile.roads, *edit.roads}.difference(edit.roads_erased)
        tile = replace(tile, roads=tuple(side for side in directions(layout) if side in roads))
    if edit.point or edit.point_erased:
        tile = replace(tile, points=_points(tile, edit))
    return replace(
        tile,
        region=given(edit.region, tile.region),
        notes=given(edit.notes, tile.notes),
        river=given(edit.river, tile.river),
        ford=given(edit.ford, tile.ford),
        cliff=given(edit.cliff, tile.cliff),
        water=_ABOUNDS[edit.water] if edit.water else tile.water,
        wood=_ABOUNDS[edit.wood] if edit.wood else tile.wood,
    )


def _unnamed(tile: Tile, kind: LineKind) -> Tile:
    return replace(tile, line_names=tuple(line for line in tile.line_names if line.kind != kind))


def _points(tile: Tile, edit: HexEdit) -> tuple[Point, ...]:
    points = {point.name: point for point in tile.points if point.name != edit.point_erased}
    if (change := edit.point) and (change.new or change.name in points):
        points[change.name] = change.over(points.get(change.name) or Point(change.name))
    return tuple(points.values())
