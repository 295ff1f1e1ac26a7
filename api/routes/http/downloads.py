"""Replies that are files to save."""

import asyncio
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass

from litestar.datastructures import MutableScopeHeaders
from litestar.types import Receive, Scope, Send

from api.routes.http.responses import attachment
from api.store.database import Unavailable
from domain.errors import Rejected

logger = logging.getLogger("cairnway")


@dataclass(slots=True)
class Download:
    """A file sent piece by piece, no faster than it is taken.

    Litestar's own stream would cancel a piece half read when the client goes, and that can lose a pooled
    connection. This one stops between pieces.
    """

    pieces: AsyncIterator[bytes]
    media_type: str
    filename: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = MutableScopeHeaders()
        headers.update({"content-type": self.media_type} | attachment(self.filename))
        await send({"type": "http.response.start", "status": 200, "headers": headers.headers})
        gone = asyncio.create_task(_disconnection(receive))
        try:
            while (
                scope.get("method") != "HEAD" and not gone.done() and (piece := await anext(self.pieces, b""))
            ):
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body", "body": b"", "more_body": False})
        except (Rejected, Unavailable) as error:
            # Left unfinished, the reply is cut off, and so the client knows that it failed.
            logger.warning("The download of %s was cut short: %r", self.filename, error)
        finally:
            gone.cancel()


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
