"""A campaign's events as they happen: by stream, or by polling."""

import re
from datetime import UTC, datetime
from typing import Annotated

from litestar.types import ASGIApp
from msgspec import Meta

from api.routes.http.event_stream import EVENT_STREAM, EventStream, frame
from api.routes.http.journey_replies import EventPage, Position, event_page
from api.routes.http.operations import CAMPAIGN, MEMBERS, Routes
from api.routes.http.replies import Limit, Reply, encode, ok
from api.routes.http.visits import Visit
from api.service import following, tickets
from domain.errors import Invalid
from domain.values import Value

routes = Routes("Live", "One feed for each campaign, of all its journeys, in order and in the caller's view.")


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


@routes.add("GET", CAMPAIGN + "/stream", MEMBERS, media_type=EVENT_STREAM, streams=True)
async def stream_events(visit: Visit, query: StreamQuery) -> ASGIApp:
    """Follow the campaign as server-sent events.

    Each has the event's `position` as its `id`, and the event as its `data`. The stream starts after
    `Last-Event-ID`, or else after `after`, or else from now, and opens with that `id` and no data. Positions
    rise by one, with no gaps or repeats. An event with `back_to` says that the past has changed: read the
    journey again. A comment comes at least every 15 seconds; if none does, connect again.
    """
    last_seen = visit.header(b"last-event-id")
    if not re.fullmatch(r"[0-9]{0,16}", last_seen):
        raise Invalid("Last-Event-ID must be the id of an event from this stream.")
    follower = await following.follow(visit.seat, int(last_seen) if last_seen else query.after, frame)
    return EventStream(follower, visit.host.settings.heartbeat_seconds)


@routes.add("POST", CAMPAIGN + "/stream-tickets", MEMBERS, StreamTicket, status=201)
async def create_stream_ticket(visit: Visit) -> Reply:
    """Get a ticket for `EventSource`, which cannot send a header.

    For one minute it opens this campaign's stream, in your view, and nothing else. An open stream outlasts
    its ticket; to reconnect later, get a new one and pass `after`.
    """
    ticket, expires_at = await tickets.issue(visit.seat)
    return Reply(encode(StreamTicket(ticket, expires_at.astimezone(UTC))), 201)


@routes.add("GET", CAMPAIGN + "/events", MEMBERS, EventPage)
async def poll_events(visit: Visit, query: FeedQuery) -> Reply:
    """Read the stream's events by polling.

    Each reads as it did when it was new, and a later event with `back_to` takes it back. Of one that has
    been taken back already, players get only its place and its dice, marked `undone`. When `next` is null
    you are up to date: ask again later, after the last `position` that you have.
    """
    return ok(
        event_page(await following.entries_after(visit.seat, query.after, query.limit + 1), query.limit)
    )
