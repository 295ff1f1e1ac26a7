"""What a process lends to large transfers: disk, turns in memory, and places for downloads."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from litestar.types import Scope

from api.service.errors import Busy
from api.service.threads import CampaignLocks

_MIB = 2**20
_RETRY_SECONDS = 5


class Budget:
    """A campaign that holds none of it is never refused, so others cannot shut it out."""

    def __init__(self, *, campaign: int, process: int) -> None:
        self._for_campaign = campaign
        self._for_process = process
        self._held = Counter[str]()

    @contextmanager
    def holding(self, campaign: str, amount: int, *, overdraw: bool = False) -> Iterator[None]:
        held = self._held[campaign]
        room = min(self._for_campaign - held, self._for_process - self._held.total())
        if held and amount > room and not overdraw:
            raise Busy("Too many uploads and downloads are under way; wait, and try again.", _RETRY_SECONDS)
        self._held += {campaign: amount}
        try:
            yield
        finally:
            self._held -= {campaign: amount}


class Turns:
    """One at a time for each campaign, so that none can take all of the process's."""

    def __init__(self, *, process: int) -> None:
        self._campaigns = CampaignLocks()
        self._process = asyncio.Semaphore(process)

    @asynccontextmanager
    async def turn(self, campaign: str) -> AsyncIterator[None]:
        async with self._campaigns[campaign], self._process:
            yield


class Capacity:
    def __init__(self) -> None:
        self.disk = Budget(campaign=256 * _MIB, process=1_024 * _MIB)
        self.downloads = Budget(campaign=64, process=256)
        self.large_bodies = Turns(process=3)
        self.large_maps = Turns(process=2)


def capacity_of(scope: Scope) -> Capacity:
    capacity: Capacity = scope["litestar_app"].state["capacity"]
    return capacity


def payer(scope: Scope) -> str:
    """The caller's campaign. Those who have none count as one."""
    return session.campaign if (session := scope.get("user")) else ""
