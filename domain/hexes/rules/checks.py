"""Checks: as the table reports them, or else by our house rule, since the game gives none."""

from collections.abc import Generator, Sequence

from domain.errors import Refused
from domain.events import Event
from domain.hexes.commands.activities import (
    BolsterActivity,
    CheckedActivity,
    RestEarlyActivity,
    SimpleActivity,
)
from domain.hexes.commands.company import Meal
from domain.hexes.events.company import CheckMade, RationFate, Tier, Verdict
from domain.hexes.options import HouseRule
from domain.hexes.reducer import HexPlay
from domain.hexes.state import HexJourney
from domain.journey.events import DiceRolled, rolled

SupplyReport = Meal | RestEarlyActivity

_SKILLS = {
    "alchemy": "alchemy",
    **dict.fromkeys(("craft", "torches"), "crafting"),
    **dict.fromkeys(("forage", "fish", "hunt"), "survival"),
    **dict.fromkeys(("scavenge", "scout", "survey"), "perception"),
}


def skill_of(journey: HexJourney, activity: CheckedActivity | SimpleActivity) -> str:
    if isinstance(activity, BolsterActivity):
        return (activity.skill or journey.characters[activity.character].bolster_skill).lower()
    return _SKILLS[activity.name]


def tier_of(rule: HouseRule, total: int) -> Tier:
    return "triumph" if total >= rule.triumph else "conflict" if total >= rule.conflict else "failure"


def verdict_of(rule: HouseRule, total: int) -> Verdict:
    return "pass" if total >= rule.passes else "fail"


def fate_of(rule: HouseRule, face: int) -> RationFate:
    return "used_up" if face <= rule.supply_used_up else "kept"


def sparks_in(faces: Sequence[int]) -> int:
    return int(len(set(faces)) < len(faces))


def with_help(tier: Tier, sparks: int, helpers: int) -> int:
    """Each helper adds a spark, to a success only."""
    return sparks if tier == "failure" else sparks + helpers


def require_one_report(result: str | None, faces: Sequence[int] | None, sparks: int = 0) -> None:
    if result and faces:
        raise Refused("Report either a check's result or its dice, not both.")
    if sparks and not result:
        raise Refused("Sparks are reported with a result; give one, or leave them out.")


def make_check(play: HexPlay, activity: CheckedActivity) -> Generator[Event, None, CheckMade]:
    who, tier, sparks = play.state.characters[activity.character], activity.result, activity.sparks
    skill = skill_of(play.state, activity)
    if tier is None:
        roll = _roll_skill(play, activity, skill)
        yield roll
        tier = tier_of(play.state.options.house_rule, _total(roll))
        sparks = sparks_in([die.face for die in roll.dice])
    else:
        play.dice.take_report(f"result of {who.id}", (tier, sparks))
    sparks = with_help(tier, sparks, who.helpers)
    made = CheckMade(
        character=who.id, skill=skill, result=tier, sparks=sparks, house_rule=not activity.result
    )
    yield made
    return made


def make_simple_check(play: HexPlay, activity: SimpleActivity) -> Generator[Event, None, bool]:
    verdict, skill = activity.result, skill_of(play.state, activity)
    if verdict is None:
        roll = _roll_skill(play, activity, skill)
        yield roll
        verdict = verdict_of(play.state.options.house_rule, _total(roll))
    else:
        play.dice.take_report(f"result of {activity.character}", verdict)
    yield CheckMade(
        character=activity.character, skill=skill, result=verdict, sparks=0, house_rule=not activity.result
    )
    return verdict == "pass"


def make_supply_check(play: HexPlay, meal: SupplyReport) -> Generator[Event, None, RationFate]:
    if meal.ration:
        play.dice.take_report(f"ration of {meal.character}", meal.ration)
        return meal.ration
    rule = play.state.options.house_rule
    roll = play.dice.roll(f"supply check of {meal.character}", [rule.supply_sides], meal.faces)
    yield rolled(roll, "Supply check", meal.character, house_rule=True)
    return fate_of(rule, roll.faces[0])


def _roll_skill(play: HexPlay, activity: CheckedActivity | SimpleActivity, skill: str) -> DiceRolled:
    rule, who = play.state.options.house_rule, play.state.characters[activity.character]
    roll = play.dice.roll(f"check of {who.id}", [rule.sides] * rule.dice, activity.faces)
    modifier = play.state.modifier(who.id, skill)
    return rolled(roll, f"{skill.title()} check", who.id, modifier=modifier, house_rule=True)


def _total(roll: DiceRolled) -> int:
    return sum(die.face for die in roll.dice) + roll.modifier
