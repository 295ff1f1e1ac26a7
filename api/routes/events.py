"""A journey's record."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from api.routes.http.journey_replies import EventPage, Position, event_page
from api.routes.http.operations import GM, JOURNEY, MEMBERS, Routes
from api.routes.http.replies import Limit, Page, Reply, ok, page
from api.routes.http.visits import Visit
from api.service import past
from domain.audit.commands import StoredCommand, stored_command
from domain.audit.filters import EventFilter
from domain.audit.record import Reading
from domain.timeline.commits import Commit
from domain.timeline.entries import Entry
from domain.timeline.undo import LegNumber
from domain.values import Name, Value

routes = Routes("The record", "Everything that happened, by whom and when. Players get the public events.")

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


class CommitPage(Page[StoredCommand, int]):
    """Part of a journey's stored commands, oldest first."""


@routes.add("GET", JOURNEY + "/events", MEMBERS, EventPage)
async def list_events(visit: Visit, query: EventQuery) -> Reply:
    """Read a journey's record.

    All of it, oldest first: undone events are included, and say who took them back and why. Of those,
    players get only the dice, and `taken_back` in place of the rest. Filters combine, and `next` pages
    through what they find.
    """

    def pick(reading: Reading, commit: Commit) -> Iterator[Entry]:
        return (entry for entry in query.pick(reading, commit) if entry.envelope.position > query.after)

    found = await past.search(visit.seat, await visit.journey(), query.after, query.limit + 1, pick)
    return ok(event_page(found, query.limit))


@routes.add("GET", JOURNEY + "/commits", GM, CommitPage)
async def list_commits(visit: Visit, query: CommitQuery) -> Reply:
    """List a journey's stored commands.

    Each with its dice and its narration, undone ones included. An amendment names one by its `id`.
    """

    def pick(reading: Reading, commit: Commit) -> Iterator[StoredCommand]:
        each = stored_command(reading, commit)
        asked = ((query.leg, each.leg), (query.command, each.call.command), (query.undone, each.undone))
        if all(wanted in (None, value) for wanted, value in asked):
            yield each

    found = await past.search(visit.seat, await visit.journey(), query.after, query.limit + 1, pick)
    return ok(page(found, query.limit, lambda each: each.position))
