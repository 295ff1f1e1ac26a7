"""The GM's hand on what a terrain costs."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from domain.errors import Refused
from domain.events import Event
from domain.journey.adjustments import Adjustable, Key, Target
from domain.journey.advice import Ask
from domain.journey.wording import usual_and_own
from domain.land.events import SecretCostChanged, TerrainCostLearned
from domain.land.ground import terrain_named
from domain.land.maps import MAX_TERRAINS
from domain.land.state import L, LandJourney
from domain.land.tiles import MAX_TERRAIN_COST, TERRAIN_COSTS


def terrain_cost(kind: type[L]) -> Adjustable[L, int | None]:
    return Adjustable(
        "terrain_cost",
        Annotated[int, Meta(ge=1, le=MAX_TERRAIN_COST)] | None,
        Ask(field="value", label="Terrain's cost (empty is impassable)", kind="number"),
        read=lambda journey, target: journey.cost_of(terrain_named(target.key)),
        write=_set_cost,
        check=_check_cost,
        key=Key(
            "Terrain", lambda journey, _: usual_and_own(TERRAIN_COSTS, journey.costs | journey.secret_costs)
        ),
    )


def _check_cost(journey: LandJourney, target: Target, value: int | None) -> None:
    terrain, costs = terrain_named(target.key), journey.secret_costs
    if terrain not in journey.costs and terrain not in costs and len(costs) >= MAX_TERRAINS:
        raise Refused(f"A journey gives costs to at most {MAX_TERRAINS:,} terrains; reuse one of them.")


def _set_cost(journey: LandJourney, target: Target, value: int | None) -> Iterator[Event]:
    terrain = terrain_named(target.key)
    # The very name of a terrain is a secret until the company meets it.
    change = TerrainCostLearned if terrain in journey.costs else SecretCostChanged
    yield change(terrain, journey.cost_of(terrain), value, "adjusted")
