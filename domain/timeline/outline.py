"""What lists and feeds need of a journey, so that reading many loads none of their states."""

from typing import Any

from domain.journey.play import Views
from domain.journey.state import Status
from domain.timeline.projection import Projection
from domain.timeline.standing import ActiveRanges
from domain.values import Value


class Progress(Value):
    """How far a journey has come, for one audience."""

    status: Status
    leg: int
    version: int


class Outline(Value):
    """It holds for as long as the commit with this `position` and `stamp` is the journey's last."""

    position: int
    stamp: int
    progress: Views[Progress]
    active_for_players: ActiveRanges


def outline_of(projection: Projection[Any]) -> Outline:
    views, counters = projection.views, projection.counters
    progress = Views(
        Progress(views.gm.status, views.gm.leg, counters.gm.version),
        Progress(views.public.status, views.public.leg, counters.public.version),
    )
    return Outline(projection.position, counters.gm.stamp, progress, counters.public.active)
