"""A reply of server-sent events."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import quote

from litestar.types import Receive, Scope, Send

from api.routes.http.metrics import OPEN_STREAMS, SLOW_READERS
from api.service.errors import Unauthorized
from api.service.following import Follower
from api.service.wire import on_the_wire
from api.store.database import Unavailable
from domain.errors import Damaged, Forbidden
from domain.timeline.entries import Entry

EVENT_STREAM = "text/event-stream"

_HEADERS = [
    (b"content-type", EVENT_STREAM.encode()),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
]
_OPENING = b"retry: 1000\nid: %d\n\n"
_HEARTBEAT = b": heartbeat\n\n"
_SETUP_CHANGED = b"event: setup_changed\ndata: {}\n\n"
_SLICE = 64 * 1024
# JSON escapes CR and LF, so no text can begin a field of its own. Some clients break lines at these too.
_OTHER_LINE_BREAKS = {chr(point).encode(): b"\\u%04x" % point for point in (0x85, 0x2028, 0x2029)}

logger = logging.getLogger("cairnway")


def frame(found: Iterable[Entry]) -> bytes:
    framed = b"".join(
        [b"id: %d\ndata: %b\n\n" % (each.envelope.position, bytes(on_the_wire(each))) for each in found]
    )
    for line_break, escape in _OTHER_LINE_BREAKS.items():
        framed = framed.replace(line_break, escape)
    return framed


class EventStream:
    """An ASGI application. A reader that takes nothing for three heartbeats is dropped, and can resume.

    Litestar's `ServerSentEvent` waits on such a reader for ever, and cancels a query when a client goes.
    """

    def __init__(self, follower: Follower, heartbeat_seconds: float) -> None:
        self._follower = follower
        self._heartbeat_seconds = heartbeat_seconds
        self._heartbeat_due = False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cursor = self._follower.cursor
        after_id = [(b"cairnway-after-id", quote(cursor.event_id).encode())] if cursor.event_id else []
        reader = asyncio.create_task(self._keep_time(receive))
        try:
            with OPEN_STREAMS.track_inprogress():
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS + after_id})
                await self._write(send, _OPENING % self._follower.start)
                with suppress(Unauthorized, Forbidden, Unavailable):
                    while scope.get("method") == "GET" and (chunk := await self._next(reader)):
                        await self._write(send, chunk)
                await self._write(send, b"")
        except TimeoutError:
            SLOW_READERS.inc()
            logger.warning("A stream's reader was too slow, and is dropped")
        except Damaged:
            logger.exception("A stream ends at an event that cannot be read")
            await self._write(send, b"")
        finally:
            reader.cancel()
            await self._follower.leave()

    async def _next(self, reader: asyncio.Task[None]) -> bytes | None:
        wakeup = self._follower.wakeup
        while not reader.done():
            wakeup.clear()
            chunk = await self._follower.read()
            if chunk is not None and await self._follower.setup_has_changed():
                chunk += _SETUP_CHANGED
            if chunk != b"":
                return chunk
            if self._heartbeat_due:
                self._heartbeat_due = False
                return _HEARTBEAT
            await wakeup.wait()
        return None

    async def _write(self, send: Send, chunk: bytes) -> None:
        for start in range(0, len(chunk) or 1, _SLICE):
            body = chunk[start : start + _SLICE]
            async with asyncio.timeout(3 * self._heartbeat_seconds):
                await send({"type": "http.response.body", "body": body, "more_body": bool(body)})

    async def _keep_time(self, receive: Receive) -> None:
        """Until the reader goes. Heartbeats follow the clock alone, so they tell nothing of secrets."""
        while True:
            try:
                async with asyncio.timeout(self._heartbeat_seconds):
                    while (await receive())["type"] != "http.disconnect":
                        pass
                return
            except TimeoutError:
                self._heartbeat_due = True
            finally:
                self._follower.wakeup.set()
