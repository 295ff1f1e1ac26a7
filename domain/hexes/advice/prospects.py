"""The exact odds of a camp activity under the house rule."""

from collections import Counter
from functools import cache, lru_cache
from itertools import product

from domain.hexes.commands.activities import CheckedActivity, HelpActivity, RestEarlyActivity, SimpleActivity
from domain.hexes.commands.company import Camp
from domain.hexes.options import HouseRule
from domain.hexes.rules.checks import fate_of, skill_of, sparks_in, tier_of, verdict_of, with_help
from domain.hexes.rules.rest import provider
from domain.hexes.state import HexJourney
from domain.journey.advice import Odds, Outcome, Prospect


def camp_prospect(journey: HexJourney, command: Camp) -> Prospect | None:
    """For a camp with one activity that makes a check. A success is a win, and there are no ties."""
    rolled = [
        a for a in command.activities if isinstance(a, CheckedActivity | SimpleActivity | RestEarlyActivity)
    ]
    if len(rolled) != 1:
        return None
    activity, rule = rolled[0], journey.options.house_rule
    who = journey.characters[activity.character]
    if isinstance(activity, RestEarlyActivity):
        return _supply_check(rule) if provider(journey, who, anyone=True) else None
    skill = skill_of(journey, activity)
    helpers = who.helpers + sum(isinstance(a, HelpActivity) and a.ally == who.id for a in command.activities)
    simple = isinstance(activity, SimpleActivity)
    return _skill_check(rule, skill, journey.modifier(who.id, skill), helpers, simple=simple)


@lru_cache(maxsize=1024)
def _skill_check(rule: HouseRule, skill: str, modifier: int, helpers: int, *, simple: bool) -> Prospect:
    ways = Counter[str]()
    for (total, sparks), count in _throws(rule.dice, rule.sides).items():
        if simple:
            ways[verdict_of(rule, total + modifier)] += count
        else:
            tier = tier_of(rule, total + modifier)
            ways[_result_text(tier, with_help(tier, sparks, helpers))] += count
    failures = sum(count for result, count in ways.items() if result.startswith("fail"))
    return _prospect(f"{rule.dice}d{rule.sides}{modifier:+} for {skill.title()}", ways, failures)


def _result_text(tier: str, sparks: int) -> str:
    if not sparks:
        return tier
    return f"{tier} with a spark" if sparks == 1 else f"{tier} with {sparks} sparks"


def _supply_check(rule: HouseRule) -> Prospect:
    ways = Counter[str](fate_of(rule, face) for face in range(1, rule.supply_sides + 1))
    return _prospect(f"d{rule.supply_sides} to keep the ration", ways, ways["used_up"])


def _prospect(roll: str, ways: Counter[str], losses: int) -> Prospect:
    total = ways.total()
    return Prospect(
        roll=f"{roll} (house rule)",
        odds=Odds(win=(total - losses) / total, tie=0.0, lose=losses / total),
        outcomes=tuple(Outcome(result.replace("_", " "), count / total) for result, count in ways.items()),
    )


@cache
def _throws(dice: int, sides: int) -> dict[tuple[int, int], int]:
    """In how many ways the dice make each total with each number of sparks, lowest first."""
    throws = Counter((sum(faces), sparks_in(faces)) for faces in product(range(1, sides + 1), repeat=dice))
    return dict(sorted(throws.items()))
