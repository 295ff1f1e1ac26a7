"""The march: travel points, terrain, roads, and forced marches."""

from collections.abc import Generator, Iterator

from domain.events import Event
from domain.hexes.commands.company import March
from domain.hexes.events.day import TravelActionBegun
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.changes import change_endurance
from domain.hexes.rules.day import end_action, end_spent_march, require_free_to
from domain.hexes.rules.travel import TRAVEL
from domain.hexes.sheets import Companion
from domain.hexes.state import HexJourney, TravelAction
from domain.journey.ruleset import require_member
from domain.journey.state import present
from domain.journey.travel.weathering import read_weather
from domain.land.crossings import Passage
from domain.land.grid import Direction
from domain.land.ground import Land
from domain.land.paths import sides_along
from domain.land.rules.stepping import enter, halt, step_towards
from domain.people import Actor

KILOMETRES_A_HEX = 8


def step_cost(
    journey: HexJourney, terrain: str, passage: Passage, *, easy_terrain: bool, in_weather: bool = True
) -> int | None:
    """The travel points to enter a hex of the map, or None if it cannot be entered."""
    overland = journey.cost_today(terrain) if in_weather else journey.cost_of(terrain)
    if passage.way == "road" or (easy_terrain and overland is not None):
        overland = 1
    return journey.crossings.cost(overland, passage)


def forced_march_cost(who: Companion, earlier_marches: int) -> int:
    """The endurance that a march costs, after so many on the same day."""
    return int(earlier_marches >= (2 if who.mount else 1))


def check_march(journey: HexJourney, command: March, actor: Actor) -> None:
    require_member(journey, actor, "march")
    require_free_to(journey, "march", asks_for_something=bool(command.path) or command.finish)
    sides_along(journey, journey.position, command.path)


def march(play: HexPlay, command: March) -> Iterator[Event]:
    yield from read_weather(TRAVEL, play)
    if play.state.action is None:
        yield from _set_off(play.state)
    land = play.state.land(play.context)
    for side in sides_along(play.state, play.state.position, command.path):
        marching_on = yield from _step(play, land, side)
        if not marching_on:
            return
    if command.finish:
        yield from end_action(play, "march")


def _set_off(journey: HexJourney) -> Iterator[Event]:
    yield TravelActionBegun(TravelAction("march", journey.march_points))
    for who in present(journey.characters):
        if cost := forced_march_cost(who, journey.marches_today):
            yield from change_endurance(who, -cost, "forced_march")


def _step(play: HexPlay, land: Land, side: Direction) -> Generator[Event, None, bool]:
    journey, step = play.state, step_towards(play.state, land, side)
    easy = "easy_terrain" in journey.scouted_today
    cost = step_cost(journey, step.tile.terrain, step.passage, easy_terrain=easy) if step.tile else None
    if cost is None or cost > journey.points_left:
        yield from halt(journey, step, cost)
        if cost is not None:
            yield from end_action(play, "march", "out_of_points")
        return False
    yield from enter(TRAVEL, play, land, step, cost, journey.points_left - cost)
    yield from end_spent_march(play)
    return play.state.doing("march") and play.state.status == "underway"
