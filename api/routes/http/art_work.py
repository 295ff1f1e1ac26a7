"""Pictures that may have a world's art under them."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from api.routes.http.map_work import run_heavy, run_on_maps
from api.routes.http.requests import Request
from api.service import images
from api.service.repository import CampaignReader
from domain.land.art import Illustrator
from domain.world.reading import WorldReading

T = TypeVar("T")
R = TypeVar("R")


async def run_with_art(
    request: Request,
    reader: CampaignReader,
    world: WorldReading | None,
    load: Callable[[], Awaitable[T]],
    job: Callable[[T, Illustrator | None], R],
    is_heavy: Callable[[T], bool],
) -> R:
    """As `run_on_maps`. `world` is the one whose art is wanted, and cutting that out is always heavy."""
    if world is None or world.secret.art is None:
        return await run_on_maps(request, load, lambda loaded: job(loaded, None), is_heavy)

    async def load_both() -> tuple[T, Illustrator]:
        return await load(), await images.illustrator(request.services, reader, world)

    return await run_heavy(request, load_both, lambda both: job(*both))
