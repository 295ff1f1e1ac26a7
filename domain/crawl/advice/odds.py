"""The exact odds of a procedure's checks."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from domain.crawl.commands import ForceMarch, TakeActivity, Travel
from domain.crawl.procedure.deeds import Trigger
from domain.crawl.rules.activities import activity_of, doer_of, points_owed
from domain.crawl.rules.checks import Doing, reckon
from domain.crawl.rules.moments import subjects_of
from domain.crawl.rules.ways import fresh_step
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.journey.advice import Consequence, Odds, Outcome, Prospect
from domain.journey.wording import listed
from domain.land.crossings import Way
from domain.land.paths import side_towards
from domain.tables.notation import parse
from domain.tables.odds import distribution


def prospect_of(journey: CrawlJourney, doing: Doing, who: Wayfarer) -> Prospect:
    """It is won in a band whose margin is 0 or more, unless the check is a peril."""
    reckoning, ways = reckon(journey, doing, who), Counter[str]()
    for thrown, count in distribution(parse(reckoning.dice)).items():
        ways[reckoning.band_of(thrown).name] += count
    chances = [(band, ways[band.name] / ways.total()) for band in reckoning.bands]
    met = sum(ways[band.name] for band in reckoning.bands if band.margin is not None and band.margin >= 0)
    won = ways.total() - met if reckoning.check.peril else met
    whose = f"{who.name}'s " if reckoning.check.skill else ""
    dice = reckoning.dice + (f"{reckoning.modifier:+}" if reckoning.modifier else "")
    return Prospect(
        roll=f"{doing.deed.name}: {whose}{dice} against {reckoning.against}",
        odds=Odds(won / ways.total(), 0.0, (ways.total() - won) / ways.total()),
        outcomes=tuple(Outcome(band.name, chance) for band, chance in chances),
    )


def checks_at(
    journey: CrawlJourney, moment: Trigger, way: Way | None = None
) -> Iterator[tuple[Doing, Wayfarer]]:
    for rule in journey.procedure.rules:
        if rule.check and moment in rule.at:
            yield from ((Doing(rule, way, rule.secret), who) for who in subjects_of(journey, rule, way))


def as_consequence(prospect: Prospect) -> Consequence:
    chances = (f"{each.chance:.0%} {each.label}" for each in prospect.outcomes if each.chance)
    return Consequence("check_due", f"{prospect.roll}: {listed(chances)}.")


def activity_prospect(journey: CrawlJourney, command: TakeActivity) -> Prospect | None:
    activity = activity_of(journey, command)
    is_rolled = activity.check and points_owed(journey, activity) <= journey.points_left
    return prospect_of(journey, Doing(activity), doer_of(journey, command)) if is_rolled else None


def step_prospects(journey: CrawlJourney, command: Travel) -> Iterator[Prospect]:
    way = fresh_step(journey, side_towards(journey, journey.position, command.path[0]))
    return (prospect_of(journey, *check) for check in (checks_at(journey, "step", way) if way else ()))


def travel_prospect(journey: CrawlJourney, command: Travel) -> Prospect | None:
    """That of the first check before the first step, such as navigation."""
    return next(step_prospects(journey, command), None) if journey.points_left else None


def once_forced(journey: CrawlJourney) -> CrawlJourney:
    return replace(journey, forced=journey.forced + 1, travelled=True)


def forcing_prospect(journey: CrawlJourney, command: ForceMarch) -> Prospect | None:
    """That of whoever is likeliest to fail."""
    then = once_forced(journey)
    prospects = (prospect_of(then, *check) for check in checks_at(then, "forced_march"))
    return min(prospects, key=lambda each: each.odds.win, default=None)
