"""Where a crawl stands, and how far its company can go."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.crawl.procedure.model import Country, DayPart, Movement, Procedure, TerrainRow, TravelPace
from domain.crawl.sheets import Wayfarer
from domain.journey.state import present
from domain.journey.travel.checks import Setting
from domain.journey.travel.weather import Weather
from domain.land.crossings import Crossings, Passage
from domain.land.events import HexEntered
from domain.land.grid import Hex
from domain.land.state import LandJourney
from domain.land.tiles import Tile
from domain.values import Value

# Weather counts in the points of a hex journey's march, which has this many.
_WEATHER_SCALE = 6

_NO_PROCEDURE = Procedure(
    name="None",
    parts=(DayPart(name="day"),),
    land=Country(terrain=(TerrainRow(names=("plains",)),)),
    movement=Movement(),
)


class Headway(Value, kw_only=True):
    """Points carried towards a hex or an activity. Turning to anything else that costs points loses them."""

    hex: Hex
    activity: Annotated[str | None, Meta(description="Null if the company is on its way into `hex`.")] = None
    points: int
    cost: int


class CrawlJourney(LandJourney, kw_only=True):
    """`leg` is the day."""

    characters: Mapping[str, Wayfarer] = {}
    procedure: Procedure = _NO_PROCEDURE
    pace: str | None = None
    headway: Headway | None = None

    # Of today.
    travelled: bool = False
    acted: bool = False
    forced: int = 0
    checked: tuple[str, ...] = ()

    # Of this part of the day.
    part_number: int = 0
    held_to: str | None = None  # A slower pace that the terrain has imposed. `spent` is counted at it.
    spent: int = 0
    moved: bool = False
    stays: bool = False
    busy: tuple[str | None, ...] = ()  # Who has had their activity. None is the company.
    setting_off_for: Hex | None = None  # The step whose rules brought an encounter.
    part_over: bool = False

    # Only a secret event sets it.
    file: str = ""

    @property
    def part(self) -> DayPart:
        return self.procedure.parts[self.part_number]

    @property
    def moment(self) -> str:
        return f"{self.leg} {self.part_number}"

    @property
    def is_opening(self) -> bool:
        return not (self.moved or self.busy or self.part_number)

    @property
    def company(self) -> list[Wayfarer]:
        return present(self.characters)

    @property
    def sight(self) -> int:
        return min(max(0, self.procedure.land.sight + (self.weather.sight if self.weather else 0)), 5)

    @property
    def crossings(self) -> Crossings:
        return self.procedure.land.crossings

    @property
    def carries_leftover(self) -> bool:
        return self.procedure.movement.leftover == "carried"

    @property
    def going(self) -> TravelPace | None:
        """The pace that it is really keeping."""
        name = self.held_to or self.pace
        return next((pace for pace in self.procedure.movement.paces if pace.name == name), None)

    @property
    def speed(self) -> int:
        return min(map(self.speed_of, self.company), default=0)

    @property
    def usual_day(self) -> int:
        """A day's points, whatever the weather."""
        movement, speed = self.procedure.movement, self.speed
        if not speed:
            return 0
        if pace := self.going:
            return pace.day
        if movement.divide_speed_by:
            return max(1, speed // movement.divide_speed_by)
        return next((band.day for band in reversed(movement.speeds) if band.speed <= speed), 0)

    @property
    def day_points(self) -> int:
        weather = self.weather
        return share(
            self.usual_day, _WEATHER_SCALE + (weather.travel_points if weather else 0), _WEATHER_SCALE
        )

    @property
    def part_points(self) -> int:
        return share(self.day_points, self.part.moves, 100) if self.part.moves else 0

    @property
    def points_left(self) -> int:
        whole = 0 if self.stays or self.part_over else self.part_points
        return whole and max(0, whole - self.spent)

    def left_at(self, pace: TravelPace | None) -> int:
        return (
            replace(self, held_to=pace.name, spent=self.spent_at(pace)).points_left
            if pace
            else self.points_left
        )

    def spent_at(self, pace: TravelPace) -> int:
        """The time that has gone by would have covered more at a faster pace, and less at a slower."""
        spent = share(abs(self.spent), pace.day, (self.going or pace).day)
        return spent if self.spent > 0 else -spent

    def speed_of(self, who: Wayfarer) -> int:
        change = 0
        for counter in self.procedure.counters:
            if counter.halts(count := who.counters[counter.name]):
                return 0
            change += counter.to_speed * count
        return max(0, (self.procedure.movement.usual_speed if who.speed is None else who.speed) + change)

    def pace_into(self, terrain: str | None, passage: Passage) -> TravelPace | None:
        """The chosen pace, unless the terrain's top pace is slower. A road raises that a step."""
        paces, top = self.procedure.movement.paces, self.procedure.land.row(terrain).top_pace
        names = [pace.name for pace in paces]
        if self.pace not in names:
            return None
        cap = names.index(top) + (passage.way == "road") if top and passage.way != "boat" else len(names)
        return paces[min(names.index(self.pace), cap)]

    def step_cost(self, terrain: str, passage: Passage, *, in_weather: bool = True) -> int | None:
        """None is blocked. A road leads into any terrain, and the weather adds nothing on it."""
        land, cost = self.procedure.land, self.cost_of(terrain)
        if passage.way == "road":
            by_road = land.row(terrain).road or cost or land.terrain[0].road or land.open_cost
            cost = min(by_road, cost or by_road)
        elif cost and in_weather and (weather := self.weather):
            cost = max(1, cost + weather.terrain.get(terrain, 0) * land.open_cost)
        return self.crossings.cost(cost, passage)

    def is_on_its_way_into(self, at: Hex) -> bool:
        made = self.headway
        return self.setting_off_for == at or (made is not None and (made.hex, made.activity) == (at, None))

    def owed(self, cost: int, at: Hex, activity: str | None = None) -> int:
        """What is left to pay after any headway."""
        made = self.headway
        return max(0, cost - made.points) if made and (made.hex, made.activity) == (at, activity) else cost

    def setting_on(self, tile: Tile) -> Setting:
        return replace(super().setting_on(tile), part=self.part.name, night=self.part.night)

    def weather_means(self, weather: Weather) -> Iterator[str]:
        if sixths := weather.travel_points:
            yield f"{abs(sixths) / _WEATHER_SCALE:.0%} {'more' if sixths > 0 else 'less'} movement"
        for terrain, change in weather.terrain.items():
            if points := abs(change) * self.procedure.land.open_cost:
                yield f"{self.points_text(points)} {'more' if change > 0 else 'less'} to enter {terrain}"
        if self.procedure.land.sight or weather.sight > 0:
            yield from super().weather_means(weather)
        if weather.skills:
            yield f"{weather.skills:+} to checks with a skill"

    def points_text(self, points: int) -> str:
        movement = self.procedure.movement
        units = round(points / movement.points_per_unit, 2)
        return f"{units:g} {movement.unit if units == 1 else movement.units}"

    def paid_text(self, step: HexEntered) -> str:
        return f"{self.points_text(step.cost)}, {self.points_text(step.points_left)} left"


def share(points: int, part: int, whole: int) -> int:
    """To the nearest point, with halves going up. Some points never come to none."""
    return points and max(1, (2 * points * part + whole) // (2 * whole))
