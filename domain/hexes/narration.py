"""A line for chat for each event of a hex journey."""

from domain.hexes.events import company, day, land
from domain.hexes.sheets import BENEFITS, item_text
from domain.hexes.state import HexJourney
from domain.journey.narration import name_of, names_of
from domain.journey.options import options_line
from domain.journey.wording import counted, listed
from domain.land.grid import label
from domain.land.narration import land_narration

NARRATION = land_narration(HexJourney)

_ACTIVITIES = {
    "alchemy": "works at alchemy",
    "craft": "sets to crafting",
    "forage": "forages",
    "fish": "goes fishing",
    "hunt": "goes hunting",
    "bolster": "sits down with the others",
    "torches": "makes torches",
    "scavenge": "scavenges",
    "scout": "scouts ahead",
    "survey": "surveys the land",
    "help": "lends a hand",
    "rest_early": "turns in early",
}
_RESULTS = {"failure": "a failure", "conflict": "a conflict", "triumph": "a triumph", "pass": "a pass"}
_RESTS = {"early": "is rested, and ready to keep watch", "slept": "has slept", "watched": "has kept watch"}
_ENDURANCE = {
    "forced_march": "The forced march tells on {}",
    "missed_rest": "{} has had no rest today",
    "hunger": "{} has nothing to eat",
    "hunt": "The hunt wears {} out",
    "scout": "Scouting wears {} out",
    "bolster": "{} takes heart",
    "adjusted": "The GM rules on {}",
}


def _change(journey: HexJourney, character: str, what: str, before: object, after: object) -> str:
    return f"{name_of(journey, character)}'s {what}: {before} to {after}."


@NARRATION.on(day.CompanySetOut)
def _(journey: HexJourney, event: day.CompanySetOut) -> str:
    bound = f", bound for {label(event.destination, event.lettering)}" if event.destination else ""
    names = listed(who.name for who in event.characters)
    return f"{event.name}: the company of {names} sets out from {label(event.hex, event.lettering)}{bound}."


@NARRATION.on(day.TravelActionBegun)
def _(journey: HexJourney, event: day.TravelActionBegun) -> str:
    doing = {
        "march": f"marches, with {counted(event.action.points, 'travel point')}",
        "camp": "makes camp",
        "rest": f"settles down to rest, with {names_of(journey, event.action.watch)} on watch",
    }
    return f"Day {journey.leg}, {journey.part}: the company {doing[event.action.kind]}."


@NARRATION.on(day.TravelActionEnded)
def _(journey: HexJourney, event: day.TravelActionEnded) -> str:
    unspent = f", with {counted(event.points_lost, 'point')} unspent" if event.points_lost else ""
    return f"The {event.kind} {'is abandoned' if event.ending == 'abandoned' else 'ends'}{unspent}."


@NARRATION.on(day.ScoutingChanged)
def _(journey: HexJourney, event: day.ScoutingChanged) -> str:
    benefits = "; ".join(BENEFITS[each] for each in event.after) or "none"
    return f"Scouting's benefits for {event.when}: {benefits}."


NARRATION.on(day.HexOptionsChanged)(lambda j, e: options_line(e.before, e.after))
NARRATION.on(day.WatchSet)(lambda j, e: f"On watch: {names_of(j, e.watch)}.")
NARRATION.on(day.PartOfDayChanged)(lambda j, e: f"The GM makes it {e.after}.")
NARRATION.on(day.MarchCountChanged)(lambda j, e: f"Marches begun today: {e.before} to {e.after}.")
NARRATION.on(day.TravelPointsChanged)(lambda j, e: f"Travel points left: {e.before} to {e.after}.")


@NARRATION.on(land.LandSurveyed)
def _(journey: HexJourney, event: land.LandSurveyed) -> str:
    found = listed(
        (f"{point.name} at {journey.label(point.hex)}" for point in event.found), none="nothing new"
    )
    return f"{name_of(journey, event.character)} finds {found}."


@NARRATION.on(company.CheckMade)
def _(journey: HexJourney, event: company.CheckMade) -> str:
    sparks = f" with {counted(event.sparks, 'spark')}" if event.sparks else ""
    result = _RESULTS.get(event.result, "a failure") + sparks + (" (house rule)" if event.house_rule else "")
    return f"{name_of(journey, event.character)}'s {event.skill.title()} check is {result}."


@NARRATION.on(company.MealEaten)
def _(journey: HexJourney, event: company.MealEaten) -> str:
    whose = "their" if event.owner == event.character else f"{name_of(journey, event.owner)}'s"
    fate = "the ration lasts" if event.ration == "kept" else "one is used up"
    return f"{name_of(journey, event.character)} eats from {whose} {item_text(event.item)}, and {fate}."


@NARRATION.on(company.EnduranceChanged)
def _(journey: HexJourney, event: company.EnduranceChanged) -> str:
    why = _ENDURANCE[event.cause].format(name_of(journey, event.character))
    if event.before == event.after:
        return f"{why}: endurance stays at {event.after}."
    return f"{why}: endurance {event.before} to {event.after}."


@NARRATION.on(company.ProjectChanged)
def _(journey: HexJourney, event: company.ProjectChanged) -> str:
    name = name_of(journey, event.character)
    if event.after is None:
        return f"{name} {'completes' if event.cause == 'completed' else 'drops'} {event.project}."
    target = f" of {event.after.target}" if event.after.target else ", with no target yet"
    return f"{name}'s project, {event.project}: progress {event.after.progress}{target}."


@NARRATION.on(company.RestMarkChanged)
def _(journey: HexJourney, event: company.RestMarkChanged) -> str:
    has = "has" if event.after else "has not"
    return (
        f"The GM rules that {name_of(journey, event.character)} {has} {event.mark.replace('_', ' ')} today."
    )


NARRATION.on(company.CompanionJoined)(lambda j, e: f"{e.companion.name} joins the company.")
NARRATION.on(company.ActivityTaken)(lambda j, e: f"{name_of(j, e.character)} {_ACTIVITIES[e.activity]}.")
NARRATION.on(company.ActivityReturned)(lambda j, e: f"{name_of(j, e.character)} is free for an activity.")
NARRATION.on(company.AllyHelped)(lambda j, e: f"{name_of(j, e.ally)} has {name_of(j, e.character)}'s help.")
NARRATION.on(company.RestTaken)(lambda j, e: f"{name_of(j, e.character)} {_RESTS[e.how]}.")
NARRATION.on(company.AllyBolstered)(lambda j, e: f"{name_of(j, e.character)} bolsters {name_of(j, e.ally)}.")
NARRATION.on(company.EnduranceRanOut)(lambda j, e: f"{name_of(j, e.character)} has no endurance left.")
NARRATION.on(company.TallyChanged)(
    lambda j, e: _change(j, e.character, e.tally.replace("_", " "), e.before, e.after)
)
NARRATION.on(company.InventoryChanged)(
    lambda j, e: _change(j, e.character, item_text(e.item), e.before, e.after)
)
NARRATION.on(company.PlightsChanged)(lambda j, e: f"{name_of(j, e.character)}'s plights: {listed(e.after)}.")
NARRATION.on(company.SkillModifierChanged)(
    lambda j, e: _change(j, e.character, e.skill.title(), e.before, e.after)
)
NARRATION.on(company.BolsterSkillChanged)(
    lambda j, e: f"{name_of(j, e.character)} may bolster with {e.after.title()}."
)
NARRATION.on(company.MountChanged)(lambda j, e: f"{name_of(j, e.character)}'s mount: {e.after or 'none'}.")
