"""Spending movement: the pace, headway, and forced marches."""

from collections.abc import Iterator

from domain.crawl.commands import ForceMarch, SetPace
from domain.crawl.events import HeadwayMade, MarchForced, PaceChanged
from domain.crawl.procedure.words import named
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.conditions import unmet
from domain.crawl.rules.moments import at_moment
from domain.crawl.state import CrawlJourney, Headway, share
from domain.errors import Refused
from domain.events import Event
from domain.journey.ruleset import require_member, require_player_of
from domain.journey.wording import listed
from domain.land.crossings import Passage, Way
from domain.land.grid import Hex
from domain.people import Actor


def require_company(journey: CrawlJourney) -> None:
    if not journey.company:
        raise Refused("Nobody is with the company just now; someone must rejoin first.")


def require_able_to_move(journey: CrawlJourney) -> None:
    require_company(journey)
    if not journey.usual_day:
        who = min(journey.company, key=journey.speed_of)
        for counter in journey.procedure.counters:
            if counter.halts(count := who.counters[counter.name]):
                why = f"{who.name} can go no further, with {count} {counter.name}"
                raise Refused(f"{why}; the GM can change that, or excuse them.")
        raise Refused(f"{who.name} is too slow to travel; wait, or have the GM change their speed.")


def require_time_to_move(journey: CrawlJourney) -> None:
    if not journey.part.moves:
        raise Refused(f"Nobody travels in the {journey.part.name}; end it first.")
    if journey.stays:
        raise Refused(f"An activity takes the whole of this {journey.part.name}; end it first.")


def check_pace(journey: CrawlJourney, command: SetPace, actor: Actor) -> None:
    require_member(journey, actor, "set the pace")
    named(journey.procedure.movement.paces, command.pace, "pace")
    # Or they would slow down for a check, and speed up again.
    if journey.part.moves and (journey.moved or journey.busy or journey.spent):
        raise Refused(f"The pace is set for this {journey.part.name}; change it once that has ended.")


def set_pace(play: CrawlPlay, command: SetPace) -> Iterator[Event]:
    pace = named(play.state.procedure.movement.paces, command.pace, "pace")
    yield PaceChanged(pace=pace.name, cause="chosen", points_spent=play.state.spent_at(pace))
    yield from keep_pace_here(play.state)


def keep_pace_here(journey: CrawlJourney) -> Iterator[Event]:
    """Until a step, checks and forced marches go by the hex that the company is in."""
    if journey.part.moves:
        way: Way = "boat" if journey.has_boat else "road" if journey.here.roads else "foot"
        yield from keep_pace(journey, journey.here.terrain, Passage(way))


def keep_pace(journey: CrawlJourney, terrain: str | None, passage: Passage) -> Iterator[Event]:
    if (pace := journey.pace_into(terrain, passage)) and pace is not journey.going:
        yield PaceChanged(pace=pace.name, cause="terrain", points_spent=journey.spent_at(pace))


def make_headway(journey: CrawlJourney, cost: int, at: Hex, activity: str | None = None) -> Event:
    paid = journey.points_left
    points = cost - journey.owed(cost, at, activity) + paid
    return HeadwayMade(Headway(hex=at, activity=activity, points=points, cost=cost), paid)


def forced_points(journey: CrawlJourney) -> int:
    forced, pace = journey.procedure.forced_march, journey.going
    if forced and forced.percent:
        return share(journey.day_points, forced.percent, 100)
    return (forced and forced.points) or (pace.hour if pace else 0)


def check_force(journey: CrawlJourney, command: ForceMarch, actor: Actor) -> None:
    require_member(journey, actor, "force the march")
    if (forced := journey.procedure.forced_march) is None:
        raise Refused("This procedure has no forced marches.")
    require_able_to_move(journey)
    require_time_to_move(journey)
    if journey.forced >= forced.most:
        raise Refused(
            f"The march can be forced only {f'{forced.most} times' if forced.most > 1 else 'once'} a day."
        )
    for who in journey.company:
        if needs := forced.when and list(unmet(forced.when, journey, who)):
            raise Refused(f"The march can be forced only {listed(needs)}.")
    for character in command.faces:
        require_player_of(journey, character, actor)


def force_march(play: CrawlPlay, command: ForceMarch) -> Iterator[Event]:
    journey, points, reports = play.state, forced_points(play.state), dict(command.faces)
    yield MarchForced(points, journey.part_points - journey.points_left - points)
    yield from at_moment(play, "forced_march", reports=reports)
    for who, faces in reports.items():
        name = play.state.characters[who].name
        play.dice.refuse_report(
            f"check of {who}", faces, f"{name} makes no check for this; leave their faces out."
        )
