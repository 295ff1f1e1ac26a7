"""A world's checks and weather, as the API shows them to its GM."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.journey.dates import CalendarDay
from domain.journey.travel.checks import Check
from domain.journey.travel.weather import Climate, WeatherKind
from domain.land.ground import Land
from domain.land.tiles import TERRAIN_COSTS
from domain.tables.table import name_key
from domain.values import Id, Value
from domain.world.reading import WorldReading


class CheckView(Value):
    """One of a world's checks. Its `settings` can be changed and sent to `set-check`."""

    id: Id
    settings: Check
    table_name: Annotated[str | None, Meta(description="Null if it has no table, or that has been deleted.")]
    unknown: Annotated[
        tuple[str, ...],
        Meta(description="The terrains, regions, seasons and weather in it that the world lacks."),
    ]


class TravelSettings(Value, kw_only=True):
    """A world's checks and climates, with the names that they can use."""

    version: Annotated[int, Meta(description="That of the world's record. It serves as `If-Match`.")]
    checks: tuple[CheckView, ...]
    climates: Annotated[tuple[Climate, ...], Meta(description="These can be sent to `set-climates`.")]
    terrains: Annotated[tuple[str, ...], Meta(description="Those on its map.")]
    regions: Annotated[tuple[str, ...], Meta(description="Those on its map.")]
    seasons: tuple[str, ...]


class ForecastDay(Value):
    """One day's weather, unless the GM changes it."""

    date: CalendarDay
    weather: WeatherKind
    overruled: bool


class WeatherForecast(Value):
    """A region's weather, day by day."""

    climate: Annotated[str | None, Meta(description="Null where there is no weather, and so no days.")]
    region: Annotated[str, Meta(description="Empty where it shares the rest of the world's weather.")]
    days: tuple[ForecastDay, ...]


def travel_settings(world: WorldReading, version: int, land: Land | None) -> TravelSettings:
    painted = [tile for _, tile in land.repainted()] if land else []
    terrains = {*(land.base.terrains if land else ()), *(tile.terrain for tile in painted)}
    regions = {*(land.base.regions if land else ()), *(tile.region for tile in painted)}
    settings = TravelSettings(
        version=version,
        checks=(),
        climates=world.skies().climates,
        terrains=tuple(sorted(terrains)),
        regions=tuple(sorted(regions - {""})),
        seasons=tuple(dict.fromkeys(season.name for season in world.public.calendar.seasons)),
    )
    return replace(settings, checks=tuple(_checks(world, settings)))


def _checks(world: WorldReading, has: TravelSettings) -> Iterator[CheckView]:
    kinds = (kind.name for climate in has.climates for kind in climate.weather)
    known = [
        set(map(name_key, each))
        for each in ((*has.terrains, *TERRAIN_COSTS), has.regions, has.seasons, kinds)
    ]
    for key, check in world.secret.checks.items():
        saved = world.campaign.library.tables.get(check.table or "")
        # Where a leg journey makes it, a region may be any stage's name.
        regions = () if check.when in ("leg", "dawn") else check.regions
        named = zip((check.terrain, regions, check.seasons, check.weather), known, strict=True)
        unknown = tuple(name for names, its in named for name in names if name_key(name) not in its)
        yield CheckView(key, check, saved.table.name if saved else None, unknown)


def forecast(world: WorldReading, region: str, days: range) -> WeatherForecast:
    sky, calendar = world.skies().over(region, world.season_on), world.public.calendar
    if sky is None:
        return WeatherForecast(None, "", ())
    found = ((day, sky.on(day)) for day in days)
    shown = (ForecastDay(calendar.describe(day), each.kind, each.roll is None) for day, each in found)
    return WeatherForecast(sky.climate.name, sky.region, tuple(shown))
