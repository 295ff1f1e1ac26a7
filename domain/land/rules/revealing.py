"""What the GM tells players of the map: truly, or as rumour."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Play
from domain.land.chart import Knowledge, Rumour
from domain.land.commands import RevealHexes, SpreadRumour
from domain.land.events import HexesCharted
from domain.land.grid import Hex, translate
from domain.land.ground import Land, has_wood, terrain_named
from domain.land.knowledge import KnownHex, KnownLand, Stroke, is_known, with_point, with_terrain
from domain.land.maps import MAX_HEXES
from domain.land.paths import side_towards
from domain.land.rules.painting import brush, require_few_points, require_mappable
from domain.land.rules.sight import Sketch
from domain.land.state import L, LandJourney
from domain.land.tiles import MAX_POINTS_IN_HEX, Point, Tile
from domain.patches import given
from domain.people import Actor

MAX_MISDRAWN = 10_000  # Bearings correct them all in one command.
MAX_CHARTED = 4 * MAX_HEXES  # The map, its paint, and room for what a lost company drew beyond them.


def check_reveal(journey: LandJourney, command: RevealHexes, actor: Actor) -> None:
    brush(journey.layout, command)
    if journey.truth.corrections.size >= MAX_MISDRAWN:
        raise Refused(f"The company has drawn {MAX_MISDRAWN:,} hexes while lost; give it its bearings first.")
    if journey.known.size >= MAX_CHARTED:
        raise Refused(
            f"The company's map holds {MAX_CHARTED:,} hexes; start a journey that continues no other."
        )


def reveal(play: Play[L], command: RevealHexes) -> Iterator[Event]:
    journey, land, sketch = play.state, play.state.land(play.context), Sketch(play.state)
    viewpoint = journey.position if command.in_sight else journey.true_position
    for at, stroke in revelations(journey, land, command).items():
        drawn = translate(journey.layout, at, journey.true_position, viewpoint)
        sketch.draw(drawn, at, stroke)
        if drawn == journey.position:  # A lost company trusts its own eyes about the hex that it is in.
            sketch.stand(land, drawn, journey.true_position)
    charted = sketch.charted()
    require_few_points(sum(len(known.points) for known in charted))
    yield HexesCharted(charted, "revealed", shown_by(command) if journey.stay else ())
    yield from sketch.aftermath()


def shown_by(command: RevealHexes) -> tuple[str, ...]:
    return tuple(each for each in command.show if each != "points" or command.point is None)


def revelations(chart: KnownLand, land: Land, command: RevealHexes) -> dict[Hex, Stroke]:
    tiles = {at: tile for at in brush(chart.layout, command) if (tile := land.tile(at))}
    if not tiles:
        land.require_tile(command.hex)
    if command.point and not any(p.name == command.point for tile in tiles.values() for p in tile.points):
        raise Refused(f"No point of interest there is called {command.point}; see the GM's map.")
    return {
        at: partial(_revealed, command, land, at, _unveiled(chart, command, at, tile))
        for at, tile in tiles.items()
    }


def _unveiled(chart: KnownLand, command: RevealHexes, at: Hex, tile: Tile) -> Tile:
    """A secret is first revealed by its name alone, so that showing a stretch of land never gives it away."""
    known = chart.should_know(at)
    shown = (
        p
        for p in tile.points
        if p.visibility != "secret" or p.name == command.point or is_known(p.name, known)
    )
    return replace(tile, points=tuple(shown))


def _revealed(command: RevealHexes, land: Land, at: Hex, tile: Tile, known: KnownHex) -> KnownHex:
    if "terrain" in command.show:
        known = replace(with_terrain(tile, known), cliff=tile.cliff, cliff_edges=tile.cliff_edges)
    if "roads" in command.show:
        known = replace(known, roads=tile.roads)
    if "water" in command.show:
        known = replace(known, water=land.has_water(at, tile), river=tile.river, ford=tile.ford)
        known = replace(known, river_sides=tile.river_sides, river_edges=tile.river_edges)
    if "wood" in command.show:
        known = replace(known, wood=has_wood(tile))
    if "points" in command.show and command.point is None:
        known = replace(known, points=tuple(p for p in known.points if p.knowledge is Knowledge.RUMOURED))
    for point in tile.points:
        if point.name == command.point or (command.point is None and "points" in command.show):
            known = with_point(point, Knowledge.KNOWN, known)
    return known


def check_rumour(chart: KnownLand, command: SpreadRumour, actor: Actor) -> None:
    require_mappable(command.hex)
    for side in command.roads:
        side_towards(chart, command.hex, side)
    if not (command.point or command.withdraw or _said(command, Rumour()) != Rumour()):
        raise Refused("Say what is rumoured: a point, terrain, roads, water or wood.")
    rumoured = [p for p in chart.knows(command.hex).points if p.knowledge is Knowledge.RUMOURED]
    if command.point and not command.withdraw and len(rumoured) >= MAX_POINTS_IN_HEX:
        raise Refused(
            f"Hex {chart.label(command.hex)} has {MAX_POINTS_IN_HEX} rumoured points; withdraw them first."
        )


def spread_rumour(play: Play[L], command: SpreadRumour) -> Iterator[Event]:
    sketch = Sketch(play.state)
    sketch.draw(command.hex, command.hex, partial(with_rumour, command))
    yield HexesCharted(sketch.charted(), "rumoured")
    yield from sketch.aftermath()


def with_rumour(command: SpreadRumour, known: KnownHex) -> KnownHex:
    if command.withdraw:
        points = tuple(point for point in known.points if point.knowledge is Knowledge.KNOWN)
        known = replace(known, rumour=None, points=points)
    if command.point and not is_known(command.point, known):
        heard = next((point.description for point in known.points if point.name == command.point), "")
        known = with_point(Point(command.point, given(command.description, heard)), Knowledge.RUMOURED, known)
    rumour = _said(command, known.rumour or Rumour())
    return replace(known, rumour=None if rumour == Rumour() else rumour)


def _said(command: SpreadRumour, earlier: Rumour) -> Rumour:
    return Rumour(
        terrain=terrain_named(command.terrain) if command.terrain else earlier.terrain,
        roads=tuple(dict.fromkeys((*earlier.roads, *command.roads))),
        water=given(command.water, earlier.water),
        wood=given(command.wood, earlier.wood),
    )
