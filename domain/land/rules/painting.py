"""The GM's changes to the map. The upload stays as it was: each change is an event of the journey."""

from collections.abc import Iterator, Mapping
from itertools import starmap

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Play
from domain.land.commands import MAX_BRUSH, PaintHexes, PaintPoint, PaintRoad, RevealHexes
from domain.land.events import HexesPainted
from domain.land.grid import Direction, Hex, Layout, directions, disc, label, neighbour, turn
from domain.land.ground import Land, terrain_named
from domain.land.maps import MAX_COORDINATE, MAX_HEXES
from domain.land.paths import sides_along
from domain.land.rules.key import reread_key
from domain.land.rules.sight import look_around, view_of
from domain.land.state import L, LandJourney
from domain.land.tiles import MAX_POINTS_IN_HEX, Point, Tile
from domain.patches import given
from domain.people import Actor

MAX_POINTS_TOUCHED = 500

_ABOUNDS = {"yes": True, "no": False, "natural": None}


def brush(layout: Layout, command: PaintHexes | RevealHexes) -> list[Hex]:
    hexes = list(dict.fromkeys([*disc(layout, command.hex, command.radius), *command.also]))
    if len(hexes) > MAX_BRUSH:
        raise Refused(f"One command takes at most {MAX_BRUSH:,} hexes, not {len(hexes):,}; send it in parts.")
    return hexes


def require_mappable(at: Hex) -> None:
    if max(abs(at.col), abs(at.row)) > MAX_COORDINATE:
        raise Refused(f"No map reaches {label(at)}; columns and rows go up to {MAX_COORDINATE:,} either way.")


def require_few_points(count: int) -> None:
    # An event carries each hex whole, descriptions and all.
    if count > MAX_POINTS_TOUCHED:
        raise Refused(f"Those hexes hold over {MAX_POINTS_TOUCHED} points of interest; send it in parts.")


def check_paint_hexes(journey: LandJourney, command: PaintHexes, actor: Actor) -> None:
    paints = (command.terrain, command.river, command.water, command.wood, command.region, command.notes)
    if all(paint is None for paint in paints):
        raise Refused("Say what to paint: terrain, river, water, wood, region or notes.")
    if command.notes is not None and len(brush(journey.layout, command)) > 1:
        raise Refused("Notes are written for one hex at a time; leave out the radius and the other hexes.")
    for at in brush(journey.layout, command):
        require_mappable(at)


def paint_hexes(play: Play[L], command: PaintHexes) -> Iterator[Event]:
    land = play.state.land(play.context)
    if command.terrain is None:
        land.require_tile(command.hex)
    tiles = {at: _repainted(land, at, command) for at in brush(play.state.layout, command)}
    yield from _paint(play, {at: tile for at, tile in tiles.items() if tile})


def _repainted(land: Land, at: Hex, command: PaintHexes) -> Tile | None:
    tile = land.tile(at)
    if command.terrain is not None:
        tile = replace(tile or Tile("", _roads_into(land, at)), terrain=terrain_named(command.terrain))
    if tile is None:
        return None
    if command.river is False:
        names = tuple(line for line in tile.line_names if line.kind != "river")
        tile = replace(tile, river_sides=(), river_edges=(), line_names=names)
    return replace(
        tile,
        region=" ".join(given(command.region, tile.region).split()),
        notes=given(command.notes, tile.notes),
        river=given(command.river, tile.river),
        water=_ABOUNDS[command.water] if command.water else tile.water,
        wood=_ABOUNDS[command.wood] if command.wood else tile.wood,
    )


def _roads_into(land: Land, at: Hex) -> tuple[Direction, ...]:
    """A road that ran off the map's edge runs both ways once there is land beyond it."""
    layout = land.base.layout
    beyond = {side: land.tile(neighbour(layout, at, side)) for side in directions(layout)}
    return tuple(side for side, tile in beyond.items() if tile and turn(layout, side, 3) in tile.roads)


def check_paint_road(journey: LandJourney, command: PaintRoad, actor: Actor) -> None:
    sides_along(journey, command.hex, command.path)


def paint_road(play: Play[L], command: PaintRoad) -> Iterator[Event]:
    land, layout, at = play.state.land(play.context), play.state.layout, command.hex
    tiles = {at: land.require_tile(at)}
    for side in sides_along(play.state, at, command.path):
        tiles[at] = _with_road(land, tiles.get(at) or land.require_tile(at), side, erase=command.erase)
        at = neighbour(layout, at, side)
        # A road may run off the map's edge, but not on from there.
        if beyond := tiles.get(at) or land.tile(at):
            tiles[at] = _with_road(land, beyond, turn(layout, side, 3), erase=command.erase)
    yield from _paint(play, tiles)


def _with_road(land: Land, tile: Tile, side: Direction, *, erase: bool) -> Tile:
    roads = set(tile.roads) - {side} if erase else {*tile.roads, side}
    return replace(tile, roads=tuple(each for each in directions(land.base.layout) if each in roads))


def paint_point(play: Play[L], command: PaintPoint) -> Iterator[Event]:
    tile = play.state.land(play.context).require_tile(command.hex)
    points = {point.name: point for point in tile.points}
    if not command.erase:
        before = points.get(command.name) or Point(command.name)
        points[command.name] = Point(
            command.name,
            given(command.description, before.description),
            given(command.notes, before.notes),
            given(command.visibility, before.visibility),
        )
    elif points.pop(command.name, None) is None:
        raise Refused(
            f"Hex {play.state.label(command.hex)} has no point called {command.name}; see the GM's map."
        )
    if len(points) > MAX_POINTS_IN_HEX:
        raise Refused(f"A hex holds at most {MAX_POINTS_IN_HEX} points of interest; erase one first.")
    yield from _paint(play, {command.hex: replace(tile, points=tuple(points.values()))})


def _paint(play: Play[L], tiles: Mapping[Hex, Tile]) -> Iterator[Event]:
    require_few_points(sum(len(tile.points) for tile in tiles.values()))
    paint = play.state.paint
    if paint.size + sum(paint.get(at) is None for at in tiles) > MAX_HEXES:
        raise Refused(f"A journey repaints at most {MAX_HEXES:,} hexes; upload the changed map instead.")
    seen_before = view_of(play.state, play.state.land(play.context)).charted()
    yield HexesPainted(tuple(starmap(play.state.land(play.context).painted, tiles.items())), "painted")
    # Paint that is out of sight must cause no public event at all.
    if view_of(play.state, play.state.land(play.context)).charted() != seen_before:
        yield from look_around(play)
    if here := tiles.get(play.state.true_position):
        yield from reread_key(play.state, here)
