"""The hex game's own reads: a journey's map, its picture, and routes across it."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from msgspec import Meta

from api.routes.http.operations import JOURNEY, MEMBERS, Routes
from api.routes.http.replies import Reply, encode, picture
from api.routes.http.visits import Visit
from api.service import maps, past
from domain.hexes.advice.charts import company_chart, gm_chart
from domain.hexes.advice.routes import HexRoute, Pace, company_route, gm_route
from domain.hexes.ruleset import HEXES
from domain.hexes.state import HexJourney
from domain.land.chart import Chart
from domain.land.grid import Coordinate, Hex
from domain.land.maps import HexMap
from domain.land.picture import draw
from domain.timeline.undo import LegNumber
from domain.values import Value

routes = Routes("Hex maps in play", "A hex journey's map as the caller knows it, and ways across it.")


class MapPart(Value):
    at_leg: Annotated[LegNumber | None, Meta(description="As this day opened.")] = None
    radius: Annotated[
        Annotated[int, Meta(ge=0, le=100)] | None,
        Meta(description="Only hexes this near the company's position, or for the GM its true one too."),
    ] = None


class RouteGoal(Value):
    col: Coordinate
    row: Coordinate
    pace: Pace = 1


@routes.add("GET", JOURNEY + "/map", MEMBERS, Chart, errors=(409,))
async def get_journey_map(visit: Visit, query: MapPart) -> Reply:
    """Read a hex journey's map.

    Players get what the company knows, where it believes it to be. The GM gets every hex as it is now,
    with the true position and trail beside the believed ones.
    """
    chart = await _charting(visit, query)
    return Reply(await visit.seat.work(lambda: encode(chart())))


@routes.add("GET", JOURNEY + "/map/picture", MEMBERS, media_type="image/svg+xml", errors=(409,))
async def get_journey_map_picture(visit: Visit, query: MapPart) -> Reply:
    """Draw a hex journey's map.

    An SVG of the caller's map, with the company's trail. Each hex is a group with `data-col` and `data-row`.
    The root has `data-cropped` if `radius` left any hex out.
    """
    chart = await _charting(visit, query)
    return picture(await visit.seat.work(lambda: draw(chart())))


@routes.add("GET", JOURNEY + "/route", MEMBERS, HexRoute, errors=(409,))
async def get_route(visit: Visit, query: RouteGoal) -> Reply:
    """Find the way to a hex.

    It takes the fewest marches, and then the fewest points, counting roads, leftover points, the march
    under way and scouting. A player's route keeps to hexes whose terrain the company knows. It is 409 if
    there is no such way.
    """
    journey, hex_map = await _open(visit)
    find = partial(gm_route, journey, hex_map) if hex_map else partial(company_route, journey)
    return Reply(await visit.seat.work(lambda: encode(find(Hex(query.col, query.row), query.pace))))


async def _charting(visit: Visit, part: MapPart) -> Callable[[], Chart]:
    journey, hex_map = await _open(visit)
    if part.at_leg is not None:
        journey = await past.as_leg_opened(visit.seat, await visit.journey(), HEXES, part.at_leg)
    chart = partial(gm_chart, journey, hex_map) if hex_map else partial(company_chart, journey)
    return partial(chart, radius=part.radius)


async def _open(visit: Visit) -> tuple[HexJourney, HexMap | None]:
    """Only the GM's state names the map, so for anyone else there is none to load."""
    journey = (await visit.journey()).state_under(HEXES)
    return journey, await maps.content_of(visit.seat, journey.map) if journey.map else None
