"""The real rules, played ahead with only the effects that are certain."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from domain.crawl.events import CountersChanged
from domain.crawl.procedure.effects import CounterEffect, Effect
from domain.crawl.reducer import REDUCER, CrawlPlay
from domain.crawl.rules.counters import is_alarming
from domain.crawl.state import CrawlJourney
from domain.journey.advice import Consequence
from domain.journey.rehearsal import rehearsal


def is_certain(effect: Effect) -> bool:
    return isinstance(effect, CounterEffect) and not effect.thrown


def without_dice(journey: CrawlJourney, keeps: Callable[[Effect], bool] = is_certain) -> CrawlPlay:
    procedure = journey.procedure
    rules = (
        replace(rule, effects=tuple(filter(keeps, rule.effects)), check=None) for rule in procedure.rules
    )
    roles = tuple(replace(role, activity=None) for role in procedure.roles)
    procedure = replace(procedure, rules=tuple(rule for rule in rules if rule.effects), roles=roles)
    return rehearsal(REDUCER, replace(journey, procedure=procedure, status="underway"))


def counter_changes(play: CrawlPlay) -> Iterator[Consequence]:
    for each in play.narrated:
        if isinstance(event := each.event, CountersChanged):
            whose = event.changes[0].character if len(event.changes) == 1 else None
            yield Consequence("counter_changes", each.narration, whose, loss=is_alarming(play.state, event))
