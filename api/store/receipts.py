"""Idempotency keys that have been used, by their hashes."""

from api.store.database import Connection, fetch
from domain.errors import Invalid
from domain.values import Value


class Receipt(Value):
    key_hash: str
    request_hash: str


class Appended(Value):
    """A request's commits lie after `after_position`, up to `position`."""

    after_position: int
    position: int


async def find_receipt(connection: Connection, campaign: str, receipt: Receipt) -> Appended | None:
    """What the first request with this key appended, if there was one."""
    rows = await fetch(
        connection,
        """SELECT request_hash, after_position, position FROM receipts
           WHERE campaign_id = %s AND key_hash = %s""",
        [campaign, receipt.key_hash],
    )
    if rows and rows[0][0] != receipt.request_hash:
        raise Invalid("That idempotency key was used for another request; send a new key with this one.")
    return Appended(*rows[0][1:]) if rows else None


async def has_receipt(connection: Connection, campaign: str, key_hash: str) -> bool:
    query = "SELECT 1 FROM receipts WHERE campaign_id = %s AND key_hash = %s"
    return bool(await fetch(connection, query, [campaign, key_hash]))


async def claim_receipt(connection: Connection, campaign: str, receipt: Receipt | None) -> bool:
    """For a write that appends no event, within its transaction. False if it is a repeat."""
    if receipt is None:
        return True
    claimed = await fetch(
        connection,
        "INSERT INTO receipts VALUES (%s, %s, %s, 0, 0) ON CONFLICT DO NOTHING RETURNING 1",
        [campaign, receipt.key_hash, receipt.request_hash],
    )
    return bool(claimed) or await find_receipt(connection, campaign, receipt) is None
