"""Changing the options on the way."""

from collections.abc import Iterator

from domain.events import Event
from domain.hexes.commands.gm import ChangeHexOptions
from domain.hexes.events.day import HexOptionsChanged
from domain.hexes.options import HexOptions
from domain.hexes.reducer import HexPlay
from domain.hexes.state import HexJourney
from domain.land.events import TerrainCostLearned
from domain.land.ground import terrain_named
from domain.land.rules.sight import look_around
from domain.patches import Patch, patched
from domain.people import Actor


def check_change(journey: HexJourney, command: ChangeHexOptions, actor: Actor) -> None:
    patched(journey.options, command.options)


def change(play: HexPlay, command: ChangeHexOptions) -> Iterator[Event]:
    before, known = play.state.options, play.state.costs
    yield HexOptionsChanged(before, patched(before, command.options), "adjusted")
    # Options are public, so a cost that they name is too. What it was in secret is never told.
    for terrain, cost in costs_named(command.options).items():
        if (terrain, cost) not in known.items():
            yield TerrainCostLearned(terrain, known.get(terrain), cost, "adjusted")
    if play.state.sight > before.sight:
        yield from look_around(play)


def costs_named(options: Patch[HexOptions] | None) -> dict[str, int | None]:
    return {terrain_named(name): cost for name, cost in patched(HexOptions(), options).terrain.items()}
