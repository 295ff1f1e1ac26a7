"""A world as it stands, apart from its land."""

from collections.abc import Iterator, Mapping
from typing import Self

from msgspec.structs import replace

from domain.journey.play import Context
from domain.journey.travel.checks import Check
from domain.journey.travel.skies import Skies
from domain.journey.world import World
from domain.land.art import Art
from domain.land.atlas import Atlas
from domain.land.grid import Hex, Layout, Lettering, label
from domain.land.knowledge import KnownHex
from domain.land.shared import Landscape, SharedChart
from domain.land.tiles import TERRAIN_COSTS
from domain.values import Value
from domain.world.calendar import Calendar
from domain.world.events import Pin, WrittenRumour
from domain.world.lives import Life


class Member(Value, array_like=True):
    """The steps of a party's trail at which a character joined it, and left it."""

    joined: int
    left: int | None = None


class Party(Value, omit_defaults=True):
    """Those who have been on one journey."""

    members: Mapping[str, Member] = {}
    over: bool = False


class WorldState(Value, kw_only=True):
    """The fold of a world's own events, and in its ledger of its journeys' too."""

    has_map: bool = False
    layout: Layout = Layout.ODD_Q
    lettering: Lettering | None = None
    costs: Mapping[str, int | None] = {}
    calendar: Calendar = Calendar()
    pins: Mapping[str, Pin] = {}
    heard: Mapping[str, str] = {}
    tellings: Mapping[str, int] = {}  # How often each rumour has been told, and not withdrawn.
    lives: Mapping[str, Life] = {}
    parties: Mapping[str, Party] = {}

    # Only secret events set these.
    map: str | None = None
    art: Art | None = None
    rumours: Mapping[str, WrittenRumour] = {}
    checks: Mapping[str, Check] = {}
    skies: Skies = Skies()

    # Only `situated` sets this.
    chart: SharedChart = SharedChart(Atlas(), 0)

    def situated(self, context: Context) -> Self:
        assert context.mark, "a world is played with itself"
        land = context.asset(context.mark.world, Landscape)
        return replace(self, chart=SharedChart(land.chart, context.mark.public_position))

    def whereabouts(self, public: Self, world: World) -> None:
        """Its own events have no party."""

    def life(self, character: str) -> Life:
        return self.lives.get(character) or Life()

    def label(self, at: Hex) -> str:
        return label(at, self.lettering)

    def knows(self, at: Hex) -> KnownHex:
        return self.chart.knows(at)

    def should_know(self, at: Hex) -> KnownHex:
        return self.chart.knows(at)

    def known_hexes(self) -> Iterator[KnownHex]:
        return self.chart.entries()

    def cost_of(self, terrain: str) -> int | None:
        return self.costs[terrain] if terrain in self.costs else TERRAIN_COSTS.get(terrain)
