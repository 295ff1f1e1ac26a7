"""Whether a world's streams, taken together, are such as the service could have written."""

from collections.abc import Container, Iterable, Iterator
from heapq import merge
from operator import attrgetter

from domain.audit.faults import Unsound
from domain.campaign import Campaign
from domain.games import GAMES
from domain.journey.world import WorldMark
from domain.journey.world_events import CharactersCameHome, CharactersDeparted, WorldEntered
from domain.timeline.commits import Commit
from domain.world.events import CalendarSet, CharacterChanged, MapReplaced
from domain.world.lives import sheet_of
from domain.world.projection import WorldProjection
from domain.world.reading import WorldReading
from domain.world.views import view


def replay_world(
    campaign: Campaign, world: str, records: Iterable[Iterable[Commit]], maps: Container[str]
) -> Iterator[WorldProjection]:
    """Its projection after each commit of its streams. It stops with an error at the first fault."""
    projection, public_position = WorldProjection(), 0
    for commit in merge(*records, key=attrgetter("position")):
        mark = commit.details().world
        if mark is None or mark.world != world or mark.position >= commit.position:
            raise Unsound(f"the commit at position {commit.position} does not say what world it met")
        projection = projection.after((commit,))
        public_position = max(public_position, commit.public_position)
        if projection.ledgers.gm.changed == commit.position:
            _check_state(campaign, commit, projection, maps)
        yield projection
    reading = WorldReading.of(campaign, projection, WorldMark(world, projection.position, public_position))
    view(reading, 0, gm=True)


def _check_state(
    campaign: Campaign, commit: Commit, projection: WorldProjection, maps: Container[str]
) -> None:
    changed: list[str] = []
    for event in commit.events:
        match event:
            case MapReplaced() if event.map not in maps:
                raise Unsound(f"map {event.map} is missing")
            case WorldEntered() | CharactersDeparted() | CharactersCameHome() if (
                event.journey != commit.stream
            ):
                raise Unsound(f"the commit at position {commit.position} speaks for another journey")
            case CalendarSet():
                event.calendar.check()
            case CharactersDeparted():
                changed += event.characters
            case CharactersCameHome():
                changed += (who.character for who in event.characters)
            case CharacterChanged():
                changed.append(event.character)
    for who in changed:
        for game in GAMES.values():
            sheet_of(campaign, who, projection.ledgers.gm.state.life(who), game)
