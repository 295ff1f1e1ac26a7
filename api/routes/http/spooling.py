"""Large bodies and replies wait on disk, so that a slow client holds neither memory nor a turn.

Their pieces are written and read on the event loop. That only touches the system's cache of the file, whereas
pieces that queued for a thread would pile up in memory.
"""

# Or the inner functions' annotations would be evaluated for every request.
from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from litestar import Request
from litestar.types import ASGIApp, HTTPResponseStartEvent, Message, Receive, Scope, Send

from api.routes.http.capacity import capacity_of, payer
from api.routes.http.downloads import batches, send_in_slices, start_of
from api.routes.http.problems import as_problem
from api.service.errors import Busy

LARGE = 64 * 2**10
_BORROWED = "borrowed"

logger = logging.getLogger("cairnway")


async def spool_body(scope: Scope, chunks: AsyncIterator[bytes], most: int) -> IO[bytes]:
    """Room for `most` bytes is taken first, so that no upload is refused halfway."""
    is_admin = scope.get("user") is None
    _borrowed(scope).enter_context(capacity_of(scope).disk.holding(payer(scope), most, overdraw=is_admin))
    file = _borrowed(scope).enter_context(SpooledTemporaryFile(LARGE))  # noqa: SIM115
    async for chunk in chunks:
        file.write(chunk)
    return file


async def load_body(scope: Scope, file: IO[bytes]) -> bytes:
    """A large one waits for its turn, and keeps that until its handler has finished."""
    if file.tell() > LARGE:
        await _borrowed(scope).enter_async_context(capacity_of(scope).large_bodies.turn(payer(scope)))
    file.seek(0)
    return await asyncio.to_thread(file.read)


def _borrowed(scope: Scope) -> AsyncExitStack:
    """`spooling` gives it all back."""
    stack: AsyncExitStack = scope["state"].setdefault(_BORROWED, AsyncExitStack())
    return stack


def spool(pieces: Iterable[bytes]) -> IO[bytes]:
    with ExitStack() as on_failure:
        file = on_failure.enter_context(SpooledTemporaryFile(LARGE))
        for piece in pieces:
            if len(piece) > LARGE:
                # Or it would be copied in memory first.
                file.rollover()
            file.write(piece)
        on_failure.pop_all()
    return file


@dataclass(slots=True)
class SpooledReply:
    """An ASGI application that sends what `spool` wrote."""

    start: HTTPResponseStartEvent
    file: IO[bytes]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = self.file.tell()
        # Any other request may have changed something, and its sender must hear of that.
        overdraw = size <= LARGE or scope.get("method") not in ("GET", "HEAD")
        try:
            with self.file, capacity_of(scope).disk.holding(payer(scope), size, overdraw=overdraw):
                await send_in_slices(self.start, self._pieces(), scope, receive, send)
        except Busy as refusal:
            # Litestar takes the reply to have started, and would not answer an exception.
            request = Request[Any, Any, Any](scope)
            await as_problem(request, refusal).to_asgi_response(None, request)(scope, receive, send)

    async def _pieces(self) -> AsyncIterator[bytes]:
        self.file.seek(0)
        while piece := self.file.read(LARGE):
            yield piece


def document(content: Iterable[str] | bytes, media_type: str, *, with_images: bool = False) -> SpooledReply:
    """Call it in a thread. Opened on its own, such as a picture in a tab, it can run and load nothing."""
    content = content.encode() if isinstance(content, str) else content
    file = spool([content] if isinstance(content, bytes) else batches(content))
    policy = "default-src 'none'" + ("; img-src data:" if with_images else "")
    headers = {"content-length": str(file.tell()), "content-security-policy": policy}
    return SpooledReply(start_of(media_type, headers), file)


def spooling(app: ASGIApp) -> ASGIApp:
    """Keeps a reply back until its handler has let go of everything. One sent in parts passes straight on."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        kept: list[Any] = []
        streaming = False

        async def keep(message: Message) -> None:
            nonlocal streaming
            kept.append(message)
            streaming = streaming or bool(message.get("more_body"))
            while streaming and kept:
                await send(kept.pop(0))

        try:
            await app(scope, receive, keep)
        finally:
            if borrowed := scope["state"].pop(_BORROWED, None):
                await borrowed.aclose()
        if kept and len(kept[-1].get("body", b"")) > LARGE and (reply := _moved_to_disk(kept)):
            await reply(scope, receive, send)
        for message in kept:
            await send(message)

    return handle


def _moved_to_disk(messages: list[Any]) -> SpooledReply | None:
    start, end = messages
    try:
        file = spool([end["body"]])
    except OSError as error:
        logger.warning("A reply is sent from memory, since it could not be spooled: %s", error.strerror)
        return None
    messages.clear()
    return SpooledReply(start, file)
