"""The leg game's own questions: plain odds, and the forecast."""

from typing import Annotated

from msgspec import Meta

from domain.journey.advice import Odds
from domain.journey.play import Context, Views
from domain.journey.queries import AboutPlan, AtLeg, JourneyQuery, PlainQuery, PlanQuery, Queries
from domain.legs.advice.forecast import Forecast, Routine, forecast, forecast_draft
from domain.legs.advice.odds import plain_odds
from domain.legs.plan import LegPlan
from domain.legs.state import LegJourney
from domain.legs.steps import Steps
from domain.values import Value


class PlainRoll(Value):
    steps: Steps
    against: Annotated[int, Meta(ge=2, le=100, description="The opposing die's sides: 8 for Challenge 4.")]


class RoutineAsOf(Routine, kw_only=True):
    at_leg: AtLeg = None


class DraftForecast(AboutPlan):
    """A journey that has not started, and what its crew would roll each leg."""

    plan: LegPlan
    routine: Routine = Routine()


def get_odds(params: PlainRoll) -> Odds:
    """Give the exact odds of some steps against a die.

    The steps make dice in the usual way, and the best of them must roll higher to win.
    """
    return plain_odds(params.steps, params.against)


def get_forecast(journey: LegJourney, context: Context, params: RoutineAsOf) -> Forecast:
    """Forecast the rest of a leg journey.

    Given the steps that find the way each leg, and any that feed or slow, it gives the exact distribution
    of the arrival leg, and the chances of beating the deadline and of running out of Supplies. It starts
    from the current leg as it stands in the caller's view, and says what it leaves out.
    """
    routine = Routine(find=params.find, feed=params.feed, slow=params.slow, answered=params.answered)
    return forecast(journey, routine)


def forecast_plan(params: DraftForecast, earlier: Views[LegJourney] | None) -> Forecast:
    """Forecast a leg journey before it starts.

    The plan is the body that would start it. Hidden stages count, and prepared telegraphs do not.
    """
    return forecast_draft(params.plan, params.routine, earlier)


QUERIES = Queries(
    "Leg odds",
    "Exact chances for leg journeys. None of it rolls or writes anything.",
    (
        PlainQuery("odds", get_odds),
        JourneyQuery("forecast", get_forecast),
        PlanQuery("forecast", forecast_plan),
    ),
)
