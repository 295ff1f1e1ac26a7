"""The GM's changes to the map. The upload stays as it was: each change is an event."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import Any

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.play import Play
from domain.land.atlas import Atlas
from domain.land.commands import MAX_BRUSH, PaintHexes, PaintPoint, PaintRoad, RevealHexes
from domain.land.edits import HexEdit, PointEdit, edited
from domain.land.events import HexesEdited, HexesPainted
from domain.land.grid import Direction, Hex, Layout, directions, disc, label, neighbour, turn
from domain.land.ground import Land, terrain_named
from domain.land.knowledge import KnownLand
from domain.land.maps import MAX_COORDINATE, MAX_HEXES
from domain.land.paths import sides_along
from domain.land.rules.key import reread_key
from domain.land.rules.sight import look_around, view_of
from domain.land.state import L
from domain.land.tiles import MAX_POINTS_IN_HEX, Tile
from domain.people import Actor

MAX_POINTS_TOUCHED = 500

Painting = PaintHexes | PaintRoad | PaintPoint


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


def check_paint_hexes(chart: KnownLand, command: PaintHexes, actor: Actor) -> None:
    if _as_edit(command) == HexEdit(command.hex):
        raise Refused("Say what to paint: terrain, river, ford, cliff, water, wood, region or notes.")
    if command.notes is not None and len(brush(chart.layout, command)) > 1:
        raise Refused("Notes are written for one hex at a time; leave out the radius and the other hexes.")
    for at in brush(chart.layout, command):
        require_mappable(at)


def check_paint_road(chart: KnownLand, command: PaintRoad, actor: Actor) -> None:
    sides_along(chart, command.hex, command.path)


def edits_for(chart: KnownLand, land: Land, command: Painting) -> tuple[HexEdit, ...]:
    match command:
        case PaintHexes():
            return tuple(_ground_edits(land, command))
        case PaintRoad():
            return tuple(_road_edits(chart, land, command))
    return (_point_edit(chart, land, command),)


def _as_edit(command: PaintHexes) -> HexEdit:
    return HexEdit(
        hex=command.hex,
        terrain=command.terrain and terrain_named(command.terrain),
        river=command.river,
        ford=command.ford,
        cliff=command.cliff,
        water=command.water,
        wood=command.wood,
        region=command.region and " ".join(command.region.split()),
        notes=command.notes,
    )


def _ground_edits(land: Land, command: PaintHexes) -> Iterator[HexEdit]:
    if command.terrain is None:
        land.require_tile(command.hex)
    edit = _as_edit(command)
    for at in brush(land.base.layout, command):
        if land.tile(at):
            yield replace(edit, hex=at)
        elif command.terrain:
            yield replace(edit, hex=at, roads=_roads_into(land, at))


def _roads_into(land: Land, at: Hex) -> tuple[Direction, ...]:
    """A road that ran off the map's edge runs both ways once there is land beyond it."""
    layout = land.base.layout
    beyond = {side: land.tile(neighbour(layout, at, side)) for side in directions(layout)}
    return tuple(side for side, tile in beyond.items() if tile and turn(layout, side, 3) in tile.roads)


def _road_edits(chart: KnownLand, land: Land, command: PaintRoad) -> Iterator[HexEdit]:
    def end(at: Hex, side: Direction) -> HexEdit:
        return HexEdit(at, roads_erased=(side,)) if command.erase else HexEdit(at, roads=(side,))

    at = command.hex
    for side in sides_along(chart, at, command.path):
        # A road may run off the map's edge, but not on from there.
        land.require_tile(at)
        yield end(at, side)
        at = neighbour(chart.layout, at, side)
        if land.tile(at):
            yield end(at, turn(chart.layout, side, 3))


def _point_edit(chart: KnownLand, land: Land, command: PaintPoint) -> HexEdit:
    points = {point.name for point in land.require_tile(command.hex).points}
    if command.erase:
        if command.name not in points:
            raise Refused(
                f"Hex {chart.label(command.hex)} has no point called {command.name}; see the GM's map."
            )
        return HexEdit(command.hex, point_erased=command.name)
    if command.name not in points and len(points) >= MAX_POINTS_IN_HEX:
        raise Refused(f"A hex holds at most {MAX_POINTS_IN_HEX} points of interest; erase one first.")
    point = PointEdit(
        command.name, command.description, command.notes, command.visibility, command.name not in points
    )
    return HexEdit(command.hex, point=point)


def paint(play: Play[L], command: Painting) -> Iterator[Event]:
    journey, land, mark = play.state, play.state.land(play.context), play.context.mark
    edits, seen_before = edits_for(journey, land, command), view_of(journey, land).charted()
    yield shared_edits(land, edits, mark.position) if mark else _own_paint(land, edits)
    land = play.state.land(play.context)
    # Paint that is out of sight must cause no public event at all.
    if view_of(play.state, land).charted() != seen_before:
        yield from look_around(play)
    if any(edit.hex == journey.true_position for edit in edits):
        yield from reread_key(play.state, land.require_tile(journey.true_position))


def shared_edits(land: Land, edits: tuple[HexEdit, ...], position: int) -> HexesEdited:
    assert land.shared, "it is a world's land"
    _require_room(land.shared.layers, (edit.hex for edit in edits))
    return HexesEdited(edits, position)


def _own_paint(land: Land, edits: Iterable[HexEdit]) -> HexesPainted:
    tiles: dict[Hex, Tile] = {}
    for edit in edits:
        if tile := edited(land.base.layout, tiles.get(edit.hex) or land.tile(edit.hex), edit):
            tiles[edit.hex] = tile
    require_few_points(sum(len(tile.points) for tile in tiles.values()))
    _require_room(land.paint, tiles)
    return HexesPainted(tuple(starmap(land.painted, tiles.items())), "painted")


def _require_room(paint: Atlas[Any], hexes: Iterable[Hex]) -> None:
    if paint.size + len({at for at in hexes if paint.get(at) is None}) > MAX_HEXES:
        raise Refused(f"At most {MAX_HEXES:,} hexes can be repainted; upload the changed map instead.")
