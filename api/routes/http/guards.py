"""Who may call what."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Literal

from litestar import Litestar
from litestar.exceptions import ClientException, ImproperlyConfiguredException
from litestar.handlers import BaseRouteHandler, HTTPRouteHandler
from litestar.params import QueryParameter
from litestar.types import Scope
from msgspec.structs import replace

from api.routes.http.authentication import Connection, services_of
from api.routes.http.handlers import handlers_of, parameters
from api.routes.http.problems import WrongMediaType
from domain.describing import either
from domain.errors import Absent, Forbidden, Invalid, Unreadable
from domain.people import Role

Caller = Role | Literal["admin"]

_WHO: dict[Caller, str] = {
    "admin": "the admin",
    "gm": "a GM",
    "player": "a player",
    "spectator": "a spectator",
}
_BEFORE_THE_CHECK = (Absent, Invalid, Unreadable, WrongMediaType, ClientException)


@dataclass(frozen=True, slots=True)
class RequireRole:
    """Lets these roles in, and a campaign's token only into its own campaign."""

    roles: frozenset[Caller]

    async def __call__(self, connection: Connection, handler: BaseRouteHandler) -> None:
        if connection.scope.get("method") == "OPTIONS":
            return
        session = connection.user
        if session is None:
            self._require("admin")
            return
        if connection.path_params.get("campaign_id", session.campaign) != session.campaign:
            raise Absent("There is no such campaign.")
        if session.actor.role not in self.roles:
            # The role is the cached one, and they may have been given another since.
            session = (await services_of(connection).repository.read(session)).session
            self._require(session.actor.role, acting=session.acting_as is not None)
        connection.scope["user"] = replace(session, roles=session.roles & self.roles)

    def _require(self, caller: Caller, *, acting: bool = False) -> None:
        if caller not in self.roles:
            allowed = either(words for who, words in _WHO.items() if who in self.roles)
            yours = "you are acting as" if acting else "yours is that of"
            raise Forbidden(f"This takes the token of {allowed}, and {yours} {_WHO[caller]}.")


ADMIN = RequireRole(frozenset({"admin"}))
GM = RequireRole(frozenset({"gm"}))
GM_OR_ADMIN = RequireRole(GM.roles | ADMIN.roles)
PLAYERS = RequireRole(GM.roles | {"player"})
MEMBERS = RequireRole(PLAYERS.roles | {"spectator"})
ANY_TOKEN = RequireRole(MEMBERS.roles | ADMIN.roles)


@cache
def roles_of(handler: HTTPRouteHandler) -> frozenset[Caller]:
    """Empty for one that needs no token."""
    required = [guard.roles for guard in handler.resolve_guards() if isinstance(guard, RequireRole)]
    return frozenset.intersection(*required) if required else frozenset()


def refuse_unguarded(app: Litestar) -> None:
    """A handler says who may call it, and takes a dependency that checks that their token is still good."""
    for _, handler in handlers_of(app):
        if handler.opt.get("exclude_from_auth"):
            continue
        taken = parameters(handler)
        checked = ["session", "reader"] if "GET" in handler.http_methods else ["session", "reader", "writer"]
        if not roles_of(handler):
            raise ImproperlyConfiguredException(f"{handler} needs a role guard, or `exclude_from_auth`.")
        if roles_of(handler) != ADMIN.roles and taken.keys().isdisjoint(checked):
            raise ImproperlyConfiguredException(f"{handler} must take {either(checked)}.")
        if any(isinstance(each.kwarg_definition, QueryParameter) for each in taken.values()):
            raise ImproperlyConfiguredException(f"{handler} must take its query as one struct, `params`.")


async def prefer_unauthorized(error: Exception, scope: Scope) -> None:
    """A request can fail before its token is checked. A revoked one learns only that it is revoked.

    What this hook raises is answered in place of `error`, by Litestar's outer exception middleware.
    """
    if isinstance(error, _BEFORE_THE_CHECK) and (session := scope.get("user")):
        with suppress(Forbidden):
            await services_of(Connection(scope)).repository.read(session)
