"""What the company and its characters might do now. All of it comes from the procedure."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.crawl.advice.odds import checks_at, once_forced
from domain.crawl.commands import (
    EndDay,
    EndPart,
    ForceMarch,
    SetPace,
    TakeActivity,
    TakeRole,
    Travel,
    TravelTo,
)
from domain.crawl.procedure.deeds import ProcedureActivity
from domain.crawl.procedure.model import TravelPace
from domain.crawl.rules.activities import points_owed
from domain.crawl.rules.pace import forced_points
from domain.crawl.rules.ways import strides_along
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.journey.advice import Ask, Proposal
from domain.journey.state import UNFINISHED
from domain.journey.wording import name_choices
from domain.journey.world import Place
from domain.land.advice.guessing import passage_text
from domain.land.advice.map_proposals import ASK_HEX
from domain.land.grid import Direction, Hex, directions, neighbour, neighbours

_FACES = Ask(field="faces", label="Faces rolled", kind="numbers", reports=True)


def company_proposals(journey: CrawlJourney) -> Iterator[Proposal]:
    if journey.status not in UNFINISHED:
        return
    procedure = journey.procedure
    if journey.part.moves:
        yield from (_step(journey, side) for side in directions(journey.layout))
        yield from _forcing(journey)
    for pace in procedure.movement.paces:
        if pace.name != journey.pace:
            label = f"Keep a {pace.name} pace ({journey.points_text(pace.day)} a day)"
            yield Proposal(command=SetPace(pace=pace.name), label=label)
    for activity in procedure.activities:
        doers = [who.id for who in journey.company] if activity.is_personal else [None]
        yield from (_activity(journey, activity, who) for who in doers)
    if procedure.roles:
        yield from (_role(journey, who) for who in journey.company)
    if following := procedure.parts[journey.part_number + 1 :]:
        yield Proposal(command=EndPart(), label=f"Go on to the {following[0].name}")
    yield Proposal(command=EndDay(), label=f"End day {journey.leg}")


def travel_to_proposals(journey: CrawlJourney, place: Place | None) -> Iterator[Proposal]:
    if journey.status not in UNFINISHED:
        return
    if goal := Hex(*place) if place else journey.destination:
        terrain = journey.knows(goal).terrain
        caution = f"Nobody can walk into {terrain}." if terrain and not journey.cost_of(terrain) else ""
        label = f"Travel to {journey.label(goal)}"
        yield Proposal(command=TravelTo(hex=goal), label=label, caution="" if journey.has_boat else caution)
    else:
        nearby = TravelTo(hex=neighbours(journey.layout, journey.position)[0])
        yield Proposal(command=nearby, label="Travel to a hex", asks=(replace(ASK_HEX, required=True),))


def _step(journey: CrawlJourney, side: Direction) -> Proposal:
    to = neighbour(journey.layout, journey.position, side)
    proposal = Proposal(command=Travel(path=(to,)), label=f"Travel {side} to {journey.label(to)}")
    strides = strides_along(journey, (side,))
    if not strides or (cost := journey.step_cost(strides[0].terrain, strides[0].passage)) is None:
        return replace(proposal, cost="known to be blocked", caution="The company would not get in.")
    stride, owed = strides[0], journey.owed(cost, to)
    how = passage_text(journey, stride.passage, journey.knows(to))
    if not stride.known:
        return replace(proposal, cost=f"unknown terrain{how}")
    if (pace := journey.pace_into(stride.terrain, stride.passage)) and pace.name != journey.pace:
        how = f" at a {pace.name} pace{how}"
    return replace(proposal, cost=journey.points_text(owed) + how, caution=_too_dear(journey, owed, pace))


def _too_dear(journey: CrawlJourney, owed: int, pace: TravelPace | None = None) -> str:
    if owed <= journey.left_at(pace):
        return ""
    return f"That is more than is left{', so it would only be begun' * journey.carries_leftover}."


def _forcing(journey: CrawlJourney) -> Iterator[Proposal]:
    if forced := journey.procedure.forced_march:
        checks = checks_at(once_forced(journey), "forced_march")
        rollers = {who.id: who.name for doing, who in checks if not doing.secret}
        yield Proposal(
            command=ForceMarch(),
            label=f"{forced.name} ({journey.points_text(forced_points(journey))} more)",
            caution="The company has movement left." if journey.points_left else "",
            asks=tuple(
                replace(_FACES, field=f"faces.{who}", label=f"{name}'s faces")
                for who, name in rollers.items()
            ),
        )


def _activity(journey: CrawlJourney, activity: ProcedureActivity, character: str | None) -> Proposal:
    owed = points_owed(journey, activity)
    time = f"the whole {journey.part.name}" if activity.takes else "no time"
    return Proposal(
        command=TakeActivity(activity=activity.name, character=character),
        label=activity.name,
        character=character,
        cost=journey.points_text(owed) if owed else time,
        caution=_too_dear(journey, owed),
        asks=(_FACES,) if activity.check and owed <= journey.points_left else (),
    )


def _role(journey: CrawlJourney, who: Wayfarer) -> Proposal:
    is_gm = journey.map is not None  # Only the GM's state names it.
    roles = name_choices(
        r.name for r in journey.procedure.roles if is_gm or not r.by_gm or r.name == who.role
    )
    which = Ask(field="role", label="Role", kind="choice", choices=roles, clearable=True)
    command = TakeRole(character=who.id, role=who.role)
    return Proposal(command=command, label="Take a role", character=who.id, edits=True, asks=(which,))
