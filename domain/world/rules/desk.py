"""A world's rule, and what it works with."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic

from domain.errors import Refused
from domain.events import Event
from domain.journey.commands import Command, Ruling
from domain.journey.events import ReasonGiven
from domain.journey.play import Play
from domain.journey.ruleset import C
from domain.land.ground import Land
from domain.land.maps import HexMap
from domain.people import Actor
from domain.world.reading import WorldReading
from domain.world.state import WorldState

NO_MAP = "This world has no map yet; the GM can give it one."


@dataclass(frozen=True)
class Desk:
    """What a world's rule works with. No command is ever played again, so it may know its `sender`."""

    world: WorldReading
    play: Play[WorldState]
    sender: Actor

    @cached_property
    def state(self) -> WorldState:
        """In the sender's view, with what its journeys have done."""
        return self.world.state(gm=self.sender.is_gm)

    @property
    def land(self) -> Land:
        return land_of(self.world, self.play.context.assets.get(self.world.landscape.map or ""))


def land_of(world: WorldReading, hex_map: object) -> Land:
    if not isinstance(hex_map, HexMap):
        raise Refused(NO_MAP)
    return Land(hex_map, shared=world.landscape.paint)


def _needs_nothing(state: WorldState, command: Command, actor: Actor) -> None:
    """The check of a command that only its rule can refuse."""


@dataclass(frozen=True, slots=True)
class WorldRule(Generic[C]):
    name: str
    command: type[C]
    decide: Callable[[Desk, C], Iterable[Event]]
    check: Callable[[WorldState, C, Actor], None] = _needs_nothing
    gm_only: bool = True
    needs_map: bool = False

    def run(self, desk: Desk, command: C) -> None:
        if self.needs_map and not desk.state.has_map:
            raise Refused(NO_MAP)
        self.check(desk.state, command, desk.sender)
        desk.play.record(self.decide(desk, command))
        if isinstance(command, Ruling) and command.reason:
            desk.play.record((ReasonGiven(command.reason),))
