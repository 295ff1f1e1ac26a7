"""Travelling, by one step or for days on end, until there is a reason to stop."""

from collections.abc import Callable, Generator, Iterator
from typing import Literal

from domain.crawl.commands import Travel, TravelTo
from domain.crawl.events import StepHeldOver, TravelStopped
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.day import end_part
from domain.crawl.rules.effects import TRAVEL
from domain.crawl.rules.lookout import Lookout
from domain.crawl.rules.moments import at_moment
from domain.crawl.rules.pace import keep_pace, make_headway, require_able_to_move, require_time_to_move
from domain.crawl.rules.ways import MAX_GUESS, Heading, fresh_step, is_within_reach
from domain.crawl.state import CrawlJourney
from domain.errors import Refused
from domain.events import Event
from domain.journey.ruleset import require_member
from domain.journey.travel.weathering import read_weather
from domain.land.grid import Direction, distance, neighbour
from domain.land.paths import sides_along
from domain.land.rules.stepping import enter, halt, step_towards
from domain.people import Actor

# It gives the side to leave by next, if there is one.
Course = Callable[[], Direction | None]
Stepped = Literal["on", "too_dear", "blocked"]


def check_travel(journey: CrawlJourney, command: Travel, actor: Actor) -> None:
    require_member(journey, actor, "travel")
    require_able_to_move(journey)
    sides_along(journey, journey.position, command.path)
    if not command.onward:
        require_time_to_move(journey)
        if not journey.points_left:
            force = ", or force the march" if journey.procedure.forced_march else ""
            raise Refused(f"The {journey.part.name}'s movement is spent; end it{force}.")


def travel(play: CrawlPlay, command: Travel) -> Iterator[Event]:
    sides, start = sides_along(play.state, play.state.position, command.path), play.state.trail.length

    def course() -> Direction | None:
        taken = play.state.trail.length - start
        return sides[taken] if taken < len(sides) else None

    stop = yield from _go(play, course, onward=command.onward)
    if stop and play.state.status == "underway" and (command.onward or course()):
        yield stop


def check_travel_to(journey: CrawlJourney, command: TravelTo, actor: Actor) -> None:
    require_member(journey, actor, "travel")
    require_able_to_move(journey)
    goal, name = journey.knows(command.hex), journey.label(command.hex)
    if goal.hex == journey.position:
        raise Refused(f"The company is at {name} already.")
    if goal.unmapped:
        raise Refused(f"The company has found that there is no way into {name}.")
    if not goal.terrain and distance(journey.layout, journey.position, goal.hex) > MAX_GUESS:
        raise Refused(f"Hex {name} is unknown, and over {MAX_GUESS} hexes away; pick one on the way to it.")


def travel_to(play: CrawlPlay, command: TravelTo) -> Iterator[Event]:
    stop = yield from _go(play, Heading(play, command.hex).next_side, onward=True)
    if stop and play.state.status == "underway":
        is_stuck = stop.reason == "there" and play.state.position != command.hex
        yield TravelStopped("no_way") if is_stuck else stop


def _go(play: CrawlPlay, course: Course, *, onward: bool) -> Generator[Event, None, TravelStopped | None]:
    """It gives None if it only ran out of movement."""
    yield from read_weather(TRAVEL, play)
    lookout, stepped = Lookout(play), "on"
    while not (stop := lookout.why_stop()):
        if (side := course()) is None:
            return TravelStopped("there")
        if stepped == "on" and play.state.points_left:
            stepped = yield from _step(play, side)
        elif stepped == "blocked":
            return TravelStopped("blocked")
        elif onward:
            yield from end_part(play)
            stepped = "on"
        else:
            return None
    return stop


def _step(play: CrawlPlay, side: Direction) -> Generator[Event, None, Stepped]:
    before = play.state
    if way := fresh_step(before, side):
        yield from at_moment(play, "step", way)
    if play.state.position != before.position:
        return "on"
    if play.state.status == "paused":
        yield StepHeldOver(neighbour(before.layout, before.position, side))
        return "on"
    land = play.state.land(play.context)
    step = step_towards(play.state, land, side)
    terrain, passage = step.tile.terrain if step.tile else "", step.passage
    if not step.tile or (cost := play.state.step_cost(terrain, passage)) is None:
        yield from halt(play.state, step, None)
        return "blocked"
    yield from keep_pace(play.state, terrain, passage)
    journey, owed = play.state, play.state.owed(cost, step.believed)
    if owed <= journey.points_left:
        yield from enter(TRAVEL, play, land, step, owed, journey.points_left - owed)
        yield from at_moment(play, "hex", passage.way)
        return "on"
    yield from halt(journey, step, cost)
    if journey.carries_leftover and journey.points_left:
        yield make_headway(journey, cost, step.believed)
    return "too_dear" if is_within_reach(journey, terrain, passage) else "blocked"
