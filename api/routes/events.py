"""A journey's record."""

from collections.abc import Iterator
from itertools import starmap
from typing import Annotated, Any

from litestar import Controller
from msgspec import Meta

from api.routes.http.dependencies import JourneyDep, Params, ReaderDep
from api.routes.http.guards import GM, MEMBERS
from api.routes.http.handlers import JOURNEY, get
from api.routes.http.journey_replies import EventPage, Position, event_page
from api.routes.http.paging import Limit, Page
from api.service.repository import CampaignReader, LoadedStream
from domain.audit.commands import StoredCommand, stored_command
from domain.audit.filters import EventFilter
from domain.audit.search import search
from domain.journey.state import LegNumber
from domain.timeline.entries import Entry
from domain.timeline.record import Record
from domain.values import Name, Value

After = Annotated[Position, Meta(description="Give what comes after this position.")]


class EventQuery(EventFilter, kw_only=True):
    after: After = 0
    limit: Limit = 100


class CommitQuery(Value, kw_only=True):
    leg: Annotated[LegNumber | None, Meta(description="Only those sent in this leg.")] = None
    command: Annotated[Name | None, Meta(description="Only those of this command.")] = None
    undone: Annotated[bool | None, Meta(description="Only those undone, or only those that stand.")] = None
    after: After = 0
    limit: Limit = 100

    def passes(self, each: StoredCommand) -> bool:
        asked = ((self.leg, each.leg), (self.command, each.call.command), (self.undone, each.undone))
        return all(wanted in (None, value) for wanted, value in asked)


class CommitPage(Page[StoredCommand, int]):
    """Part of a journey's stored commands, oldest first."""


class RecordController(Controller):
    path = JOURNEY
    tags = ["The record"]
    opt = {"about": "Everything that happened, by whom and when. Players get the public events."}

    @get("/events", guards=[MEMBERS])
    async def list_events(
        self, reader: ReaderDep, journey: JourneyDep, params: Params[EventQuery]
    ) -> EventPage:
        """Read a journey's record.

        All of it, oldest first: undone events are included, and say who took them back and why. Of those,
        players get only the dice, and `taken_back` in place of the rest. Filters combine, and `next` pages
        through what they find.
        """
        return await events_of(reader, journey, params)

    @get("/commits", guards=[GM])
    async def list_commits(
        self, reader: ReaderDep, journey: JourneyDep, params: Params[CommitQuery]
    ) -> CommitPage:
        """List a journey's stored commands.

        Each with its dice and its narration, undone ones included. An amendment names one by its `id`.
        """

        def page(record: Record[Any]) -> CommitPage:
            found = starmap(stored_command, search(record, params.after, params.leg, params.undone))
            return CommitPage.of(filter(params.passes, found), params.limit, lambda each: each.position)

        return await reader.with_record(journey, page)


async def events_of(reader: CampaignReader, stream: LoadedStream, params: EventQuery) -> EventPage:
    def found(record: Record[Any]) -> Iterator[Entry]:
        for reading, commit in search(record, params.after, params.leg, params.undone):
            yield from (
                each for each in params.pick(reading, commit) if each.envelope.position > params.after
            )

    return await reader.with_record(stream, lambda record: event_page(found(record), params.limit))
