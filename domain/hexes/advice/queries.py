"""The hex game's own questions: routes across the map."""

from domain.hexes.advice.routes import HexRoute, Pace, company_route, gm_route
from domain.hexes.state import HexJourney
from domain.journey.play import Context
from domain.journey.queries import JourneyQuery, Queries
from domain.land.advice.queries import MAP_QUERIES
from domain.land.grid import Coordinate, Hex
from domain.land.maps import HexMap
from domain.values import Value


class RouteGoal(Value):
    col: Coordinate
    row: Coordinate
    pace: Pace = 1


def get_route(journey: HexJourney, context: Context, params: RouteGoal) -> HexRoute:
    """Find the way to a hex.

    It takes the fewest marches, and then the fewest points, counting roads, leftover points, the march
    under way and scouting. A player's route keeps to hexes whose terrain the company knows. It is 409 if
    there is no such way.
    """
    goal = Hex(params.col, params.row)
    if journey.map:
        return gm_route(journey, context.asset(journey.map, HexMap), goal, params.pace)
    return company_route(journey, goal, params.pace)


QUERIES = Queries(
    "Hex maps in play",
    "A hex journey's map as the caller knows it, and ways across it.",
    (*MAP_QUERIES, JourneyQuery("route", get_route)),
)
