"""The passing of the days, and what the company does with them."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from domain.events import Prominence, PublicEvent
from domain.hexes.options import HexOptions
from domain.hexes.sheets import Benefit, Companion
from domain.hexes.state import PartOfDay, TravelAction
from domain.land.events import ActionKind
from domain.land.grid import Hex, Layout, Lettering
from domain.values import Id

Ending = Annotated[
    Literal["finished", "out_of_points", "abandoned"],
    Meta(description="`out_of_points`: a march had none left, or too few for the next hex."),
]


class CompanySetOut(PublicEvent, tag="company_set_out", kw_only=True):
    """A hex journey began, on the morning of day 1."""

    notable: ClassVar[bool] = True

    name: str
    characters: tuple[Companion, ...]
    options: HexOptions
    layout: Layout
    costs: Annotated[dict[str, int | None], Meta(description="Travel points by terrain; null is impassable.")]
    hex: Hex
    destination: Hex | None
    lettering: Lettering | None = None


class HexOptionsChanged(PublicEvent, tag="hex_options_changed"):
    """The GM changed the options. Any new terrain costs follow, and whatever comes into sight."""

    before: HexOptions
    after: HexOptions
    cause: Literal["adjusted"]


class TravelActionBegun(PublicEvent, tag="travel_action_begun"):
    """The company began a march, a camp or a rest. A rest may take the place of an unused camp."""

    action: TravelAction

    @property
    def prominence(self) -> Prominence:
        """A march is told by where it gets to, and a rest by its end."""
        return Prominence.PROGRESS if self.action.kind == "camp" else Prominence.DETAIL


class TravelActionEnded(PublicEvent, tag="travel_action_ended", kw_only=True):
    """The company's action ended, and used up its part of the day."""

    kind: ActionKind
    ending: Ending
    points_lost: Annotated[int, Meta(description="A march's travel points that were left over.")]
    next_part: Annotated[PartOfDay | None, Meta(description="Null after the night, when the day ends.")]

    @property
    def prominence(self) -> Prominence:
        return Prominence.PROGRESS if self.kind == "rest" else Prominence.DETAIL


class WatchSet(PublicEvent, tag="watch_set"):
    """The company settled who keeps watch over its rest."""

    watch: tuple[Id, ...]


class ScoutingChanged(PublicEvent, tag="scouting_changed", kw_only=True):
    """The benefits of scouting that hold through a day changed."""

    when: Literal["today", "tomorrow"]
    before: tuple[Benefit, ...]
    after: tuple[Benefit, ...]
    cause: Literal["scout", "adjusted"]


class PartOfDayChanged(PublicEvent, tag="part_of_day_changed"):
    """The GM set the part of the day."""

    before: PartOfDay
    after: PartOfDay
    cause: Literal["adjusted"]


class MarchCountChanged(PublicEvent, tag="march_count_changed"):
    """The GM set how many marches the company has begun today."""

    before: int
    after: int
    cause: Literal["adjusted"]


class TravelPointsChanged(PublicEvent, tag="travel_points_changed"):
    """The GM set the travel points that the march has left."""

    before: int
    after: int
    cause: Literal["adjusted"]
