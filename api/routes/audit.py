"""Questions about a journey's past."""

from itertools import islice
from typing import Annotated

from msgspec import Meta

from api.routes.events import After
from api.routes.http.downloads import attachment
from api.routes.http.journey_replies import Position, WireEvent, on_the_wire
from api.routes.http.operations import JOURNEY, MEMBERS, Routes
from api.routes.http.replies import Limit, Page, Reply, ok, page
from api.routes.http.visits import Visit
from api.service import past
from domain.audit.fairness import DiceTally, Grouping, dice_tallies
from domain.audit.filters import EventFilter
from domain.audit.history import HistoryItem, history
from domain.audit.recap import recap
from domain.audit.spreadsheet import spreadsheet
from domain.journey.play import World
from domain.timeline.commits import Commit
from domain.timeline.differences import Difference, differences
from domain.timeline.standing import not_reached
from domain.timeline.undo import LegNumber
from domain.values import Id, Line, Value

routes = Routes("Audit", "Players may ask all of these, and are answered from the public events alone.")

MARKDOWN, CSV = "text/markdown", "text/csv"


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


class RecapQuery(Value, kw_only=True):
    leg: Annotated[LegNumber | None, Meta(description="Only this leg.")] = None


@routes.add("GET", JOURNEY + "/differences", MEMBERS, Comparison)
async def get_differences(visit: Visit, query: TwoPoints) -> Reply:
    """Compare two points of a journey.

    Each is a leg's opening or an event's position, as in `at_leg` and `at_event`. Either may come first.
    It covers the state, the notes and a hex journey's map.
    """
    journey = await visit.journey()
    from_leg = 1 if query.from_leg is None and query.from_event is None else query.from_leg
    world = World(assets=await visit.seat.assets(journey.game.assets(journey.state)))

    def compare(record: list[Commit]) -> Comparison:
        before, from_version = past.moment_in(journey, record, leg=from_leg, position=query.from_event)
        after, to_version = past.moment_in(journey, record, leg=query.to_leg, position=query.to_event)
        return Comparison(from_version, to_version, differences(journey.game, world, before, after))

    return ok(await visit.seat.study(journey, compare))


@routes.add("GET", JOURNEY + "/value-history", MEMBERS, ValueHistory)
async def get_value_history(visit: Visit, query: ValueQuery) -> Reply:
    """Ask why a value is what it is.

    Each change in the history that stands, with before, after and cause, from the event that first set it.
    A slash goes into a field, as in `inventory/rations`.
    """
    journey = await visit.journey()
    path = f"characters/{query.character}/{query.field}" if query.character else query.field

    def changes(record: list[Commit]) -> list[HistoryItem]:
        found = history(journey.game, record, path, gm=journey.gm, after=query.after)
        return list(islice(found, query.limit + 1))

    found = await visit.seat.study(journey, changes)
    shown = page(found, query.limit, lambda change: change.entry.envelope.position)
    return ok(ValueHistory([_on_the_wire(change) for change in shown.items], shown.next))


@routes.add("GET", JOURNEY + "/dice", MEMBERS, DiceReport)
async def get_dice(visit: Visit, query: DiceQuery) -> Reply:
    """Set everyone's dice against fair dice.

    Reported dice and the service's are kept apart. Undone rolls count, so that undoing bad luck hides
    nothing, and a roll that an amendment played again counts once.
    """
    journey = await visit.journey()
    # The campaign also knows those whose joining was undone.
    names = {who: profile.name for who, profile in (await visit.seat.campaign()).characters.items()}
    tallies = await visit.seat.study(journey, lambda record: dice_tallies(record, query.by, names))
    return ok(DiceReport(tallies, None))


@routes.add("GET", JOURNEY + "/recap", MEMBERS, media_type=MARKDOWN)
async def get_recap(visit: Visit, query: RecapQuery) -> Reply:
    """Write the story so far, as Markdown.

    It holds the public events that stand, even when the GM asks, so it is safe to paste to the players.
    What people typed stays text: it makes no markup, mention or inline roll.
    """
    journey = await visit.journey()
    known = journey.projection.views.public
    if query.leg and query.leg > known.leg:
        raise not_reached(query.leg, journey.game.leg_word)
    text = await visit.seat.study(
        journey, lambda record: recap(known.name, journey.game.leg_word, record, query.leg)
    )
    return Reply(text.encode(), media_type=f"{MARKDOWN}; charset=utf-8")


@routes.add("GET", JOURNEY + "/events.csv", MEMBERS, media_type=CSV)
async def download_events(visit: Visit, query: EventFilter) -> Reply:
    """Download the record as CSV.

    A row for each event, with the same filters as the record. Text that a spreadsheet would take for a
    formula gets an apostrophe in front.
    """
    journey = await visit.journey()
    content = await visit.seat.study(journey, lambda record: spreadsheet(record, query, gm=journey.gm))
    return Reply(content, media_type=f"{CSV}; charset=utf-8", headers=attachment(f"journey-{journey.id}.csv"))


def _on_the_wire(change: HistoryItem) -> ValueChange:
    event = on_the_wire(change.entry)
    return ValueChange(change.before, change.after, change.cause, change.lead_up, change.reason, event)
