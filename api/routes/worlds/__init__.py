"""A campaign's worlds."""

from collections.abc import Iterator

from litestar import Controller, Router

from api.routes.worlds.commands import WorldRecordController, world_commands
from api.routes.worlds.maps import WorldMapController
from api.routes.worlds.travel import WorldTravelController
from api.routes.worlds.worlds import CalendarFileController, WorldController


def world_routes() -> Iterator[type[Controller] | Router]:
    yield from (WorldController, CalendarFileController, WorldMapController, WorldTravelController)
    yield from (world_commands(), WorldRecordController)
