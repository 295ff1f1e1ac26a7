"""Campaigns' tokens, kept only as hashes, and the tickets that stand in for them."""

from datetime import datetime
from typing import Literal

from psycopg.rows import TupleRow

from api.store.database import Connection, fetch
from domain.people import Member
from domain.values import Value

_LIVE = """SELECT token_id, name, role, characters, chat_id FROM tokens
           WHERE campaign_id = %s AND revoked_at IS NULL"""


class MemberKey(Value):
    """One way to pick out a live token."""

    column: Literal["secret_hash", "token_id", "chat_id"]
    value: str


class Ticket(Value):
    """`secret_hash` is its token's."""

    secret_hash: str
    as_player: bool
    acting_as: str | None


async def find_member(connection: Connection, campaign: str, key: MemberKey) -> tuple[Member, int] | None:
    """With the campaign's epoch at that instant."""
    rows = await fetch(
        connection,
        f"""SELECT live.*, epoch FROM ({_LIVE} AND {key.column} = %s) AS live, campaigns
            WHERE campaign_id = %s""",
        [campaign, key.value, campaign],
    )
    return (_member(rows[0][:-1]), rows[0][-1]) if rows else None


async def read_members(connection: Connection, campaign: str) -> dict[str, Member]:
    """The holders of all its live tokens, by id, oldest first."""
    rows = await fetch(connection, f"{_LIVE} ORDER BY created_at, token_id", [campaign])
    return {row[0]: _member(row) for row in rows}


async def hold_token(connection: Connection, campaign: str, token_id: str) -> bool:
    """Until the transaction ends, so an erasure waits, and then deletes what it adds. False if it is gone."""
    return bool(await fetch(connection, f"{_LIVE} AND token_id = %s FOR UPDATE", [campaign, token_id]))


async def insert_token(connection: Connection, campaign: str, member: Member, secret_hash: str) -> None:
    await connection.execute(
        """INSERT INTO tokens (name, role, characters, chat_id, campaign_id, token_id, secret_hash)
           VALUES (%s, %s, %s, %s, %s, %s, %s)""",
        [*_granted(member), campaign, member.id, secret_hash],
    )


async def update_token(connection: Connection, campaign: str, member: Member) -> None:
    await connection.execute(
        """UPDATE tokens SET name = %s, role = %s, characters = %s, chat_id = %s
           WHERE campaign_id = %s AND token_id = %s""",
        [*_granted(member), campaign, member.id],
    )


async def revoke_token(connection: Connection, campaign: str, token_id: str) -> None:
    query = "UPDATE tokens SET revoked_at = now() WHERE campaign_id = %s AND token_id = %s"
    await connection.execute(query, [campaign, token_id])


async def revoke_tokens(connection: Connection, campaign: str) -> int:
    """All of them, and gives how many. Their tickets end with them."""
    query = "UPDATE tokens SET revoked_at = now() WHERE campaign_id = %s AND revoked_at IS NULL"
    return (await connection.execute(query, [campaign])).rowcount


async def insert_ticket(
    connection: Connection, campaign: str, ticket_hash: str, ticket: Ticket, seconds: int
) -> datetime:
    """With its token held. Gives when it expires, and sweeps the campaign's expired tickets."""
    rows = await fetch(
        connection,
        """WITH swept AS (DELETE FROM tickets WHERE campaign_id = %s AND expires_at < now())
           INSERT INTO tickets VALUES (%s, %s, %s, %s, now() + make_interval(secs => %s), %s)
           RETURNING expires_at""",
        [campaign, campaign, ticket_hash, ticket.secret_hash, ticket.as_player, seconds, ticket.acting_as],
    )
    expires_at: datetime = rows[0][0]
    return expires_at


async def find_ticket(connection: Connection, campaign: str, ticket_hash: str) -> Ticket | None:
    rows = await fetch(
        connection,
        """SELECT secret_hash, as_player, acting_as FROM tickets
           WHERE campaign_id = %s AND ticket_hash = %s AND expires_at > now()""",
        [campaign, ticket_hash],
    )
    return Ticket(*rows[0]) if rows else None


def _member(row: TupleRow) -> Member:
    token_id, name, role, characters, chat_id = row
    return Member(token_id, name, role, tuple(characters), chat_id)


def _granted(member: Member) -> tuple[object, ...]:
    return member.name, member.role, list(member.characters), member.chat_id
