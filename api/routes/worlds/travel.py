"""A world's checks and weather, for its GM."""

from functools import partial
from typing import Annotated

from litestar import Controller
from litestar.params import FromPath
from msgspec import Meta

from api.routes.http.dependencies import Params, ReaderDep, WorldDep
from api.routes.http.guards import GM
from api.routes.http.handlers import WORLD, get
from api.routes.http.requests import Request
from domain.patches import given
from domain.values import Name, Value
from domain.world.rules.desk import land_of
from domain.world.travel_views import TravelSettings, WeatherForecast, forecast, travel_settings

_FURTHEST_DAY = 10**8


class WeatherQuery(Value, kw_only=True):
    region: Annotated[Name | None, Meta(description="By default, all that no climate lists.")] = None
    day: Annotated[
        Annotated[int, Meta(ge=-_FURTHEST_DAY, le=_FURTHEST_DAY)] | None,
        Meta(description="The `number` of the first date. By default, the world's latest."),
    ] = None
    days: Annotated[int, Meta(ge=1, le=60)] = 14


class WorldTravelController(Controller):
    path = WORLD
    guards = [GM]
    tags = ["Checks and weather"]
    opt = {"about": "What a world rolls by itself. Its commands change them."}

    @get("/travel")
    async def get_travel_settings(
        self, reader: ReaderDep, request: Request, world_id: FromPath[str]
    ) -> TravelSettings:
        """Read a world's checks and climates.

        With the terrains, regions and seasons that they can name.
        """
        record = await reader.world_record(world_id)
        world = record.world.reading
        land = land_of(world, await reader.map(world.landscape.map)) if world.landscape.map else None
        settings = partial(travel_settings, world, record.counters.version, land)
        return await request.services.threads.run(reader.id, settings)

    @get("/weather")
    async def get_weather(
        self, reader: ReaderDep, request: Request, world: WorldDep, params: Params[WeatherQuery]
    ) -> WeatherForecast:
        """Look ahead at a region's weather.

        It rolls and writes nothing: every party will have just this, unless the GM changes it.
        """
        first = given(params.day, world.today)
        days = range(first, first + params.days)
        return await request.services.threads.run(
            reader.id, partial(forecast, world, params.region or "", days)
        )
