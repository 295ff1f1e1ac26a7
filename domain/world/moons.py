"""Moons, and how they look on a day."""

from itertools import accumulate
from typing import Annotated

from msgspec import Meta

from domain.journey.dates import Date
from domain.values import ShortName, Value
from domain.world.years import Years, YearSpan

MAX_PERIOD = 1_000_000

_MARGIN = 1e-7  # Of a day, so that rounding does not hold back a phase that begins exactly with one.
_QUARTERS = (
    ("new", "waxing crescent"),
    ("first quarter", "waxing gibbous"),
    ("full", "waning gibbous"),
    ("last quarter", "waning crescent"),
)


class LunarPhase(Value):
    """A part of a moon's cycle."""

    name: ShortName
    days: Annotated[float, Meta(ge=0, le=MAX_PERIOD)]


class Moon(Value, omit_defaults=True):
    """A moon and its cycle."""

    name: ShortName
    period: Annotated[float, Meta(ge=0.1, le=MAX_PERIOD, description="Days from new moon to new moon.")] = (
        30.0
    )
    new_on: Annotated[Date, Meta(description="Any day on which it is new.")] = Date(1, 1)
    shift: Annotated[float, Meta(ge=-MAX_PERIOD, le=MAX_PERIOD, description="Days added to its age.")] = 0.0
    restarts_every: Annotated[
        YearSpan | None,
        Meta(
            description="In years that this divides, the cycle is counted afresh from `new_on`'s month and"
            " day. In between it gains a day, a share each year, as in Simple Calendar."
        ),
    ] = None
    phases: Annotated[
        tuple[LunarPhase, ...],
        Meta(
            max_length=50,
            description="From the new moon on. Without any, the usual eight. The first fills a gap.",
        ),
    ] = ()

    def phase_on(self, date: Date, years: Years) -> str:
        age = self._age(date, years)
        phases = self.phases or self._usual_phases()
        ends = accumulate(phase.days for phase in phases)
        return next((phase for phase, end in zip(phases, ends, strict=True) if age < end), phases[0]).name

    def _age(self, date: Date, years: Years) -> float:
        year, gained = self.new_on.year, 0.0
        if self.restarts_every:
            since = date.year % self.restarts_every
            year, gained = date.year - since, since / self.restarts_every
        new = years.month_start(year, years.month_number(self.new_on.month)) + self.new_on.day - 1
        return (years.count(date) - new + gained + self.shift + _MARGIN) % self.period

    def _usual_phases(self) -> tuple[LunarPhase, ...]:
        """The new moon, the full moon and the quarters last one day each, if the period has room."""
        moment = min(1, self.period / 8)
        lengths = (moment, self.period / 4 - moment)
        return tuple(LunarPhase(*phase) for names in _QUARTERS for phase in zip(names, lengths, strict=True))
