"""Large replies of text go as gzip to a client that takes it.

Litestar's middleware sets up a compressor for every reply, however small, and compresses images and streams.
"""

# Or the inner functions' annotations would be evaluated for every request.
from __future__ import annotations

import re
import zlib
from collections.abc import Awaitable
from typing import Any

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.types import ASGIApp, HTTPResponseStartEvent, Receive, Scope, Send

# A command's reply is smaller, and would take longer to compress than to send.
_SMALLEST = 16 * 2**10
_TEXT = re.compile(r"^text/|json|xml|javascript")
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_QUICK_LEVEL = 3
_WITH_GZIP_HEADER = 16 + zlib.MAX_WBITS


def compressing(app: ASGIApp) -> ASGIApp:
    """It goes outside `spooling`, whose slices are too small to hold up the event loop."""

    async def handle(scope: Scope, receive: Receive, send: Send) -> None:
        gzip = None

        def compress(message: Any) -> Awaitable[None]:
            nonlocal gzip
            if message["type"] == "http.response.start":
                if _is_large_text(message) and _negotiate(scope, message) and scope.get("method") != "HEAD":
                    gzip = zlib.compressobj(_QUICK_LEVEL, wbits=_WITH_GZIP_HEADER)
            elif gzip:
                body = gzip.compress(message["body"])
                message["body"] = body if message.get("more_body") else body + gzip.flush()
            return send(message)

        await app(scope, receive, compress)

    return handle


def _is_large_text(start: HTTPResponseStartEvent) -> bool:
    """A stream has no length, and so is never held back."""
    headers = dict(start["headers"])
    return int(headers.get(b"content-length", 0)) >= _SMALLEST and bool(
        _TEXT.search(headers.get(b"content-type", b"").decode())
    )


def _negotiate(scope: Scope, start: HTTPResponseStartEvent) -> bool:
    """Whether the client takes gzip. It sets the reply's headers to match."""
    headers = MutableScopeHeaders(start)
    headers.extend_header_value("vary", "Accept-Encoding")
    if not _TAKES_GZIP.search(Headers.from_scope(scope).get("accept-encoding", "")):
        return False
    headers["content-encoding"] = "gzip"
    del headers["content-length"]
    return True
