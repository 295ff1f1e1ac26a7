"""Where a company is on a map, and what it knows of it."""

from typing import TypeVar

from domain.journey.play import Context
from domain.journey.state import Journey
from domain.land.atlas import Atlas, Trail
from domain.land.grid import Direction, Hex, Layout, Lettering, label, neighbour, turn
from domain.land.ground import Land, PaintedHex
from domain.land.knowledge import KnownHex
from domain.land.maps import HexMap
from domain.land.tiles import HexKey
from domain.values import Value


class Astray(Value, kw_only=True):
    """The truth about a company that is wrong about where it is, or has been."""

    turn: int
    position: Hex
    since: int  # The length of the believed trail when `trail` parted from it.
    trail: Trail = Trail()
    corrections: Atlas[KnownHex] = Atlas()  # What its map should show, wherever it has drawn since.


class LandJourney(Journey, kw_only=True):
    """What every game on a map extends. `position`, `known` and `trail` are what the company believes."""

    layout: Layout = Layout.ODD_Q
    lettering: Lettering | None = None
    costs: dict[str, int | None] = {}  # Of each terrain that the company has heard of.
    position: Hex = Hex(0, 0)
    destination: Hex | None = None
    known: Atlas[KnownHex] = Atlas()
    trail: Trail = Trail()

    # Only secret events set the rest.
    map: str | None = None
    paint: Atlas[PaintedHex] = Atlas()
    secret_costs: dict[str, int | None] = {}
    secret_destination: Hex | None = None
    astray: Astray | None = None
    last_key: HexKey = HexKey(Hex(0, 0))

    @property
    def truth(self) -> Astray:
        return self.astray or Astray(turn=0, position=self.position, since=self.trail.length)

    @property
    def true_position(self) -> Hex:
        return self.astray.position if self.astray else self.position

    @property
    def true_destination(self) -> Hex | None:
        return self.secret_destination or self.destination

    @property
    def key(self) -> HexKey:
        """Of the hex that the company is truly in. One that was not read has only the last one's region."""
        last = self.last_key
        return last if last.hex == self.true_position else HexKey(self.true_position, last.region)

    @property
    def here(self) -> KnownHex:
        return self.knows(self.position)

    @property
    def sight(self) -> int:
        """The rings of hexes whose terrain the company sees."""
        return 0

    def label(self, at: Hex) -> str:
        return label(at, self.lettering)

    def knows(self, at: Hex) -> KnownHex:
        return self.known.get(at) or KnownHex(at)

    def knows_road(self, at: Hex, side: Direction) -> bool:
        """From either of its ends."""
        beyond = self.knows(neighbour(self.layout, at, side))
        return side in self.knows(at).roads or turn(self.layout, side, 3) in beyond.roads

    def should_know(self, at: Hex) -> KnownHex:
        """What the company's map would show of a hex, had it never been lost."""
        return (self.astray and self.astray.corrections.get(at)) or self.knows(at)

    def cost_of(self, terrain: str) -> int | None:
        """None is impassable, as is any terrain that has been given no cost."""
        return self.costs[terrain] if terrain in self.costs else self.secret_costs.get(terrain)

    def land(self, context: Context) -> Land:
        assert self.map, "only the GM's state has the land, and that from the start"
        return Land(context.asset(self.map, HexMap), self.paint)


L = TypeVar("L", bound=LandJourney)
