"""Sharing out the event loop's time among those who send in bulk."""

import asyncio
from typing import ClassVar

from uvicorn.protocols.http.flow_control import FlowControl

_BULK = 16 * 2**10
_BYTES_A_SECOND = 100 * 2**20


class PacedFlow(FlowControl):
    """After a large read a connection rests, so that together they keep to the process's rate.

    Otherwise each round of the loop would empty every socket, and a command needs several rounds.
    """

    _free_at: ClassVar[float] = 0
    _resting = False
    _wanted = True

    def note_read(self, size: int) -> None:
        if size >= _BULK and not self._resting:
            loop = asyncio.get_running_loop()
            PacedFlow._free_at = max(PacedFlow._free_at, loop.time()) + size / _BYTES_A_SECOND
            loop.call_at(PacedFlow._free_at, self._wake)
            self._resting = True
            super().pause_reading()

    def pause_reading(self) -> None:
        self._wanted = False
        super().pause_reading()

    def resume_reading(self) -> None:
        self._wanted = True
        if not self._resting:
            super().resume_reading()

    def _wake(self) -> None:
        self._resting = False
        if self._wanted and not self._transport.is_closing():
            super().resume_reading()
