"""What every game's route across a map has."""

from typing import Annotated

from msgspec import Meta

from domain.errors import Invalid
from domain.land.aiming import AimedAt
from domain.land.grid import Hex, Lettering
from domain.values import Value


class RouteGoal(AimedAt, kw_only=True):
    def goal(self, lettering: Lettering | None) -> Hex:
        if place := self.place(lettering):
            return Hex(*place)
        raise Invalid("Say where to, by the query parameters col and row, or by hex.")


class Route(Value, kw_only=True, tag_field="rules"):
    path: Annotated[tuple[Hex, ...], Meta(description="Each hex that it enters, in order.")]
    days: Annotated[int, Meta(description="Counting today, and the day on which it ends.")]
