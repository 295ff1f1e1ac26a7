"""Rivers, cliffs and boats: how the way from one hex into the next is made, and what that adds."""

from collections.abc import Iterable
from typing import Annotated, Literal, Protocol

from msgspec import Meta

from domain.land.grid import Direction, Layout, Sides, turn
from domain.land.tiles import MAX_TERRAIN_COST, WATER
from domain.values import EVEN_IN_STORAGE, Value

Way = Literal["foot", "road", "boat"]
Barrier = Literal["river", "cliff"]
Toll = Annotated[int, Meta(ge=0, le=MAX_TERRAIN_COST, extra=EVEN_IN_STORAGE)]
BoatCost = Annotated[int, Meta(ge=1, le=MAX_TERRAIN_COST, extra=EVEN_IN_STORAGE)]


class Ground(Protocol):
    """A hex as it is, or as it is known."""

    @property
    def terrain(self) -> str | None: ...
    @property
    def river(self) -> bool: ...
    @property
    def river_sides(self) -> Sides: ...
    @property
    def river_edges(self) -> Sides: ...
    @property
    def ford(self) -> bool: ...
    @property
    def cliff(self) -> bool: ...
    @property
    def cliff_edges(self) -> Sides: ...


class Passage(Value):
    """How one step is made. A boat that is not kept stays in the hex behind."""

    way: Way = "foot"
    barriers: tuple[Barrier, ...] = ()
    keeps_boat: bool = False


class Crossings(Value, kw_only=True):
    """What rivers and cliffs add to a step that crosses them. Null blocks it, and 0 ignores them."""

    river: Annotated[Toll | None, Meta(description="A road or a ford bridges it.")] = 0
    cliff: Annotated[Toll | None, Meta(description="A road bridges it.")] = 0
    boat: Annotated[BoatCost, Meta(description="The cost of a hex by boat, once the GM has placed one.")] = 1

    def passage(
        self,
        layout: Layout,
        here: Ground,
        side: Direction,
        there: Ground,
        *,
        by_road: bool,
        has_boat: bool = False,
        finds_boat: bool = False,
    ) -> Passage:
        """A company with a boat uses it wherever it can, and lands with it."""
        back = turn(layout, side, 3)
        afloat = (has_boat and _is_navigable(here, side, there, back)) or (
            finds_boat and there.terrain == WATER
        )
        keeps_boat = has_boat and (afloat or here.terrain == WATER)
        if by_road and not afloat:
            return Passage("road", (), keeps_boat)
        barriers: tuple[Barrier, ...] = ()
        if self.river != 0 and not afloat and _crosses_river(here, side, there, back, finds_boat):
            barriers += ("river",)
        if self.cliff != 0 and not by_road and _crosses_cliff(here, side, there, back):
            barriers += ("cliff",)
        return Passage("boat" if afloat else "foot", barriers, keeps_boat)

    def cost(self, overland: int | None, passage: Passage) -> int | None:
        """`overland` is what the game asks for the hex, on foot or by road. None is blocked."""
        cost = self.boat if passage.way == "boat" else overland
        for toll in map(self._toll, passage.barriers):
            cost = None if cost is None or toll is None else cost + toll
        return cost

    def blocking(self, barriers: Iterable[Barrier]) -> Barrier | None:
        """The first that cannot be crossed."""
        return next((each for each in barriers if self._toll(each) is None), None)

    def _toll(self, barrier: Barrier) -> int | None:
        return self.river if barrier == "river" else self.cliff


def _crosses_river(here: Ground, side: Direction, there: Ground, back: Direction, finds_boat: bool) -> bool:
    """One that runs through a hex is crossed on entering, unless the company comes along its bank.

    A boat that lies in such a hex is as good as a ford. One on the far side of an edge is out of reach.
    """
    if _runs_between(here, side, there, back) and not (here.ford or there.ford):
        return True
    return _runs_through(there) and not (there.ford or finds_boat or _flows_on(here, side, there, back))


def _crosses_cliff(here: Ground, side: Direction, there: Ground, back: Direction) -> bool:
    """One with no edges is climbed on entering its hex, unless from another such."""
    if side in here.cliff_edges or back in there.cliff_edges:
        return True
    return _is_crag(there) and not _is_crag(here)


def _is_navigable(here: Ground, side: Direction, there: Ground, back: Direction) -> bool:
    """Onto water from any shore, up a river from water, and along or over a river."""
    if there.terrain == WATER or (here.terrain == WATER and there.river):
        return True
    beside_it = here.river and there.river and bool(here.river_edges or there.river_edges)
    return beside_it or _runs_between(here, side, there, back) or _flows_on(here, side, there, back)


def _runs_between(here: Ground, side: Direction, there: Ground, back: Direction) -> bool:
    return side in here.river_edges or back in there.river_edges


def _runs_through(ground: Ground) -> bool:
    return ground.river and ground.terrain != WATER and bool(ground.river_sides or not ground.river_edges)


def _flows_on(here: Ground, side: Direction, there: Ground, back: Direction) -> bool:
    """Where a map gives a river no sides, it joins any that is next to it."""
    if side in here.river_sides or back in there.river_sides:
        return True
    return _runs_through(here) and _runs_through(there) and not (here.river_sides and there.river_sides)


def _is_crag(ground: Ground) -> bool:
    return ground.cliff and not ground.cliff_edges
