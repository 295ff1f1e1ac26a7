"""Carrying out a procedure's rules, each at its moment."""

from collections.abc import Iterator, Sequence

from domain.crawl.events import CheckHidden
from domain.crawl.procedure.deeds import COMPANY, EACH, ProcedureRule, Trigger
from domain.crawl.procedure.words import named
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.checks import Doing, best_at, make_check
from domain.crawl.rules.conditions import holds
from domain.crawl.rules.effects import take_effect
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.events import Event
from domain.journey.state import UNFINISHED
from domain.land.crossings import Way

# Dice that were rolled at the table, by character. Each is taken out as it is used.
Reports = dict[str, tuple[int, ...]]


def at_moment(
    play: CrawlPlay, moment: Trigger, way: Way | None = None, reports: Reports | None = None
) -> Iterator[Event]:
    """An encounter stops none of a moment's rules, so that nothing is left half done."""
    for rule in play.state.procedure.rules if play.state.status in UNFINISHED else ():
        if moment in rule.at and (subjects := subjects_of(play.state, rule, way)):
            if rule.secret and rule.check:
                yield CheckHidden(rule.name)
            yield from carry_out(
                play, Doing(rule, way, rule.secret), subjects, None if rule.secret else reports
            )


def subjects_of(journey: CrawlJourney, rule: ProcedureRule, way: Way | None = None) -> list[Wayfarer]:
    """Those for whom it is due."""
    if rule.daily and rule.name in journey.checked:
        return []
    company = journey.company
    able = [who for who in company if holds(rule.when, journey, who, way)]
    if rule.who == EACH:
        return able
    if rule.who == COMPANY:
        return best_at(journey, rule, able)
    if named(journey.procedure.roles, rule.who, "role").needed and all(
        who.role != rule.who for who in company
    ):
        return best_at(journey, rule, able)
    return [who for who in able if who.role == rule.who]


def carry_out(
    play: CrawlPlay, doing: Doing, subjects: Sequence[Wayfarer], reports: Reports | None = None
) -> Iterator[Event]:
    yield from take_effect(play, doing, doing.deed.effects, subjects)
    for who in subjects if doing.deed.check else ():
        faces = reports.pop(who.id, None) if reports else None
        band = yield from make_check(play, doing, play.state.characters[who.id], faces)
        yield from take_effect(play, doing, band.effects, [who])
