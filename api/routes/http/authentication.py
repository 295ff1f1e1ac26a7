"""Who is asking. A request's `user` is their session (None for the admin), and its `auth` their token."""

import asyncio
import hmac
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

from litestar.connection import ASGIConnection
from litestar.middleware import AbstractAuthenticationMiddleware, AuthenticationResult

from api.service import tickets
from api.service.credentials import campaign_of, digest
from api.service.errors import Busy, Unauthorized
from api.service.rate_limit import source_of
from api.service.services import Services
from api.service.session import Session
from domain.errors import Forbidden

Connection: TypeAlias = ASGIConnection[Any, Session | None, str, Any]

ACTING_AS = "Cairnway-Acting-As"
# In a request's state, a future that is done once its connection has closed.
HUNG_UP = "hung_up"


def services_of(connection: Connection) -> Services:
    services: Services = connection.app.state["services"]
    return services


class TokenAuthentication(AbstractAuthenticationMiddleware):
    """A handler opts out with `exclude_from_auth`, and takes a ticket for a token with `takes_ticket`."""

    async def authenticate_request(self, connection: Connection) -> AuthenticationResult:
        services = services_of(connection)
        scheme, _, token = connection.headers.get("authorization", "").partition(" ")
        token = token.strip() if scheme.lower() == "bearer" else ""
        session = await (_by_token(connection, token) if token else _by_ticket(connection))
        caller = {"campaign": session.campaign, "actor": session.actor.id} if session else {"actor": "admin"}
        connection.scope["state"]["caller"] = caller
        # Litestar's limiter counts in a store, which workers could share only through a round trip.
        services.rate_limit.charge(session.token_hash if session else digest(token))
        if named := connection.headers.getall(ACTING_AS, None):
            session = await _acting_as(services, session, named)
            caller["acting_as"] = session.actor.id
        return AuthenticationResult(user=session, auth=token)


def address_of(connection: Connection) -> str:
    return connection.client.host if connection.client else ""


async def limit_strangers(connection: Connection, handler: object = None) -> None:
    """As a guard, it refuses before the body is read."""
    services_of(connection).address_limits.strangers.charge(source_of(address_of(connection)))


async def limit_files(connection: Connection, handler: object) -> None:
    services_of(connection).address_limits.files.charge(source_of(address_of(connection)))


async def _by_token(connection: Connection, token: str) -> Session | None:
    services = services_of(connection)
    if hmac.compare_digest(token.encode(), services.settings.admin_token.encode()):
        return None
    if not (campaign := campaign_of(token)):
        await limit_strangers(connection)
        raise Unauthorized
    repository, token_hash = services.repository, digest(token)
    if repository.knows(campaign, token_hash):
        return await repository.authenticate(campaign, token_hash)
    return await _look_up(connection, partial(repository.authenticate, campaign, token_hash))


async def _acting_as(services: Services, session: Session | None, named: list[str]) -> Session:
    """An empty header is refused like any unknown name, or a bot's slip would act with the GM's powers."""
    if session is None:
        raise Forbidden("Only a GM's token may act as someone else, and yours is the admin's.")
    if len(named) > 1 or session.acting_as:
        raise Forbidden(f"A request acts as one member, and {ACTING_AS} names a second.")
    return await services.repository.act_as(session, named[0])


async def _by_ticket(connection: Connection) -> Session:
    if connection.route_handler.opt.get("takes_ticket") and (ticket := connection.query_params.get("ticket")):
        return await _look_up(connection, partial(tickets.redeem, services_of(connection), ticket))
    await limit_strangers(connection)
    raise Unauthorized("This needs a bearer token; ask the GM for one.")


async def _look_up(connection: Connection, find: Callable[[], Awaitable[Session]]) -> Session:
    """It is charged as a failure beforehand, or a flood would reach the database before any had failed."""
    limits, source = services_of(connection).address_limits, source_of(address_of(connection))
    try:
        limits.strangers.charge(source)
    except Busy:
        if await _acquire_unless_gone(limits.looking_up, connection):
            try:
                with suppress(Unauthorized):
                    return await find()
            finally:
                limits.looking_up.release()
        raise
    session = await find()
    limits.strangers.refund(source)
    return session


async def _acquire_unless_gone(lock: asyncio.Lock, connection: Connection) -> bool:
    """Nobody is turned away from this queue, so those who have left must not stay in it."""
    turn = asyncio.create_task(lock.acquire())
    await asyncio.wait([turn, connection.scope["state"][HUNG_UP]], return_when=asyncio.FIRST_COMPLETED)
    return not turn.cancel()
