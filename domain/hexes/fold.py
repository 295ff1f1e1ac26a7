"""What each event does to a hex journey."""

from msgspec.structs import replace

from domain.hexes.events import company, day, land
from domain.hexes.state import HexJourney, TravelAction
from domain.journey.state import changed_character, with_character
from domain.land.atlas import Trail
from domain.land.events import (
    DayDawned,
    DestinationReached,
    HexEntered,
)
from domain.land.fold import land_fold, with_charted, with_step

FOLD = land_fold(HexJourney)


@FOLD.on(day.CompanySetOut)
def _(journey: HexJourney, event: day.CompanySetOut) -> HexJourney:
    return HexJourney(
        name=event.name,
        leg=1,
        characters={each.id: each for each in event.characters},
        options=event.options,
        layout=event.layout,
        lettering=event.lettering,
        costs=event.costs,
        position=event.hex,
        destination=event.destination,
        trail=Trail().then(event.hex),
    )


@FOLD.on(DayDawned)
def _(journey: HexJourney, event: DayDawned) -> HexJourney:
    return replace(
        journey,
        leg=event.day,
        part="morning",
        marches_today=0,
        scouted_today=journey.scouted_tomorrow,
        scouted_tomorrow=(),
        characters={
            who: replace(c, rested=False, rested_early=False) for who, c in journey.characters.items()
        },
    )


@FOLD.on(day.TravelActionBegun)
def _(journey: HexJourney, event: day.TravelActionBegun) -> HexJourney:
    marches = journey.marches_today + (event.action.kind == "march")
    for who in journey.characters.values():
        if who.bolstering:  # Its sparks were declined, or lapsed.
            journey = changed_character(journey, who.id, bolstering=None)
    return replace(journey, action=event.action, marches_today=marches)


@FOLD.on(day.TravelActionEnded)
def _(journey: HexJourney, event: day.TravelActionEnded) -> HexJourney:
    characters = journey.characters
    if event.kind != "march":
        characters = {who: replace(c, activity=None, helpers=0) for who, c in characters.items()}
    return replace(journey, action=None, part=event.next_part or journey.part, characters=characters)


@FOLD.on(day.ScoutingChanged)
def _(journey: HexJourney, event: day.ScoutingChanged) -> HexJourney:
    return replace(journey, **{f"scouted_{event.when}": event.after})


FOLD.on(day.HexOptionsChanged)(lambda j, e: replace(j, options=e.after))
FOLD.on(day.WatchSet)(lambda j, e: replace(j, action=TravelAction("rest", watch=e.watch)))
FOLD.on(day.PartOfDayChanged)(lambda j, e: replace(j, part=e.after))
FOLD.on(day.MarchCountChanged)(lambda j, e: replace(j, marches_today=e.after))
FOLD.on(day.TravelPointsChanged)(lambda j, e: replace(j, action=TravelAction("march", e.after)))


@FOLD.on(company.AllyHelped)
def _(journey: HexJourney, event: company.AllyHelped) -> HexJourney:
    return changed_character(journey, event.ally, helpers=journey.characters[event.ally].helpers + 1)


@FOLD.on(company.RestTaken)
def _(journey: HexJourney, event: company.RestTaken) -> HexJourney:
    who = journey.characters[event.character]
    rested, early = who.rested or event.counts, who.rested_early or event.how == "early"
    return with_character(journey, replace(who, rested=rested, rested_early=early))


@FOLD.on(company.AllyBolstered)
def _(journey: HexJourney, event: company.AllyBolstered) -> HexJourney:
    unfinished = event.bolstering if event.bolstering.allies_left else None
    return changed_character(journey, event.character, bolstering=unfinished)


@FOLD.on(company.InventoryChanged)
def _(journey: HexJourney, event: company.InventoryChanged) -> HexJourney:
    who = journey.characters[event.character]
    return with_character(journey, replace(who, inventory=who.inventory.holding(event.item, event.after)))


@FOLD.on(company.ProjectChanged)
def _(journey: HexJourney, event: company.ProjectChanged) -> HexJourney:
    who = journey.characters[event.character]
    projects = {project.name: project for project in who.projects} | {event.project: event.after}
    return with_character(journey, replace(who, projects=tuple(filter(None, projects.values()))))


@FOLD.on(company.SkillModifierChanged)
def _(journey: HexJourney, event: company.SkillModifierChanged) -> HexJourney:
    who = journey.characters[event.character]
    return with_character(journey, replace(who, skills=who.skills | {event.skill: event.after}))


FOLD.on(company.CompanionJoined)(lambda j, e: with_character(j, e.companion))
FOLD.on(company.ActivityTaken)(lambda j, e: changed_character(j, e.character, activity=e.activity))
FOLD.on(company.ActivityReturned)(lambda j, e: changed_character(j, e.character, activity=None))
FOLD.on(company.EnduranceChanged)(lambda j, e: changed_character(j, e.character, endurance=e.after))
FOLD.on(company.TallyChanged)(lambda j, e: changed_character(j, e.character, **{e.tally: e.after}))
FOLD.on(company.PlightsChanged)(lambda j, e: changed_character(j, e.character, plights=e.after))
FOLD.on(company.BolsterSkillChanged)(lambda j, e: changed_character(j, e.character, bolster_skill=e.after))
FOLD.on(company.MountChanged)(lambda j, e: changed_character(j, e.character, mount=e.after))
FOLD.on(company.RestMarkChanged)(lambda j, e: changed_character(j, e.character, **{e.mark: e.after}))


FOLD.on(HexEntered)(lambda j, e: with_step(j, e, action=TravelAction("march", e.points_left)))
FOLD.on(land.LandSurveyed)(with_charted)
FOLD.on(DestinationReached)(lambda j, e: replace(j, status="arrived", action=None, encounter=None))
