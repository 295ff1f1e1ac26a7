"""The hex game's own questions: a journey's map, its picture, and routes across it."""

from collections.abc import Iterator

from domain.hexes.advice.charts import (
    company_chart,
    company_overview,
    gm_chart,
    gm_overview,
    players_beside_gm,
)
from domain.hexes.advice.routes import HexRoute, Pace, company_route, gm_route
from domain.hexes.state import HexJourney
from domain.journey.play import World
from domain.journey.queries import JourneyQuery, Queries
from domain.land.chart import Chart, MapMoment, MapPart
from domain.land.grid import Coordinate, Hex
from domain.land.maps import HexMap
from domain.land.overview import Overview
from domain.land.picture import SVG, draw
from domain.values import Value


class RouteGoal(Value):
    col: Coordinate
    row: Coordinate
    pace: Pace = 1


def get_journey_map(journey: HexJourney, world: World, params: MapPart) -> Chart:
    """Read a hex journey's map.

    Players get what the company knows, where it believes it to be. The GM gets every hex as it is now,
    with the true position and trail beside the believed ones.
    """
    centre = params.centre(journey.position)
    # Only the GM's state names the map.
    if journey.map:
        return gm_chart(journey, world.asset(journey.map, HexMap), params.radius, centre)
    return company_chart(journey, params.radius, centre)


def get_journey_map_picture(journey: HexJourney, world: World, params: MapPart) -> Iterator[str]:
    """Draw a hex journey's map.

    An SVG of the caller's map, with the company's trail. Each hex is a group with `data-col` and `data-row`.
    The root has `data-cropped` if `radius` left any hex out.
    """
    centre = params.centre(journey.position)
    players = players_beside_gm(journey, params.radius, centre) if journey.map else None
    return draw(get_journey_map(journey, world, params), players)


def get_journey_map_overview(journey: HexJourney, world: World, params: MapMoment) -> Overview:
    """Read the whole of a hex journey's map, as it looks from afar.

    It has the colour of each hex of the caller's map, in two or three bytes, for a client to paint.
    """
    if journey.map:
        return gm_overview(journey, world.asset(journey.map, HexMap))
    return company_overview(journey)


def get_route(journey: HexJourney, world: World, params: RouteGoal) -> HexRoute:
    """Find the way to a hex.

    It takes the fewest marches, and then the fewest points, counting roads, leftover points, the march
    under way and scouting. A player's route keeps to hexes whose terrain the company knows. It is 409 if
    there is no such way.
    """
    goal = Hex(params.col, params.row)
    if journey.map:
        return gm_route(journey, world.asset(journey.map, HexMap), goal, params.pace)
    return company_route(journey, goal, params.pace)


QUERIES = Queries(
    "Hex maps in play",
    "A hex journey's map as the caller knows it, and ways across it.",
    (
        JourneyQuery("map", get_journey_map),
        JourneyQuery("map/picture", get_journey_map_picture, SVG),
        JourneyQuery("map/overview", get_journey_map_overview),
        JourneyQuery("route", get_route),
    ),
)
