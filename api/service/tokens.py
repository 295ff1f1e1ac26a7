"""Minting, changing and revoking a campaign's tokens."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from api.service.credentials import Idempotency, digest
from api.service.errors import Unauthorized
from api.service.quota import CREDENTIAL_BYTES, require_storage, stored_head
from api.service.services import Services
from api.service.session import Session
from api.store import tokens as stored
from api.store.database import Connection, Database
from api.store.directory import read_foundings
from api.store.heads import begin_epoch, lock_head, read_head
from api.store.invitations import delete_invitations, delete_invitations_by, read_open_invitations
from api.store.receipts import claim_receipt
from api.store.webhooks import stop_webhooks
from domain.errors import Absent, Forbidden, Refused
from domain.people import ChatId, Member, Role
from domain.values import CharacterId, Name, Value

MAX_TOKENS = 1_000

_CAMPAIGNS_AT_ONCE = 1_000


class Admission(Value, kw_only=True):
    """Who is let in, and to do what."""

    name: Annotated[Name, Meta(description="How the record names its holder.")]
    role: Role = "player"
    characters: Annotated[
        tuple[CharacterId, ...], Meta(max_length=100, description="Those that a player acts for.")
    ] = ()


class Grant(Admission, kw_only=True):
    """Who a token is for, and what it may do."""

    chat_id: ChatId = None

    def member(self, token_id: str) -> Member:
        return Member(token_id, **asdict(self))


@dataclass(frozen=True, slots=True)
class TokenIssuer:
    """One who changes a campaign's tokens: the holder of one, or the admin, who has no `token_id`."""

    services: Services
    campaign: str
    token_id: str | None

    @asynccontextmanager
    async def locking(self) -> AsyncIterator[tuple[Connection, dict[str, Member]]]:
        """A transaction under the head's lock, so that two GMs cannot each revoke the other."""
        async with self.services.issuing[self.campaign], self.services.database.transaction() as connection:
            if await lock_head(connection, self.campaign) is None:
                raise Unauthorized if self.token_id else Absent("There is no such campaign.")
            members = await stored.read_members(connection, self.campaign)
            if self.token_id and self.token_id not in members:
                raise Unauthorized
            yield connection, members

    @asynccontextmanager
    async def holding(
        self, characters: Collection[str] = ()
    ) -> AsyncIterator[tuple[Connection, dict[str, Member]]]:
        """The same, for what only a GM or the admin may do.

        `characters` are those about to be granted, which the campaign must have.
        """
        known = await self._characters() if characters else ()
        async with self.locking() as (connection, members):
            if self.token_id and not members[self.token_id].is_gm:
                raise Forbidden("Your token is no longer a GM's.")
            if any(each not in known for each in characters):
                raise Refused("The campaign has no such character; add them to it first.")
            yield connection, members

    async def charge(self, connection: Connection, size: int = CREDENTIAL_BYTES) -> None:
        """For the row that is added. The admin can let a GM back in, however full the campaign is."""
        if self.token_id and (head := await read_head(connection, self.campaign)):
            require_storage(head, self.services.settings.quota_mib, size)
        await begin_epoch(connection, self.campaign, size)

    async def _characters(self) -> Collection[str]:
        head = await stored_head(self.services.database, self.campaign)
        return (await self.services.repository.read_uncached(self.campaign, head)).characters


async def holders(issuer: TokenIssuer) -> dict[str, Member]:
    async with issuer.services.database.connection() as connection:
        return await stored.read_members(connection, issuer.campaign)


def holder(members: dict[str, Member], token_id: str) -> Member:
    if token_id not in members:
        raise Absent("The campaign has no such token.")
    return members[token_id]


def require_room(members: dict[str, Member]) -> None:
    if len(members) >= MAX_TOKENS:
        raise Refused(f"A campaign holds at most {MAX_TOKENS:,} tokens; revoke one first.")


async def mint(issuer: TokenIssuer, idempotency: Idempotency, grant: Grant) -> tuple[Member, str]:
    campaign = issuer.campaign
    member, token = grant.member(idempotency.id("token")), idempotency.token(campaign)
    async with issuer.holding(grant.characters) as (connection, members):
        if await claim_receipt(connection, campaign, idempotency.receipt):
            if issuer.token_id:
                require_room(members)
            _require_own_chat_id(members, member)
            await issuer.charge(connection)
            await stored.insert_token(connection, campaign, member, digest(token))
    return member, token


async def change(issuer: TokenIssuer, idempotency: Idempotency, token_id: str, grant: Grant) -> Member:
    member = grant.member(token_id)
    async with issuer.holding(grant.characters) as (connection, members):
        if not await claim_receipt(connection, issuer.campaign, idempotency.receipt):
            return member
        before = holder(members, token_id)
        _require_own_chat_id(members, member)
        # However full the campaign is, a GM can be made to stand down.
        if idempotency.receipt and (member.is_gm or not before.is_gm):
            await issuer.charge(connection)
        if before != member:
            if not member.is_gm:
                await _stand_down(connection, issuer.campaign, members, token_id)
            await stored.update_token(connection, issuer.campaign, member)
            await begin_epoch(connection, issuer.campaign)
    return member


async def revoke(issuer: TokenIssuer, idempotency: Idempotency, token_id: str) -> None:
    async with issuer.holding() as (connection, members):
        if await claim_receipt(connection, issuer.campaign, idempotency.receipt):
            await _stand_down(connection, issuer.campaign, members, holder(members, token_id).id)
            await _end(connection, issuer.campaign, token_id)


async def sign_out(services: Services, session: Session) -> None:
    """Their invitations stay open, since one of them may be their way back, and their webhooks go on."""
    campaign, token_id = session.campaign, session.actor.id
    async with TokenIssuer(services, campaign, token_id).locking() as (connection, members):
        if members[token_id].is_gm and not _has_another_gm(members, token_id):
            invitations = await read_open_invitations(connection, campaign)
            if not any(each.guest.is_gm for each in invitations.values()):
                raise Refused("Yours is the campaign's last GM token; invite a GM first, as your way back.")
        await _end(connection, campaign, token_id)


async def revoke_everywhere(database: Database) -> int:
    """Every token and invitation of every campaign. Its webhooks stop. Gives how many tokens there were."""
    revoked, last = 0, ""
    async with database.connection() as connection:
        while foundings := await read_foundings(connection, last, _CAMPAIGNS_AT_ONCE):
            for campaign in (each.campaign for each in foundings):
                async with connection.transaction():
                    # This takes the head's lock, so no token can be made with one that is about to end.
                    await begin_epoch(connection, campaign)
                    await delete_invitations(connection, campaign)
                    await stop_webhooks(connection, campaign, "The host revoked every token.", None)
                    revoked += await stored.revoke_tokens(connection, campaign)
            last = foundings[-1].campaign
    return revoked


async def _end(connection: Connection, campaign: str, token_id: str) -> None:
    await stored.revoke_token(connection, campaign, token_id)
    await begin_epoch(connection, campaign)


def _require_own_chat_id(members: dict[str, Member], member: Member) -> None:
    for other in members.values():
        if member.chat_id and other.chat_id == member.chat_id and other.id != member.id:
            raise Refused(f"{other.name} already has that chat_id; change their token instead.")


def _has_another_gm(members: dict[str, Member], token_id: str) -> bool:
    return any(member.is_gm and member.id != token_id for member in members.values())


async def _stand_down(
    connection: Connection, campaign: str, members: dict[str, Member], token_id: str
) -> None:
    if not _has_another_gm(members, token_id):
        raise Refused("That is the campaign's last GM token; make another first.")
    # Otherwise a GM could keep a code, and pair their way back in.
    await delete_invitations_by(connection, campaign, token_id)
    # Or go on reading the story, at a URL that nobody else can see.
    reason = f"{members[token_id].name}, who set it going, is no longer a GM here."
    await stop_webhooks(connection, campaign, reason, token_id)
