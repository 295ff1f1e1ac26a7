"""Declaring route handlers, and reading what they declare."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import Any, TypeVar

from litestar import Litestar, route
from litestar.handlers import HTTPRouteHandler
from litestar.routes import HTTPRoute
from litestar.typing import FieldDefinition

F = TypeVar("F", bound=Callable[..., object])

CAMPAIGN = "/v1/campaigns/{campaign_id:str}"
JOURNEY = CAMPAIGN + "/journeys/{journey_id:str}"
WORLD = CAMPAIGN + "/worlds/{world_id:str}"

# Litestar's own `get` answers HEAD with 405.
get = partial(route, http_method=["GET", "HEAD"])


def handlers_of(app: Litestar) -> Iterator[tuple[HTTPRoute, HTTPRouteHandler]]:
    """All but the ones that Litestar adds for OPTIONS."""
    for each in app.routes:
        if isinstance(each, HTTPRoute):
            yield from (
                (each, handler) for handler in each.route_handlers if not handler.http_methods <= {"OPTIONS"}
            )


@cache
def parameters(handler: HTTPRouteHandler) -> dict[str, FieldDefinition]:
    """Its own, and those of its dependencies."""
    found, providers = dict(handler.parsed_fn_signature.parameters), handler.resolve_dependencies()
    pending = [*found]
    for name in pending:
        if name in providers:
            pending += providers[name].parsed_fn_signature.parameters
            found = providers[name].parsed_fn_signature.parameters | found
    return found


def parameter_type(handler: HTTPRouteHandler, name: str) -> Any:
    """None if the handler itself takes no such parameter."""
    parameter = handler.parsed_fn_signature.parameters.get(name)
    return parameter and parameter.annotation


def specialised(function: F, name: str, doc: str | None, types: Mapping[str, object]) -> F:
    """Gives a generated handler its own name, docstring and types, each inside the markers that it had."""
    function.__name__, function.__doc__ = name, doc
    for parameter, kind in types.items():
        function.__annotations__[parameter] = function.__annotations__[parameter].copy_with((kind,))
    return function
