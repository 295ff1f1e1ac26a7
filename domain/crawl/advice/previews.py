"""What a command would do, from what the company knows; and the same for ending the day now."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from domain.crawl.advice.odds import as_consequence, prospect_of, step_prospects
from domain.crawl.advice.rehearsing import without_luck
from domain.crawl.advice.routes import route_along, walk
from domain.crawl.commands import EndDay, EndPart, ForceMarch, TakeActivity, Travel, TravelTo
from domain.crawl.events import CheckSettled, CountersChanged
from domain.crawl.procedure.effects import CounterEffect
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.activities import activity_of, points_owed
from domain.crawl.rules.checks import Doing
from domain.crawl.rules.day import end_day, end_part
from domain.crawl.rules.pace import force_march
from domain.crawl.rules.ways import chosen_way, strides_along
from domain.crawl.state import CrawlJourney
from domain.events import Event
from domain.journey.advice import Consequence, Waiting
from domain.journey.state import UNFINISHED
from domain.journey.wording import counted
from domain.land.advice.ways import Stride
from domain.land.grid import Hex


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
    if strides:
        yield from _of_turning_to(journey, strides[0].hex)


def preview_activity(journey: CrawlJourney, command: TakeActivity) -> Iterator[Consequence]:
    activity = activity_of(journey, command)
    if points_owed(journey, activity):
        yield from _of_turning_to(journey, journey.position, activity.name)


def _of_turning_to(journey: CrawlJourney, at: Hex, activity: str | None = None) -> Iterator[Consequence]:
    if (made := journey.headway) and (made.hex, made.activity) != (at, activity):
        text = f"It would give up its headway of {journey.points_text(made.points)}."
        yield Consequence("headway_lost", text, loss=True)


def preview_forcing(journey: CrawlJourney, command: ForceMarch) -> Iterator[Consequence]:
    play = without_luck(journey, every_check=True)
    price = _foresee(journey, play, force_march(play, ForceMarch()))
    yield Consequence("movement_gained", f"It would have {journey.points_text(play.state.points_left)} left.")
    yield from price
    # Some games ask the price only as the day ends.
    usual = _of_ending(journey, EndDay())
    yield from (each for each in _of_ending(play.state, EndDay()) if each.loss and each not in usual)


def preview_ending(journey: CrawlJourney, command: EndPart | EndDay) -> Iterator[Consequence]:
    if journey.points_left:
        yield Consequence("points_lost", f"{journey.points_text(journey.points_left)} would go unused.")
    yield from _of_ending(journey, command)


def _of_ending(journey: CrawlJourney, command: EndPart | EndDay) -> list[Consequence]:
    play = without_luck(journey, every_check=True)
    return _foresee(journey, play, end_day(play, command) if isinstance(command, EndDay) else end_part(play))


def _foresee(journey: CrawlJourney, play: CrawlPlay, events: Iterable[Event]) -> list[Consequence]:
    """Each check with its odds, and each change to a counter, in the order in which they would come."""
    deeds = {deed.name: deed for deed in (*journey.procedure.activities, *journey.procedure.rules)}
    is_sure = not any(
        isinstance(e, CounterEffect) and e.thrown for r in journey.procedure.rules for e in r.effects
    )
    seen = Counter[Consequence]()
    for event in events:
        play.record((event,))
        if isinstance(event, CheckSettled):
            deed, whose = deeds[event.verdict.name], event.verdict.character
            who = play.state.characters[whose] if whose else play.state.company[0]
            seen[replace(as_consequence(prospect_of(play.state, Doing(deed), who)), character=whose)] += 1
            is_sure &= not any(isinstance(e, CounterEffect) for band in deed.bands for e in band.effects)
        elif isinstance(event, CountersChanged):
            text = play.narrated[-1].narration + ("" if is_sure else " The dice may change that.")
            whose = event.changes[0].character if len(event.changes) == 1 else None
            seen[Consequence("counter_changes", text, whose, loss=event.alarming)] += 1
    return [
        replace(each, text=f"{each.text} It comes {n} times.") if n > 1 else each for each, n in seen.items()
    ]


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
