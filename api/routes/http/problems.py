"""Errors, as RFC 9457 problems."""

import logging
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from api.routes.http.replies import Reply, encode
from api.service.errors import Busy, Stale, Unauthorized
from api.store.database import Unavailable
from domain.errors import Absent, Forbidden, Invalid, Refused, Rejected, TooLarge
from domain.timeline.amending.conflicts import Conflict, Conflicted
from domain.values import Value

PROBLEM_JSON = "application/problem+json"

logger = logging.getLogger("cairnway")


class Problem(Value, omit_defaults=True):
    """Why a request failed, per RFC 9457."""

    type: Annotated[str, Meta(description="Stable, so a program can switch on it.")]
    title: str
    status: int
    detail: Annotated[str, Meta(description="What to do about it, fit to show a player. Plain text.")]
    pointer: Annotated[str | None, Meta(description="The body's invalid field, as a JSON Pointer.")] = None
    conflicts: Annotated[tuple[Conflict, ...], Meta(description="What stops an amendment.")] = ()


class Unreadable(Rejected):
    """The request is not well formed."""


class WrongMethod(Rejected):
    """The resource has no such operation."""

    def __init__(self, allowed: list[str]) -> None:
        super().__init__(f"This resource takes {', '.join(allowed)}.")
        self.allowed = allowed


class WrongMediaType(Rejected):
    """The body is not of a type that the operation reads."""


# Each status has one type, whose name is part of the API.
KINDS = {
    400: ("unreadable", "The request cannot be read"),
    401: ("unauthorized", "No valid token"),
    403: ("forbidden", "Not yours to do"),
    404: ("not-found", "No such thing"),
    405: ("method-not-allowed", "No such operation"),
    409: ("against-the-rules", "Against the rules, as things stand"),
    412: ("stale-version", "It has changed since it was read"),
    413: ("too-large", "Past a limit of size"),
    415: ("unsupported-media-type", "The body is of the wrong type"),
    422: ("invalid", "A field is invalid"),
    429: ("too-many-requests", "Too many requests"),
    500: ("internal", "The service failed"),
    503: ("unavailable", "The database is away"),
}

_STATUSES: dict[type, int] = {
    Unreadable: 400,
    Unauthorized: 401,
    Forbidden: 403,
    Absent: 404,
    WrongMethod: 405,
    Refused: 409,
    Stale: 412,
    TooLarge: 413,
    WrongMediaType: 415,
    Invalid: 422,
    Busy: 429,
    Unavailable: 503,
}

_DETAILS = {
    500: "Something went wrong in the service. Its log has the cause, under this reply's X-Request-Id.",
    503: "Try again shortly. A command may have been stored, so repeat it with the same Idempotency-Key.",
}


def problem(status: int, detail: str) -> Problem:
    name, title = KINDS[status]
    return Problem(f"urn:cairnway:problem:{name}", title, status, detail)


def problem_reply(error: Exception) -> Reply:
    status = next((_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES), 500)
    if status == 500:
        logger.error("A request failed", exc_info=error)
    body = problem(status, _DETAILS.get(status) or str(error))
    if isinstance(error, Invalid) and error.pointer:
        body = replace(body, pointer=error.pointer)
    if isinstance(error, Conflicted):
        body = replace(body, conflicts=error.conflicts)
    return Reply(encode(body), status, PROBLEM_JSON, _headers(error))


def _headers(error: Exception) -> list[tuple[bytes, bytes]]:
    match error:
        case Unauthorized():
            return [(b"www-authenticate", b"Bearer")]
        case WrongMethod():
            return [(b"allow", ", ".join(error.allowed).encode())]
        case Busy():
            return [(b"retry-after", b"%d" % error.retry_after)]
        case Unavailable():
            return [(b"retry-after", b"1")]
    return []
