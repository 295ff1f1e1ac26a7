"""Moving over the map, and surveying it."""

from typing import Annotated, ClassVar

from msgspec import Meta

from domain.events import PublicEvent
from domain.land.events import Charted
from domain.land.grid import Direction, Hex
from domain.values import Id, Value


class HexEntered(PublicEvent, tag="hex_entered", kw_only=True):
    """The company marched into a hex."""

    hex: Hex
    direction: Direction
    terrain: str
    by_road: bool
    cost: int
    points_left: int
    charted: Charted


class StepHalted(PublicEvent, tag="step_halted", kw_only=True):
    """The company did not enter a hex, and paid nothing. It drops the rest of its path."""

    hex: Hex
    direction: Direction
    terrain: str | None
    cost: Annotated[
        int | None,
        Meta(description="More than was left, so the march ends; or null if blocked, and the march goes on."),
    ]
    charted: Charted


class FoundPoint(Value):
    """A point of interest, and where it is."""

    hex: Hex
    name: str


class LandSurveyed(PublicEvent, tag="land_surveyed", kw_only=True):
    """A survey succeeded, and found these points of interest, closest first."""

    notable: ClassVar[bool] = True

    character: Id
    centre: Hex
    found: tuple[FoundPoint, ...]
    charted: Charted
