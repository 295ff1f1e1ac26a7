"""Reading a journey's past, in the caller's view."""

from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import Any

from api.service.repository import CampaignReader, LoadedJourney
from api.service.threads import Threads
from domain.journey.state import Journey
from domain.timeline.moments import Point, point_at

_PIECE_CHARACTERS = 128 * 1024


async def state_at(
    reader: CampaignReader, journey: LoadedJourney, *, leg: int | None, position: int | None = None
) -> tuple[Journey, int]:
    """With its version."""
    job = partial(point_at, leg_word=journey.game.leg_word, leg=leg, position=position)
    point: Point[Any] = await reader.with_record(journey, job)
    return point.state, point.version


async def in_pieces(threads: Threads, campaign: str, lines: Iterator[str]) -> AsyncIterator[bytes]:
    """A text as long as a record, written in a thread no faster than it is taken."""

    def piece() -> bytes:
        taken, size = [], 0
        while size < _PIECE_CHARACTERS and (line := next(lines, None)):
            taken.append(line)
            size += len(line)
        return "".join(taken).encode()

    while written := await threads.run(campaign, piece):
        yield written
