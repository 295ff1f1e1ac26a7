"""What can be done now, at what odds, and what ending the leg would do."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from api.routes.commands import decode_call
from api.routes.http.operations import JOURNEY, MEMBERS, Routes
from api.routes.http.replies import Reply, ok
from api.routes.http.visits import Visit
from api.service.seats import Opened, Seat
from domain.campaign import Roster
from domain.journey.advice import Consequence, Prospect, Waiting
from domain.journey.offers import Offer, offers, prospect
from domain.people import Actor
from domain.timeline.commits import Call
from domain.values import Value

routes = Routes("Advice", "All from the caller's own view. None of it rolls or writes anything.")


class Offers(Value):
    """What the caller can do at this version of the journey."""

    version: int
    offers: list[Offer]
    waiting: Annotated[list[Waiting], Meta(description="Who the table is waiting for.")]


class Outlook(Value):
    """What ending the leg or day would do, at this version of the journey."""

    version: int
    consequences: list[Consequence]


@routes.add("GET", JOURNEY + "/offers", MEMBERS, Offers)
async def get_offers(visit: Visit) -> Reply:
    """List what the caller can do now.

    Each offer is a command ready to send, with its cost and odds, or the reason that it would be refused.
    The check is the one that the command itself meets. What is never the caller's to send is left out.
    """
    journey, campaign = await visit.journey(), await visit.seat.campaign()
    game, actor = journey.game, _asker(visit.seat, journey)
    may_report = campaign.settings.takes_reports_from(actor)
    found = offers(game, journey.state, actor, Roster(campaign, game), may_report=may_report)
    waiting = list(game.waiting(journey.state))
    return await visit.seat.work(lambda: ok(Offers(journey.counters.version, list(found), waiting)))


@routes.add("POST", JOURNEY + "/odds", MEMBERS, Prospect, errors=(409,))
async def get_command_odds(visit: Visit, body: Call) -> Reply:
    """Give the exact odds of a proposed command.

    It counts what the command would: its combo, reshaped dice, things brought in, and a number already
    rolled against it. A command that would be refused is refused here too.
    """
    journey = await visit.journey()
    command = decode_call(journey.game, body)
    actor = _asker(visit.seat, journey)
    return ok(await visit.seat.work(lambda: prospect(journey.game, journey.state, command, actor)))


@routes.add("GET", JOURNEY + "/outlook", MEMBERS, Outlook)
async def get_outlook(visit: Visit) -> Reply:
    """Say what ending the leg or day now would do.

    What lands, what steps down, who goes hungry or unrested, and what is being left unused.
    """
    journey = await visit.journey()
    return ok(Outlook(journey.counters.version, list(journey.game.outlook(journey.state))))


def _asker(seat: Seat, journey: Opened) -> Actor:
    """A GM who views as a player is one who plays everyone."""
    if seat.actor.is_gm and seat.as_player:
        return replace(seat.actor, role="player", characters=tuple(journey.state.characters))
    return seat.actor
