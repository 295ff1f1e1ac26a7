"""One step from hex to hex. Each game says what it costs, and whether the company can pay."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from domain.events import Event
from domain.journey.play import Play
from domain.journey.travel.checking import make_checks
from domain.journey.travel.checks import Setting
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.weathering import read_weather
from domain.land.crossings import Passage
from domain.land.events import CompanyStrayed, HexEntered, StepHalted
from domain.land.grid import Direction, Hex, Layout, Sides, directions, neighbour, turn
from domain.land.ground import Land
from domain.land.knowledge import with_lines, with_terrain
from domain.land.rules.bearings import arrive
from domain.land.rules.boats import find_boat, leave_boat
from domain.land.rules.key import read_key
from domain.land.rules.sight import Sketch
from domain.land.state import L, LandJourney
from domain.land.tiles import WATER, Tile
from domain.values import Value

# A world's map can be replaced by one that lacks the hex where a company stands.
_NOWHERE = Tile("")


class Footstep(Value):
    """`side` is where the company aims. `tile` is what it meets, and None beyond the map."""

    side: Direction
    veer: int  # Hexsides clockwise of that.
    believed: Hex
    true: Hex
    here: Tile
    tile: Tile | None
    passage: Passage

    def setting(self, journey: LandJourney) -> Setting:
        return replace(journey.setting_on(self.tile or _NOWHERE), road=self.passage.way == "road")


def step_towards(journey: LandJourney, land: Land, side: Direction) -> Footstep:
    """A lost company veers, unless it follows a road, or a river by boat."""
    here = land.tile(journey.true_position) or _NOWHERE
    step = _across(journey, land, here, side, 0)
    if journey.astray is None or journey.is_sure_of_the_way or follows_a_line(step):
        return step
    return _across(journey, land, here, side, journey.astray.turn)


def follows_a_line(step: Footstep) -> bool:
    return step.side in step.here.roads or (step.passage.way == "boat" and step.here.terrain != WATER)


def _across(journey: LandJourney, land: Land, here: Tile, aim: Direction, veer: int) -> Footstep:
    layout = journey.layout
    side = turn(layout, aim, veer) if veer else aim
    true = neighbour(layout, journey.true_position, side)
    tile = land.tile(true)
    passage = journey.crossings.passage(
        layout,
        here,
        side,
        tile or _NOWHERE,
        by_road=aim in here.roads,
        has_boat=journey.has_boat,
        finds_boat=true in journey.true_boats,
    )
    believed = neighbour(layout, journey.position, aim) if journey.astray else true
    return Footstep(aim, veer, believed, true, here, tile, passage)


def halt(journey: LandJourney, step: Footstep, cost: int | None) -> Iterator[Event]:
    """The company sees what stopped it, and draws it across the way that it meant to go."""
    sketch, tile = Sketch(journey), step.tile
    sketch.draw(step.believed, step.true, partial(with_terrain, tile))
    if tile and step.passage.barriers:
        seeming = partial(with_lines, _turned(journey.layout, tile, -step.veer))
        sketch.draw(step.believed, step.true, partial(with_lines, tile), seeming)
    yield StepHalted(
        hex=step.believed,
        direction=step.side,
        terrain=tile.terrain if tile else None,
        cost=cost,
        charted=sketch.charted(),
        barriers=step.passage.barriers,
    )
    yield from sketch.aftermath()


def _turned(layout: Layout, tile: Tile, hexsides: int) -> Tile:
    def turned(sides: Sides) -> Sides:
        return tuple(side for side in directions(layout) if turn(layout, side, -hexsides) in sides)

    lines = ("river_sides", "river_edges", "cliff_edges")
    return replace(tile, **{name: turned(getattr(tile, name)) for name in lines}) if hexsides else tile


def enter(
    hooks: TravelHooks[L], play: Play[L], land: Land, step: Footstep, cost: int, points_left: int
) -> Iterator[Event]:
    """Afterwards the journey may be paused, or over."""
    journey, sketch, tile, passage = play.state, Sketch(play.state), step.tile, step.passage
    assert tile, "nothing is entered beyond the map"
    sketch.gaze(land, step.believed, step.true)
    yield HexEntered(
        hex=step.believed,
        direction=step.side,
        terrain=tile.terrain,
        by_road=passage.way == "road",
        cost=cost,
        points_left=points_left,
        charted=sketch.charted(),
        by_boat=passage.way == "boat",
        crossed=passage.barriers,
    )
    if journey.astray:
        yield CompanyStrayed(step.true)
    yield from sketch.aftermath()
    if journey.has_boat and not passage.keeps_boat:
        yield from leave_boat(play.state, journey.position, journey.true_position)
    yield from find_boat(play.state)
    yield from read_key(play.state, tile)
    yield from arrive(play.state)
    if journey.stay:
        if step.here is _NOWHERE or step.here.region != tile.region:
            yield from read_weather(hooks, play)
        yield from make_checks(hooks, play, "hex", step.setting(journey))
