"""Replies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

import msgspec
from litestar.types import Receive, Scope, Send
from msgspec import Meta

from domain.values import Id, Value

JSON = "application/json"

T = TypeVar("T")
K = TypeVar("K")
Headers = Sequence[tuple[bytes, bytes]]
Limit = Annotated[int, Meta(ge=1, le=1_000, description="How many to give at most.")]

encode = msgspec.json.Encoder().encode


@dataclass(slots=True)
class Reply:
    """A whole reply, as an ASGI application."""

    body: bytes = b""
    status: int = 200
    media_type: str = JSON
    headers: Headers = ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*self.headers]
        if self.status not in (204, 304):
            headers += [
                (b"content-type", self.media_type.encode()),
                (b"content-length", b"%d" % len(self.body)),
            ]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


def ok(value: object, headers: Headers = ()) -> Reply:
    return Reply(encode(value), headers=headers)


def created(value: object, location: str, headers: Headers = ()) -> Reply:
    return Reply(encode(value), 201, headers=[*headers, (b"location", location.encode())])


def no_content() -> Reply:
    return Reply(status=204)


def not_modified(etag: bytes) -> Reply:
    return Reply(status=304, headers=[(b"etag", etag)])


def picture(svg: str) -> Reply:
    # Opened on its own, a picture is a document; this keeps it from running or loading anything.
    headers = [(b"content-security-policy", b"default-src 'none'")]
    return Reply(svg.encode(), media_type="image/svg+xml", headers=headers)


class Page(Value, Generic[T, K]):
    """Part of a list."""

    items: Sequence[T]
    next: Annotated[K | None, Meta(description="The following page's `after`; null on the last page.")]


class ById(Value, kw_only=True):
    """The query of a list whose things have ids."""

    after: Annotated[Id | None, Meta(description="The previous page's `next`.")] = None
    limit: Limit = 100

    def among(self, ids: Sequence[str]) -> Sequence[str]:
        """This page's ids, and one more if another page follows."""
        start = 0 if self.after is None else ids.index(self.after) + 1 if self.after in ids else len(ids)
        return ids[start : start + self.limit + 1]


def page(found: Sequence[T], limit: int, cursor: Callable[[T], K]) -> Page[T, K]:
    """`found` holds one more than `limit` if another page follows."""
    return Page(found[:limit], cursor(found[limit - 1]) if len(found) > limit else None)
