"""What a handler can ask for by name. Its session comes only by a way that checks the token."""

from typing import TypeAlias, TypeVar

from litestar.di import NamedDependency, Provide
from litestar.params import FromPath, SkipValidation
from msgspec.structs import replace

from api.routes.http.headers import IdempotencyKey, idempotency_of
from api.routes.http.requests import Request
from api.service.credentials import Idempotency
from api.service.repository import CampaignReader, CampaignWriter, LoadedJourney
from api.service.session import Session
from api.service.tokens import TokenIssuer
from domain.world.reading import WorldReading

T = TypeVar("T")

Injected: TypeAlias = NamedDependency[SkipValidation[T]]
Params: TypeAlias = Injected[T]
SessionDep: TypeAlias = Injected[Session]
SessionOrAdminDep: TypeAlias = Injected[Session | None]
ReaderDep: TypeAlias = Injected[CampaignReader]
JourneyDep: TypeAlias = Injected[LoadedJourney]
WorldDep: TypeAlias = Injected[WorldReading]
WriterDep: TypeAlias = Injected[CampaignWriter]
IssuerDep: TypeAlias = Injected[TokenIssuer]
IdempotencyDep: TypeAlias = Injected[Idempotency]


async def provide_params(request: Request) -> object:
    return request.params()


async def provide_reader(request: Request, params: Params[object]) -> CampaignReader:
    """Litestar reads the body first, so holding that back outlasts no revocation.

    It asks for `params` so that the two run in turn, which spares every read a task group.
    """
    return await request.services.repository.read(_unchecked_session(request))


async def provide_session(request: Request, params: Params[object]) -> Session | None:
    """None for the admin."""
    return request.user and (await provide_reader(request, params)).session


async def provide_journey(reader: ReaderDep, journey_id: FromPath[str]) -> LoadedJourney:
    return await reader.journey(journey_id)


async def provide_world(reader: ReaderDep, world_id: FromPath[str]) -> WorldReading:
    return (await reader.world(world_id)).reading


async def provide_issuer(
    request: Request, session: SessionOrAdminDep, campaign_id: FromPath[str]
) -> TokenIssuer:
    return TokenIssuer(request.services, campaign_id, session.actor.id if session else None)


async def provide_writer(request: Request, idempotency_key: IdempotencyKey = "") -> CampaignWriter:
    idempotency = await provide_idempotency(request, idempotency_key)
    return CampaignWriter(request.services.repository, _unchecked_session(request), idempotency)


async def provide_idempotency(request: Request, idempotency_key: IdempotencyKey = "") -> Idempotency:
    return idempotency_of(request, idempotency_key, await request.body())


def _unchecked_session(request: Request) -> Session:
    assert request.user, "the admin has no session, so guard against them"
    return replace(request.user, as_player=True) if request.as_player() else request.user


DEPENDENCIES = {
    "params": Provide(provide_params),
    "session": Provide(provide_session),
    "reader": Provide(provide_reader),
    "journey": Provide(provide_journey),
    "world": Provide(provide_world),
    "issuer": Provide(provide_issuer),
    "writer": Provide(provide_writer),
    "idempotency": Provide(provide_idempotency),
}
