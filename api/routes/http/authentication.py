"""Who is asking. A request's `user` is their session (None for the admin), and its `auth` their token."""

import hmac
from typing import Any, TypeAlias

from litestar.connection import ASGIConnection
from litestar.middleware import AbstractAuthenticationMiddleware, AuthenticationResult

from api.service import tickets
from api.service.credentials import campaign_of, digest
from api.service.errors import Unauthorized
from api.service.services import Services
from api.service.session import Session

Connection: TypeAlias = ASGIConnection[Any, Session | None, str, Any]


def services_of(connection: Connection) -> Services:
    services: Services = connection.app.state["services"]
    return services


class TokenAuthentication(AbstractAuthenticationMiddleware):
    """A handler opts out with `exclude_from_auth`, and takes a ticket for a token with `takes_ticket`."""

    async def authenticate_request(self, connection: Connection) -> AuthenticationResult:
        services = services_of(connection)
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        session = await _by_token(services, token) if token else await _by_ticket(services, connection)
        caller = {"campaign": session.campaign, "actor": session.actor.id} if session else {"actor": "admin"}
        connection.scope["state"]["caller"] = caller
        # Litestar's limiter counts in a store, which workers could share only through a round trip.
        services.rate_limit.charge(session.token_hash if session else digest(token))
        return AuthenticationResult(user=session, auth=token)


async def _by_token(services: Services, token: str) -> Session | None:
    if hmac.compare_digest(token.encode(), services.settings.admin_token.encode()):
        return None
    if campaign := campaign_of(token):
        return await services.repository.authenticate(campaign, digest(token))
    raise Unauthorized


async def _by_ticket(services: Services, connection: Connection) -> Session:
    if connection.route_handler.opt.get("takes_ticket") and (ticket := connection.query_params.get("ticket")):
        return await tickets.redeem(services, ticket)
    raise Unauthorized("This needs a bearer token; ask the GM for one.")
