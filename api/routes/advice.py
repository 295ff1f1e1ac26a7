"""What can be done now, at what odds, and what ending the leg would do."""

from functools import partial
from typing import Annotated

from litestar import Controller, Response, post
from litestar.params import JSONBody
from msgspec import Meta
from msgspec.structs import replace

from api.routes.http.dependencies import JourneyDep, Params, ReaderDep
from api.routes.http.guards import MEMBERS
from api.routes.http.handlers import JOURNEY, get
from api.routes.http.journey_replies import Position
from api.routes.http.requests import Request
from api.routes.http.responses import encoded
from api.service import journeys, past, vocabulary
from api.service.repository import LoadedJourney
from api.service.session import Session
from domain.games import AnyProspect
from domain.journey.advice import Consequence, Waiting
from domain.journey.state import find_character
from domain.offers.listing import Offer, OfferFilter
from domain.offers.prospects import preview, prospect
from domain.people import Actor
from domain.timeline.commits import Call
from domain.values import Value


class OfferQuery(OfferFilter, kw_only=True):
    at_event: Annotated[
        Position | None, Meta(description="As they were just after this event, for an amendment's form.")
    ] = None


class Offers(Value):
    """What the caller can do at this version of the journey."""

    version: int
    offers: list[Offer]
    waiting: Annotated[list[Waiting], Meta(description="Who the table is waiting for.")]


class Outlook(Value):
    """What would happen, at this version of the journey."""

    version: int
    consequences: list[Consequence]


class AdviceController(Controller):
    path = JOURNEY
    guards = [MEMBERS]
    tags = ["Advice"]
    opt = {"about": "All from the caller's own view. None of it rolls or writes anything."}

    @get("/offers", opt={"errors": [409]})
    async def get_offers(
        self, reader: ReaderDep, request: Request, journey: JourneyDep, params: Params[OfferQuery]
    ) -> Response[Offers]:
        """List what the caller can do now.

        Each offer is a command ready to send, with its cost and odds, or the reason that it would be refused.
        The check is the one that the command itself meets. What is never the caller's to send is left out.
        `col` and `row`, or `hex`, aim the offers of the GM's map.
        """
        words = vocabulary.of_journey(journey)
        campaign, state, version = await reader.campaign(), journey.state, journey.counters.version
        if params.at_event is not None:
            state, version = await past.state_at(reader, journey, leg=None, position=params.at_event)
        if params.character:
            params = replace(
                params, character=find_character(state.characters, words.character(params.character)).id
            )
        actor = _asker(reader.session, journey)
        menu = await journeys.menu_of(reader, journey, state, actor, params.place(words.lettering))
        found = menu.offers(params, may_report=campaign.settings.takes_reports_from(actor))
        waiting = list(journey.game.waiting(state))
        return await request.services.threads.run(
            reader.id, lambda: encoded(Offers(version, list(found), waiting))
        )

    @post("/odds", status_code=200, opt={"errors": [409]})
    async def get_command_odds(
        self, reader: ReaderDep, request: Request, journey: JourneyDep, data: JSONBody[Call]
    ) -> AnyProspect:
        """Give the exact odds of a proposed command.

        It counts what the command would: its combo, reshaped dice, things brought in, and a number already
        rolled against it. A command that would be refused is refused here too.
        """
        game, actor = journey.game, _asker(reader.session, journey)
        command = data.decoded(game)
        return await request.services.threads.run(
            reader.id, lambda: prospect(game, journey.state, command, actor)
        )

    @post("/preview", status_code=200, opt={"errors": [409]})
    async def preview_command(
        self, reader: ReaderDep, request: Request, journey: JourneyDep, data: JSONBody[Call]
    ) -> Outlook:
        """Say what a proposed command would cost.

        It is for an offer that `previews`, such as a march, a rest or a leg's end; for others it is empty.
        Losses come first. It goes by what the party knows. A command that is not legal now is refused, but
        reported dice may go unchecked.
        """
        game, actor = journey.game, _asker(reader.session, journey)
        found = partial(preview, game, journey.state, data.decoded(game), actor)
        return Outlook(journey.counters.version, await request.services.threads.run(reader.id, found))

    @get("/outlook")
    async def get_outlook(self, journey: JourneyDep) -> Outlook:
        """Say what ending the leg or day now would do.

        What lands, what steps down, who goes hungry or unrested, and what is being left unused.
        """
        return Outlook(journey.counters.version, list(journey.game.outlook(journey.state)))


def _asker(session: Session, journey: LoadedJourney) -> Actor:
    """A GM who views as a player is one who plays everyone."""
    if session.actor.is_gm and session.as_player:
        return replace(session.actor, role="player", characters=tuple(journey.state.characters))
    return session.actor
