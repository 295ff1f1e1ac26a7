"""Invitations, and trading their codes for tokens."""

from datetime import UTC, datetime
from typing import Annotated

from litestar import Controller, Response, delete, post
from litestar.params import FromPath, JSONBody
from msgspec import Meta
from msgspec.structs import asdict

from api.routes.http.authentication import address_of, limit_strangers
from api.routes.http.dependencies import IdempotencyDep, IssuerDep, Params
from api.routes.http.guards import GM, GM_OR_ADMIN
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IdempotencyKey
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.service import pairing
from api.service.tokens import Admission
from domain.people import Member, Person
from domain.values import MAX_NAME, Id, Value

INVITATIONS = CAMPAIGN + "/invitations"

# Unlike a name, it may come with a tab or a line break.
TypedCode = Annotated[
    str, Meta(min_length=1, max_length=MAX_NAME, extra_json_schema={"pattern": r"^[^\x00]*$"})
]


class NewInvitation(Admission, kw_only=True):
    """Who is invited, and for how long the code works."""

    minutes: Annotated[
        int, Meta(ge=1, le=pairing.LONGEST_MINUTES, description="How long the code lasts.")
    ] = 15


class Invitation(Person, kw_only=True):
    """Who a code will make its bearer."""

    expires_at: datetime


class IssuedInvitation(Invitation, kw_only=True):
    """A new invitation, with its pairing code."""

    code: Annotated[str, Meta(description="Shown this once: only its hash is stored.")]


class InvitationPage(Page[Invitation, str]):
    """Part of a campaign's open invitations, soonest to expire first."""


class Pairing(Value):
    """A pairing code, to trade for a token."""

    code: Annotated[TypedCode, Meta(description="Only its letters and digits matter, in either case.")]


class PairedToken(Member, kw_only=True):
    """The token that a pairing code was traded for."""

    campaign_id: Id
    token: Annotated[str, Meta(description="Shown this once: only its hash is stored.")]


class PairingController(Controller):
    tags = ["Pairing"]
    opt = {"about": "The GM reads out a short code, and a plugin trades it for a token of its own."}

    @post(INVITATIONS, guards=[GM_OR_ADMIN], opt={"errors": [409]})
    async def create_invitation(
        self, issuer: IssuerDep, idempotency: IdempotencyDep, data: JSONBody[NewInvitation]
    ) -> IssuedInvitation:
        """Invite someone with a pairing code.

        The code works once, until it expires, and makes a token with this name, role and characters. The
        admin may call this too, to let a GM in.
        """
        made, code = await pairing.invite(issuer, idempotency, data, data.minutes)
        return IssuedInvitation(**asdict(made.guest), expires_at=made.expires_at.astimezone(UTC), code=code)

    @get(INVITATIONS, guards=[GM])
    async def list_invitations(self, issuer: IssuerDep, params: Params[ById]) -> InvitationPage:
        """List the open invitations.

        Used and expired ones are left out, and the codes themselves cannot be read again.
        """
        known = await pairing.open_invitations(issuer)
        found = [
            Invitation(**asdict(known[each].guest), expires_at=known[each].expires_at.astimezone(UTC))
            for each in params.among(list(known))
        ]
        return InvitationPage.of(found, params.limit, lambda invitation: invitation.id)

    @delete(INVITATIONS + "/{invitation_id:str}", guards=[GM])
    async def cancel_invitation(
        self, issuer: IssuerDep, idempotency: IdempotencyDep, invitation_id: FromPath[str]
    ) -> None:
        """Cancel an invitation.

        For a code that went astray. If it has been used already, revoke its token instead.
        """
        await pairing.cancel(issuer, idempotency, invitation_id)

    @post(
        "/v1/pair", guards=[limit_strangers], opt={"exclude_from_auth": True, "errors": [404, 409, 429, 503]}
    )
    async def pair(
        self,
        request: Request,
        data: JSONBody[Pairing],
        idempotency_key: IdempotencyKey = "",
    ) -> Response[PairedToken]:
        """Trade a pairing code for a token.

        A wrong, used or expired code is 404, and an address gets ten of those a minute. To survive a lost
        reply, send a random `Idempotency-Key` of 16 characters or more: for five minutes, a repeat gets the
        same token.
        """
        address = address_of(request)
        paired = await pairing.pair(request.services, data.code, address, idempotency_key.encode("latin-1"))
        made = PairedToken(**asdict(paired.member), campaign_id=paired.campaign, token=paired.token)
        location = request.app.route_reverse("token", campaign_id=paired.campaign, token_id=made.id)
        return Response(made, headers={"location": location})
