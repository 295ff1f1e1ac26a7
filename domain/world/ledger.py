"""All that a world's streams have done to it, for one audience and in that audience's numbering.

It can be read as of any position, so a journey names the world that it met, and copies none of it.
"""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, TypeAlias

from domain.chunked import Chunked
from domain.events import Event
from domain.games import union
from domain.land.atlas import Atlas
from domain.land.grid import Layout
from domain.land.layers import Flips, HexLayers, stood
from domain.land.shared import HexVersions
from domain.values import Value
from domain.world.parts import Part
from domain.world.reducer import REDUCER
from domain.world.state import WorldState

if TYPE_CHECKING:
    StateEvent: TypeAlias = Event
else:
    StateEvent = union(REDUCER.fold)


class Fact(Value, array_like=True):
    """One command's changes to the world's state. An amendment gives it another `commit`, but not `order`."""

    commit: int
    order: int
    events: tuple[StateEvent, ...]


class Ledger(Value, kw_only=True):
    """`state` is the fold of the `facts` that stand, and last `changed` at that position."""

    parts: Mapping[str, Part] = {}
    flips: Flips = {}
    facts: Chunked[Fact] = Chunked()
    last_fact: int = 0  # The greatest of their orders.
    state: WorldState = WorldState()
    changed: int = 0

    # Only in the players'. The GM reads it there.
    chart: Atlas[HexVersions] = Atlas()
    charted: int = 0  # The order of the latest findings.

    # Only in the GM's.
    layers: Atlas[HexLayers] = Atlas()
    maps: tuple[tuple[int, str | None], ...] = ()  # From each position on.
    layout: Layout | None = None  # That of its map when a hex was first named, even if that was undone.

    def facts_at(self, position: int) -> list[Fact]:
        standing = (fact for fact in self.facts if stood(self.flips, fact.commit, position))
        return sorted(standing, key=attrgetter("order"))

    def maps_since(self, position: int) -> list[str | None]:
        """The map at a position, and every later one."""
        index = bisect_right(self.maps, position, key=itemgetter(0))
        return [self.maps[index - 1][1] if index else None, *(each for _, each in self.maps[index:])]


def state_after(facts: Iterable[Fact], start: WorldState = REDUCER.blank) -> WorldState:
    return REDUCER.evolve(start, (event for fact in facts for event in fact.events))


class StateReader:
    """A ledger's state at one position after another, as an amendment asks. It folds on where it can."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._position = -1
        self._facts: Sequence[Fact] = []
        self._state = REDUCER.blank

    def at(self, position: int) -> WorldState:
        if position >= self._ledger.changed:
            return self._ledger.state
        if position != self._position:
            facts, known = self._ledger.facts_at(position), len(self._facts)
            goes_on = facts[:known] == self._facts
            self._state = state_after(facts[known:], self._state) if goes_on else state_after(facts)
            self._position, self._facts = position, facts
        return self._state
