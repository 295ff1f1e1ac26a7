"""The smallest game that uses all that the kernel offers: rowing across a river, a tide at a time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.events import Event, PublicEvent
from domain.journey.advice import Odds, Proposal, Prospect
from domain.journey.commands import Command, Plan
from domain.journey.events import rolled
from domain.journey.fold import shared_fold
from domain.journey.narration import shared_narration
from domain.journey.play import Context, Play, Reducer
from domain.journey.queries import JourneyQuery, Queries
from domain.journey.ruleset import Rule, RuleSet
from domain.journey.state import Journey, JourneyView, Traveller, with_character
from domain.journey.table import TableRules, table_proposals
from domain.land.chart import Chart, MapPart, chart_of
from domain.land.grid import Layout
from domain.land.maps import HexMap
from domain.people import Recruit, Sheet
from domain.values import Count, Id, Value


class FerrySheet(Sheet, tag="ferry", kw_only=True):
    oars: Count = 2


class FerryPlan(Plan, tag="ferry", kw_only=True):
    """Cross a river."""

    map: Id


class RowOn(Command, kw_only=True):
    """Row until the tide turns.

    The boat makes a d6 of boat lengths.
    """


class Crossing(Journey, kw_only=True):
    lengths: int = 0
    map: str = ""


class FerryView(JourneyView, tag="ferry", kw_only=True):
    lengths: int


class CastOff(PublicEvent, tag="cast_off"):
    """The ferry left the bank."""

    name: str


class RiverChosen(Event, tag="river_chosen"):
    """The GM's map."""

    map: Id


class Boarded(PublicEvent, tag="boarded"):
    """Someone got in."""

    who: Traveller


class Rowed(PublicEvent, tag="rowed"):
    """The boat moved, and the tide turned."""

    lengths: int


FOLD, NARRATION = shared_fold(Crossing), shared_narration(Crossing)
FOLD.on(CastOff)(lambda crossing, event: replace(crossing, name=event.name, leg=1))
FOLD.on(RiverChosen)(lambda crossing, event: replace(crossing, map=event.map))
FOLD.on(Boarded)(lambda crossing, event: with_character(crossing, event.who))
FOLD.on(Rowed)(lambda it, event: replace(it, lengths=it.lengths + event.lengths, leg=it.leg + 1))
NARRATION.on(CastOff, RiverChosen, Boarded)(lambda _, event: "All aboard.")
NARRATION.on(Rowed)(lambda _, event: f"They row {event.lengths} lengths.")


def board(play: Play[Crossing], recruit: Recruit) -> Iterator[Event]:
    yield Boarded(Traveller(id=recruit.id, name=recruit.name))


def set_out(
    play: Play[Crossing], plan: FerryPlan, party: Sequence[Recruit], earlier: object
) -> Iterator[Event]:
    play.context.asset(plan.map, HexMap)
    yield from (CastOff(plan.name), RiverChosen(plan.map))
    for recruit in party:
        yield from board(play, recruit)


def row(play: Play[Crossing], command: RowOn) -> Iterator[Event]:
    roll = play.dice.roll("stroke", [6])
    yield from (rolled(roll, "Row"), Rowed(roll.faces[0]))


class FerryProspect(Prospect, kw_only=True):
    expected_lengths: float | None = None


def row_prospect(crossing: Crossing, command: RowOn) -> Prospect:
    return FerryProspect(roll="d6", odds=Odds(win=1, tie=0, lose=0), expected_lengths=3.5)


class Width(Value):
    width: Count


class Remaining(Value):
    """How far the other bank is."""

    lengths: int


def get_remaining(crossing: Crossing, context: Context, params: Width) -> Remaining:
    """Ask how far it is.

    In boat lengths.
    """
    return Remaining(params.width - crossing.lengths)


def get_journey_map(crossing: Crossing, context: Context, params: MapPart) -> Chart:
    return chart_of(context.asset(crossing.map, HexMap)) if crossing.map else Chart(Layout("odd-q"), ())


def view(it: Crossing) -> FerryView:
    return FerryView(name=it.name, status=it.status, leg=it.leg, decisions=it.decisions, lengths=it.lengths)


GAME = RuleSet(
    name="ferry",
    sheet=FerrySheet,
    plan=FerryPlan,
    view_type=FerryView,
    reducer=Reducer(Crossing(), FOLD, NARRATION),
    rules=(Rule("row", RowOn, row, prospect=row_prospect), *TableRules(board, lambda play, who: ()).rules),
    set_out=set_out,
    view=view,
    propose=lambda it, recruits: [Proposal(command=RowOn(), label="Row"), *table_proposals(it, recruits)],
    waiting=lambda it: (),
    outlook=lambda it: (),
    leg_word="tide",
    assets=lambda it: [it.map] if it.map else [],
    plan_assets=lambda plan: [plan.map],
    queries=Queries(
        "On the river",
        "What a ferry knows.",
        (JourneyQuery("remaining", get_remaining), JourneyQuery("map", get_journey_map)),
    ),
    prospect_type=FerryProspect,
)
