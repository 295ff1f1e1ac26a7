"""What a GM may vary in a hex journey's rules."""

from typing import Annotated

from msgspec import Meta

from domain.land.crossings import Crossings
from domain.values import EVEN_IN_STORAGE, Name, Value

MAX_TRAVEL_POINTS = 60
MAX_SIGHT = 5

TravelPoints = Annotated[int, Meta(ge=1, le=MAX_TRAVEL_POINTS, extra=EVEN_IN_STORAGE)]
_Sides = Annotated[int, Meta(ge=2, le=20, extra=EVEN_IN_STORAGE)]
_Total = Annotated[int, Meta(ge=-20, le=100)]


class HouseRule(Value, kw_only=True):
    """How the service rolls a check that the table does not report. It is ours, not the game's.

    The dice are added to the skill, and any two that match make one spark.
    """

    dice: Annotated[int, Meta(ge=1, le=3, extra=EVEN_IN_STORAGE)] = 2
    sides: _Sides = 6
    conflict: Annotated[_Total, Meta(description="The least total for a conflict.")] = 7
    triumph: Annotated[_Total, Meta(description="The least total for a triumph.")] = 10
    passes: Annotated[_Total, Meta(description="The least total that passes a simple check.")] = 7
    supply_sides: Annotated[_Sides, Meta(description="The die of a supply check.")] = 6
    supply_used_up: Annotated[int, Meta(ge=0, le=20, description="The highest face that uses a ration.")] = 4


class HexOptions(Value, kw_only=True):
    """A hex journey's options. Players can read them."""

    terrain: Annotated[
        dict[Name, TravelPoints | None],
        Meta(max_length=100, description="Costs to add or change, by terrain. Null is impassable."),
    ] = {}
    travel_points: Annotated[TravelPoints, Meta(description="What each march has to spend.")] = 6
    sight: Annotated[
        int,
        Meta(
            ge=0,
            le=MAX_SIGHT,
            extra=EVEN_IN_STORAGE,
            description="Rings of hexes whose terrain the company sees.",
        ),
    ] = 0
    missed_rest_cost: Annotated[int, Meta(ge=0, le=99, description="Endurance for a day without rest.")] = 1
    watch_costs_endurance: Annotated[bool, Meta(description="Keeping watch does not count as rest.")] = False
    pooled_rations: Annotated[bool, Meta(description="Whoever has no ration at night eats another's.")] = (
        False
    )
    crossings: Crossings = Crossings()
    house_rule: HouseRule = HouseRule()
