"""Short codes that a GM reads out and a plugin trades for a token."""

import re
import unicodedata

from api.service.credentials import Idempotency, digest
from api.service.errors import Busy
from api.service.rate_limit import source_of
from api.service.services import Services
from api.service.tokens import Admission, TokenIssuer, require_room
from api.store import invitations as stored
from api.store.database import Connection
from api.store.heads import begin_epoch, lock_head
from api.store.invitations import StoredInvitation
from api.store.receipts import claim_receipt
from api.store.tokens import MemberKey, find_member, insert_token, read_members
from domain.errors import Absent, Refused
from domain.people import Member, Person
from domain.values import Value

MAX_INVITATIONS = 100
LONGEST_MINUTES = 30 * 24 * 60
WRONG_GUESSES = 10
_GUESS_WINDOW_SECONDS = 60
_REPEAT_MINUTES = 5
# Others may have seen the code, so only a key that they cannot guess may fetch its token again.
_SHORTEST_KEY = 16

# Crockford's base 32, which has no letter that reads as a digit. Ten of them are 50 bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")


class Paired(Value):
    campaign: str
    member: Member
    token: str


async def invite(
    issuer: TokenIssuer, idempotency: Idempotency, admission: Admission, minutes: int
) -> tuple[StoredInvitation, str]:
    campaign, invited_by = issuer.campaign, issuer.token_id or "admin"
    code = "".join(_ALPHABET[byte % 32] for byte in bytes.fromhex(idempotency.secret("pairing code"))[:10])
    async with issuer.holding(admission.characters) as (connection, members):
        if await claim_receipt(connection, campaign, idempotency.receipt):
            require_room(members)
            if len(await stored.read_open_invitations(connection, campaign)) >= MAX_INVITATIONS:
                raise Refused(f"A campaign has at most {MAX_INVITATIONS} open invitations; cancel one first.")
            await issuer.charge(connection)
            guest = Person(idempotency.id("invitation"), admission.name, admission.role, admission.characters)
            await stored.insert_invitation(connection, campaign, guest, digest(code), invited_by, minutes)
        invitation = await stored.find_invitation(connection, digest(code))
    if invitation is None:
        raise Refused("The invitation that this request first made has lapsed; invite them anew.")
    return invitation, f"{code[:5]}-{code[5:]}"


async def open_invitations(issuer: TokenIssuer) -> dict[str, StoredInvitation]:
    async with issuer.services.database.connection() as connection:
        return await stored.read_open_invitations(connection, issuer.campaign)


async def cancel(issuer: TokenIssuer, idempotency: Idempotency, invitation: str) -> None:
    async with issuer.holding() as (connection, _):
        if not await claim_receipt(connection, issuer.campaign, idempotency.receipt):
            return
        if invitation not in await stored.read_open_invitations(connection, issuer.campaign):
            raise Absent("The campaign has no such open invitation.")
        await stored.delete_invitation(connection, issuer.campaign, invitation)
        await begin_epoch(connection, issuer.campaign)


async def pair(services: Services, typed: str, address: str, key: bytes) -> Paired:
    """Wrong guesses count against the guesser's address alone, so nobody can lock others out."""
    source = source_of(address)
    async with services.pairing, services.database.transaction() as connection:
        wrong, seconds_left = await stored.hold_guesses(connection, source, _GUESS_WINDOW_SECONDS)
        if wrong >= WRONG_GUESSES:
            raise Busy(f"Too many wrong codes; try again in {seconds_left} seconds.", seconds_left)
        paired = await _trade(connection, _code_in(typed), key)
        if paired is None:
            await stored.count_wrong_guess(connection, source)
        await stored.sweep_guesses(connection)
    if paired is None:
        raise Absent("That code is wrong, used or expired; ask the GM for a new one.")
    return paired


def _code_in(typed: str) -> str:
    """Chat programs and keyboards dress a code in all kinds of dashes, spaces and quotes."""
    return re.sub("[^0-9A-Z]", "", unicodedata.normalize("NFKC", typed).upper()).translate(_LOOKALIKES)


async def _trade(connection: Connection, code: str, key: bytes) -> Paired | None:
    glimpsed = await stored.find_invitation(connection, digest(code))
    if glimpsed is None or await lock_head(connection, glimpsed.campaign) is None:
        return None
    # Read again under the lock: another may have traded or cancelled it meanwhile.
    invitation = await stored.find_invitation(connection, digest(code))
    if invitation is None:
        return None
    campaign = invitation.campaign
    idempotency = Idempotency(invitation.salt + code, key) if len(key) >= _SHORTEST_KEY else Idempotency()
    guest, token = invitation.guest, idempotency.token(campaign)
    member = Member(idempotency.id("token"), guest.name, guest.role, guest.characters)
    if invitation.token_id:
        earlier = await find_member(connection, campaign, MemberKey("secret_hash", digest(token)))
        return Paired(campaign, earlier[0], token) if earlier else None
    require_room(await read_members(connection, campaign))
    await insert_token(connection, campaign, member, digest(token))
    await begin_epoch(connection, campaign)
    await stored.spend_invitation(connection, digest(code), member.id, _REPEAT_MINUTES)
    return Paired(campaign, member, token)
