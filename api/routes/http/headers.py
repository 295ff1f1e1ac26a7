"""The headers that make a request conditional, or safe to repeat."""

import re
from typing import Annotated

from litestar.params import HeaderParameter

from api.routes.http.requests import Request
from api.service.credentials import Idempotency
from api.service.repository import LoadedJourney
from api.service.versions import Expected, view_tag, without_view_mark
from domain.journey.state import JourneyView

IdempotencyKey = Annotated[
    str,
    HeaderParameter(
        name="Idempotency-Key", description="Any string. A repeat gets the first answer, and rolls nothing."
    ),
]
IfMatch = Annotated[str, HeaderParameter(name="If-Match", description="Act only if it still has this ETag.")]
IfNoneMatch = Annotated[
    str, HeaderParameter(name="If-None-Match", description="Answer 304 if it still has this ETag.")
]

_TAG = re.compile(r'(W/)?"([^"]*)"')


def idempotency_of(request: Request, key: str, content: bytes) -> Idempotency:
    """A repeat must match the method, the path, the query and the `content`, which stands for the body."""
    if not key:
        return Idempotency()
    scope = request.scope
    parts = (f"{scope['method']} {scope['path']}".encode(), scope["query_string"], content)
    # Two people may come up with one key, and a bot that acts for both must not confuse them.
    sender = f"{request.auth} {user.acting_as}" if (user := request.user) and user.acting_as else request.auth
    return Idempotency(sender, key.encode("latin-1"), b"\n".join(parts))


def etag(journey: LoadedJourney, view: JourneyView, variant: str = "") -> str:
    return f'"{view_tag(journey, view, variant)}"'


def expected(if_match: str) -> Expected | None:
    """It takes the caller's own ETags, or bare versions in quotes."""
    if if_match in ("", "*"):
        return None
    return {without_view_mark(tag) for weak, tag in _TAG.findall(if_match) if not weak}


def already_has(if_none_match: str, tag: str) -> bool:
    return if_none_match == "*" or tag in if_none_match
