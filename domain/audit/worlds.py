"""Whether a world's streams, taken together, are such as the service could have written."""

from collections.abc import Container, Iterable, Iterator
from heapq import merge
from operator import attrgetter

from domain.audit.faults import Unsound
from domain.campaign import Campaign
from domain.games import GAMES
from domain.journey.world import WorldMark
from domain.journey.world_events import CharactersCameHome, CharactersDeparted, WorldEntered
from domain.land.art import fit_of, image_asset
from domain.timeline.commits import Commit
from domain.world.events import ArtLaid, CalendarSet, CharacterChanged, MapReplaced
from domain.world.lives import sheet_of
from domain.world.projection import WorldProjection
from domain.world.reading import WorldReading
from domain.world.state import WorldState
from domain.world.views import view


def replay_world(
    campaign: Campaign, world: str, records: Iterable[Iterable[Commit]], assets: Container[str]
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
            _check_land(commit, projection.ledgers.gm.state, assets)
            _check_state(campaign, commit, projection)
        yield projection
    reading = WorldReading.of(campaign, projection, WorldMark(world, projection.position, public_position))
    view(reading, 0, gm=True)


def _check_land(commit: Commit, state: WorldState, assets: Container[str]) -> None:
    for event in commit.events:
        if isinstance(event, MapReplaced) and event.map not in assets:
            raise Unsound(f"map {event.map} is missing")
        if isinstance(event, ArtLaid) and image_asset(event.art.image) not in assets:
            raise Unsound(f"image {event.art.image} is missing")
    if state.art:
        fit_of(state.layout, state.art.anchors)


def _check_state(campaign: Campaign, commit: Commit, projection: WorldProjection) -> None:
    changed: list[str] = []
    for event in commit.events:
        match event:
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
