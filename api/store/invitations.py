"""Pairing codes, kept only as hashes, and the count of wrong guesses at them."""

from datetime import datetime
from typing import LiteralString

from api.store.database import Connection, fetch
from domain.people import Person
from domain.values import Value


class StoredInvitation(Value):
    """`guest` has the invitation's id. `token_id` is set once the code has been traded."""

    campaign: str
    guest: Person
    salt: str
    expires_at: datetime
    token_id: str | None


async def insert_invitation(
    connection: Connection, campaign: str, guest: Person, code_hash: str, invited_by: str, minutes: int
) -> None:
    await connection.execute(
        "DELETE FROM invitations WHERE campaign_id = %s AND expires_at < now()", [campaign]
    )
    await connection.execute(
        """INSERT INTO invitations
               (campaign_id, invitation_id, code_hash, invited_by, name, role, characters, expires_at)
           VALUES (%s, %s, %s, %s, %s, %s, %s, now() + make_interval(mins => %s))""",
        [campaign, guest.id, code_hash, invited_by, guest.name, guest.role, list(guest.characters), minutes],
    )


async def find_invitation(connection: Connection, code_hash: str) -> StoredInvitation | None:
    return next(iter(await _read(connection, "code_hash = %s", code_hash)), None)


async def read_open_invitations(connection: Connection, campaign: str) -> dict[str, StoredInvitation]:
    found = await _read(connection, "campaign_id = %s AND token_id IS NULL", campaign)
    return {each.guest.id: each for each in found}


async def seconds_until_a_lapse(connection: Connection, campaign: str) -> float | None:
    """None if no invitation is open."""
    rows = await fetch(
        connection,
        """SELECT extract(epoch FROM min(expires_at) - now())::float FROM invitations
           WHERE campaign_id = %s AND token_id IS NULL AND expires_at > now()""",
        [campaign],
    )
    seconds: float | None = rows[0][0]
    return seconds


async def spend_invitation(connection: Connection, code_hash: str, token_id: str, minutes: int) -> None:
    """It is kept for `minutes` more, so that a repeat can be answered."""
    await connection.execute(
        "UPDATE invitations SET token_id = %s, expires_at = now() + make_interval(mins => %s)"
        " WHERE code_hash = %s",
        [token_id, minutes, code_hash],
    )


async def delete_invitation(connection: Connection, campaign: str, invitation: str) -> None:
    query = "DELETE FROM invitations WHERE campaign_id = %s AND invitation_id = %s"
    await connection.execute(query, [campaign, invitation])


async def delete_invitations_by(connection: Connection, campaign: str, token_id: str) -> None:
    query = "DELETE FROM invitations WHERE campaign_id = %s AND invited_by = %s"
    await connection.execute(query, [campaign, token_id])


async def delete_invitations(connection: Connection, campaign: str) -> None:
    await connection.execute("DELETE FROM invitations WHERE campaign_id = %s", [campaign])


async def hold_guesses(connection: Connection, source: str, seconds: int) -> tuple[int, int]:
    """A source's wrong guesses in its current window, and the seconds left of that.

    Its row is held until the transaction ends, so guesses sent together are still counted one by one.
    """
    rows = await fetch(
        connection,
        """INSERT INTO pairing_guesses AS known VALUES (%s, 0, now() + make_interval(secs => %s))
           ON CONFLICT (source) DO UPDATE SET
               wrong = CASE WHEN known.until > now() THEN known.wrong ELSE 0 END,
               until = CASE WHEN known.until > now() THEN known.until ELSE excluded.until END
           RETURNING wrong, ceil(extract(epoch FROM until - now()))::integer""",
        [source, seconds],
    )
    return rows[0][0], rows[0][1]


async def count_wrong_guess(connection: Connection, source: str) -> None:
    await connection.execute("UPDATE pairing_guesses SET wrong = wrong + 1 WHERE source = %s", [source])


async def sweep_guesses(connection: Connection) -> None:
    await connection.execute(
        """DELETE FROM pairing_guesses
           WHERE source IN (SELECT source FROM pairing_guesses WHERE until < now() FOR UPDATE SKIP LOCKED)"""
    )


async def _read(connection: Connection, where: LiteralString, value: str) -> list[StoredInvitation]:
    rows = await fetch(
        connection,
        f"""SELECT campaign_id, invitation_id, name, role, characters, salt, expires_at, token_id
            FROM invitations WHERE {where} AND expires_at > now() ORDER BY expires_at, invitation_id""",
        [value],
    )
    return [
        StoredInvitation(campaign, Person(invitation, name, role, tuple(characters)), *rest)
        for campaign, invitation, name, role, characters, *rest in rows
    ]
