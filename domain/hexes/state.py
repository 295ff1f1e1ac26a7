"""Where a hex journey stands."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from domain.hexes.options import MAX_SIGHT, MAX_TRAVEL_POINTS, HexOptions
from domain.hexes.sheets import Benefit, Companion
from domain.journey.travel.checks import Setting
from domain.journey.travel.weather import Weather
from domain.land.crossings import Crossings
from domain.land.events import ActionKind
from domain.land.state import LandJourney
from domain.land.tiles import Tile
from domain.values import Id, Value

PartOfDay = Literal["morning", "evening", "night"]

PARTS: tuple[PartOfDay, ...] = get_args(PartOfDay)


class TravelAction(Value, omit_defaults=True):
    """What the company is doing with this part of the day."""

    kind: ActionKind
    points: Annotated[int, Meta(description="A march's travel points that are left.")] = 0
    watch: Annotated[tuple[Id, ...], Meta(description="Who keeps watch over a rest.")] = ()


class HexJourney(LandJourney, kw_only=True):
    """`leg` is the day."""

    characters: Mapping[str, Companion] = {}
    options: HexOptions = HexOptions()
    part: PartOfDay = "morning"
    action: TravelAction | None = None
    marches_today: int = 0
    scouted_today: tuple[Benefit, ...] = ()
    scouted_tomorrow: tuple[Benefit, ...] = ()

    @property
    def moment(self) -> str:
        return f"{self.leg} {self.part}"

    @property
    def sight(self) -> int:
        weather = self.weather
        return min(max(0, self.options.sight + weather.sight), MAX_SIGHT) if weather else self.options.sight

    @property
    def march_points(self) -> int:
        """What a march that begins today has to spend."""
        points = self.options.travel_points + (self.weather.travel_points if self.weather else 0)
        return min(max(1, points), MAX_TRAVEL_POINTS)

    @property
    def crossings(self) -> Crossings:
        return self.options.crossings

    @property
    def doing_now(self) -> ActionKind | None:
        return self.action.kind if self.action else None

    @property
    def is_sure_of_the_way(self) -> bool:
        return "no_getting_lost" in self.scouted_today

    @property
    def watch(self) -> tuple[str, ...]:
        return self.action.watch if self.action else ()

    @property
    def points_left(self) -> int:
        return self.action.points if self.action else 0

    def setting_on(self, tile: Tile) -> Setting:
        return replace(super().setting_on(tile), part=self.part, night=self.part == "night")

    def weather_means(self, weather: Weather) -> Iterator[str]:
        if points := weather.travel_points:
            yield f"{self.points_text(abs(points))} {'more' if points > 0 else 'less'} for each march"
        yield from (f"{change:+} to enter {terrain}" for terrain, change in weather.terrain.items() if change)
        yield from super().weather_means(weather)
        if weather.skills:
            yield f"{weather.skills:+} to checks in camp"

    def modifier(self, character: str, skill: str) -> int:
        return self.characters[character].skills.get(skill, 0) + (self.weather.skills if self.weather else 0)

    def doing(self, kind: ActionKind) -> bool:
        return self.action is not None and self.action.kind == kind

    def scouted(self, when: Literal["today", "tomorrow"]) -> tuple[Benefit, ...]:
        return self.scouted_today if when == "today" else self.scouted_tomorrow
