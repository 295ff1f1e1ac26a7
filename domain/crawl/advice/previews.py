"""What a command would do, from what the company knows; and the same for ending the day now."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.crawl.advice.odds import (
    as_consequence,
    forcing_prospects,
    prospect_of,
    prospects_at,
    step_prospects,
)
from domain.crawl.advice.rehearsing import counter_changes, without_dice
from domain.crawl.advice.routes import route_along, walk
from domain.crawl.commands import EndDay, EndPart, ForceMarch, Travel, TravelTo
from domain.crawl.rules.activities import duty_of
from domain.crawl.rules.checks import Doing
from domain.crawl.rules.day import end_day, end_part
from domain.crawl.rules.pace import force_march
from domain.crawl.rules.ways import chosen_way, strides_along
from domain.crawl.state import CrawlJourney
from domain.journey.advice import Consequence, Waiting
from domain.journey.state import UNFINISHED
from domain.journey.wording import counted
from domain.land.advice.ways import Stride


def preview_travel(journey: CrawlJourney, command: Travel) -> Iterator[Consequence]:
    strides = strides_along(journey, command.path)
    if len(strides) < len(command.path):
        yield Consequence("step_blocked", "That way is known to be blocked before its end.", loss=True)
    if journey.points_left:
        yield from map(as_consequence, step_prospects(journey, command))
    if command.onward:
        yield from _of_route(journey, strides)
        return
    after = walk(journey, strides, onward=False).state
    if after.position != journey.position:
        left = after.points_text(after.points_left)
        yield Consequence(
            "travel_reaches", f"It would get to {after.label(after.position)}, with {left} left."
        )
    if (made := after.headway) and made != journey.headway:
        to_go = f"{after.points_text(made.cost - made.points)} short of {after.label(made.hex)}"
        yield Consequence("headway_made", f"It would stop {to_go}, and could go on from there.")
    yield from _of_guesses(journey, strides)


def preview_travel_to(journey: CrawlJourney, command: TravelTo) -> Iterator[Consequence]:
    if (strides := chosen_way(journey, command.hex)) is None:
        yield Consequence(
            "no_way", f"The company knows of no way to {journey.label(command.hex)}.", loss=True
        )
    else:
        yield from _of_route(journey, strides)


def _of_route(journey: CrawlJourney, strides: Sequence[Stride]) -> Iterator[Consequence]:
    route = route_along(journey, strides)
    if strides:
        there = f"{journey.label(route.path[-1])} is {route.distance:g} {route.unit} away"
        yield Consequence("travel_takes", f"Hex {there}: {counted(route.days, 'day')}, counting today.")
    for each in route.supplies:
        text = f"It needs {each.needed:,} {each.counter}, and the company has {each.carried:,}."
        yield Consequence("supply_needed", text, loss=each.needed > each.carried)
    yield from _of_guesses(journey, strides)


def _of_guesses(journey: CrawlJourney, strides: Sequence[Stride]) -> Iterator[Consequence]:
    if not all(stride.known for stride in strides):
        yield Consequence(
            "terrain_unknown", "That takes unknown land for open ground; it may be slower, or blocked."
        )
    made = journey.headway
    if made and strides and (made.activity or made.hex != strides[0].hex):
        text = f"It would give up its headway of {journey.points_text(made.points)}."
        yield Consequence("headway_lost", text, loss=True)


def preview_forcing(journey: CrawlJourney, command: ForceMarch) -> Iterator[Consequence]:
    play = without_dice(journey)
    play.record(force_march(play, ForceMarch()))
    yield Consequence("movement_gained", f"It would have {journey.points_text(play.state.points_left)} left.")
    yield from map(as_consequence, forcing_prospects(journey))
    # Some games ask the price only as the day ends.
    usual = list(_certain(journey, end_day_too=True))
    yield from counter_changes(play)
    yield from (each for each in _certain(play.state, end_day_too=True) if each not in usual)


def preview_ending(journey: CrawlJourney, command: EndPart | EndDay) -> Iterator[Consequence]:
    last = len(journey.procedure.parts) - 1
    until = last if isinstance(command, EndDay) else journey.part_number
    if journey.points_left:
        yield Consequence("points_lost", f"{journey.points_text(journey.points_left)} would go unused.")
    if not journey.part_over:
        for who in journey.company:
            if (duty := duty_of(journey, who)) and duty.check:
                yield replace(as_consequence(prospect_of(journey, Doing(duty), who)), character=who.id)
    yield from dict.fromkeys(_checks_to_come(journey, until))
    yield from _certain(journey, end_day_too=until == last)


def _checks_to_come(journey: CrawlJourney, until: int) -> Iterator[Consequence]:
    for number in range(journey.part_number, until + 1):
        then = replace(journey, part_number=number)
        if number > journey.part_number:
            yield from map(as_consequence, prospects_at(then, "part"))
        if number > journey.part_number or not journey.part_over:
            yield from map(as_consequence, prospects_at(then, "part_end"))
        if number == len(journey.procedure.parts) - 1:
            yield from map(as_consequence, prospects_at(then, "day_end"))


def _certain(journey: CrawlJourney, *, end_day_too: bool) -> Iterator[Consequence]:
    play = without_dice(journey)
    play.record(end_day(play, EndDay()) if end_day_too else end_part(play))
    return counter_changes(play)


def outlook(journey: CrawlJourney) -> Iterator[Consequence]:
    if journey.status in UNFINISHED:
        yield from preview_ending(journey, EndDay())


def waiting(journey: CrawlJourney) -> Iterator[Waiting]:
    if journey.status == "paused":
        yield Waiting(None, "The GM is running an encounter.")
    elif journey.status == "underway" and journey.points_left:
        yield Waiting(None, f"The company has {journey.points_text(journey.points_left)} left to spend.", 1)
    elif journey.status == "underway":
        yield Waiting(None, f"The company has to end the {journey.part.name}.")
