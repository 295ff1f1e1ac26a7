"""The real rules, played ahead with only the effects that are certain."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from domain.crawl.procedure.deeds import ProcedureDeed
from domain.crawl.procedure.effects import CounterEffect, Effect
from domain.crawl.reducer import REDUCER, CrawlPlay
from domain.crawl.state import CrawlJourney
from domain.journey.rehearsal import rehearsal

D = TypeVar("D", bound=ProcedureDeed)


def is_certain(effect: Effect) -> bool:
    return isinstance(effect, CounterEffect) and not effect.thrown


def without_luck(
    journey: CrawlJourney, keeps: Callable[[Effect], bool] = is_certain, *, every_check: bool = False
) -> CrawlPlay:
    """Checks are made openly, and nothing comes of them. One beside an effect is kept, as it may be daily."""

    def certain(deed: D) -> D:
        effects, bands = tuple(filter(keeps, deed.effects)), (replace(b, effects=()) for b in deed.bands)
        if deed.check and (effects or every_check):
            return replace(deed, effects=effects, bands=tuple(bands))
        return replace(deed, effects=effects, check=None)

    rules = (replace(rule, secret=False) for rule in map(certain, journey.procedure.rules))
    procedure = replace(
        journey.procedure,
        rules=tuple(rule for rule in rules if rule.effects or rule.check),
        activities=tuple(map(certain, journey.procedure.activities)),
    )
    return rehearsal(REDUCER, replace(journey, procedure=procedure, status="underway"), throw=lambda sides: 1)
