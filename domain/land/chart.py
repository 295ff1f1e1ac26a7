"""A journey's map as one audience sees it."""

from enum import StrEnum
from functools import partial
from typing import Annotated, Literal

from msgspec import Meta

from domain.journey.queries import AsLegOpened
from domain.journey.state import LegNumber
from domain.land.grid import Coordinate, Hex, Layout, Lettering, Sides, disc, reading_order
from domain.land.maps import HexMap
from domain.land.tiles import HOW_IT_IS_FOUND, TERRAIN_COSTS, LineName, Point, Tile, Visibility
from domain.values import Id, Value

Radius = Annotated[int, Meta(ge=0, le=100)]
WithArt = Annotated[bool, Meta(description="Put the world's art under the grid, if it has any.")]
PictureFormat = Annotated[
    Literal["svg", "png"],
    Meta(description="A PNG is at most 4,000 pixels a side. Past 10,000 hexes, its `radius` is 20."),
]


class MapMoment(AsLegOpened, kw_only=True):
    at_leg: Annotated[LegNumber | None, Meta(description="As this day opened.")] = None


class MapPart(MapMoment, kw_only=True):
    radius: Annotated[
        Radius | None,
        Meta(description="Only hexes this near the company's position, or for the GM its true one too."),
    ] = None
    col: Annotated[Coordinate | None, Meta(description="The column to measure `radius` from instead.")] = None
    row: Annotated[Coordinate | None, Meta(description="The row to measure `radius` from instead.")] = None

    def centre(self, company: Hex) -> Hex | None:
        """The hex that it names, if any. A number that is left out is the company's."""
        if self.col is None and self.row is None:
            return None
        return Hex(
            company.col if self.col is None else self.col, company.row if self.row is None else self.row
        )


class MapWindow(Value, kw_only=True):
    radius: Annotated[Radius | None, Meta(description="Only hexes this near `col` and `row`.")] = None
    col: Coordinate = 0
    row: Coordinate = 0


class PicturePart(MapPart, kw_only=True):
    format: PictureFormat = "svg"
    art: WithArt = False


class PictureFrame(MapWindow, kw_only=True):
    format: PictureFormat = "svg"


class PictureWindow(PictureFrame, kw_only=True):
    art: WithArt = False


class Knowledge(StrEnum):
    """What players know of a point of interest. Only the GM's chart has `hidden` ones."""

    KNOWN = "known"
    RUMOURED = "rumoured"
    HIDDEN = "hidden"


class ChartPoint(Value, omit_defaults=True):
    """A point of interest. Its name identifies it within its hex."""

    name: str
    knowledge: Knowledge
    description: str = ""
    notes: Annotated[str, Meta(description="GM only.")] = ""
    visibility: Annotated[Visibility | None, Meta(description=f"GM only: {HOW_IT_IS_FOUND}")] = None


class Rumour(Value, omit_defaults=True):
    """What is said of a hex that the company has yet to see for itself. It may be false."""

    terrain: str | None = None
    roads: Sides = ()
    water: bool | None = None
    wood: bool | None = None


class LastVisit(Value):
    """The journey whose party was in a hex on the latest date."""

    journey: Id
    name: str
    date: str


class PartyMark(Value, omit_defaults=True):
    """A party on a world's map."""

    journey: Id
    name: str
    hex: Annotated[Hex, Meta(description="Where it believes that it is.")]
    trail: Annotated[tuple[Hex, ...], Meta(description="The way that it came; for the GM, the true way.")]
    over: Annotated[bool, Meta(description="It rests where its journey ended.")] = False
    true_hex: Annotated[Hex | None, Meta(description="GM only: where it is, if that is elsewhere.")] = None


class PinMark(Value):
    """A note that someone has pinned to a world's map. Its hex may be in the fog."""

    id: Id
    hex: Hex
    text: str
    author: str


class ChartHex(Value, omit_defaults=True):
    """What is known of one hex. A field that is left out is unknown, false or empty."""

    hex: Hex
    terrain: str | None = None
    cost: Annotated[int | None, Meta(description="Travel points to enter it other than by road.")] = None
    blocked: Annotated[bool, Meta(description="It cannot be entered.")] = False
    entered: Annotated[bool, Meta(description="The company has been here.")] = False
    roads: Annotated[Sides, Meta(description="The sides that a road leaves by.")] = ()
    river: bool = False
    river_sides: Annotated[Sides, Meta(description="The sides that its river crosses, for drawing.")] = ()
    river_edges: Annotated[Sides, Meta(description="The sides that a river runs along.")] = ()
    ford: Annotated[bool, Meta(description="Its river can be crossed here.")] = False
    cliff: bool = False
    cliff_edges: Annotated[Sides, Meta(description="The sides that a cliff runs along.")] = ()
    water: Annotated[bool | None, Meta(description="There is water to fish in.")] = None
    wood: Annotated[bool | None, Meta(description="Wood abounds.")] = None
    points: tuple[ChartPoint, ...] = ()
    hidden: Annotated[bool, Meta(description="GM only: players do not know this hex.")] = False
    rumour: Rumour | None = None
    false_rumours: Annotated[
        tuple[str, ...], Meta(description="GM only: the names of the rumoured points that are not there.")
    ] = ()
    region: Annotated[str, Meta(description="GM only.")] = ""
    notes: Annotated[str, Meta(description="GM only.")] = ""
    line_names: Annotated[tuple[LineName, ...], Meta(description="GM only.")] = ()
    last_visit: Annotated[LastVisit | None, Meta(description="Only on a world's map.")] = None


class Chart(Value, omit_defaults=True):
    """A journey's map or a world's: for players what they know, and for the GM everything."""

    layout: Layout
    hexes: tuple[ChartHex, ...]
    position: Annotated[Hex | None, Meta(description="Where the company believes that it is.")] = None
    trail: Annotated[tuple[Hex, ...], Meta(description="The way it believes that it came, in order.")] = ()
    destination: Hex | None = None
    true_position: Annotated[Hex | None, Meta(description="GM only: where the company is.")] = None
    true_trail: Annotated[tuple[Hex, ...], Meta(description="GM only: the way that it came, in order.")] = ()
    cropped_to: Annotated[
        int | None, Meta(description="The `radius` that was asked for, if it left any hex out.")
    ] = None
    centre: Annotated[Hex | None, Meta(description="The `col` and `row` that it was cropped around.")] = None
    lettering: Lettering | None = None
    parties: Annotated[tuple[PartyMark, ...], Meta(description="Only on a world's map.")] = ()
    pins: Annotated[tuple[PinMark, ...], Meta(description="Only on a world's map.")] = ()
    boats: Annotated[
        tuple[Hex, ...],
        Meta(description="The hexes with a boat, the company's own too. For the GM, the true ones."),
    ] = ()


def chart_of(hex_map: HexMap, window: MapWindow | None = None) -> Chart:
    """A map with no journey on it, as its GM sees it."""
    chart = partial(Chart, hex_map.layout, lettering=hex_map.lettering)
    if window is None or window.radius is None:
        return chart(tuple(_as_uploaded(at, tile) for at, tile in hex_map.tiles()))
    centre = Hex(window.col, window.row)
    near = sorted(disc(hex_map.layout, centre, window.radius), key=reading_order)
    hexes = tuple(_as_uploaded(at, tile) for at in near if (tile := hex_map.get(at)))
    if len(hexes) == hex_map.hex_count:
        return chart(hexes)
    return chart(hexes, cropped_to=window.radius, centre=centre)


def _as_uploaded(at: Hex, tile: Tile) -> ChartHex:
    points = tuple(true_point(point, Knowledge.KNOWN) for point in tile.points)
    return true_hex(at, tile, TERRAIN_COSTS.get(tile.terrain), points)


def true_hex(at: Hex, tile: Tile, cost: int | None, points: tuple[ChartPoint, ...]) -> ChartHex:
    """For the GM alone, since it has the key."""
    return ChartHex(
        hex=at,
        terrain=tile.terrain,
        cost=cost,
        blocked=cost is None,
        roads=tile.roads,
        river=tile.river,
        river_sides=tile.river_sides,
        river_edges=tile.river_edges,
        ford=tile.ford,
        cliff=tile.cliff,
        cliff_edges=tile.cliff_edges,
        water=tile.water,
        wood=tile.wood,
        points=points,
        region=tile.region,
        notes=tile.notes,
        line_names=tile.line_names,
    )


def true_point(point: Point, knowledge: Knowledge) -> ChartPoint:
    return ChartPoint(point.name, knowledge, point.description, point.notes, point.visibility)
