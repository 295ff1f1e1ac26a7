"""Where a company is on a map, and what it knows of it."""

from collections.abc import Iterator
from typing import Self, TypeVar

from msgspec.structs import replace

from domain.journey.play import Context
from domain.journey.state import Journey
from domain.journey.travel.checks import Setting
from domain.journey.travel.weather import Weather
from domain.journey.wording import counted
from domain.journey.world import Place, Spot
from domain.land.atlas import Atlas, Trail
from domain.land.crossings import Crossings
from domain.land.events import ActionKind, HexEntered
from domain.land.grid import Direction, Hex, Layout, Lettering, label, neighbour, turn
from domain.land.ground import Land, PaintedHex
from domain.land.knowledge import KnownHex
from domain.land.layers import HexLayers, SharedPaint
from domain.land.maps import HexMap
from domain.land.shared import Landscape, SharedChart
from domain.land.tiles import HexKey, Tile
from domain.values import Value


def travel_points(points: int) -> str:
    return counted(points, "travel point")


class Astray(Value, kw_only=True):
    """The truth about a company that is wrong about where it is, or has been."""

    turn: int
    position: Hex
    result: str | None = None  # The check's result that set `turn`, if one did.
    since: int  # The length of the believed trail when `trail` parted from it.
    trail: Trail = Trail()
    corrections: Atlas[KnownHex] = Atlas()  # What its map should show, wherever it has drawn since.
    boats: tuple[Hex, ...] | None = None  # Where they lie, if it has left one in the wrong place.


class LandJourney(Journey, kw_only=True):
    """What every game on a map extends. `position`, `known` and `trail` are what the company believes.

    In a world, `known` has only what it has charted itself, and lies over the shared chart.
    """

    layout: Layout = Layout.ODD_Q
    lettering: Lettering | None = None
    costs: dict[str, int | None] = {}  # Of each terrain that the company has heard of.
    position: Hex = Hex(0, 0)
    destination: Hex | None = None
    known: Atlas[KnownHex] = Atlas()
    trail: Trail = Trail()
    has_boat: bool = False
    boats: tuple[Hex, ...] = ()  # Where the others lie.
    encounter: str | None = None

    # Only secret events set the rest.
    map: str | None = None
    paint: Atlas[PaintedHex] = Atlas()
    secret_costs: dict[str, int | None] = {}
    secret_destination: Hex | None = None
    astray: Astray | None = None
    last_key: HexKey = HexKey(Hex(0, 0))
    edits: Atlas[HexLayers] = Atlas()  # In a world, these take the place of `paint`.

    # Only `situated` sets these.
    shared_chart: SharedChart | None = None
    shared_paint: SharedPaint | None = None

    def situated(self, context: Context) -> Self:
        if self.stay is None:
            return self
        land = context.asset(self.stay.world, Landscape)
        chart = SharedChart(land.chart, self.stay.since)
        if self.map is None:
            return replace(self, shared_chart=chart)
        paint = replace(land.paint, journey=self.stay.journey, own=self.edits)
        return replace(self, shared_chart=chart, map=land.map or self.map, shared_paint=paint)

    def refreshed(self, context: Context) -> Self:
        tile = self.land(context).tile(self.true_position) or Tile("")
        return replace(self, last_key=HexKey(self.true_position, tile.region, tile.notes, tile.points))

    def setting(self, context: Context) -> Setting:
        # Its past can be read at any event, and the first few come before the map is laid.
        tile = self.land(context).tile(self.true_position) if self.map else None
        return self.setting_on(tile or Tile(""))

    def setting_on(self, tile: Tile) -> Setting:
        return Setting(terrain=tile.terrain, region=tile.region, road=bool(tile.roads))

    @property
    def spot(self) -> Spot:
        return Spot((self.position.col, self.position.row), self.trail.length)

    @property
    def true_place(self) -> Place | None:
        return (self.astray.position.col, self.astray.position.row) if self.astray else None

    @property
    def truth(self) -> Astray:
        return self.astray or Astray(turn=0, position=self.position, since=self.trail.length)

    @property
    def true_position(self) -> Hex:
        return self.astray.position if self.astray else self.position

    @property
    def true_trail(self) -> tuple[Hex, ...]:
        return self.trail.since(0)[: self.truth.since] + self.truth.trail.since(0)

    @property
    def true_boats(self) -> tuple[Hex, ...]:
        return self.astray.boats if self.astray and self.astray.boats is not None else self.boats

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

    @property
    def crossings(self) -> Crossings:
        return Crossings()

    @property
    def doing_now(self) -> ActionKind | None:
        """What an encounter would interrupt."""
        return None

    @property
    def watch(self) -> tuple[str, ...]:
        return ()

    @property
    def is_sure_of_the_way(self) -> bool:
        """Then it cannot get lost, and does not veer."""
        return False

    def weather_means(self, weather: Weather) -> Iterator[str]:
        if weather.sight:
            yield f"{'longer' if weather.sight > 0 else 'shorter'} sight"

    def points_text(self, points: int) -> str:
        return travel_points(points)

    def paid_text(self, step: HexEntered) -> str:
        return f"{counted(step.cost, 'point')}, {step.points_left} left"

    def label(self, at: Hex) -> str:
        return label(at, self.lettering)

    def knows(self, at: Hex) -> KnownHex:
        return self.known.get(at) or (self.shared_chart and self.shared_chart.get(at)) or KnownHex(at)

    def known_hexes(self) -> Iterator[KnownHex]:
        yield from self.known.entries()
        if self.shared_chart:
            yield from (each for each in self.shared_chart.entries() if not self.known.get(each.hex))

    def knows_road(self, at: Hex, side: Direction) -> bool:
        """From either of its ends."""
        beyond = self.knows(neighbour(self.layout, at, side))
        return side in self.knows(at).roads or turn(self.layout, side, 3) in beyond.roads

    def has_boat_at(self, true: Hex) -> bool:
        return self.has_boat if true == self.true_position else true in self.true_boats

    def should_know(self, at: Hex) -> KnownHex:
        """What the company's map would show of a hex, had it never been lost."""
        return (self.astray and self.astray.corrections.get(at)) or self.knows(at)

    def cost_of(self, terrain: str) -> int | None:
        """None is impassable, as is any terrain that has been given no cost."""
        return self.costs[terrain] if terrain in self.costs else self.secret_costs.get(terrain)

    def cost_today(self, terrain: str) -> int | None:
        cost, weather = self.cost_of(terrain), self.weather
        return max(1, cost + weather.terrain.get(terrain, 0)) if cost and weather else cost

    def land(self, context: Context) -> Land:
        assert self.map, "only the GM's state has the land, and that from the start"
        return self.land_over(context.asset(self.map, HexMap))

    def land_over(self, base: HexMap) -> Land:
        return Land(base, self.paint, self.shared_paint)


L = TypeVar("L", bound=LandJourney)
