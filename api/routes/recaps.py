"""What has happened, as a story: in one journey, or lately in a world."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from heapq import nlargest
from typing import Annotated

from litestar import Controller
from litestar.types import ASGIApp
from msgspec import Meta, structs

from api.routes.audit import ABOUT_AUDIT
from api.routes.http.dependencies import JourneyDep, Params, ReaderDep, WorldDep
from api.routes.http.guards import MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.requests import Request
from api.routes.http.spooling import document
from api.service.repository import CampaignReader, LoadedJourney
from domain.audit.markdown import inert
from domain.audit.recap import Recap, last_evenings
from domain.errors import Invalid
from domain.journey.state import LegNumber
from domain.timeline.standing import not_reached
from domain.values import Value

MAX_JOURNEYS_TOLD = 20

_MARKDOWN = "text/markdown"

Evenings = Annotated[int, Meta(ge=1, le=1_000, description="Only this many of the latest evenings of play.")]


class RecapStyle(Value, kw_only=True):
    full: Annotated[bool, Meta(description="Every line of the record, dice and all.")] = False
    gap_hours: Annotated[int, Meta(ge=1, le=720, description="A longer gap in play ends an evening.")] = 6

    @property
    def gap(self) -> timedelta:
        return timedelta(hours=self.gap_hours)


class RecapQuery(RecapStyle, kw_only=True):
    leg: Annotated[LegNumber | None, Meta(description="Only this leg.")] = None
    evenings: Evenings | None = None


class WorldRecapQuery(RecapStyle, kw_only=True):
    evenings: Evenings = 1


class RecapController(Controller):
    path = CAMPAIGN
    guards = [MEMBERS]
    tags = ["Audit"]
    opt = ABOUT_AUDIT

    @get("/journeys/{journey_id:str}/recap", media_type=_MARKDOWN)
    async def get_recap(
        self, reader: ReaderDep, request: Request, journey: JourneyDep, params: Params[RecapQuery]
    ) -> ASGIApp:
        """Write the story so far, as Markdown.

        Where they went, what they found and met, their notes, and what they gained and lost in all. It comes
        from the public events that stand, even when the GM asks, so it is safe to read to the players. What
        people typed stays text: it makes no markup, mention or inline roll.
        """
        recap = _recap_of(reader, journey, params)
        if params.leg and params.evenings:
            raise Invalid("Ask for one leg or for the latest evenings, but not both.")
        if params.leg and params.leg > recap.journey.leg:
            raise not_reached(params.leg, journey.game.leg_word)

        def write() -> ASGIApp:
            if params.evenings:
                return document(last_evenings([recap], params.evenings, params.gap, "#")[0], _MARKDOWN)
            return document(recap.whole(params.leg), _MARKDOWN)

        return await request.services.threads.run(reader.id, write)

    @get("/worlds/{world_id:str}/recap", media_type=_MARKDOWN)
    async def get_world_recap(
        self, reader: ReaderDep, request: Request, world: WorldDep, params: Params[WorldRecapQuery]
    ) -> ASGIApp:
        """Ask what happened last time, as Markdown.

        The story of the latest evening of play, a journey at a time, among the 20 that were played last.
        Only public commands that stand count as play, so the GM's secret preparations make no evening.
        """
        parts = world.ledgers.public.parts
        journeys = [each for each in parts if each != world.mark.world]
        lately = nlargest(MAX_JOURNEYS_TOLD, journeys, key=lambda each: parts[each].latest)
        recaps = [_recap_of(reader, await reader.journey_in_passing(each), params) for each in lately]
        name = world.campaign.worlds[world.mark.world].name
        lines = _across(name, recaps, params, more=len(journeys) > len(lately))
        return await request.services.threads.run(reader.id, lambda: document(lines, _MARKDOWN))


def _recap_of(reader: CampaignReader, journey: LoadedJourney, params: RecapStyle) -> Recap:
    record = replace(reader.record(journey), gm=False)
    known = structs.replace(journey.projection.views.public, name=journey.name)
    return Recap(journey.game, known, record, params.full, journey.world.reading if journey.world else None)


def _across(world: str, recaps: Sequence[Recap], params: WorldRecapQuery, *, more: bool) -> Iterator[str]:
    yield f"# {inert(world)}\n"
    stories = last_evenings(recaps, params.evenings, params.gap, "##")
    if not stories:
        yield "\nNobody has set out yet.\n"
    elif more and len(stories) == len(recaps):
        yield f"\nThese are only the {len(recaps)} journeys that were played last.\n"
    for story in stories:
        yield "\n"
        yield from story
