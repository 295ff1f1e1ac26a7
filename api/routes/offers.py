"""Taking an offer by its id."""

from typing import Any

from litestar import Controller, Response, post
from litestar.params import FromPath, JSONBody

from api.routes.http.dependencies import WriterDep
from api.routes.http.guards import PLAYERS
from api.routes.http.handlers import JOURNEY, WORLD
from api.routes.http.headers import IfMatch, expected
from api.routes.http.journey_replies import CommandResult, command_result
from api.routes.http.requests import Request
from api.routes.worlds.commands import WorldResult, world_result
from api.service import journeys, worlds

Answers = dict[str, Any]


class OfferController(Controller):
    guards = [PLAYERS]
    tags = ["Taking offers"]
    opt = {"about": "A button needs only an offer's `id`, and its client need keep nothing."}

    @post(JOURNEY + "/offers/{offer_id:str}", status_code=200)
    async def take_offer(
        self,
        request: Request,
        writer: WriterDep,
        journey_id: FromPath[str],
        offer_id: FromPath[str],
        data: JSONBody[Answers],
        if_match: IfMatch = "",
    ) -> Response[CommandResult]:
        """Take an offer.

        The body is `{}`, or has answers to the offer's `asks`, each under its `field`. The id works while the
        same command is on offer, whatever else has happened, until the leg or the part of the day moves on.
        Then it is 409. It grants nothing: the caller must be allowed to send the command.
        """
        threads = request.services.threads
        return await command_result(
            await journeys.take_offer(writer, threads, journey_id, offer_id, data, expected(if_match))
        )

    @post(WORLD + "/offers/{offer_id:str}", status_code=200)
    async def take_world_offer(
        self,
        writer: WriterDep,
        world_id: FromPath[str],
        offer_id: FromPath[str],
        data: JSONBody[Answers],
        if_match: IfMatch = "",
    ) -> WorldResult:
        """Take a world's offer.

        It is like a journey's, and its id works for as long as the same command is on offer.
        """
        return await world_result(
            await worlds.take_offer(writer, world_id, offer_id, data, expected(if_match))
        )
