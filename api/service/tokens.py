"""Minting, changing and revoking a campaign's tokens."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from api.service.cache import Cached
from api.service.credentials import Intent, digest
from api.service.errors import Unauthorized
from api.service.host import Host
from api.service.loading import load
from api.service.seats import Seat
from api.store import tokens as stored
from api.store.database import Connection
from api.store.heads import lock_head, raise_epoch
from api.store.invitations import delete_invitations_by
from api.store.receipts import claim_receipt
from domain.campaign import REDUCER
from domain.errors import Absent, Forbidden, Refused
from domain.people import Actor, Role
from domain.values import Id, Name, Value

MAX_TOKENS = 1_000


class Grant(Value, kw_only=True):
    """Who a token is for, and what it may do."""

    name: Annotated[Name, Meta(description="How the record names its holder.")]
    role: Role = "player"
    characters: Annotated[
        tuple[Id, ...], Meta(max_length=100, description="Those that a player acts for.")
    ] = ()

    def actor(self, actor_id: str) -> Actor:
        return Actor(actor_id, self.name, self.role, self.characters)


@dataclass(frozen=True, slots=True)
class Keeper:
    """One who hands out a campaign's tokens: a GM, or the admin, who has no `token_id`."""

    host: Host
    cached: Cached
    token_id: str | None

    @classmethod
    def at(cls, seat: Seat) -> "Keeper":
        return cls(seat.host, seat.cached, seat.actor.id)

    async def check(self, grant: Grant) -> None:
        campaign = (await load(self.host, self.cached, self.cached.id, REDUCER)).views.gm
        if unknown := set(grant.characters) - campaign.characters.keys():
            raise Refused(f"The campaign has no character {min(unknown)}; add them to it first.")

    @asynccontextmanager
    async def holding(self) -> AsyncIterator[tuple[Connection, dict[str, Actor]]]:
        """A transaction under the head's lock, so that two GMs cannot each revoke the other."""
        async with self.cached.writing, self.host.database.transaction() as connection:
            if await lock_head(connection, self.cached.id) is None:
                raise Unauthorized if self.token_id else Absent("There is no such campaign.")
            actors = await stored.read_actors(connection, self.cached.id)
            if self.token_id and self.token_id not in actors:
                raise Unauthorized
            if self.token_id and not actors[self.token_id].is_gm:
                raise Forbidden("Your token is no longer a GM's.")
            yield connection, actors


async def as_admin(host: Host, campaign: str) -> Keeper:
    cached = await host.cache.find(campaign) if campaign.isalnum() else None
    if cached is None:
        raise Absent("There is no such campaign.")
    try:
        await host.cache.refresh(cached)
    except Unauthorized:
        raise Absent("There is no such campaign.") from None
    return Keeper(host, cached, None)


async def holders(seat: Seat) -> dict[str, Actor]:
    async with seat.host.database.connection() as connection:
        return await stored.read_actors(connection, seat.cached.id)


def holder(actors: dict[str, Actor], token_id: str) -> Actor:
    if token_id not in actors:
        raise Absent("The campaign has no such token.")
    return actors[token_id]


def require_room(actors: dict[str, Actor]) -> None:
    if len(actors) >= MAX_TOKENS:
        raise Refused(f"A campaign holds at most {MAX_TOKENS:,} tokens; revoke one first.")


async def mint(keeper: Keeper, intent: Intent, grant: Grant) -> tuple[Actor, str]:
    await keeper.check(grant)
    campaign = keeper.cached.id
    actor, token = grant.actor(intent.id("token")), intent.token(campaign)
    async with keeper.holding() as (connection, actors):
        if await claim_receipt(connection, campaign, intent.receipt):
            # The admin is the way back for a locked-out GM, however full the campaign is.
            if keeper.token_id:
                require_room(actors)
            await stored.insert_token(connection, campaign, actor, digest(token))
    return actor, token


async def change(keeper: Keeper, token_id: str, grant: Grant) -> Actor:
    await keeper.check(grant)
    actor = grant.actor(token_id)
    async with keeper.holding() as (connection, actors):
        if holder(actors, token_id) != actor:
            if not actor.is_gm:
                await _stand_down(connection, keeper.cached.id, actors, token_id)
            await stored.update_token(connection, keeper.cached.id, actor)
            await raise_epoch(connection, keeper.cached.id)
    return actor


async def revoke(keeper: Keeper, token_id: str) -> None:
    async with keeper.holding() as (connection, actors):
        await _stand_down(connection, keeper.cached.id, actors, holder(actors, token_id).id)
        await stored.revoke_token(connection, keeper.cached.id, token_id)
        await raise_epoch(connection, keeper.cached.id)


async def _stand_down(connection: Connection, campaign: str, actors: dict[str, Actor], token_id: str) -> None:
    if not any(actor.is_gm and actor.id != token_id for actor in actors.values()):
        raise Refused("That is the campaign's last GM token; make another first.")
    # Otherwise a GM could keep a code, and pair their way back in.
    await delete_invitations_by(connection, campaign, token_id)
