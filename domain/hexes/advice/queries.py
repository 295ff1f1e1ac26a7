"""The hex game's own questions: routes across the map."""

from domain.hexes.advice.routes import HexRoute, Pace, company_route, gm_route
from domain.hexes.state import HexJourney
from domain.journey.play import Context
from domain.journey.queries import JourneyQuery, Queries
from domain.land.advice.queries import MAP_QUERIES
from domain.land.advice.routes import RouteGoal
from domain.land.maps import HexMap


class MarchGoal(RouteGoal, kw_only=True):
    pace: Pace = 1


def get_route(journey: HexJourney, context: Context, params: MarchGoal) -> HexRoute:
    """Find the way to a hex.

    In a hex journey it takes the fewest marches, and then the fewest points, counting roads, leftover points,
    the march under way and scouting. A player's keeps to hexes whose terrain the company knows.

    In a crawl it is the quickest at the present pace, and a player's crosses unknown land if it must.
    The GM's is over the true map. It is 409 if there is no such way.
    """
    goal = params.goal(journey.lettering)
    if journey.map:
        return gm_route(journey, context.asset(journey.map, HexMap), goal, params.pace)
    return company_route(journey, goal, params.pace)


QUERIES = Queries(
    "Hex maps in play",
    "A journey's map as the caller knows it, and ways across it.",
    (*MAP_QUERIES, JourneyQuery("route", get_route)),
)
