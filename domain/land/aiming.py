"""A query's way of naming one hex."""

from typing import Annotated

from msgspec import Meta

from domain.errors import Invalid
from domain.journey.world import Place
from domain.land.grid import Coordinate, Hex, Lettering, label
from domain.land.labels import hex_labelled
from domain.values import Name, Value


class AimedAt(Value, kw_only=True):
    col: Annotated[Coordinate | None, Meta(description="With `row`: the hex that is meant.")] = None
    row: Coordinate | None = None
    hex: Annotated[Name | None, Meta(description="Its label, such as `0304`, in place of those two.")] = None

    def place(self, lettering: Lettering | None) -> Place | None:
        match self.col, self.row, self.hex:
            case None, None, None:
                return None
            case int(col), int(row), None:
                return col, row
            case None, None, str(text):
                if at := hex_labelled(text, lettering):
                    return at.col, at.row
                raise Invalid(
                    f"The query parameter hex needs a label, such as {label(Hex(3, 4), lettering)}."
                )
        raise Invalid("The query parameters col and row go together, and hex in place of both.")
