"""The way to a hex in days, with the supplies that it needs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.crawl.advice.rehearsing import without_luck
from domain.crawl.commands import MAX_STEPS, Travel
from domain.crawl.events import CountersChanged
from domain.crawl.procedure.effects import ConsumeEffect
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.day import end_part
from domain.crawl.rules.moments import at_moment
from domain.crawl.rules.pace import keep_pace, make_headway
from domain.crawl.state import CrawlJourney
from domain.errors import Refused
from domain.events import Event
from domain.land.advice.routes import Route
from domain.land.advice.ways import Stride
from domain.land.events import HexEntered
from domain.land.grid import Hex
from domain.values import Value

MAX_ROUTE_DAYS = 365
_PLENTY = 10**9


class RouteDay(Value):
    """The hexes that a route enters on one day."""

    day: int
    path: tuple[Hex, ...]


class RouteSupply(Value, kw_only=True):
    """What the whole company uses before a route's last day ends, not counting any that it finds."""

    counter: str
    needed: int
    carried: int


class CrawlRoute(Route, tag="crawl", kw_only=True):
    """The quickest way to a hex, with no forced march, no day of rest, and nobody lost or slowed."""

    body: Annotated[
        Travel | None,
        Meta(description=f"To send to `travel` as it is: the first {MAX_STEPS} steps, if there are any."),
    ]
    distance: float
    unit: str
    guessed: Annotated[int, Meta(description="How many of its hexes are unknown, and taken for open ground.")]
    itinerary: Annotated[tuple[RouteDay, ...], Meta(description="The days on which it enters any hex.")]
    supplies: tuple[RouteSupply, ...]


def route_along(journey: CrawlJourney, strides: Sequence[Stride]) -> CrawlRoute:
    play, days, used = walk(journey, strides), defaultdict[int, list[Hex]](list), Counter[str]()
    for each in play.narrated:
        if isinstance(each.event, HexEntered):
            days[each.leg].append(each.event.hex)
        elif isinstance(each.event, CountersChanged):
            used[each.event.counter] += sum(change.before - change.after for change in each.event.changes)
    land = journey.procedure.land
    return CrawlRoute(
        path=tuple(stride.hex for stride in strides),
        days=play.state.leg - journey.leg + bool(strides),
        body=Travel(path=tuple(each.side for each in strides[:MAX_STEPS]), onward=True) if strides else None,
        distance=len(strides) * land.hex_size,
        unit=land.hex_unit,
        guessed=sum(not stride.known for stride in strides),
        itinerary=tuple(RouteDay(day, tuple(path)) for day, path in days.items()),
        supplies=tuple(
            RouteSupply(
                counter=name, needed=used[name], carried=sum(who.counters[name] for who in journey.company)
            )
            for name in _supplies(journey)
            if used[name]
        ),
    )


def _supplies(journey: CrawlJourney) -> list[str]:
    return [counter.name for counter in journey.procedure.counters if counter.kind == "supply"]


def walk(journey: CrawlJourney, strides: Sequence[Stride], *, onward: bool = True) -> CrawlPlay:
    """With plenty of every supply, so that what is used is what is needed."""
    plenty, procedure = dict.fromkeys(_supplies(journey), _PLENTY), journey.procedure
    counters = (replace(c, most=_PLENTY, to_speed=0) if c.name in plenty else c for c in procedure.counters)
    stocked = replace(
        journey,
        procedure=replace(procedure, counters=tuple(counters)),
        characters={who.id: replace(who, counters=who.counters | plenty) for who in journey.company},
    )
    play = without_luck(
        stocked, lambda effect: isinstance(effect, ConsumeEffect) and effect.counter in plenty
    )
    play.record(_strides(play, strides, onward=onward))
    return play


def _strides(play: CrawlPlay, strides: Sequence[Stride], *, onward: bool) -> Iterator[Event]:
    last_day = play.state.leg + MAX_ROUTE_DAYS
    for stride in strides:
        yield from _towards(play, stride)
        while play.state.position != stride.hex:
            if not onward:
                return
            if play.state.leg >= last_day:
                raise Refused(f"That way would take over {MAX_ROUTE_DAYS} days; pick a nearer hex.")
            yield from end_part(play)
            yield from _towards(play, stride)


def _towards(play: CrawlPlay, stride: Stride) -> Iterator[Event]:
    if not play.state.points_left or (cost := play.state.step_cost(stride.terrain, stride.passage)) is None:
        return
    if not play.state.is_on_its_way_into(stride.hex):
        yield from at_moment(play, "step", stride.passage.way)
    yield from keep_pace(play.state, stride.terrain, stride.passage)
    journey, owed = play.state, play.state.owed(cost, stride.hex)
    if owed <= journey.points_left:
        yield HexEntered(
            hex=stride.hex,
            direction=stride.side,
            terrain=stride.terrain,
            by_road=stride.passage.way == "road",
            cost=owed,
            points_left=journey.points_left - owed,
            charted=(replace(journey.knows(stride.hex), terrain=stride.terrain),),
        )
        yield from at_moment(play, "hex", stride.passage.way)
    elif journey.carries_leftover:
        yield make_headway(journey, cost, stride.hex)
