"""What the document says of each operation, read off its route handler."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from litestar import Litestar, MediaType, Response
from litestar.handlers import HTTPRouteHandler
from litestar.params import HeaderParameter

from api.routes.http.guards import roles_of
from api.routes.http.handlers import handlers_of, parameter_type, parameters
from api.routes.http.problems import Problem
from api.routes.openapi.schemas import OWN_TYPES, named_types
from domain.clashes import by_name


@dataclass(frozen=True, slots=True)
class Operation:
    """What a signature cannot say is in the handler's `opt`.

    `errors` are statuses beyond those that the rest implies. `upload` maps the media types of a body that
    is not decoded for the handler to their types, where they have any. A tuple is a choice of types.
    """

    path: str
    handler: HTTPRouteHandler

    @property
    def id(self) -> str:
        first, *rest = self.handler.handler_name.split("_")
        return first + "".join(word.capitalize() for word in rest)

    @property
    def method(self) -> str:
        (method,) = self.handler.http_methods - {"HEAD"}
        return method

    @property
    def tag(self) -> str:
        """Its own, or else its controller's."""
        return (self.handler.tags or self.handler.resolve_tags())[0]

    @property
    def roles(self) -> list[str]:
        return sorted(roles_of(self.handler))

    @property
    def headers(self) -> dict[str, HeaderParameter]:
        declared = (each.kwarg_definition for each in parameters(self.handler).values())
        return {str(each.name): each for each in declared if isinstance(each, HeaderParameter)}

    @property
    def query(self) -> Any:
        return parameter_type(self.handler, "params")

    @property
    def bodies(self) -> Mapping[str, object]:
        data = parameter_type(self.handler, "data")
        return {MediaType.JSON.value: data} if data else self.handler.opt.get("upload", {})

    @property
    def media_type(self) -> str:
        given = self.handler.media_type or MediaType.JSON
        return given.value if isinstance(given, MediaType) else given

    @property
    def reply(self) -> object:
        """None unless it is JSON."""
        returned = self.handler.parsed_return_field
        if self.media_type != MediaType.JSON or returned.is_none_type:
            return None
        return returned.args[0] if returned.is_subclass_of(Response) else returned.annotation

    @property
    def errors(self) -> list[int]:
        implied = {
            400: self.bodies,
            401: self.roles,
            403: self.roles,
            404: "{" in self.path,
            409: "writer" in parameters(self.handler),
            412: "If-Match" in self.headers,
            413: self.bodies,
            415: parameter_type(self.handler, "data"),
            422: self.roles or self.bodies or self.query,
            429: self.roles,
            503: self.roles,
        }
        return sorted({*self.handler.opt.get("errors", ()), *filter(implied.get, implied)})


def operations_of(app: Litestar) -> list[Operation]:
    """Tag by tag, and within one as they are written. Litestar has a controller's in alphabetical order."""
    found = [
        Operation(route.path_format, each)
        for route, each in handlers_of(app)
        if each.resolve_include_in_schema()
    ]
    tags = [*tags_of(app)]
    return sorted(found, key=lambda each: (tags.index(each.tag), each.handler.fn.__code__.co_firstlineno))


def tags_of(app: Litestar) -> dict[str, str]:
    """Each controller's, with the `about` in its `opt`."""
    owners = (handler.owner for _, handler in handlers_of(app))
    return by_name(
        "headings", ((each.tags[0], each.opt["about"]) for each in owners if each and each.tags and each.opt)
    )


def types_read(described: list[Operation]) -> Iterator[object]:
    for each in described:
        for kind in filter(None, (each.query, *each.bodies.values())):
            yield from kind if isinstance(kind, tuple) else (kind,)


def types_written(described: list[Operation]) -> list[object]:
    return [Problem, *(each.reply for each in described if each.reply)]


def refuse_clashes(app: Litestar) -> None:
    """A generated client has a function for each operation, and a class for each schema."""
    described = operations_of(app)
    by_name("operations", ((each.id, f"{each.method} {each.path}") for each in described))
    named_types([*types_read(described), *types_written(described), *OWN_TYPES])
