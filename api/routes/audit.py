"""Questions about a journey's past."""

from typing import Annotated, Any

from litestar import Controller
from litestar.types import ASGIApp
from msgspec import Meta

from api.routes.events import After
from api.routes.http.dependencies import JourneyDep, Params, ReaderDep
from api.routes.http.downloads import Download, batches, made_in_thread
from api.routes.http.guards import MEMBERS
from api.routes.http.handlers import JOURNEY, get
from api.routes.http.journey_replies import Position, WireEvent
from api.routes.http.paging import Limit, Page
from api.routes.http.requests import Request
from api.service.wire import on_the_wire
from domain.audit.fairness import DiceTally, Grouping, dice_tallies
from domain.audit.filters import EventFilter
from domain.audit.history import HistoryItem, history
from domain.audit.spreadsheet import spreadsheet
from domain.journey.state import LegNumber
from domain.timeline.differences import Difference, differences
from domain.timeline.moments import moments, point_at
from domain.timeline.record import Record
from domain.values import Id, Line, Value

ABOUT_AUDIT = {"about": "Players may ask all of these, and are answered from the public events alone."}
_CSV = "text/csv"


class TwoPoints(Value, kw_only=True):
    from_leg: Annotated[LegNumber | None, Meta(description="From this leg's opening; by default, 1.")] = None
    from_event: Annotated[Position | None, Meta(description="From just after this event.")] = None
    to_leg: Annotated[LegNumber | None, Meta(description="To this leg's opening; by default, now.")] = None
    to_event: Annotated[Position | None, Meta(description="To just after this event.")] = None


class Comparison(Value):
    """What differs between two points of a journey."""

    from_version: int
    to_version: int
    differences: list[Difference]


class ValueQuery(Value, kw_only=True):
    field: Annotated[
        Line,
        Meta(description="A character's field, such as `endurance`; with no character, a path in the state."),
    ]
    character: Annotated[Id | None, Meta(description="Whose field it is.")] = None
    after: After = 0
    limit: Limit = 100


class ValueChange(Value):
    """One change of a value. Null stands for what is absent."""

    before: object
    after: object
    cause: Annotated[str, Meta(description="The event's `cause`, or its `type` if it has none.")]
    lead_up: Annotated[tuple[str, ...], Meta(description="The same command's last few lines before it.")]
    reason: Annotated[str | None, Meta(description="The GM's reason, if any. Null for players.")]
    event: WireEvent


class ValueHistory(Page[ValueChange, int]):
    """Part of a value's history, oldest first."""


class DiceQuery(Value, kw_only=True):
    by: Annotated[Grouping, Meta(description="`player` is whoever sent the command.")] = "player"


class DiceReport(Page[DiceTally, int]):
    """Everyone's dice, on one page."""


class AuditController(Controller):
    path = JOURNEY
    guards = [MEMBERS]
    tags = ["Audit"]
    opt = ABOUT_AUDIT

    @get("/differences")
    async def get_differences(
        self, reader: ReaderDep, journey: JourneyDep, params: Params[TwoPoints]
    ) -> Comparison:
        """Compare two points of a journey.

        Each is a leg's opening or an event's position, as in `at_leg` and `at_event`. Either may come first.
        It covers the state, the notes and any map.
        """
        from_leg = 1 if params.from_leg is None and params.from_event is None else params.from_leg
        game = journey.game
        context = journey.context(await reader.assets(game.assets(journey.state)))

        def compare(record: Record[Any]) -> Comparison:
            before = point_at(record, game.leg_word, leg=from_leg, position=params.from_event)
            after = point_at(record, game.leg_word, leg=params.to_leg, position=params.to_event)
            found = differences(game, context, *moments(record, before, after))
            return Comparison(before.version, after.version, found)

        return await reader.with_record(journey, compare)

    @get("/value-history")
    async def get_value_history(
        self, reader: ReaderDep, journey: JourneyDep, params: Params[ValueQuery]
    ) -> ValueHistory:
        """Ask why a value is what it is.

        Each change in the history that stands, with before, after and cause, from the event that first set
        it. A slash goes into a field, as in `inventory/rations`.
        """
        path = f"characters/{params.character}/{params.field}" if params.character else params.field

        def page(record: Record[Any]) -> ValueHistory:
            found = history(journey.game, record, path, params.after)
            return ValueHistory.of(
                found, params.limit, lambda item: item.entry.envelope.position, _on_the_wire
            )

        return await reader.with_record(journey, page)

    @get("/dice")
    async def get_dice(self, reader: ReaderDep, journey: JourneyDep, params: Params[DiceQuery]) -> DiceReport:
        """Set everyone's dice against fair dice.

        Reported dice and the service's are kept apart. Undone rolls count, so that undoing bad luck hides
        nothing, and a roll that an amendment played again counts once. Secret dice count for the GM alone.
        """
        # The campaign also knows those whose joining was undone.
        names = {who: profile.name for who, profile in (await reader.campaign()).characters.items()}
        found = await reader.with_record(journey, lambda record: dice_tallies(record, params.by, names))
        return DiceReport(found, None)

    @get("/events.csv", media_type=_CSV)
    async def download_events(
        self, reader: ReaderDep, request: Request, journey: JourneyDep, params: Params[EventFilter]
    ) -> ASGIApp:
        """Download the record as CSV.

        A row for each event, with the same filters as the record. Text that a spreadsheet would take for a
        formula gets an apostrophe in front.
        """
        pieces = made_in_thread(request, batches(spreadsheet(reader.record(journey), params)))
        return Download(pieces, _CSV, f"journey-{journey.id}.csv")


def _on_the_wire(item: HistoryItem) -> ValueChange:
    return ValueChange(
        item.before, item.after, item.cause, item.lead_up, item.reason, on_the_wire(item.entry)
    )
