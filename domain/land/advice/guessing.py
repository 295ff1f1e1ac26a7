"""Steps as the company expects them to go. The GM's secrets are left out, so all get the same answer."""

from collections.abc import Iterable

from msgspec.structs import replace

from domain.journey.play import Context
from domain.journey.wording import listed
from domain.land.atlas import Atlas
from domain.land.crossings import Passage
from domain.land.grid import Direction, Hex, directions, neighbour
from domain.land.ground import PaintedHex
from domain.land.knowledge import KnownHex
from domain.land.maps import build_map
from domain.land.state import L, LandJourney
from domain.land.tiles import Tile


def known_passage(journey: LandJourney, start: Hex, side: Direction) -> Passage:
    """From any hex but its own, the company has a boat only if one lies there."""
    end = neighbour(journey.layout, start, side)
    return journey.crossings.passage(
        journey.layout,
        journey.knows(start),
        side,
        journey.knows(end),
        by_road=journey.knows_road(start, side),
        has_boat=journey.has_boat if start == journey.position else start in journey.boats,
        finds_boat=end in journey.boats,
    )


def passage_text(journey: LandJourney, passage: Passage, there: KnownHex) -> str:
    """What to add to the cost of the company's next step. A hex that it has only seen may have a river."""
    how = " by boat" if passage.way == "boat" else ""
    if passage.barriers:
        how += f", across {listed(f'a {each}' for each in passage.barriers)}"
    if journey.has_boat and not passage.keeps_boat:
        how += f"; the boat {'stays' if there.entered else 'may stay'} behind"
    return how


def foreseen(journey: LandJourney, sides: Iterable[Direction]) -> list[Hex]:
    """The company's own hex, and the hexes of these steps for as long as it can tell how each would go."""
    way = [journey.position]
    for side in sides:
        there = journey.knows(neighbour(journey.layout, journey.position, side))
        passage = known_passage(journey, journey.position, side)
        is_unseen = not (there.terrain or there.unmapped)
        if is_unseen and passage.way == "foot" and not journey.crossings.blocking(passage.barriers):
            break
        way.append(there.hex)
        journey = having_stepped(journey, there.hex, passage)
    return way


def having_stepped(journey: L, to: Hex, passage: Passage) -> L:
    """As much as the next step's passage depends on."""
    return replace(journey, position=to, has_boat=passage.keeps_boat or to in journey.boats)


def as_known(journey: L, way: Iterable[Hex]) -> tuple[L, Context]:
    """A journey to rehearse on, whose land is these hexes as the company knows them."""
    land = (PaintedHex(at, _known_tile(journey, at)) for at in way if not journey.knows(at).unmapped)
    paint: Atlas[PaintedHex] = Atlas()
    believed = replace(
        journey, map="known", paint=paint.put(land), shared_paint=None, astray=None, secret_destination=None
    )
    return believed, Context(assets={"known": build_map(journey.layout, {})})


def _known_tile(journey: LandJourney, at: Hex) -> Tile:
    known = journey.knows(at)
    return Tile(
        known.terrain or "",
        roads=tuple(side for side in directions(journey.layout) if journey.knows_road(at, side)),
        river=known.river,
        river_sides=known.river_sides,
        river_edges=known.river_edges,
        ford=known.ford,
        cliff=known.cliff,
        cliff_edges=known.cliff_edges,
    )
