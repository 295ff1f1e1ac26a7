"""What every request gets: an id, a log line and a metric.

It wraps the whole application, since Litestar's own middleware never sees a 404, a 405 or a preflight.
"""

# Or the inner functions' annotations would be evaluated for every request.
from __future__ import annotations

from collections.abc import Awaitable
from random import getrandbits
from time import perf_counter

import structlog
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from structlog.contextvars import bind_contextvars

from api.routes.http.metrics import request_timer

logger = structlog.get_logger()


def observed(app: ASGIApp) -> ASGIApp:
    async def observe(scope: Scope, receive: Receive, send: Send) -> None:
        if "method" not in scope:
            return await app(scope, receive, send)
        # Random, since a counter would tell a player how many requests the GM had sent.
        request_id, began = getrandbits(64).to_bytes(8).hex(), perf_counter()
        bind_contextvars(request_id=request_id)

        def send_stamped(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
                _note(scope, request_id, message["status"], perf_counter() - began)
            return send(message)

        return await app(scope, receive, send_stamped)

    return observe


def _note(scope: Scope, request_id: str, status: int, seconds: float) -> None:
    # Never the path or the query, which hold whatever the caller put there.
    method, route = scope.get("method"), scope.get("path_template", "-")
    request_timer(method, route, status)(seconds)
    ms, caller = int(seconds * 100_000) / 100, scope["state"].get("caller", {})
    logger.info(None, request_id=request_id, method=method, route=route, status=status, ms=ms, **caller)
