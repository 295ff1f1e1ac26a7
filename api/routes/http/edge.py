"""What every request gets: CORS, an id, a log line and a metric. It is one layer, as every command pays."""

# Or the inner functions' annotations would be evaluated for every request.
from __future__ import annotations

from collections.abc import Awaitable
from datetime import UTC, datetime
from random import getrandbits
from time import perf_counter
from typing import cast

from litestar.types import ASGIApp, HTTPScope, Message, Receive, Scope, Send

from api.logs import REQUEST_ID, Log, RequestLine
from api.routes.http.metrics import request_timer
from api.routes.http.replies import Reply

# Any origin may call: a browser never adds a bearer token by itself, as it would a cookie.
_ANY_ORIGIN = (b"access-control-allow-origin", b"*")
_EXPOSED = (b"access-control-expose-headers", b"ETag, Location, Retry-After, X-Request-Id, *")
_PREFLIGHT = [
    (b"access-control-allow-methods", b"GET, HEAD, POST, PUT, PATCH, DELETE"),
    (b"access-control-allow-private-network", b"true"),
    (b"access-control-max-age", b"86400"),
]


def edge(app: ASGIApp, log: Log) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        http = cast("HTTPScope", scope)
        if "method" not in scope:
            return await app(scope, receive, send)
        # Random, since a counter would tell a player how many requests the GM had sent.
        request_id, began = getrandbits(64).to_bytes(8).hex(), perf_counter()
        REQUEST_ID.set(request_id)

        def send_stamped(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                stamp = (b"x-request-id", request_id.encode())
                message["headers"] = [*message["headers"], _ANY_ORIGIN, _EXPOSED, stamp]
                _note(log, http, request_id, message["status"], perf_counter() - began)
            return send(message)

        answer = (http["method"] == "OPTIONS" and _preflight(http)) or app
        return await answer(scope, receive, send_stamped)

    return serve


def _preflight(scope: HTTPScope) -> Reply | None:
    headers = dict(scope["headers"])
    if b"access-control-request-method" not in headers:
        return None
    asked = headers.get(b"access-control-request-headers", b"Authorization, *")
    allowed = [(b"access-control-allow-headers", asked), (b"vary", b"Access-Control-Request-Headers")]
    return Reply(status=204, headers=[*_PREFLIGHT, *allowed])


def _note(log: Log, scope: HTTPScope, request_id: str, status: int, seconds: float) -> None:
    # Never the path or the query, which hold whatever the caller put there.
    method, route = scope["method"], scope.get("path_template", "-")
    request_timer(method, route, status)(seconds)
    if log.takes_requests:
        campaign, actor = scope["state"].get("caller", (None, None))
        ms = int(seconds * 100_000) / 100
        log.lines.append(
            RequestLine(datetime.now(UTC), request_id, method, route, status, ms, campaign, actor)
        )
