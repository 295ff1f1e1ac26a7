"""The leg game's own advice: plain odds, and the forecast."""

from typing import Annotated

from msgspec import Meta

from api.routes.http.operations import ANY_TOKEN, CAMPAIGN, GM, JOURNEY, MEMBERS, Routes
from api.routes.http.replies import Reply, encode, ok
from api.routes.http.visits import Visit
from api.service import journeys
from domain.errors import Refused
from domain.journey.advice import Odds
from domain.legs.advice.forecast import Forecast, Routine, forecast, forecast_draft
from domain.legs.advice.odds import plain_odds
from domain.legs.plan import LegPlan
from domain.legs.state import LegJourney
from domain.legs.steps import Steps
from domain.values import Value

routes = Routes("Leg odds", "Exact chances for leg journeys. None of it rolls or writes anything.")


class PlainRoll(Value):
    steps: Steps
    against: Annotated[int, Meta(ge=2, le=100, description="The opposing die's sides: 8 for Challenge 4.")]


class DraftForecast(Value):
    """A journey that has not started, and what its crew would roll each leg."""

    plan: LegPlan
    routine: Routine = Routine()


@routes.add("GET", "/v1/odds", ANY_TOKEN, Odds)
async def get_odds(visit: Visit, query: PlainRoll) -> Reply:
    """Give the exact odds of some steps against a die.

    The steps make dice in the usual way, and the best of them must roll higher to win.
    """
    return ok(plain_odds(query.steps, query.against))


@routes.add("GET", JOURNEY + "/forecast", MEMBERS, Forecast, errors=(409,))
async def get_forecast(visit: Visit, query: Routine) -> Reply:
    """Forecast the rest of a leg journey.

    Given the steps that find the way each leg, and any that feed or slow, it gives the exact distribution
    of the arrival leg, and the chances of beating the deadline and of running out of Supplies. It starts
    from the current leg as it stands in the caller's view, and says what it leaves out.
    """
    journey = (await visit.journey()).state
    if not isinstance(journey, LegJourney):
        raise Refused("Only a leg journey has a forecast.")
    return Reply(await visit.seat.work(lambda: encode(forecast(journey, query))))


@routes.add("POST", CAMPAIGN + "/forecast", GM, Forecast, errors=(409,))
async def forecast_plan(visit: Visit, body: DraftForecast) -> Reply:
    """Forecast a leg journey before it starts.

    The plan is the body that would start it. Hidden stages count, and prepared telegraphs do not.
    """
    earlier = await journeys.continued(visit.seat, body.plan)
    return Reply(await visit.seat.work(lambda: encode(forecast_draft(body.plan, body.routine, earlier))))
