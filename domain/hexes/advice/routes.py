"""The way to a hex, split into marches, with what it will cost the company."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import islice, takewhile
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Refused
from domain.hexes.commands.company import March
from domain.hexes.rules.march import KILOMETRES_A_HEX, forced_march_cost, step_cost
from domain.hexes.sheets import Companion
from domain.hexes.state import PARTS, HexJourney, PartOfDay
from domain.journey.state import present
from domain.land.advice.routes import Route
from domain.land.advice.ways import Allowance, Stride, known_way, true_way
from domain.land.grid import Hex, translate
from domain.land.maps import HexMap
from domain.values import Id, Value

Pace = Annotated[
    int, Meta(ge=1, le=3, description="In a hex journey, marches a day. At 3 the company never rests.")
]


class RouteMarch(Value, kw_only=True):
    """One march of a route."""

    day: int
    part: PartOfDay
    points: Annotated[int, Meta(description="The travel points that it spends.")]
    body: Annotated[March, Meta(description="Ready to send to `commands/march`. The last stays open.")]


class RouteToll(Value):
    """The endurance that a route's forced marches and missed rests would cost a character."""

    character: Id
    endurance: int


class HexRoute(Route, tag="hexes", kw_only=True):
    """The way to a hex in the fewest marches, and then the fewest points."""

    marches: Annotated[tuple[RouteMarch, ...], Meta(description="Counting a march that has already begun.")]
    points: Annotated[int, Meta(description="Travel points spent, not counting those left over and lost.")]
    kilometres: int
    meals: Annotated[int, Meta(description="One for each character on each night's rest before the end.")]
    endurance: tuple[RouteToll, ...]


class _Slot(Value):
    """When a march could be made. `earlier` is None for the one under way, which is already paid for."""

    day: int
    part: PartOfDay
    earlier: int | None
    allowance: Allowance


def company_route(journey: HexJourney, goal: Hex, pace: int = 1) -> HexRoute:
    """Through hexes whose terrain the company knows, by the roads that it knows."""
    strides = known_way(journey, goal, _allowances(journey, pace))
    if strides is None:
        raise Refused(f"The company knows no way to {journey.label(goal)}; march towards it to find one.")
    return _route(journey, strides, pace)


def gm_route(journey: HexJourney, base: HexMap, goal: Hex, pace: int = 1) -> HexRoute:
    """Over the true map, from the true position."""
    strides = true_way(journey, base, goal, _allowances(journey, pace))
    if strides is None:
        raise Refused(f"No way leads to {journey.label(goal)}; give a terrain a cost, or paint a road.")
    return _route(journey, strides, pace)


def _allowances(journey: HexJourney, pace: int) -> list[Allowance]:
    # Scouting reaches no further than tomorrow, and known weather than today, so every later march is alike.
    soon = takewhile(lambda slot: slot.day <= journey.leg + 2, _slots(journey, pace))
    return [slot.allowance for slot in soon]


def _route(journey: HexJourney, strides: list[Stride], pace: int) -> HexRoute:
    slots = list(islice(_slots(journey, pace), strides[-1].march + 1 if strides else 0))
    used = {stride.march for stride in strides}
    # Weather is waited out in camp, and not by marches that go nowhere.
    made = {
        i: slot
        for i, slot in enumerate(slots)
        if i in used or slot.earlier is None or not slot.allowance.in_weather
    }
    slots, company = list(made.values()), present(journey.characters)
    nights = range(journey.leg, slots[-1].day) if slots else range(0)
    marched = {slot.day for slot in slots if slot.part == "night"}
    return HexRoute(
        path=tuple(stride.hex for stride in strides),
        marches=tuple(_marches(journey, made, strides)),
        points=sum(stride.cost for stride in strides),
        days=len(nights) + bool(slots),
        kilometres=len(strides) * KILOMETRES_A_HEX,
        meals=len(company) * sum(night not in marched for night in nights),
        endurance=tuple(RouteToll(who.id, _toll(journey, who, slots)) for who in company),
    )


def _slots(journey: HexJourney, pace: int) -> Iterator[_Slot]:
    """Each march as early as the pace allows. Below the top pace, the night is kept for rest."""
    easy = {
        journey.leg: "easy_terrain" in journey.scouted_today,
        journey.leg + 1: "easy_terrain" in journey.scouted_tomorrow,
    }

    @cache
    def allowed(points: int, easy_terrain: bool, in_weather: bool = False) -> Allowance:
        price = partial(step_cost, journey, easy_terrain=easy_terrain, in_weather=in_weather)
        return Allowance(points, price, cheaper=easy_terrain, in_weather=in_weather)

    day, earlier = journey.leg, journey.marches_today
    allowance = allowed(journey.march_points, easy[day], journey.weather is not None)
    if journey.doing("march"):
        yield _Slot(day, journey.part, None, replace(allowance, points=journey.points_left))
    first = PARTS.index(journey.part) + (journey.action is not None)
    while True:
        for made, part in enumerate(PARTS[first : max(pace, 2)], start=earlier):
            if made < pace:
                yield _Slot(day, part, made, allowance)
        day, first, earlier = day + 1, 0, 0
        allowance = allowed(journey.options.travel_points, easy.get(day, False))


def _marches(journey: HexJourney, slots: Mapping[int, _Slot], strides: list[Stride]) -> Iterator[RouteMarch]:
    by_march = defaultdict(list)
    for stride in strides:
        by_march[stride.march].append(stride)
    for index, slot in slots.items():
        # Commands name hexes as the company believes them to be.
        path = (
            translate(journey.layout, s.hex, journey.true_position, journey.position) for s in by_march[index]
        )
        body = March(path=tuple(path), finish=index < strides[-1].march)
        yield RouteMarch(day=slot.day, part=slot.part, points=sum(s.cost for s in by_march[index]), body=body)


def _toll(journey: HexJourney, who: Companion, slots: list[_Slot]) -> int:
    forced = sum(forced_march_cost(who, slot.earlier) for slot in slots if slot.earlier is not None)
    sleepless = sum(s.part == "night" and not (who.rested and s.day == journey.leg) for s in slots)
    return forced + sleepless * journey.options.missed_rest_cost
