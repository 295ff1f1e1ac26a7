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
    """A heavy job lets go of its maps while it waits, or a queue would hold more of them than the cache."""
    threads, campaign = request.services.threads, payer(request.scope)
    loaded = await load()
    if not is_heavy(loaded):
        return await threads.run(campaign, partial(job, loaded))
    del loaded
    async with capacity_of(request.scope).large_maps.turn(campaign):
        return await threads.run(campaign, partial(job, await load()), heavy=True)
