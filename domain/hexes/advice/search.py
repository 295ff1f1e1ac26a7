"""The search for a way in the fewest marches, and then the fewest points.

Leftover points are lost, so the cheapest way is not always the quickest, and a hex may be worth reaching
in two ways: one sooner, one cheaper. The search keeps both. It stays narrow because two plain searches
backwards from the goal first find the fewest marches, and the fewest points, that can remain.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from heapq import heappop, heappush
from itertools import count

from domain.hexes.options import MAX_TRAVEL_POINTS
from domain.hexes.rules.march import step_cost
from domain.land.grid import Direction, Hex, Layout, directions, neighbour
from domain.values import Value

# A terrain's usual cost, and its cost in today's weather.
Costs = tuple[int | None, int | None]
# A hex's costs, and the roads into it.
Going = tuple[Costs, tuple[Direction, ...]]
# The hexes of a column that the way may use, by row.
Columns = Callable[[int], Mapping[int, Going]]

# Hexes are searched as integers, so that a step is one addition.
_SPAN = 1 << 22
_LONGEST = MAX_TRAVEL_POINTS + 1


class Allowance(Value):
    """What one march has to work with."""

    points: int
    easy_terrain: bool = False
    in_weather: bool = False


class Stride(Value):
    """One step of a way, made in the march of this index."""

    hex: Hex
    march: int
    cost: int


@dataclass(frozen=True, eq=False)
class _Ground:
    """A hex's six sides: the step across each, and the price of entering by it, which a blocked one lacks."""

    steps: tuple[int, ...]
    usual_prices: dict[int, int]  # By the step that enters.
    scouted_prices: dict[int, int]
    weather_prices: dict[int, int]

    def price(self, step: int, march: Allowance) -> int:
        if march.easy_terrain:
            return self.scouted_prices.get(step, _LONGEST)
        return (self.weather_prices if march.in_weather else self.usual_prices).get(step, _LONGEST)

    @cached_property
    def steps_by_usual_price(self) -> Mapping[int, list[int]]:
        steps = defaultdict(list)
        for step, price in self.usual_prices.items():
            steps[price].append(step)
        return steps


class _Web(dict[int, _Ground | None]):
    """The columns that the search has come to. Hexes that are alike share one `_Ground`."""

    def __init__(self, layout: Layout, columns: Columns) -> None:
        self._columns, self._read = columns, set[int]()
        self._ground = cache(partial(_ground, layout))

    def __missing__(self, key: int) -> _Ground | None:
        if (col := _hex(key).col) not in self._read:
            self._read.add(col)
            top = _key(Hex(col, 0))
            for row, going in self._columns(col).items():
                self[top + row] = self._ground(col % 2, row % 2, going)
        return self.setdefault(key, None)


def _ground(layout: Layout, col: int, row: int, going: Going) -> _Ground:
    """Steps differ only between odd and even columns or rows."""
    at, ((usual, today), roads) = Hex(col, row), going
    steps = {side: _key(neighbour(layout, at, side)) - _key(at) for side in directions(layout)}

    def prices(cost: int | None, *, easy_terrain: bool = False) -> dict[int, int]:
        return {
            -step: price
            for side, step in steps.items()
            if (price := step_cost(cost, by_road=side in roads, easy_terrain=easy_terrain))
        }

    return _Ground(tuple(steps.values()), prices(usual), prices(usual, easy_terrain=True), prices(today))


class _Label(Value):
    """One way of reaching a hex."""

    key: int
    march: int
    left: int
    spent: int
    before: "_Label | None"


def find_way(
    layout: Layout, columns: Columns, start: Hex, goal: Hex, marches: Sequence[Allowance]
) -> list[Stride] | None:
    """`marches` are those to come, and the last stands for all that follow it."""
    label = _Search(_Web(layout, columns), _key(start), _key(goal), marches).run()
    if label is None:
        return None
    strides = []
    while label.before:
        strides.append(Stride(_hex(label.key), label.march, label.spent - label.before.spent))
        label = label.before
    return strides[::-1]


class _Search:
    def __init__(self, web: _Web, start: int, goal: int, marches: Sequence[Allowance]) -> None:
        self._web, self._goal, self._marches, self._usual = web, goal, marches, marches[-1].points
        self._start = start
        self._time_to_go = _backwards(web, start, goal, self._usual, with_leftovers=True)
        self._points_to_go = _backwards(web, start, goal, self._usual, with_leftovers=False)
        # Up to this march the backward search's prices may be too high, so it is no guide.
        lucky = (i for i, march in enumerate(marches) if march.easy_terrain or march.points > self._usual)
        # From this march on there is no weather to wait out.
        self._first_clear = sum(march.in_weather for march in marches)
        self._last_lucky = max([*lucky, self._first_clear - 1])
        # Stopping early only pays before scouting takes hold, or until the weather has passed.
        self._worth_waiting_for = max(self._last_lucky, self._first_clear)
        self._later_than = cache(self._marches_after)
        self._visits: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self._queue: list[tuple[int, int, int, int, int, _Label]] = []
        self._order = count()
        self._consider(_Label(start, 0, marches[0].points, 0, None))

    def run(self) -> _Label | None:
        while self._queue:
            label = heappop(self._queue)[-1]
            if label.key == self._goal:
                return label
            if not self._is_beaten(label.key, label.march, label.left, label.spent):
                self._visits[label.key].append((label.march * _LONGEST - label.left, label.spent))
                self._step_from(label)
        return None

    def _is_beaten(self, key: int, march: int, left: int, spent: int) -> bool:
        """Whether the search has already been there as soon, and as cheaply."""
        time = march * _LONGEST - left
        for then, paid in self._visits.get(key, ()):  # noqa: SIM110 (a generator would double the search's time)
            if then <= time and paid <= spent:
                return True
        return False

    def _marches_after(self, march: int) -> list[tuple[int, Allowance]]:
        """Those that a step can be put off to: the next, and any up to the first in clear weather."""
        indexes = range(march + 1, max(march + 1, self._first_clear) + 1)
        return [(index, self._marches[min(index, len(self._marches) - 1)]) for index in indexes]

    def _step_from(self, label: _Label) -> None:
        last, march, left, spent = len(self._marches) - 1, label.march, label.left, label.spent
        now, here = self._marches[min(march, last)], self._web[label.key]
        later, may_stop_early = self._later_than(march), march < self._worth_waiting_for
        for step in here.steps if here else ():
            if (there := self._web[key := label.key + step]) is None:
                continue
            cost = there.price(step, now)
            if cost <= left:
                if not self._is_beaten(key, march, left - cost, spent + cost):
                    self._consider(_Label(key, march, left - cost, spent + cost, label))
                if not may_stop_early:
                    continue
            for index, then in later:
                cost = there.price(step, then)
                if cost <= then.points and not self._is_beaten(key, index, then.points - cost, spent + cost):
                    self._consider(_Label(key, index, then.points - cost, spent + cost, label))

    def _consider(self, label: _Label) -> None:
        key, time, points = label.key, 0, 0
        if label.march > self._last_lucky:
            # A hex that a backward search did not reach is at least as far as the start, if that has a way.
            times, costs = self._time_to_go, self._points_to_go
            if key not in times and self._start not in times:
                return
            time = times[key if key in times else self._start]
            points = costs[key if key in costs else self._start]
        last_march = label.march - min(0, (label.left - time) // self._usual)
        heappush(
            self._queue, (last_march, label.spent + points, points, -label.left, next(self._order), label)
        )


def _backwards(web: _Web, start: int, goal: int, march: int, *, with_leftovers: bool) -> dict[int, int]:
    """The points to the goal, unscouted, from each hex that is nearer to it than the start is.

    Filling marches from the far end takes as few as filling them from the near one, so with leftovers
    counted this tells exactly how many marches remain.
    """
    settled: dict[int, int] = {}
    waiting = defaultdict(set, {0: {goal}})
    while waiting and start not in settled:
        points = min(waiting)
        room = -points % march if with_leftovers else march
        alike = defaultdict(list)
        for key in waiting.pop(points).difference(settled):
            if ground := web[key]:
                settled[key] = points
                alike[ground].append(key)
        # Hexes that are alike and as far away step back together.
        for ground, keys in alike.items():
            for cost, steps in ground.steps_by_usual_price.items():
                if cost <= march:
                    further = points + cost + (room if cost > room else 0)
                    waiting[further].update([key - step for step in steps for key in keys])
    return settled


def _key(at: Hex) -> int:
    return at.col * _SPAN + at.row


def _hex(key: int) -> Hex:
    col, row = divmod(key + _SPAN // 2, _SPAN)
    return Hex(col, row - _SPAN // 2)
