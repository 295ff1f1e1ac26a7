"""The search for a way in the fewest marches, and then the fewest points.

Leftover points are lost, so the cheapest way is not always the quickest, and a hex may be worth reaching
in two ways: one sooner, one cheaper. The search keeps both. It stays narrow because two plain searches
backwards from the goal first find the fewest marches, and the fewest points, that can remain.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import count

from domain.land.advice.web import Price, Web, ashore
from domain.values import Value


class Allowance(Value):
    """What one march has to work with. It is `cheaper` if its price may be below the last march's."""

    points: int
    price: Price
    cheaper: bool = False
    in_weather: bool = False


class Label(Value):
    """One way of reaching a place. `moored` has the places where that way has left a boat."""

    place: int
    march: int
    left: int
    spent: int
    before: "Label | None"
    moored: tuple[int, ...] = ()


class Search:
    """`marches` are those to come, and the last stands for all that follow it.

    Of places that are otherwise as good, it tries first the one with the least `drift`.
    """

    def __init__(
        self,
        web: Web,
        start: int,
        goals: set[int],
        marches: Sequence[Allowance],
        drift: Callable[[int], float] | None = None,
    ) -> None:
        self._web, self._start, self._goals, self._drift = web, start, goals, drift
        self._marches, self._usual = marches, marches[-1].points
        self._too_dear = max(march.points for march in marches) + 1
        self._time_to_go = self._points_to_go = _backwards(web, start, goals, self._usual, leftovers=False)
        if self._points_to_go.get(start, self._too_dear) > self._usual:
            self._time_to_go = _backwards(web, start, goals, self._usual, leftovers=True)
        # Up to this march the backward search's prices may be too high, so it is no guide.
        lucky = (i for i, march in enumerate(marches) if march.cheaper or march.points > self._usual)
        # From this march on there is no weather to wait out.
        self._first_clear = sum(march.in_weather for march in marches)
        self._last_lucky = max([*lucky, self._first_clear - 1])
        # Stopping early only pays before a cheaper march, or until the weather has passed.
        self._worth_waiting_for = max(self._last_lucky, self._first_clear)
        self._later_than = cache(self._marches_after)
        self._visits: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self._queue: list[tuple[int, int, int, int, float, int, Label]] = []
        self._order = count()
        self._enqueue(Label(start, 0, marches[0].points, 0, None))

    def run(self) -> Label | None:
        while self._queue:
            label = heappop(self._queue)[-1]
            if label.place in self._goals:
                return label
            if not self._is_beaten(label.place, label.march, label.left, label.spent):
                self._visits[label.place].append((label.march * self._too_dear - label.left, label.spent))
                self._step_from(label)
        return None

    def _is_beaten(self, place: int, march: int, left: int, spent: int) -> bool:
        """Whether the search has already been there as soon, and as cheaply."""
        time = march * self._too_dear - left
        for then, paid in self._visits.get(place, ()):  # noqa: SIM110 (a generator would double the time)
            if then <= time and paid <= spent:
                return True
        return False

    def _marches_after(self, march: int) -> list[tuple[int, Allowance]]:
        """Those that a step can be put off to: the next, and any up to the first in clear weather."""
        indexes = range(march + 1, max(march + 1, self._first_clear) + 1)
        return [(index, self._marches[min(index, len(self._marches) - 1)]) for index in indexes]

    def _step_from(self, label: Label) -> None:
        last, march, left, spent = len(self._marches) - 1, label.march, label.left, label.spent
        now, here = self._marches[min(march, last)], self._web[label.place]
        later, may_stop_early = self._later_than(march), march < self._worth_waiting_for
        ashore_here = ashore(label.place)
        for step in here.steps_out if here else ():
            # A way never goes back to where it left a boat, since it would have the boat again.
            if (there := self._web[place := label.place + step]) is None or place in label.moored:
                continue
            moored = label.moored
            if ashore_here != label.place and step in there.passages and not there.passages[step].keeps_boat:
                moored += (ashore_here,)
            cost = there.prices[now.price].get(step, self._too_dear)
            if cost <= left:
                if not self._is_beaten(place, march, left - cost, spent + cost):
                    self._enqueue(Label(place, march, left - cost, spent + cost, label, moored))
                if not may_stop_early:
                    continue
            for index, then in later:
                cost = there.prices[then.price].get(step, self._too_dear)
                if cost <= then.points and not self._is_beaten(
                    place, index, then.points - cost, spent + cost
                ):
                    self._enqueue(Label(place, index, then.points - cost, spent + cost, label, moored))

    def _enqueue(self, label: Label) -> None:
        place, time, points = label.place, 0, 0
        if label.march > self._last_lucky:
            # A place that a backward search did not reach is at least as far as the start, if that has a way.
            times, costs = self._time_to_go, self._points_to_go
            if place not in times and self._start not in times:
                return
            time = times[place if place in times else self._start]
            points = costs[place if place in costs else self._start]
        last_march = label.march - min(0, (label.left - time) // self._usual)
        drift = self._drift(place) if self._drift else 0
        heappush(
            self._queue,
            (last_march, label.spent + points, points, -label.left, drift, next(self._order), label),
        )


def _backwards(web: Web, start: int, goals: set[int], march: int, *, leftovers: bool) -> dict[int, int]:
    """The points to the goal, at the usual price, from each place that is nearer to it than the start is.

    Filling marches from the far end takes as few as filling them from the near one, so with leftovers
    counted this tells exactly how many marches remain.
    """
    settled: dict[int, int] = {}
    waiting = defaultdict(set, {0: set(goals)})
    while waiting and start not in settled:
        points = min(waiting)
        room = -points % march if leftovers else march
        alike = defaultdict(list)
        for place in waiting.pop(points).difference(settled):
            if approaches := web[place]:
                settled[place] = points
                alike[approaches].append(place)
        # Places that are alike and as far away step back together.
        for approaches, places in alike.items():
            for cost, steps in approaches.steps_by_usual_price.items():
                if cost <= march:
                    further = points + cost + (room if cost > room else 0)
                    waiting[further].update([place - step for step in steps for place in places])
    return settled
