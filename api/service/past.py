"""Reading a journey's past, in the caller's view."""

from functools import partial
from typing import Any

from api.service.repository import CampaignReader, LoadedJourney
from domain.journey.state import Journey
from domain.timeline.moments import Point, point_at


async def state_at(
    reader: CampaignReader, journey: LoadedJourney, *, leg: int | None, position: int | None = None
) -> tuple[Journey, int]:
    """With its version."""
    job = partial(point_at, leg_word=journey.game.leg_word, leg=leg, position=position)
    point: Point[Any] = await reader.with_record(journey, job)
    return journey.situated(point.state), point.version
