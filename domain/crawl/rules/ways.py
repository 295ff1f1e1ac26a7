"""The way that a company would choose."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from domain.crawl.reducer import CrawlPlay
from domain.crawl.state import CrawlJourney, share
from domain.land.advice.guessing import having_stepped, known_passage
from domain.land.advice.ways import Allowance, Stride, known_way
from domain.land.crossings import Passage, Way
from domain.land.grid import Direction, Hex, direction_to, distance, neighbour
from domain.land.paths import sides_along

# How many hexes away a goal can be, if the company knows no way there.
MAX_GUESS = 30
# Prices are in hundredths of a point at the chosen pace, since a slower pace takes a fraction longer.
_FINE = 100
_UNLIMITED = 10**9


def price_of(journey: CrawlJourney, terrain: str, passage: Passage) -> int | None:
    """The weather is left out, as most of a way lies on later days."""
    cost, pace = journey.step_cost(terrain, passage, in_weather=False), journey.pace_into(terrain, passage)
    chosen = replace(journey, held_to=None).going
    return cost and (share(cost * _FINE, chosen.day, pace.day) if chosen and pace else cost * _FINE)


def allowance_of(journey: CrawlJourney) -> Allowance:
    """Where leftover movement is lost, no step can cost more than the longest part of a day has."""
    longest = share(
        replace(journey, held_to=None).usual_day, max(part.moves for part in journey.procedure.parts), 100
    )
    return Allowance(_UNLIMITED if journey.carries_leftover else longest * _FINE, partial(price_of, journey))


def is_within_reach(journey: CrawlJourney, terrain: str, passage: Passage) -> bool:
    price = price_of(journey, terrain, passage)
    return price is not None and price <= allowance_of(journey).points


def strides_along(journey: CrawlJourney, path: tuple[Hex | Direction, ...]) -> list[Stride]:
    """As far as it is not known to be blocked."""
    strides, at = [], journey.position
    for side in sides_along(journey, at, path):
        there, passage = journey.knows(neighbour(journey.layout, at, side)), known_passage(journey, at, side)
        terrain, at = there.terrain or journey.procedure.land.open_ground, there.hex
        if there.unmapped or not is_within_reach(journey, terrain, passage):
            break
        strides.append(Stride(at, side, terrain, passage, 0, 0, known=there.terrain is not None))
        journey = having_stepped(journey, at, passage)
    return strides


def fresh_step(journey: CrawlJourney, side: Direction) -> Way | None:
    """How the company expects to go; or None if it has begun that step, and so has had its checks."""
    if journey.is_on_its_way_into(neighbour(journey.layout, journey.position, side)):
        return None
    return known_passage(journey, journey.position, side).way


def chosen_way(journey: CrawlJourney, goal: Hex) -> list[Stride] | None:
    """From what players know. Failing a known way, unknown land is taken for open ground."""
    journey = replace(journey, astray=None, secret_destination=None)
    marches = [allowance_of(journey)]
    way = None
    if journey.knows(goal).terrain:
        way = counting_headway(journey, partial(known_way, goal=goal, marches=marches))
    if way is None and distance(journey.layout, journey.position, goal) <= MAX_GUESS:
        guess = journey.procedure.land.open_ground
        return counting_headway(journey, partial(known_way, goal=goal, marches=marches, unknown=guess))
    return way


def counting_headway(
    journey: CrawlJourney, find: Callable[[CrawlJourney], list[Stride] | None]
) -> list[Stride] | None:
    """A search knows nothing of a step that is half made, and finishing it may be quickest."""
    way, made = find(journey), journey.headway
    if not way or not made or made.activity or way[0].hex == made.hex or journey.astray:
        return way
    side = direction_to(journey.layout, journey.position, made.hex)
    for first in strides_along(journey, (side,)) if side and made.hex != journey.true_destination else ():
        rest = find(having_stepped(journey, first.hex, first.passage))
        to_go = (
            (price_of(journey, first.terrain, first.passage) or 0) * (made.cost - made.points) // made.cost
        )
        if not way[
            0
        ].known:  # Unknown land is likely to be no easier, so it would begin one step after another.
            to_go = min(to_go, way[0].cost)
        if rest is not None and to_go + _price(rest) <= _price(way):
            return [first, *rest]
    return way


def _price(way: Iterable[Stride]) -> int:
    return sum(stride.cost for stride in way)


class Heading:
    """A company on its way to a hex. It thinks again on finding a road in unknown land, or any surprise."""

    def __init__(self, play: CrawlPlay, goal: Hex) -> None:
        self._play, self._goal = play, goal
        self._way = deque[Stride]()

    def next_side(self) -> Direction | None:
        journey, way = self._play.context.situated(self._play.views.public), self._way
        if journey.position == self._goal:
            return None
        if way and way[0].hex == journey.position and not way.popleft().known and journey.here.roads:
            way.clear()
        if not way or _is_surprise(journey, way[0]):
            way = self._way = deque(chosen_way(journey, self._goal) or ())
        return way[0].side if way else None


def _is_surprise(journey: CrawlJourney, stride: Stride) -> bool:
    terrain = journey.knows(stride.hex).terrain or stride.terrain
    return (terrain, known_passage(journey, journey.position, stride.side)) != (
        stride.terrain,
        stride.passage,
    )
