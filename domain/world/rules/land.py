"""A world's map: the commands of a journey's, with no company to see them done."""

from collections.abc import Iterator

from domain.errors import Forbidden, Refused
from domain.events import Event
from domain.land import commands as land_commands
from domain.land.events import HexesCharted
from domain.land.ground import terrain_named
from domain.land.maps import HexMap
from domain.land.rules import painting, revealing
from domain.people import Actor, author_of
from domain.world import commands, events
from domain.world.reading import WorldReading
from domain.world.rules.desk import Desk
from domain.world.state import WorldState

MAX_PINS = 2_000
MAX_COSTS = 100


def paint(desk: Desk, command: painting.Painting) -> Iterator[Event]:
    land = desk.land
    yield painting.shared_edits(land, painting.edits_for(desk.state, land, command), desk.world.mark.position)


def reveal(desk: Desk, command: land_commands.RevealHexes) -> Iterator[Event]:
    state = desk.state
    strokes = revealing.revelations(state, desk.land, command)
    charted = tuple(stroke(state.knows(at)) for at, stroke in strokes.items())
    painting.require_few_points(sum(len(known.points) for known in charted))
    yield HexesCharted(charted, "revealed", revealing.shown_by(command))


def spread_rumour(desk: Desk, command: land_commands.SpreadRumour) -> Iterator[Event]:
    before = desk.state.knows(command.hex)
    after = revealing.with_rumour(command, before)
    yield HexesCharted((after,) if after != before else (), "rumoured")


def replace_map(desk: Desk, command: commands.ReplaceMap) -> Iterator[Event]:
    state, hex_map = desk.state, desk.play.context.asset(command.map, HexMap)
    if (layout := desk.world.ledgers.gm.layout) not in (None, hex_map.layout):
        raise Refused(
            f"That map's hexes lie as {hex_map.layout}, and this world's as {layout}. "
            "Upload it with the world's layout, or make another world of it."
        )
    if state.art and state.layout != hex_map.layout:
        yield events.ArtRemoved()
    if (state.has_map, state.layout, state.lettering) != (True, hex_map.layout, hex_map.lettering):
        yield events.GridSet(hex_map.layout, hex_map.lettering)
    yield events.MapReplaced(command.map)


def require_same_layout(world: WorldReading, after: WorldState) -> None:
    """Of the world as an undo or a redo would leave it."""
    if after.has_map and (layout := world.ledgers.gm.layout) not in (None, after.layout):
        raise Refused(
            f"That brings back a map whose hexes lie as {after.layout}, and this world's lie as {layout}."
        )


def set_terrain_cost(desk: Desk, command: commands.SetTerrainCost) -> Iterator[Event]:
    terrain, costs = terrain_named(command.terrain), desk.state.costs
    if terrain not in costs and len(costs) >= MAX_COSTS:
        raise Refused(f"A world gives costs to at most {MAX_COSTS} terrains.")
    yield events.TerrainCostSet(terrain, command.cost)


def pin_note(desk: Desk, command: commands.PinNote) -> Iterator[Event]:
    painting.require_mappable(command.hex)
    if len(desk.state.pins) >= MAX_PINS:
        raise Refused(f"The chart holds {MAX_PINS:,} notes; take some off first.")
    pin = events.Pin(desk.play.dice.new_id("pin"), command.hex, command.text, author_of(desk.sender))
    yield events.NotePinned(pin)


def unpin_note(desk: Desk, command: commands.UnpinNote) -> Iterator[Event]:
    pin = desk.state.pins.get(command.pin)
    if pin is None:
        raise Refused("That note is not on the chart; it may have been taken off already.")
    if not may_unpin(desk.sender, pin):
        who = "the GM" if pin.author.role == "gm" else f"{pin.author.name} or the GM"
        raise Forbidden(f"Only {who} may take that note off.")
    yield events.NoteUnpinned(command.pin)


def may_unpin(actor: Actor, pin: events.Pin) -> bool:
    """By name, since a player has a token for each device."""
    return actor.is_gm or (actor.role, actor.name) == (pin.author.role, pin.author.name)
