"""What is in a hex: its ground, its lines and its key."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Literal

from msgspec import Meta

from domain.land.grid import Hex, Sides
from domain.values import Name, Notes, Text, Value

MAX_POINTS_IN_HEX = 32
MAX_NAMES_IN_HEX = 12
MAX_TERRAIN_COST = 60

WATER = "water"
BLANK = "blank"
WOODED = frozenset({"forest", "woodland"})

# A house rule, for ground that ordinary maps have and the book does not.
HOUSE_COSTS = {"snow": 2, "ice": 2, "beach": 1, "wasteland": 1}

# Travel points to enter a hex. None is impassable, and so is any terrain that is not listed.
TERRAIN_COSTS: Mapping[str, int | None] = MappingProxyType(
    {
        **dict.fromkeys(("desert", "plains", "woodland"), 1),
        **dict.fromkeys(("forest", "hills", "swamp"), 2),
        **dict.fromkeys(("caves", "mountains"), 3),
        **HOUSE_COSTS,
        **dict.fromkeys((WATER, BLANK), None),
    }
)

Visibility = Literal["obvious", "hidden", "secret"]
LineKind = Literal["road", "river", "cliff"]

HOW_IT_IS_FOUND = "`obvious` is seen on entering, `hidden` is found by a survey, and `secret` only revealed."


class Point(Value, omit_defaults=True):
    """A point of interest. Its name identifies it within its hex."""

    # It has no id: a number would count the other points, and a hash would give away a lost company's hex.
    name: Name
    description: Annotated[Text, Meta(description="Players read it once they know the point.")] = ""
    notes: Annotated[Notes, Meta(description="The GM's alone.")] = ""
    visibility: Annotated[Visibility, Meta(description=HOW_IT_IS_FOUND)] = "hidden"


class LineName(Value):
    """The name of a road, river or cliff in a hex. It is the GM's alone."""

    kind: LineKind
    name: Name


Points = Annotated[tuple[Point, ...], Meta(max_length=MAX_POINTS_IN_HEX)]
LineNames = Annotated[tuple[LineName, ...], Meta(max_length=MAX_NAMES_IN_HEX)]


class Tile(Value):
    """What is in one hex. `water` and `wood`, unless None, overrule what the terrain implies.

    A line crosses `sides`, from centre to centre, or runs along `edges`.
    """

    terrain: str
    roads: Sides = ()
    river: bool = False
    river_sides: Sides = ()
    water: bool | None = None
    wood: bool | None = None
    points: tuple[Point, ...] = ()
    river_edges: Sides = ()
    cliff: bool = False
    cliff_edges: Sides = ()
    region: str = ""
    notes: str = ""
    line_names: tuple[LineName, ...] = ()
    ford: bool = False

    @property
    def has_notes(self) -> bool:
        """Of its own, or on a point."""
        return bool(self.notes) or any(point.notes for point in self.points)


class HexKey(Value):
    """What the GM has written of a hex."""

    hex: Hex
    region: str = ""
    notes: str = ""
    points: tuple[Point, ...] = ()
