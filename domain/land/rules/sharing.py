"""What a company adds to its world's shared chart when its journey is over."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.events import Event
from domain.journey.state import UNFINISHED
from domain.land.events import ChartShared
from domain.land.grid import reading_order
from domain.land.knowledge import KnownHex
from domain.land.rules.bearings import misdrawn, steps_agreed
from domain.land.state import LandJourney


def share_chart(before: LandJourney, after: LandJourney) -> Iterator[Event]:
    sharing = _sharing(after)
    if before.status in UNFINISHED or before.known != after.known or _sharing(before) != sharing:
        yield sharing


def _sharing(journey: LandJourney) -> ChartShared:
    """It names only hexes that the company drew, since where it really went is still a secret."""
    if journey.astray is None:
        return ChartShared()
    right = journey.astray.since + steps_agreed(journey)
    stood = set(journey.trail.since(0)[:right])
    wrong = (true for true in misdrawn(journey) if journey.known.get(true.hex))
    corrected = (_true_part(journey, true, stood_there=true.hex in stood and true.entered) for true in wrong)
    return ChartShared(
        tuple(sorted(corrected, key=lambda known: reading_order(known.hex))),
        right if right < journey.trail.length else None,
    )


def _true_part(journey: LandJourney, true: KnownHex, *, stood_there: bool) -> KnownHex:
    assert journey.shared_chart, "it is in a world"
    drawn, known = journey.knows(true.hex), journey.shared_chart.knows(true.hex)
    if stood_there:
        known = true
    elif drawn.terrain and drawn.terrain == true.terrain:
        known = replace(known, terrain=true.terrain, unmapped=False)
    points = tuple(point for point in true.points if point in drawn.points)
    return replace(known, points=points, rumour=true.rumour if true.rumour == drawn.rumour else known.rumour)
