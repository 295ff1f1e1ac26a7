"""One request, as a handler sees it."""

import re
from collections.abc import AsyncIterator

from litestar.types import HTTPScope, Receive

from api.routes.http.problems import Unreadable
from api.service.credentials import Intent
from api.service.host import Host
from api.service.seats import Opened, Seat
from api.service.writing import Expected
from domain.errors import TooLarge

MAX_REQUEST = 2**20

_VERSION_TAG = re.compile(r'(?<!/)"(?:(gm|public)-)?(\d{1,18})"')


class Visit:
    """`seat` is set for a campaign's token. `content` is the body, once it has been read."""

    seat: Seat

    def __init__(self, host: Host, scope: HTTPScope, receive: Receive) -> None:
        self.host = host
        self.scope = scope
        self.path: dict[str, str] = scope["path_params"]
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.token = ""
        self.admin = False
        self.content = b""
        self._receive = receive
        self._size = 0
        self._more = True

    def header(self, name: bytes) -> str:
        return self.headers.get(name, b"").decode("latin-1")

    @property
    def media_type(self) -> str:
        return self.header(b"content-type").partition(";")[0].strip().lower()

    def intent(self) -> Intent:
        """Ask after the body has been read, since it is part of what a repeat must match."""
        key = self.headers.get(b"idempotency-key")
        if not key:
            return Intent()
        scope = self.scope
        request = (f"{scope['method']} {scope['path']}".encode(), scope["query_string"], self.content)
        return Intent(self.token, key, b"\n".join(request))

    def expected_versions(self) -> Expected:
        """Those in `If-Match`: the caller's own ETags, or bare versions in quotes."""
        condition = self.header(b"if-match").strip()
        if condition in ("", "*"):
            return None
        own = ("", audience(gm=self.seat.gm))
        return {int(version) for whose, version in _VERSION_TAG.findall(condition) if whose in own}

    def already_has(self, etag: bytes) -> bool:
        return etag in self.headers.get(b"if-none-match", b"")

    async def journey(self) -> Opened:
        return await self.seat.open(self.path["journey_id"])

    async def read(self, limit: int = MAX_REQUEST) -> bytes:
        pieces = []
        while self._more:
            pieces.append(await self._next_piece(limit))
        self.content = b"".join(pieces)
        return self.content

    async def chunks(self, limit: int) -> AsyncIterator[bytes]:
        """The body as it arrives."""
        while self._more:
            yield await self._next_piece(limit)

    async def _next_piece(self, limit: int) -> bytes:
        """A body that says it is too long is refused unread."""
        if int(self.headers.get(b"content-length", 0)) > limit:
            raise _too_large(limit)
        message = await self._receive()
        if message["type"] != "http.request":
            raise Unreadable("The connection closed before the body had arrived.")
        self._size, self._more = self._size + len(message["body"]), message["more_body"]
        if self._size > limit:
            raise _too_large(limit)
        return message["body"]


def audience(*, gm: bool) -> str:
    return "gm" if gm else "public"


def _too_large(limit: int) -> TooLarge:
    return TooLarge(f"This request's body may be at most {limit // 2**20} MiB.")
