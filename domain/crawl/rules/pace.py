"""Spending movement: the pace, headway, and forced marches."""

from collections.abc import Iterator
from typing import Literal

from domain.crawl.commands import ForceMarch, SetPace
from domain.crawl.events import HeadwayMade, MarchForced, PaceChanged
from domain.crawl.procedure.effects import Conditions
from domain.crawl.procedure.model import TravelPace
from domain.crawl.procedure.words import named
from domain.crawl.reducer import CrawlPlay
from domain.crawl.rules.conditions import unmet
from domain.crawl.rules.moments import at_moment
from domain.crawl.state import CrawlJourney, Headway, share
from domain.errors import Refused
from domain.events import Event
from domain.journey.ruleset import require_member, require_player_of
from domain.journey.wording import counted, listed
from domain.land.crossings import Passage
from domain.land.grid import Hex
from domain.people import Actor


def require_able_to_move(journey: CrawlJourney) -> None:
    if not journey.company:
        raise Refused("Nobody is with the company just now; someone must rejoin first.")
    if not journey.usual_day:
        slowest = min(journey.company, key=journey.speed_of)
        raise Refused(f"{slowest.name} is too slow to travel; rest, or have the GM change their speed.")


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
    yield _paced(play.state, named(play.state.procedure.movement.paces, command.pace, "pace"), "chosen")


def keep_pace(journey: CrawlJourney, terrain: str, passage: Passage) -> Iterator[Event]:
    if (pace := journey.pace_into(terrain, passage)) and pace is not journey.going:
        yield _paced(journey, pace, "terrain")


def _paced(journey: CrawlJourney, pace: TravelPace, cause: Literal["chosen", "terrain"]) -> Event:
    """The time that has gone by would have covered more at a faster pace, and less at a slower."""
    before = journey.going or pace
    spent = share(abs(journey.spent), pace.day, before.day)
    return PaceChanged(pace=pace.name, cause=cause, points_spent=spent if journey.spent > 0 else -spent)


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
        raise Refused(f"The march can be forced only {counted(forced.most, 'time')} a day.")
    when = forced.when or Conditions()
    if needs := dict.fromkeys(need for who in journey.company for need in unmet(when, journey, who)):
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
