"""Changing counters, and sharing out supplies."""

from collections.abc import Iterator, Mapping, Sequence

from domain.crawl.events import CounterChange, CountersChanged
from domain.crawl.procedure.effects import ConsumeEffect
from domain.crawl.procedure.words import named
from domain.crawl.reducer import CrawlPlay
from domain.crawl.sheets import Wayfarer
from domain.crawl.state import CrawlJourney
from domain.events import Event


def set_counter(
    journey: CrawlJourney, counter: str, values: Mapping[str, int], cause: str
) -> Iterator[Event]:
    """`values` are by character, and are kept within the counter's bounds."""
    terms = named(journey.procedure.counters, counter, "counter")
    changes = (
        CounterChange(who, journey.characters[who].counters[counter], min(max(0, value), terms.most))
        for who, value in values.items()
    )
    if changed := tuple(change for change in changes if change.before != change.after):
        alarming = any(terms.is_alarming(change.before, change.after) for change in changed)
        yield CountersChanged(counter=counter, changes=changed, cause=cause, alarming=alarming)


def consume(play: CrawlPlay, effect: ConsumeEffect, users: Sequence[Wayfarer], cause: str) -> Iterator[Event]:
    """Everyone uses their own first, so that nobody goes short by sharing."""
    stock = {who.id: who.counters[effect.counter] for who in play.state.company}
    short = {who.id: max(0, effect.amount - stock[who.id]) for who in users}
    for who in short:
        stock[who] = max(0, stock[who] - effect.amount)
    for who in short:
        while short[who] and stock[giver := max(stock, key=stock.__getitem__)]:
            given = min(short[who], stock[giver])
            short[who], stock[giver] = short[who] - given, stock[giver] - given
    yield from set_counter(play.state, effect.counter, stock, cause)
    if streak := effect.streak:
        runs = {who.id: who.counters[streak] + 1 if short[who.id] else 0 for who in users}
        yield from set_counter(play.state, streak, runs, cause)
