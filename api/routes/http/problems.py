"""Errors, as RFC 9457 problems."""

import logging
from typing import Annotated, Any

from litestar import Request, Response
from litestar.exceptions import (
    HTTPException,
    InternalServerException,
    MethodNotAllowedException,
    NotFoundException,
    ValidationException,
)
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from msgspec import Meta
from msgspec.structs import replace

from api.routes.http.body_limits import body_limit
from api.service.errors import Busy, Stale, Unauthorized
from api.store.database import Unavailable
from domain.describing import either
from domain.errors import Absent, Damaged, Forbidden, Invalid, Refused, Rejected, TooLarge, Unreadable
from domain.games import COMMANDS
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


class WrongMediaType(Rejected):
    """The body is not of a type that the operation reads."""


# Each status has one type, whose name is part of the API.
KINDS = {
    400: ("unreadable", "The request cannot be read"),
    401: ("unauthorized", "No valid token"),
    403: ("forbidden", "Not yours to do"),
    404: ("not-found", "No such thing"),
    405: ("method-not-allowed", "No such operation"),
    408: ("timeout", "The request came too slowly"),
    409: ("against-the-rules", "Against the rules, as things stand"),
    412: ("stale-version", "It has changed since it was read"),
    413: ("too-large", "Past a limit of size"),
    415: ("unsupported-media-type", "The body is of the wrong type"),
    422: ("invalid", "A field is invalid"),
    429: ("too-many-requests", "Too many requests"),
    431: ("headers-too-large", "The headers are too large"),
    500: ("internal", "The service failed"),
    503: ("unavailable", "The database cannot be used"),
}

_STATUSES: dict[type, int] = {
    Unreadable: 400,
    Unauthorized: 401,
    Forbidden: 403,
    Absent: 404,
    Refused: 409,
    Stale: 412,
    TooLarge: 413,
    WrongMediaType: 415,
    Invalid: 422,
    Busy: 429,
    Unavailable: 503,
}

_DETAILS = {
    500: "Something went wrong in the service. Its log has the cause, under this request's id.",
    503: "Try again shortly. A command may have been stored, so repeat it with the same idempotency key.",
}


def problem(status: int, detail: str) -> Problem:
    name, title = KINDS[status]
    return Problem(f"urn:cairnway:problem:{name}", title, status, detail)


def as_problem(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    """The application's one exception handler."""
    body = _litestars(request, error) or _ours(error)
    if body.status == 500:
        logger.error("A request failed", exc_info=error)
    return Response(body, status_code=body.status, media_type=PROBLEM_JSON, headers=_headers(error))


def _ours(error: Exception) -> Problem:
    if isinstance(error, Damaged):
        return problem(500, f"{error} Ask the host to run `cairnway verify`.")
    status = next((_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES), 500)
    body = problem(status, _DETAILS.get(status) or str(error))
    if isinstance(error, Invalid) and error.pointer:
        return replace(body, pointer=error.pointer)
    return replace(body, conflicts=error.conflicts) if isinstance(error, Conflicted) else body


def _litestars(request: Request[Any, Any, Any], error: Exception) -> Problem | None:
    match error:
        case NotFoundException() if request.scope["path"].rpartition("/")[0].endswith("/commands"):
            return problem(404, f"There is no such command; use {either(sorted(COMMANDS))}.")
        case NotFoundException():
            return problem(404, "There is nothing at this path.")
        case MethodNotAllowedException():
            return problem(405, f"This resource takes {_allowed(error)}.")
        case RequestEntityTooLarge():
            limit = body_limit(request.route_handler)
            size = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 2**10} KiB"
            return problem(413, f"This request's body may be at most {size}.")
        case ValidationException(extra=[{"key": "data"}]):
            # A body that was sent has been decoded strictly already, so Litestar can only have missed one.
            return problem(400, "This operation needs a JSON body, even if only {}.")
        case InternalServerException(detail="client disconnected prematurely"):
            return problem(400, "The connection closed before the body had arrived.")
        case HTTPException(detail="Invalid host header"):
            return problem(400, "This request names no valid host.")
        case HTTPException() if error.status_code in KINDS and error.status_code < 500:
            return problem(error.status_code, error.detail)
    return None


def _headers(error: Exception) -> dict[str, str]:
    match error:
        case Unauthorized():
            return {"www-authenticate": "Bearer"}
        case MethodNotAllowedException():
            return {"allow": _allowed(error)}
        case Busy():
            return {"retry-after": str(error.retry_after)}
        case Unavailable():
            return {"retry-after": "1"}
    return {}


def _allowed(error: MethodNotAllowedException) -> str:
    """Without OPTIONS, which Litestar adds everywhere."""
    return ", ".join(sorted(set((error.headers or {})["allow"].split(", ")) - {"OPTIONS"}))
