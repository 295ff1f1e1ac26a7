"""Replies that are sent no faster than they are taken."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Iterator
from dataclasses import dataclass

from litestar.datastructures import MutableScopeHeaders
from litestar.types import HTTPResponseStartEvent, Receive, Scope, Send

from api.routes.http.authentication import Connection, services_of
from api.routes.http.capacity import capacity_of, payer
from api.routes.http.responses import attachment
from api.store.database import Unavailable
from domain.errors import Rejected

SLICE = 32 * 2**10
_BATCH = 128 * 2**10

logger = logging.getLogger("cairnway")


@dataclass(slots=True)
class Download:
    """A file to save, which is made piece by piece. It holds one piece at a time."""

    pieces: AsyncIterator[bytes]
    media_type: str
    filename: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = start_of(self.media_type, attachment(self.filename))
        with capacity_of(scope).downloads.holding(payer(scope), 1):
            try:
                await send_in_slices(start, self.pieces, scope, receive, send)
            except (Rejected, Unavailable) as error:
                # Left unfinished, the reply is cut off, and so the client knows that it failed.
                logger.warning("The download of %s was cut short: %r", self.filename, error)


def batches(pieces: Iterable[str]) -> Iterator[bytes]:
    """A write drops the interpreter's lock and takes it straight back, so many would starve the loop."""
    batch, size = [], 0
    for piece in pieces:
        batch.append(piece)
        size += len(piece)
        if size >= _BATCH:
            yield "".join(batch).encode()
            batch, size = [], 0
    yield "".join(batch).encode()


async def made_in_thread(request: Connection, pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    threads, campaign = services_of(request).threads, payer(request.scope)
    while (piece := await threads.run(campaign, lambda: next(pieces, None))) is not None:
        yield piece


def start_of(media_type: str, headers: dict[str, str]) -> HTTPResponseStartEvent:
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    encoded = MutableScopeHeaders()
    encoded.update({"content-type": media_type + charset} | headers)
    return {"type": "http.response.start", "status": 200, "headers": encoded.headers}


async def send_in_slices(
    start: HTTPResponseStartEvent, pieces: AsyncIterator[bytes], scope: Scope, receive: Receive, send: Send
) -> None:
    """It stops between pieces when the client goes, and drops a reader who takes nothing.

    Litestar's own stream would cancel a piece half read, and that can lose a pooled connection.
    """
    # A reader's progress shows only as the system's buffers empty, so they get longer than a sender does.
    patience = 2 * services_of(Connection(scope)).settings.client_timeout_seconds

    async def write(body: bytes) -> None:
        async with asyncio.timeout(patience):
            await send({"type": "http.response.body", "body": body, "more_body": bool(body)})
        # Sending to a quick reader never waits, and would keep the event loop.
        await asyncio.sleep(0)

    await send(start)
    gone = asyncio.create_task(_disconnection(receive))
    try:
        if scope.get("method") != "HEAD":
            while not gone.done() and (piece := await anext(pieces, None)) is not None:
                for offset in range(0, len(piece), SLICE):
                    await write(piece[offset : offset + SLICE])
        await write(b"")
    except TimeoutError:
        logger.warning("A reply's reader took nothing, and is dropped")
    finally:
        gone.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
