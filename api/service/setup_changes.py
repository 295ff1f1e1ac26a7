"""Noticing the changes to a campaign that append no event: to its people, invitations, maps and quota."""

import asyncio

from api.store.database import Database
from api.store.heads import Head
from api.store.invitations import seconds_until_a_lapse


class SetupWatch:
    """Each such change draws a new epoch, except that an invitation lapses by the database's clock alone."""

    def __init__(self, database: Database, campaign: str, head: Head, wakeup: asyncio.Event) -> None:
        self._database = database
        self._campaign = campaign
        self._epoch = head.epoch
        self._wakeup = wakeup
        self._begun = False
        self._lapsed = False
        self._timer: asyncio.TimerHandle | None = None

    async def has_changed(self, head: Head) -> bool:
        """Since it was last asked. If an invitation lapses meanwhile, it sets `wakeup`."""
        changed = self._lapsed or head.epoch != self._epoch
        if changed or not self._begun:
            self._begun, self._lapsed, self._epoch = True, False, head.epoch
            await self._time_next_lapse()
        return changed

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _time_next_lapse(self) -> None:
        self.stop()
        async with self._database.connection() as connection:
            seconds = await seconds_until_a_lapse(connection, self._campaign)
        if seconds is not None:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._lapse)

    def _lapse(self) -> None:
        self._lapsed = True
        self._wakeup.set()
