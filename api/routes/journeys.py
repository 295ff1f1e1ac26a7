"""Journeys and their state."""

from typing import Annotated

from msgspec import Meta

from api.routes.http.journey_replies import Position, etag, tagged
from api.routes.http.operations import CAMPAIGN, GM, JOURNEY, MEMBERS, Routes
from api.routes.http.replies import ById, Page, Reply, created, not_modified, ok, page
from api.routes.http.visits import Visit
from api.service import journeys, past
from api.service.summaries import summary
from domain.campaign import JourneySummary
from domain.games import AnyPlan, AnyView
from domain.timeline.undo import LegNumber
from domain.values import Value

JOURNEYS = CAMPAIGN + "/journeys"

routes = Routes("Journeys", "A journey's state is the fold of its events; for players, of the public ones.")


class JourneyPage(Page[JourneySummary, str]):
    """Part of a campaign's journeys, oldest first."""


class AsOf(Value, kw_only=True):
    at_leg: Annotated[LegNumber | None, Meta(description="As this leg opened.")] = None
    at_event: Annotated[Position | None, Meta(description="Just after the event at this position.")] = None


@routes.add("POST", JOURNEYS, GM, AnyView, status=201, appends=True, idempotent=True)
async def set_out(visit: Visit, body: AnyPlan) -> Reply:
    """Start a journey.

    `rules` picks the game. The journey copies its sheets and options, and opens its first leg.
    """
    journey = await (await journeys.set_out(visit.seat, visit.intent(), body)).journey(visit.seat)
    return created(journey.view(), JOURNEY.format(**visit.path, journey_id=journey.id), tagged(journey))


@routes.add("GET", JOURNEYS, MEMBERS, JourneyPage)
async def list_journeys(visit: Visit, query: ById) -> Reply:
    """List the journeys.

    Each with its rules and how far it has come.
    """
    ids = query.among(list((await visit.seat.campaign()).journeys))
    return ok(page([await summary(visit.seat, each) for each in ids], query.limit, lambda each: each.id))


@routes.add("GET", JOURNEY, MEMBERS, AnyView, versioned=True)
async def get_journey(visit: Visit, query: AsOf) -> Reply:
    """Read a journey's state, now or in the past.

    It is never older than a command that has been acknowledged. `at_leg` follows the history that stands;
    `at_event` shows what the table saw then. If that was taken back later, only the GM gets it.
    """
    journey = await visit.journey()
    now = query.at_leg is None and query.at_event is None
    tag = etag(journey, "" if now else f"-leg{query.at_leg}-event{query.at_event}")
    if visit.already_has(tag):
        return not_modified(tag)
    view = (
        journey.view()
        if now
        else await past.view_at(visit.seat, journey, leg=query.at_leg, position=query.at_event)
    )
    return ok(view, [(b"etag", tag)])
