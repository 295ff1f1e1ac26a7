"""What every game's route across a map has."""

from typing import Annotated

from msgspec import Meta

from domain.land.grid import Coordinate, Hex
from domain.values import Value


class RouteGoal(Value):
    col: Coordinate
    row: Coordinate

    @property
    def hex(self) -> Hex:
        return Hex(self.col, self.row)


class Route(Value, kw_only=True, tag_field="rules"):
    path: Annotated[tuple[Hex, ...], Meta(description="Each hex that it enters, in order.")]
    days: Annotated[int, Meta(description="Counting today, and the day on which it ends.")]
