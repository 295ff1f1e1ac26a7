"""The march: travel points, terrain, roads, forced marches and getting lost."""

from collections.abc import Generator, Iterator
from functools import partial

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.company import March
from domain.hexes.commands.gm import GetLost
from domain.hexes.events.day import TravelActionBegun
from domain.hexes.events.land import HexEntered, StepHalted
from domain.hexes.reducer import HexPlay
from domain.hexes.rules.changes import change_endurance
from domain.hexes.rules.day import end_action, end_spent_march, require_free_to
from domain.hexes.rules.travel import TRAVEL
from domain.hexes.sheets import Companion
from domain.hexes.state import HexJourney, TravelAction
from domain.journey.ruleset import require_member
from domain.journey.state import present
from domain.journey.travel.checking import make_checks
from domain.journey.travel.weathering import read_weather
from domain.land.events import CompanyGotLost, CompanyStrayed
from domain.land.grid import Direction, neighbour, turn
from domain.land.ground import Land
from domain.land.knowledge import with_terrain
from domain.land.paths import sides_along
from domain.land.rules.bearings import arrive
from domain.land.rules.key import read_key
from domain.land.rules.sight import Sketch
from domain.people import Actor

KILOMETRES_A_HEX = 8


def step_cost(terrain_cost: int | None, *, by_road: bool, easy_terrain: bool) -> int | None:
    """The travel points to enter a hex of the map, or None if it cannot be entered."""
    if by_road:
        return 1
    return 1 if easy_terrain and terrain_cost is not None else terrain_cost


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
    for nth, side in enumerate(sides_along(play.state, play.state.position, command.path), 1):
        marching_on = yield from _step(play, land, side, nth)
        if not marching_on:
            return
    if command.finish:
        yield from end_action(play, "march")


def check_get_lost(journey: HexJourney, command: GetLost, actor: Actor) -> None:
    if "no_getting_lost" in journey.scouted_today:
        raise Refused("The company's scouting keeps it from getting lost today; try again tomorrow.")


def get_lost(play: HexPlay, command: GetLost) -> Iterator[Event]:
    yield CompanyGotLost(command.turn)


def _set_off(journey: HexJourney) -> Iterator[Event]:
    yield TravelActionBegun(TravelAction("march", journey.march_points))
    for who in present(journey.characters):
        if cost := forced_march_cost(who, journey.marches_today):
            yield from change_endurance(who, -cost, "forced_march")


def _step(play: HexPlay, land: Land, side: Direction, nth: int) -> Generator[Event, None, bool]:
    journey, sketch = play.state, Sketch(play.state)
    # A world's map can be replaced by one that lacks the hex where a company stands.
    by_road = (here := land.tile(journey.true_position)) is not None and side in here.roads
    believed = neighbour(journey.layout, journey.position, side)
    true = neighbour(journey.layout, journey.true_position, side if by_road else _turned(journey, side))
    tile, easy = land.tile(true), "easy_terrain" in journey.scouted_today
    cost = step_cost(journey.cost_today(tile.terrain), by_road=by_road, easy_terrain=easy) if tile else None

    if tile is None or cost is None or cost > journey.points_left:
        sketch.draw(believed, true, partial(with_terrain, tile))
        terrain = tile.terrain if tile else None
        yield StepHalted(hex=believed, direction=side, terrain=terrain, cost=cost, charted=sketch.charted())
        yield from sketch.aftermath()
        if cost is not None:
            yield from end_action(play, "march", "out_of_points")
        return False

    sketch.gaze(land, believed, true)
    yield HexEntered(
        hex=believed,
        direction=side,
        terrain=tile.terrain,
        by_road=by_road,
        cost=cost,
        points_left=journey.points_left - cost,
        charted=sketch.charted(),
    )
    if journey.astray:
        yield CompanyStrayed(true)
    yield from sketch.aftermath()
    yield from read_key(play.state, tile)
    yield from arrive(play.state)
    if journey.stay:
        if here is None or here.region != tile.region:
            yield from read_weather(TRAVEL, play)
        yield from make_checks(TRAVEL, play, "hex", replace(journey.setting_on(tile), road=by_road), nth)
    yield from end_spent_march(play)
    return play.state.doing("march") and play.state.status == "underway"


def _turned(journey: HexJourney, side: Direction) -> Direction:
    if journey.astray is None or "no_getting_lost" in journey.scouted_today:
        return side
    return turn(journey.layout, side, journey.astray.turn)
