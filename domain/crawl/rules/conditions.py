"""Whether a procedure's conditions hold. They read only what players know, so odds tell no secret."""

from collections.abc import Iterator

from domain.crawl.procedure.effects import Conditions
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.describing import either
from domain.journey.travel.checks import allows
from domain.land.crossings import Way


def holds(when: Conditions | None, journey: CrawlJourney, who: Wayfarer, way: Way | None = None) -> bool:
    return when is None or next(unmet(when, journey, who, way), None) is None


def unmet(when: Conditions, journey: CrawlJourney, who: Wayfarer, way: Way | None = None) -> Iterator[str]:
    """Each in words that follow "only". `way` is that of the step in question, if there is one."""
    here = journey.here
    for wanted, fact, if_true, if_false in (
        (when.night, journey.part.night, "by night", "by day"),
        (when.travelled, journey.travelled, "on a day of travel", "on a day with no travel"),
        (when.forced, journey.forced > 0, "after a forced march", "on a day with no forced march"),
        (when.acted, journey.acted, "after an activity", "on a day with no time spent on an activity"),
        (when.road, way == "road" if way else bool(here.roads), "on a road", "off the roads"),
        (when.boat, way == "boat" if way else journey.has_boat, "with a boat", "without a boat"),
        (when.river, here.river, "by a river", "away from rivers"),
        (when.water, bool(here.water), "by water", "away from water"),
    ):
        if wanted is not None and wanted != fact:
            yield if_true if wanted else if_false
    if not allows(when.terrain, here.terrain or ""):
        yield f"in {either(when.terrain)}"
    if not allows(when.parts, journey.part.name):
        yield f"in the {either(when.parts)}"
    if not allows(when.pace, journey.held_to or journey.pace or ""):
        yield f"at a {either(when.pace)} pace"
    if when.weather and not allows(when.weather, journey.weather.name if journey.weather else ""):
        yield f"when the weather is {either(when.weather)}"
    for role, is_taken in when.roles.items():
        if any(each.role == role for each in journey.company) != is_taken:
            yield f"while {'someone' if is_taken else 'nobody'} is {role}"
    yield from _of_counters(when, who)


def _of_counters(when: Conditions, who: Wayfarer) -> Iterator[str]:
    for counter, least in when.at_least.items():
        if who.counters[counter] < least:
            yield f"while {who.name} has at least {least} {counter}"
    for counter, most in when.at_most.items():
        if who.counters[counter] > most:
            yield f"while {who.name} has {f'at most {most}' if most else 'no'} {counter}"
    for counter, skill in when.beyond.items():
        if who.counters[counter] <= max(1, who.skill(skill)):
            yield f"while {who.name} has more {counter} than their {skill}"
    for counter, skill in when.within.items():
        if who.counters[counter] > max(1, who.skill(skill)):
            yield f"while {who.name} has no more {counter} than their {skill}"
