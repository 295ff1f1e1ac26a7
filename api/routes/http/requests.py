"""Reading bodies and queries strictly. Litestar would take "3" for 3, and ignore a misspelt parameter."""

from collections.abc import AsyncIterator
from functools import cache
from typing import IO, Any, cast
from urllib.parse import parse_qs

import litestar
import msgspec
from litestar import MediaType
from litestar.exceptions import MethodNotAllowedException
from litestar.exceptions.http_exceptions import RequestEntityTooLarge
from litestar.handlers import HTTPRouteHandler
from litestar.types import Empty
from msgspec.structs import fields

from api.routes.http.authentication import services_of
from api.routes.http.body_limits import body_limit
from api.routes.http.guards import MEMBERS, roles_of
from api.routes.http.handlers import parameter_type
from api.routes.http.problems import WrongMediaType
from api.routes.http.spooling import LARGE, load_body, spool_body
from api.service import vocabulary
from api.service.services import Services
from api.service.session import Session
from domain.decoding import decode
from domain.errors import Absent, Invalid
from domain.shorthand.expanding import with_shorthand, written_out
from domain.shorthand.vocabulary import Vocabulary
from domain.validation import HOLDS_NUL, find_fault, not_among
from domain.values import MAX_NAME, Value


class NoParams(Value):
    """The query of a handler that takes none."""


class Request(litestar.Request[Session | None, str, Any]):
    async def body(self) -> bytes:
        """Litestar asks for it after the guards, and before any dependency checks the session."""
        if self._body is Empty:
            if self._longest_body() <= LARGE:
                self._body = await _gathered(self._chunks())
            else:
                self._body = await load_body(self.scope, await self.spooled())
        return self._body

    async def spooled(self) -> IO[bytes]:
        """The body as a file, which lasts until the handler returns."""
        return await spool_body(self.scope, self._chunks(), self._longest_body())

    async def json(self) -> Any:
        """As the type of the handler's `data`."""
        return await self.json_as(parameter_type(self.route_handler, "data"))

    async def json_as(self, kind: object) -> Any:
        if self.content_type[0] != MediaType.JSON:
            raise WrongMediaType("Send the body as application/json, and label it so.")
        body = await self.body()
        if self.scope.get("user") and (plain := with_shorthand(body, kind)):
            body = written_out(plain, kind, await self._vocabulary(plain))
        return decode(body, kind)

    @property
    def services(self) -> Services:
        return services_of(self)

    def params(self) -> Any:
        """The query, as the type of the handler's `params`."""
        handler = self.route_handler
        kind = parameter_type(handler, "params") or NoParams
        query, known = self._query(), kind.__struct_encode_fields__
        if takes_view(handler):
            known += ("view",)
        if unknown := [name for name in query if name not in known]:
            raise _wrong(unknown[0], not_among(known))
        given = {name: _value(name, each, kind) for name, each in query.items() if name != "view"}
        try:
            params = msgspec.convert(given, kind, strict=False)
        except msgspec.ValidationError:
            fault = find_fault(given, kind, strict=False)
            raise _wrong(fault.path[0].key, fault.complaint) from None
        if nulls := [name for name in given if getattr(params, name) is None]:
            raise _wrong(nulls[0], "cannot be null; leave it out")
        return params

    def as_player(self) -> bool:
        """Whether the query asks for the players' view."""
        views = self._query().get("view") if takes_view(self.route_handler) else None
        if views not in (None, ["player"]):
            raise _wrong("view", "needs to be player")
        return bool(views)

    async def _vocabulary(self, body: dict[str, object]) -> Vocabulary:
        assert self.user
        return await vocabulary.of_request(
            await self.services.repository.read(self.user), self.path_params, body
        )

    def _longest_body(self) -> int:
        limit = body_limit(self.route_handler)
        if (length := self.content_length) is None:
            return limit if "transfer-encoding" in self.headers else 0
        if length > limit:
            raise RequestEntityTooLarge
        return length

    async def _chunks(self) -> AsyncIterator[bytes]:
        room = body_limit(self.route_handler)
        async for chunk in self.stream():
            if (room := room - len(chunk)) < 0:
                raise RequestEntityTooLarge
            yield chunk

    def _query(self) -> dict[str, list[str]]:
        query = self.scope["query_string"]
        return parse_qs(query.decode("utf-8", "replace"), keep_blank_values=True) if query else {}


async def refuse_stray_input(request: litestar.Request[Any, Any, Any]) -> None:
    """For what no parameter of the handler reads. An operation that needs no token ignores its query."""
    if "\0" in request.scope["path"]:
        raise Absent("There is nothing at this path.")
    if request.method == "OPTIONS":
        # No preflight comes this far, and Litestar's own answer would list only some of a path's methods.
        route = next(
            each for each in request.app.routes if each.path_format == request.scope["path_template"]
        )
        raise MethodNotAllowedException(headers={"allow": ", ".join(route.methods)})
    handler = request.route_handler
    if request.scope["query_string"] and roles_of(handler) and not parameter_type(handler, "params"):
        cast("Request", request).params()


def takes_view(handler: HTTPRouteHandler) -> bool:
    """The GM can ask for the players' view of whatever a spectator may read."""
    return roles_of(handler) == MEMBERS.roles


async def _gathered(chunks: AsyncIterator[bytes]) -> bytes:
    """Not as a list, in which a trickle of tiny chunks would take many times their size."""
    body = bytearray()
    async for chunk in chunks:
        body += chunk
    return bytes(body)


def _value(name: str, values: list[str], kind: type[Value]) -> str | list[str]:
    if any("\0" in each for each in values):
        raise _wrong(name, HOLDS_NUL)
    if name in _repeatable(kind):
        return values
    if len(values) > 1:
        raise _wrong(name, "is given twice")
    return values[0]


@cache
def _repeatable(kind: type[Value]) -> frozenset[str]:
    return frozenset(field.encode_name for field in fields(kind) if field.default == ())


def _wrong(name: str, complaint: str) -> Invalid:
    return Invalid(f"The query parameter {name[:MAX_NAME]} {complaint}.")
