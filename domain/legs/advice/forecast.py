"""The exact chances for the rest of a journey, if the crew makes the same rolls every leg.

The current leg is rehearsed through the real rules, once for each way that its rolls can go. Later legs are
a Markov chain. Find and Feed share the way's number, so progress and Supplies move together; the deadline
has a number of its own, and moves apart from both.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, product
from math import prod
from typing import Annotated, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Refused
from domain.journey.advice import Chance
from domain.journey.play import Views
from domain.journey.rehearsal import rehearsal
from domain.journey.state import UNFINISHED, present
from domain.legs.advice.odds import numbers_of, odds, only, way_numbers
from domain.legs.plan import LegOptions, LegPlan
from domain.legs.reducer import REDUCER
from domain.legs.rules import outcomes
from domain.legs.rules.ending import land_what_is_due, move_on
from domain.legs.rules.setting_out import set_out
from domain.legs.state import LegJourney
from domain.legs.steps import D2, D12, GONE, Steps, dice_for, die_of, lowered, raised
from domain.patches import Patch
from domain.people import Recruit
from domain.values import Value

K = TypeVar("K")
# The chances of (found, fed) in one leg.
_Day = Mapping[tuple[bool, bool], float]

_NEGLIGIBLE = 1e-9
_SIZES = range(D2, D12 + 1, 2)
_LEAVES_OUT = (
    "Telegraphs that are not yet placed, followers and hunger among them.",
    "Aura and Resolve: no ties taken, no rerolls, no +2.",
    "Rations, scenes, a world's checks and weather, and the GM's adjustments.",
    "Stages that are hidden from the caller.",
)


class Routine(Value, kw_only=True):
    """The rolls that the crew makes each leg, in steps: 3 is a d6."""

    find: Annotated[Steps, Meta(description="To find the way, wherever it cannot be walked.")] = 3
    feed: Annotated[Steps | None, Meta(description="To feed the crew, if anyone does.")] = None
    slow: Annotated[Steps | None, Meta(description="To slow the deadline, if anyone does.")] = None
    answered: Annotated[
        bool, Meta(description="The telegraphs now standing are all stopped. Otherwise they land.")
    ] = False


class Arrival(Value):
    """The chance of arriving at the end of one leg."""

    leg: int
    chance: Chance


class Forecast(Value, kw_only=True):
    """How a leg journey is likely to end."""

    routine: Routine
    arrival: Annotated[
        tuple[Arrival, ...], Meta(description="In order, leaving off legs under one chance in a billion.")
    ]
    expected_leg: Annotated[float, Meta(description="The mean leg of arrival.")]
    beats_deadline: Annotated[
        Chance | None, Meta(description="Of arriving before it happens; null if there is none.")
    ]
    runs_out: Annotated[Chance, Meta(description="Of Supplies being out at any time from now to arrival.")]
    leaves_out: tuple[str, ...] = _LEAVES_OUT


_NO_OPTIONS = Patch[LegOptions]()


class _Morning(Value):
    """How things stand once the current leg has ended."""

    stages_left: int
    supplies: int
    deadline: int


def forecast_draft(plan: LegPlan, routine: Routine, earlier: Views[LegJourney] | None = None) -> Forecast:
    """The routine says what the crew rolls, so a stand-in will do for each character that the plan names."""
    targets = (
        who for threat in plan.threats if isinstance(threat.aimed_at, tuple) for who in threat.aimed_at
    )
    users = (who for resource in plan.resources or () for who in resource.users)
    crew = tuple(dict.fromkeys(("crew", *targets, *users)))
    play = rehearsal(REDUCER, LegJourney())
    # Nothing is rolled on the road table, and a rehearsal does not have the campaign's.
    options = replace(plan.options or _NO_OPTIONS, road_table=None)
    party = [Recruit(who, who) for who in crew]
    play.record(set_out(play, replace(plan, characters=crew, options=options), party, earlier))
    return forecast(play.state, replace(routine, answered=True))


def forecast(journey: LegJourney, routine: Routine) -> Forecast:
    if journey.status not in UNFINISHED:
        raise Refused(f"The journey is over ({journey.status}), so there is nothing to forecast.")
    mornings = _end_this_leg(journey, routine)
    days = _days_ahead(journey, routine)
    found = [1 - day[False, True] - day[False, False] for day in days]
    legs_for = {left: _legs_to_go(found[:left]) for left in {each.stages_left for each in mornings}}
    runs_out = _chances_of_running_out(days)

    arrival = [0.0] * max(map(len, legs_for.values()))
    running = {
        die: _still_running(journey, routine, die, len(arrival)) for die in {m.deadline for m in mornings}
    }
    in_time = 0.0
    for (left, die), chance in _total(((m.stages_left, m.deadline), p) for m, p in mornings.items()).items():
        for legs, share in enumerate(legs_for[left]):
            arrival[legs] += chance * share
            in_time += chance * share * running[die][legs]
    to_go = sum(p * sum(1 / each for each in found[: m.stages_left]) for m, p in mornings.items())
    return Forecast(
        routine=routine,
        arrival=tuple(
            Arrival(journey.leg + n, min(p, 1.0)) for n, p in enumerate(arrival) if p >= _NEGLIGIBLE
        ),
        expected_leg=journey.leg + to_go,
        beats_deadline=min(in_time, 1.0) if journey.deadline else None,
        runs_out=min(sum(p * runs_out[m.stages_left][m.supplies] for m, p in mornings.items()), 1.0),
    )


def _total(chances: Iterable[tuple[K, float]]) -> dict[K, float]:
    totals: dict[K, float] = defaultdict(float)
    for key, chance in chances:
        totals[key] += chance
    return totals


def _either(steps: int | None, numbers: range) -> tuple[tuple[bool, float], ...]:
    """Whether a roll wins, with the chance of each. A roll that nobody makes never does."""
    wins = odds(dice_for(steps), numbers).win if steps else 0.0
    return (True, wins), (False, 1 - wins)


def _day(routine: Routine, numbers: range) -> _Day:
    """Given the way's number, the two rolls are independent."""
    return _total(
        ((found, fed), finds * feeds / len(numbers))
        for number in numbers
        for (found, finds), (fed, feeds) in product(
            _either(routine.find, only(number)), _either(routine.feed, only(number))
        )
    )


def _days_ahead(journey: LegJourney, routine: Routine) -> list[_Day]:
    """A leg at each stage, from the last one back."""
    challenges = set(map(journey.challenge_at, journey.ahead))
    rolled = {each: _day(routine, numbers_of(die_of(each))) for each in challenges}
    days = ((stage, rolled[journey.challenge_at(stage)]) for stage in reversed(journey.ahead))
    return [_on_foot(day) if journey.can_walk(stage) else day for stage, day in days]


def _on_foot(day: _Day) -> _Day:
    fed = day[True, True] + day[False, True]
    return {(True, True): fed, (True, False): 1 - fed, (False, True): 0.0, (False, False): 0.0}


def _end_this_leg(journey: LegJourney, routine: Routine) -> Mapping[_Morning, float]:
    """Whatever of the routine is not yet done is rolled, so long as anyone has an action left."""
    can_act = any(member.actions for member in present(journey.characters))
    day = _day(routine, way_numbers(journey, journey.way_number)) if can_act else {(False, False): 1.0}
    slow = routine.slow if can_act and journey.deadline_die and not journey.deadline_worked else None
    slowing = _either(slow, numbers_of(journey.deadline_die, journey.deadline_number))
    start = replace(journey, prepared=(), followers=(), help_offered={})
    if routine.answered:
        start = replace(start, telegraphs={}, open_rolls={})
    return _total(
        (_morning(start, found=found, fed=fed, slowed=slowed if slow else None), chance * slows)
        for ((found, fed), chance), (slowed, slows) in product(day.items(), slowing)
        if chance * slows
    )


def _morning(journey: LegJourney, *, found: bool, fed: bool, slowed: bool | None) -> _Morning:
    play = rehearsal(REDUCER, journey)
    if found:
        play.record(outcomes.find(play.state))
    if fed:
        play.record(outcomes.feed(play.state))
    if slowed is not None:
        play.record(outcomes.try_slowing(play.state))
    if slowed:
        play.record(outcomes.slow(play.state))
    play.record(land_what_is_due(play))
    play.record(move_on(play))
    after = play.state
    return _Morning(
        len(after.ahead), GONE if journey.supplies == GONE else after.supplies, after.deadline_die
    )


def _legs_to_go(found: Sequence[float]) -> list[float]:
    """The chance that stages take exactly n legs, by n, given each one's chance of clearing in a leg.

    Stages of one chance give a negative binomial. The recurrence for a sum of those comes from the
    derivative of its generating function, and keeps one running term for each.
    """
    stages = Counter(found)
    terms = dict.fromkeys(stages, 0.0)
    chances, chance, unlisted = [0.0] * len(found), float(prod(found)), 1.0
    for misses in count(1):
        chances.append(chance)
        unlisted -= chance
        if unlisted < _NEGLIGIBLE / 10:
            break
        terms = {clears: (1 - clears) * (term + chance) for clears, term in terms.items()}
        chance = sum(stages[clears] * term for clears, term in terms.items()) / misses
    return chances


def _still_running(journey: LegJourney, routine: Routine, die: int, legs: int) -> list[float]:
    """By n, the chance that a deadline at `die` has not happened when the crew arrives n legs on."""
    rises = {size: _either(routine.slow, numbers_of(size))[0][1] for size in _SIZES}
    holds = routine.slow is not None and not journey.options.deadline_needs_win
    sizes: Mapping[int, float] = {} if die == GONE else {die: 1.0}
    # No clock steps on the leg of arrival, so one leg on is as safe as none.
    running = [sum(sizes.values())] * 2
    while len(running) < legs:
        sizes = _total(
            (after, chance * share)
            for size, chance in sizes.items()
            for after, share in (
                (raised(size), rises[size]),
                (size if holds else lowered(size), 1 - rises[size]),
            )
            if after != GONE
        )
        running.append(sum(sizes.values()))
    return running


def _chances_of_running_out(days: Sequence[_Day]) -> list[dict[int, float]]:
    """By stages left and by Supplies. `days` run from the last stage back."""
    table = [{GONE: 1.0} | dict.fromkeys(_SIZES, 0.0)]
    for left, chance in enumerate(days, 1):
        onward, here = table[-1], {GONE: 1.0}
        for size in _SIZES:
            moves = chance[True, True] * onward[size] + chance[True, False] * onward[lowered(size)]
            # Arrival steps no clock; and a leg that is fed but not found changes nothing, so divides out.
            stays = chance[False, False] * here[lowered(size)]
            here[size] = ((moves if left > 1 else 0.0) + stays) / (1 - chance[False, True])
        table.append(here)
    return table
