"""Tickets: what `EventSource`, which cannot send a header, puts in the URL in place of a token."""

import re
import secrets
from datetime import datetime

from msgspec.structs import replace

from api.service.credentials import digest
from api.service.errors import Unauthorized
from api.service.services import Services
from api.service.session import Session
from api.store.database import Database
from api.store.tokens import Ticket, find_ticket, hold_token, insert_ticket

_SECONDS = 60
_TICKET = re.compile(r"cwt_([0-9a-f]{20})_[0-9a-f]{40}")


async def issue(database: Database, session: Session) -> tuple[str, datetime]:
    # By the member's own id, since a chat id may pass to someone else.
    acting_as = session.acting_as and session.actor.id
    campaign, stands_for = session.campaign, Ticket(session.token_hash, session.as_player, acting_as)
    ticket = f"cwt_{campaign}_{secrets.token_hex(20)}"
    async with database.transaction() as connection:
        if not await hold_token(connection, campaign, session.actor.id):
            raise Unauthorized
        return ticket, await insert_ticket(connection, campaign, digest(ticket), stands_for, _SECONDS)


async def redeem(services: Services, ticket: str) -> Session:
    if match := _TICKET.fullmatch(ticket):
        async with services.database.connection() as connection:
            found = await find_ticket(connection, match[1], digest(ticket))
        if found:
            session = await services.repository.authenticate(match[1], found.secret_hash)
            if found.acting_as:
                session = await services.repository.act_as(session, found.acting_as)
            return replace(session, as_player=found.as_player)
    raise Unauthorized("This ticket is unknown or has expired; get another from stream-tickets.")
