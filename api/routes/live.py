"""A campaign's events as they happen: by stream, or by polling."""

import re
from datetime import UTC, datetime
from operator import itemgetter
from typing import Annotated

from litestar import Controller, post
from litestar.params import HeaderParameter
from litestar.types import ASGIApp
from msgspec import Meta, Raw

from api.routes.http.dependencies import Params, ReaderDep, SessionDep
from api.routes.http.event_stream import EVENT_STREAM, EventStream, frame
from api.routes.http.guards import MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.journey_replies import EventPage, Position
from api.routes.http.paging import PAGE_BYTES, Limit, Page
from api.routes.http.requests import Request
from api.service import following, tickets
from api.service.cursors import Cursor, all_entries_after
from api.service.wire import on_the_wire
from domain.errors import Invalid
from domain.values import Id, Value

AfterId = Annotated[
    Id | None, Meta(description="The `id` of the event at `after`. If another is there now, you are told.")
]


class StreamQuery(Value, kw_only=True):
    after: Annotated[Position | None, Meta(description="Start after this position, and not from now.")] = None
    after_id: AfterId = None
    ticket: Annotated[str | None, Meta(description="In place of the `Authorization` header.")] = None
    setup: Annotated[bool, Meta(description="Send a GM `setup_changed` messages too.")] = False


class FeedQuery(Value, kw_only=True):
    after: Annotated[Position, Meta(description="The position of the last event that you have.")] = 0
    after_id: AfterId = None
    limit: Limit = 100


class StreamTicket(Value):
    """A short-lived stand-in for a token, for a client that cannot send headers."""

    ticket: Annotated[str, Meta(description="Goes in the stream's URL, as `?ticket=`.")]
    expires_at: datetime


_EVENT_ID = "^[0-9]{0,16}$"
LastEventId = Annotated[
    str,
    HeaderParameter(
        name="Last-Event-ID", description="Resume after this event.", schema_extra={"pattern": _EVENT_ID}
    ),
]


class LiveController(Controller):
    path = CAMPAIGN
    guards = [MEMBERS]
    tags = ["Live"]
    opt = {"about": "One feed for each campaign, of all its journeys, in order and in the caller's view."}

    @get("/stream", media_type=EVENT_STREAM, opt={"takes_ticket": True})
    async def stream_events(
        self,
        reader: ReaderDep,
        request: Request,
        params: Params[StreamQuery],
        last_event_id: LastEventId = "",
    ) -> ASGIApp:
        """Follow the campaign as server-sent events.

        Each has the event's `position` as its `id`, and the event as its `data`. The stream starts after
        `Last-Event-ID`, or else after `after`, or else from now, and opens with that `id` and no data.
        Positions rise by one, with no gaps or repeats. An event with `back_to` says that the past has
        changed: read the journey again. `history_lost` says that the database has gone back in time: read
        everything again. A comment comes at least every 15 seconds; if none does, connect again. The
        `Cairnway-After-Id` header has the `after_id` of where the stream starts.

        Changes to tokens, invitations, maps and the quota are not events. With `setup`, a GM is told of them
        by a message named `setup_changed`, which has no `id` and is not sent again on resuming.
        """
        if not re.fullmatch(_EVENT_ID, last_event_id):
            raise Invalid("The last event id must be that of an event from this stream.")
        after = int(last_event_id) if last_event_id else params.after
        # `EventSource` reconnects to the URL that it began with, whose `after_id` it has long passed.
        cursor = None if after is None else Cursor(after, params.after_id if after == params.after else None)
        follower = await following.follow(request.services, reader, cursor, frame)
        if params.setup:
            follower.watch_setup(reader.head)
        return EventStream(follower, request.services.settings.heartbeat_seconds)

    @post("/stream-tickets")
    async def create_stream_ticket(self, session: SessionDep, request: Request) -> StreamTicket:
        """Get a ticket for `EventSource`, which cannot send a header.

        For one minute it opens this campaign's stream, in your view, and nothing else. An open stream
        outlasts its ticket; to reconnect later, get a new one and pass `after`.
        """
        ticket, expires_at = await tickets.issue(request.services.database, session)
        return StreamTicket(ticket, expires_at.astimezone(UTC))

    @get("/events")
    async def poll_events(self, reader: ReaderDep, params: Params[FeedQuery]) -> EventPage:
        """Read the stream's events by polling.

        Each reads as it did when it was new, and a later event with `back_to` takes it back. Of one that has
        been taken back already, players get only its place and its dice, marked `undone`. When `next` is null
        you are up to date: ask again later, after the last `position` that you have. A cursor that is not
        in the log gets `history_lost`.
        """
        found: list[tuple[int, Raw]] = []
        size = 0
        # Only what the caller sees may end a page, or its length would tell players the size of secrets.
        async for entry in all_entries_after(reader, Cursor(params.after, params.after_id), params.limit + 1):
            found.append((entry.envelope.position, on_the_wire(entry)))
            if len(found) > params.limit or size >= PAGE_BYTES:
                break
            size += len(found[-1][1])
        page = Page[Raw, int].of(found, params.limit, itemgetter(0), itemgetter(1))
        return EventPage(list(page.items), page.next)
