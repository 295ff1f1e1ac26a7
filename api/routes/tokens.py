"""The tokens of a campaign's people."""

from typing import Annotated, Literal

from litestar import Controller, Response, delete, post, put
from litestar.params import FromPath, JSONBody
from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.dependencies import IdempotencyDep, IssuerDep, Params, SessionDep, SessionOrAdminDep
from api.routes.http.guards import ANY_TOKEN, GM, GM_OR_ADMIN, MEMBERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created
from api.service import tokens
from api.service.tokens import Grant
from domain.people import Agent, Member
from domain.values import Id, Name, Value

TOKENS = CAMPAIGN + "/tokens"
TOKEN = TOKENS + "/{token_id:str}"


class Me(Value):
    """Who a token belongs to."""

    campaign_id: Annotated[Id | None, Meta(description="Null for the admin.")]
    id: Annotated[Id, Meta(description="The token's id, under which the record names its holder.")]
    name: Name
    role: Literal["admin", "gm", "player", "spectator"]
    characters: Annotated[tuple[Id, ...], Meta(description="The characters that a player acts for.")]
    via: Annotated[Agent | None, Meta(description="Who is acting as them, by `Cairnway-Acting-As`.")] = None


class MintedToken(Member):
    """A new token, and who it is for."""

    token: Annotated[str, Meta(description="Shown this once: only its hash is stored.")] = ""


class TokenPage(Page[Member, str]):
    """Part of a campaign's live tokens, oldest first."""


class TokenController(Controller):
    tags = ["People"]
    opt = {"about": "GMs, players and spectators, each with tokens of their own."}

    @get("/v1/me", guards=[ANY_TOKEN])
    async def get_me(self, session: SessionOrAdminDep) -> Me:
        """Ask who you are.

        A token is all that a plugin needs to keep: this gives its campaign, its role and its characters.
        """
        if session is None:
            return Me(None, "admin", "Admin", "admin", ())
        return Me(session.campaign, **asdict(session.actor))

    @delete("/v1/me", guards=[MEMBERS], opt={"errors": [409]})
    async def sign_out(self, request: Request, session: SessionDep) -> None:
        """Revoke your own token.

        Its streams and tickets end, and its invitations stay open. A campaign's last GM is refused unless an
        invitation for a GM is open, as their way back. A repeat is 401, which means that it is done.
        """
        await tokens.sign_out(request.services, session)

    @post(TOKENS, guards=[GM_OR_ADMIN], opt={"errors": [409]})
    async def create_token(
        self, request: Request, issuer: IssuerDep, idempotency: IdempotencyDep, data: JSONBody[Grant]
    ) -> Response[MintedToken]:
        """Make a token for a GM, a player or a spectator.

        A player's token acts for the characters that it names, and for no others. The admin may call this
        too, to let a locked-out GM back in.
        """
        member, token = await tokens.mint(issuer, idempotency, data)
        return created(request, MintedToken(**asdict(member), token=token), member.id)

    @get(TOKENS, guards=[GM])
    async def list_tokens(self, issuer: IssuerDep, params: Params[ById]) -> TokenPage:
        """List who holds a token.

        The tokens themselves cannot be read again, and revoked ones are left out.
        """
        members = await tokens.holders(issuer)
        found = [members[each] for each in params.among(list(members))]
        return TokenPage.of(found, params.limit, lambda member: member.id)

    @get(TOKEN, name="token", guards=[GM])
    async def get_token(self, issuer: IssuerDep, token_id: FromPath[str]) -> Member:
        """Read who holds a token.

        Its id is the `author.id` of the events that they caused.
        """
        return tokens.holder(await tokens.holders(issuer), token_id)

    @put(TOKEN, guards=[GM], opt={"errors": [409]})
    async def update_token(
        self, issuer: IssuerDep, idempotency: IdempotencyDep, token_id: FromPath[str], data: JSONBody[Grant]
    ) -> Member:
        """Rename a token, or change its role, characters or chat id.

        Its streams end, so that they open again in the new view. The last GM token stays a GM's.
        """
        return await tokens.change(issuer, idempotency, token_id, data)

    @delete(TOKEN, guards=[GM], opt={"errors": [409]})
    async def revoke_token(
        self, issuer: IssuerDep, idempotency: IdempotencyDep, token_id: FromPath[str]
    ) -> None:
        """Revoke a token.

        It stops working at once on every process, and its streams, tickets and open invitations end with it.
        Its webhooks stop. The last GM token cannot be revoked: make another first.
        """
        await tokens.revoke(issuer, idempotency, token_id)
