"""What the company and its characters might do now."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.hexes.commands import activities
from domain.hexes.commands.activities import Activity, CheckedActivity, SimpleActivity
from domain.hexes.commands.company import AbandonRest, Camp, March, Meal, PassItem, Rest
from domain.hexes.rules.day import unrested
from domain.hexes.rules.march import forced_march_cost, step_cost
from domain.hexes.rules.rest import rations_of
from domain.hexes.rules.scouting import BENEFIT_CHOICES
from domain.hexes.sheets import Companion, item_text
from domain.hexes.state import HexJourney
from domain.journey.advice import Ask, Proposal, ask_which
from domain.journey.state import UNFINISHED, Choice, present
from domain.journey.wording import character_choices, choices_of, counted, listed
from domain.land.advice.guessing import known_passage, passage_text
from domain.land.grid import Direction, directions, neighbour


def _reported(field: str, text: str, *values: str) -> Ask:
    return Ask(
        field=f"activities.0.{field}", label=text, kind="choice", choices=choices_of(values), reports=True
    )


def _detail(field: str, text: str, choices: tuple[Choice, ...]) -> Ask:
    return Ask(field=f"activities.0.{field}", label=text, kind="choice", choices=choices)


_FACES = Ask(field="activities.0.faces", label="Or the house rule's dice", kind="numbers", reports=True)
_SPARKS = Ask(field="activities.0.sparks", label="Its sparks", kind="number", reports=True)
_CHECK = (_reported("result", "The table's result", "failure", "conflict", "triumph"), _SPARKS, _FACES)
_SIMPLE_CHECK = (_reported("result", "The table's result", "fail", "pass"), _FACES)
_RATION = _reported("ration", "The table's supply check", "kept", "used_up")
_EFFECT = _detail("effect", "On a conflict", choices_of(("restore_endurance", "remove_plight")))
_BENEFIT = _detail("benefit", "On a conflict", BENEFIT_CHOICES)
_NEW_PROJECT = Ask(field="activities.0.project", label="What to make", kind="text", required=True)


def company_proposals(journey: HexJourney) -> Iterator[Proposal]:
    if journey.status not in UNFINISHED:
        return
    company, free = present(journey.characters), journey.action is None
    if free or journey.doing("march"):
        yield from _marching(journey)
    if free:
        yield Proposal(command=Camp(), label="Make camp", cost=f"the {journey.part}{_sleepless(journey)}")
    if journey.doing("camp"):
        yield Proposal(
            command=Camp(finish=True), label="Finish the camp", cost=_sleepless(journey).removeprefix("; ")
        )
    if not journey.doing("march"):
        yield from _resting(journey, company)
    for who in company:
        allies = [ally for ally in company if ally is not who]
        if free or journey.doing("camp"):
            yield from _camping(journey, who, allies)
        yield from _passing(who, allies)


def _marching(journey: HexJourney) -> Iterator[Proposal]:
    tired = [who.name for who in present(journey.characters) if forced_march_cost(who, journey.marches_today)]
    forced = f"; 1 endurance from {listed(tired)}" if tired and journey.action is None else ""
    toll = forced + _sleepless(journey)
    for side in directions(journey.layout):
        to = neighbour(journey.layout, journey.position, side)
        cost, caution = _known_cost(journey, side)
        step = March(path=(to,))
        yield Proposal(
            command=step, label=f"March {side} to {journey.label(to)}", cost=cost + toll, caution=caution
        )
    if journey.action:
        cost = f"the {counted(journey.points_left, 'travel point')} left"
        yield Proposal(command=March(finish=True), label="Finish the march", cost=cost + toll)


def _known_cost(journey: HexJourney, side: Direction) -> tuple[str, str]:
    """With the reason, if there is one, that the company would not get in."""
    there = journey.knows(neighbour(journey.layout, journey.position, side))
    passage = known_passage(journey, journey.position, side)
    if barrier := journey.crossings.blocking(passage.barriers):
        return f"blocked by a {barrier}", "The company would not get in, as far as is known."
    how = passage_text(journey, passage, there)
    if there.terrain is None and passage.way == "foot" and not there.unmapped:
        return f"unknown terrain{how}", ""
    easy = "easy_terrain" in journey.scouted_today
    cost = step_cost(journey, there.terrain or "", passage, easy_terrain=easy)
    if cost is None or there.unmapped:
        return "known to be blocked", "The company would not get in."
    left = journey.points_left if journey.action else journey.march_points
    return counted(cost, "travel point") + how, "The march would end without moving." if cost > left else ""


def _sleepless(journey: HexJourney) -> str:
    """What spending the night on anything but rest adds to a cost."""
    names, cost = [who.name for who in unrested(journey)], journey.options.missed_rest_cost
    if journey.part != "night" or not (names and cost):
        return ""
    return f"; {cost} endurance at dawn from {listed(names)}, for want of rest"


def _resting(journey: HexJourney, company: list[Companion]) -> Iterator[Proposal]:
    watch = Ask(field="watch", label="Who keeps watch", kind="choices", choices=character_choices(company))
    finish = Rest(meals=tuple(Meal(character=who.id) for who in company), finish=True)
    meals = tuple(
        replace(_RATION, field=f"meals.{index}.ration", label=f"{who.name}'s supply check")
        for index, who in enumerate(company)
    )
    if journey.doing("rest"):
        yield Proposal(command=finish, label="Finish the rest", cost="a meal each", asks=meals)
        yield Proposal(command=Rest(watch=journey.watch), label="Change the watch", edits=True, asks=(watch,))
        cost = f"its meals and benefits{_sleepless(journey)}"
        yield Proposal(command=AbandonRest(), label="Abandon the rest", cost=cost)
    else:
        part = f"the {journey.part}"
        cost = f"{part}; a meal each"
        yield Proposal(command=finish, label=f"Rest through {part}", cost=cost, asks=(watch, *meals))
        yield Proposal(command=Rest(), label="Begin a rest", cost=part, asks=(watch,))


def _camping(journey: HexJourney, who: Companion, allies: list[Companion]) -> Iterator[Proposal]:
    me = who.id

    def propose(activity: Activity, text: str, spends: str = "", *asks: Ask) -> Proposal:
        cost = "their activity" if journey.action else f"the {journey.part} in camp; their activity"
        return Proposal(
            command=Camp(activities=(activity,)),
            label=text,
            character=me,
            cost=f"{cost}; {spends}" if spends else cost,
            asks=(*asks, *_reports(activity)),
        )

    yield propose(activities.ForageActivity(character=me), "Forage")
    yield propose(activities.HuntActivity(character=me), "Hunt")
    yield propose(activities.FishActivity(character=me), "Fish")
    yield propose(activities.ScavengeActivity(character=me), "Scavenge")
    yield propose(activities.ScoutActivity(character=me), "Scout", "", _BENEFIT)
    spyglass = [_detail("centre", "Centre it to the", choices_of(directions(journey.layout)))]
    yield propose(activities.SurveyActivity(character=me), "Survey", "", *spyglass[: who.inventory.spyglass])
    yield propose(
        activities.TorchesActivity(character=me), "Make torches", "" if journey.here.wood else "1 material"
    )
    for name in [project.name for project in who.projects if project.trade == "alchemy"] or ["a concoction"]:
        yield propose(activities.AlchemyActivity(character=me, project=name), f"Brew {name}", "1 ingredient")
    for name in [project.name for project in who.projects if project.trade == "craft"]:
        yield propose(activities.CraftActivity(character=me, project=name), f"Craft {name}", "1 material")
    something_new = activities.CraftActivity(character=me, project="Makeshift gear")
    yield propose(something_new, "Craft something new", "1 material", _NEW_PROJECT)
    if allies:
        whom = ask_which("activities.0.ally", "Whom", character_choices(allies))
        yield propose(
            activities.BolsterActivity(character=me, ally=allies[0].id), "Bolster", "", whom, _EFFECT
        )
        idle = [ally for ally in allies if ally.activity is None] or allies
        whom = ask_which("activities.0.ally", "Whom", character_choices(idle))
        yield propose(activities.HelpActivity(character=me, ally=idle[0].id), "Help", "", whom)
    owners = [each for each in (who, *allies) if rations_of(each)]
    whose = _detail("ration_of", "Whose ration", character_choices(owners))
    yield propose(activities.RestEarlyActivity(character=me), "Rest early", "a meal", whose)


def _reports(activity: Activity) -> tuple[Ask, ...]:
    if isinstance(activity, CheckedActivity):
        return _CHECK
    if isinstance(activity, SimpleActivity):
        return _SIMPLE_CHECK
    return (_RATION, _FACES) if isinstance(activity, activities.RestEarlyActivity) else ()


def _passing(who: Companion, allies: list[Companion]) -> Iterator[Proposal]:
    carried = who.inventory.carried()
    if carried and allies:
        items = tuple(Choice(item, f"{item_text(item)} ({who.inventory.count(item)})") for item in carried)
        asks = (
            ask_which("item", "What", items),
            Ask(field="count", label="How many", kind="number"),
            ask_which("to", "To whom", character_choices(allies)),
        )
        command = PassItem(character=who.id, to=allies[0].id, item=carried[0])
        yield Proposal(command=command, label="Pass an item", character=who.id, asks=asks)
