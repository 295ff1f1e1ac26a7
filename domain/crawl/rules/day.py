"""The passing of the parts of a day, and of the days."""

from collections.abc import Iterator

from domain.crawl.commands import EndDay, EndPart
from domain.crawl.events import PartBegun, PartHeldOver
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.activities import do_duties
from domain.crawl.rules.effects import TRAVEL
from domain.crawl.rules.moments import at_moment
from domain.crawl.rules.pace import keep_pace_here
from domain.crawl.state import CrawlJourney
from domain.events import Event
from domain.journey.ruleset import require_member
from domain.journey.travel.checking import make_checks
from domain.journey.travel.weathering import read_weather
from domain.land.events import DayDawned
from domain.people import Actor


def check_ending(journey: CrawlJourney, command: EndPart | EndDay, actor: Actor) -> None:
    require_member(journey, actor, "move time on")


def end_day(play: CrawlPlay, command: EndDay) -> Iterator[Event]:
    today = play.state.leg
    while play.state.leg == today and play.state.status == "underway":
        yield from end_part(play)


def end_part(play: CrawlPlay, command: EndPart | None = None) -> Iterator[Event]:
    if not play.state.part_over:
        yield from do_duties(play)
        if not play.state.moved:
            yield from make_checks(TRAVEL, play, "rest" if play.state.part.night else "camp")
        yield from at_moment(play, "part_end")
    if play.state.status == "paused":
        yield PartHeldOver()
    else:
        yield from _move_on(play)


def resume(play: CrawlPlay) -> Iterator[Event]:
    if play.state.part_over and play.state.status == "underway":
        yield from _move_on(play)


def _move_on(play: CrawlPlay) -> Iterator[Event]:
    parts, following = play.state.procedure.parts, play.state.part_number + 1
    if following < len(parts):
        yield PartBegun(parts[following].name)
    else:
        yield from at_moment(play, "day_end")
        yield DayDawned(play.state.leg + 1)
    yield from begin_part(play)


def begin_part(play: CrawlPlay) -> Iterator[Event]:
    if play.state.part_number == 0:
        yield from read_weather(TRAVEL, play)
        yield from at_moment(play, "dawn")
        yield from make_checks(TRAVEL, play, "dawn")
    yield from keep_pace_here(play.state)
    yield from at_moment(play, "part")
    yield from make_checks(TRAVEL, play, "part")
