"""The GM is told the key of the hex that the company is truly in."""

from collections.abc import Iterator

from domain.events import Event
from domain.land.events import KeyRead
from domain.land.state import LandJourney
from domain.land.tiles import HexKey, Tile


def read_key(journey: LandJourney, tile: Tile) -> Iterator[Event]:
    """On entering its hex, however often the company has been there."""
    key = HexKey(journey.true_position, tile.region, tile.notes, tile.points)
    if key.notes or key.points or key != journey.key:
        yield KeyRead(key)


def reread_key(journey: LandJourney, tile: Tile) -> Iterator[Event]:
    """After its hex is repainted, if that changed the key."""
    return (event for event in read_key(journey, tile) if event != KeyRead(journey.key))
