"""Long work on a campaign's maps."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from api.routes.http.capacity import capacity_of, payer
from api.routes.http.requests import Request

T = TypeVar("T")
R = TypeVar("R")


async def run_on_maps(
    request: Request, load: Callable[[], Awaitable[T]], job: Callable[[T], R], is_heavy: Callable[[T], bool]
) -> R:
    loaded = await load()
    if not is_heavy(loaded):
        return await request.services.threads.run(payer(request.scope), partial(job, loaded))
    del loaded
    return await run_heavy(request, load, job)


async def run_heavy(request: Request, load: Callable[[], Awaitable[T]], job: Callable[[T], R]) -> R:
    """It loads only once it has its turn, or a queue would hold more than the caches do."""
    threads, campaign = request.services.threads, payer(request.scope)
    async with capacity_of(request.scope).large_maps.turn(campaign):
        return await threads.run(campaign, partial(job, await load()), heavy=True)
