"""A campaign's events as they happen: by stream, or by polling."""

import re
from datetime import UTC, datetime
from typing import Annotated

from litestar import Controller, post
from litestar.params import HeaderParameter
from litestar.types import ASGIApp
from msgspec import Meta

from api.routes.http.dependencies import Params, ReaderDep, SessionDep
from api.routes.http.event_stream import EVENT_STREAM, EventStream, frame
from api.routes.http.guards import MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.journey_replies import EventPage, Position, event_page
from api.routes.http.paging import Limit
from api.routes.http.requests import Request
from api.service import following, tickets
from domain.errors import Invalid
from domain.values import Value


class StreamQuery(Value, kw_only=True):
    after: Annotated[Position | None, Meta(description="Start after this position, and not from now.")] = None
    ticket: Annotated[str | None, Meta(description="In place of the `Authorization` header.")] = None


class FeedQuery(Value, kw_only=True):
    after: Annotated[Position, Meta(description="The position of the last event that you have.")] = 0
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
        changed: read the journey again. A comment comes at least every 15 seconds; if none does, connect
        again.
        """
        if not re.fullmatch(_EVENT_ID, last_event_id):
            raise Invalid("The last event id must be that of an event from this stream.")
        after = int(last_event_id) if last_event_id else params.after
        follower = await following.follow(request.services, reader, after, frame)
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
    async def poll_events(
        self, session: SessionDep, request: Request, params: Params[FeedQuery]
    ) -> EventPage:
        """Read the stream's events by polling.

        Each reads as it did when it was new, and a later event with `back_to` takes it back. Of one that has
        been taken back already, players get only its place and its dice, marked `undone`. When `next` is null
        you are up to date: ask again later, after the last `position` that you have.
        """
        return event_page(
            await following.entries_after(request.services, session, params.after, params.limit + 1),
            params.limit,
        )
