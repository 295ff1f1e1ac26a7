"""How events and journeys look on the wire."""

from collections.abc import Iterable
from typing import Annotated

from litestar import Response
from msgspec import Meta, Raw

from api.routes.http.headers import etag
from api.routes.http.paging import Page
from api.service.repository import LoadedStream, Written
from api.service.wire import on_the_wire
from domain.games import AnyView
from domain.timeline.entries import Entry, entries
from domain.timeline.withholding import players_entries
from domain.values import Value

WireEvent = Annotated[Raw, Meta(extra_json_schema={"$ref": "#/components/schemas/Event"})]
Position = Annotated[int, Meta(ge=0, le=2**53 - 1)]


class CommandResult(Value):
    """What a command did, and how it left the journey, in the caller's view."""

    events: list[WireEvent]
    state: AnyView


class EventPage(Value):
    """Part of a record, oldest first."""

    items: list[WireEvent]
    next: Annotated[int | None, Meta(description="The following page's `after`; null on the last page.")]


def event_page(found: Iterable[Entry], limit: int) -> EventPage:
    page = Page[Raw, int].of(found, limit, lambda entry: entry.envelope.position, on_the_wire)
    return EventPage(list(page.items), page.next)


async def command_result(written: Written) -> Response[CommandResult]:
    journey = await written.journey()
    result = CommandResult(reply_events(written, journey), journey.view())
    return Response(result, headers={"etag": etag(journey, result.state)})


def reply_events(written: Written, stream: LoadedStream) -> list[Raw]:
    """Of an amendment it gives the first commit, which announces it; the replayed ones can be thousands."""
    commit = written.commits[0]
    found = entries(commit, gm=True) if stream.gm else players_entries(commit, stream.counters.active)
    return [on_the_wire(entry) for entry in found]
