"""What each event does to a crawl."""

from msgspec.structs import replace

from domain.crawl import events
from domain.crawl.procedure.soundness import first_fault
from domain.crawl.state import CrawlJourney
from domain.errors import Refused
from domain.events import Event
from domain.journey.state import changed_character, with_character
from domain.land.atlas import Trail
from domain.land.events import BearingsGiven, CompanyMoved, DayDawned, HexEntered, StepHalted
from domain.land.fold import land_fold, with_charted, with_step

_ON_ANY_MAP = land_fold(CrawlJourney)
FOLD = land_fold(CrawlJourney)


@FOLD.on(events.CrawlBegun)
def _(journey: CrawlJourney, event: events.CrawlBegun) -> CrawlJourney:
    # An imported campaign brings its procedure with no file, and every rule relies on it.
    if fault := first_fault(event.procedure):
        raise Refused(fault.sentence("The procedure"))
    movement = event.procedure.movement
    return CrawlJourney(
        name=event.name,
        leg=1,
        characters={each.id: each for each in event.characters},
        procedure=event.procedure,
        pace=movement.usual_pace or next((pace.name for pace in movement.paces), None),
        layout=event.layout,
        lettering=event.lettering,
        costs=event.costs,
        position=event.hex,
        destination=event.destination,
        trail=Trail().then(event.hex),
    )


def _in_part(journey: CrawlJourney, number: int) -> CrawlJourney:
    fresh = replace(journey, held_to=None, spent=0, moved=False, stays=False, busy=(), setting_off_for=None)
    return replace(fresh, part_number=number, part_over=False)


@FOLD.on(DayDawned)
def _(journey: CrawlJourney, event: DayDawned) -> CrawlJourney:
    return replace(_in_part(journey, 0), leg=event.day, travelled=False, acted=False, forced=0, checked=())


@FOLD.on(events.PartBegun)
def _(journey: CrawlJourney, event: events.PartBegun) -> CrawlJourney:
    return _in_part(journey, [part.name for part in journey.procedure.parts].index(event.part))


@FOLD.on(events.PaceChanged)
def _(journey: CrawlJourney, event: events.PaceChanged) -> CrawlJourney:
    pace = event.pace if event.cause == "chosen" else journey.pace
    held_to = None if event.pace == pace else event.pace
    return replace(journey, pace=pace, held_to=held_to, spent=event.points_spent)


@FOLD.on(HexEntered)
def _(journey: CrawlJourney, event: HexEntered) -> CrawlJourney:
    spent = journey.spent + event.cost
    return with_step(
        journey, event, spent=spent, moved=True, travelled=True, headway=None, setting_off_for=None
    )


@FOLD.on(StepHalted)
def _(journey: CrawlJourney, event: StepHalted) -> CrawlJourney:
    return replace(with_charted(journey, event), moved=True)


@FOLD.on(BearingsGiven, CompanyMoved)
def _(journey: CrawlJourney, event: Event) -> CrawlJourney:
    moved = _ON_ANY_MAP[type(event)](journey, event)
    return moved if moved.position == journey.position else replace(moved, headway=None, setting_off_for=None)


@FOLD.on(events.HeadwayMade)
def _(journey: CrawlJourney, event: events.HeadwayMade) -> CrawlJourney:
    journey = replace(journey, headway=event.headway, spent=journey.spent + event.paid)
    if event.headway.activity:
        return replace(journey, acted=True)
    return replace(journey, moved=True, travelled=True)


@FOLD.on(events.MarchForced)
def _(journey: CrawlJourney, event: events.MarchForced) -> CrawlJourney:
    return replace(journey, spent=event.points_spent, forced=journey.forced + 1, moved=True, travelled=True)


@FOLD.on(events.ActivityBegun)
def _(journey: CrawlJourney, event: events.ActivityBegun) -> CrawlJourney:
    if event.points:
        return replace(journey, spent=journey.spent + event.points, acted=True, headway=None)
    stays = journey.stays or event.stays
    return replace(journey, busy=(*journey.busy, event.character), stays=stays, acted=journey.acted or stays)


@FOLD.on(events.CountersChanged)
def _(journey: CrawlJourney, event: events.CountersChanged) -> CrawlJourney:
    characters = dict(journey.characters)
    for change in event.changes:
        who = characters[change.character]
        characters[who.id] = replace(who, counters=who.counters | {event.counter: change.after})
    return replace(journey, characters=characters)


def _checked(journey: CrawlJourney, name: str) -> CrawlJourney:
    return journey if name in journey.checked else replace(journey, checked=(*journey.checked, name))


FOLD.on(events.CheckSettled)(lambda j, e: _checked(j, e.verdict.name))
FOLD.on(events.CheckHidden)(lambda j, e: _checked(j, e.name))
FOLD.on(events.ProcedureFiled)(lambda j, e: replace(j, file=e.file))
FOLD.on(events.WayfarerChanged)(lambda j, e: with_character(j, e.wayfarer))
FOLD.on(events.StepHeldOver)(lambda j, e: replace(j, setting_off_for=e.hex, moved=True))
FOLD.on(events.PartHeldOver)(lambda j, e: replace(j, part_over=True))
FOLD.on(events.MovementAdjusted)(lambda j, e: replace(j, spent=e.points_spent, stays=False))
FOLD.on(events.RoleTaken)(lambda j, e: changed_character(j, e.character, role=e.role))
FOLD.on(events.LandSearched)(with_charted)
