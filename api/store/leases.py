"""The open streams of every process, so that a token's limit holds across them all.

A process renews its leases while it lives; those of one that was killed run out.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import LiteralString

import msgspec

from api.store.database import Connection, fetch
from domain.values import Value

LEASE_SECONDS = 30

_EXPIRY = f"now() + interval '{LEASE_SECONDS} seconds'"
_OF_CAMPAIGN = "campaign_id = %s AND lease_id = ANY(%s)"


class Lease(Value):
    campaign_id: str
    token_id: str
    lease_id: str


async def take_lease(connection: Connection, lease: Lease, most: int) -> bool:
    """With its token held. False if that has `most` already."""
    of_token = "campaign_id = %(campaign_id)s AND token_id = %(token_id)s"
    taken = await fetch(
        connection,
        f"""WITH swept AS (DELETE FROM leases WHERE {of_token} AND expires_at <= now())
            INSERT INTO leases SELECT %(campaign_id)s, %(token_id)s, %(lease_id)s, {_EXPIRY}
            WHERE (SELECT count(*) FROM leases WHERE {of_token} AND expires_at > now()) < %(most)s
            RETURNING 1""",
        msgspec.structs.asdict(lease) | {"most": most},
    )
    return bool(taken)


async def renew_leases(connection: Connection, leases: Collection[Lease]) -> None:
    await _for_each_campaign(
        connection, f"UPDATE leases SET expires_at = {_EXPIRY} WHERE {_OF_CAMPAIGN}", leases
    )


async def drop_leases(connection: Connection, leases: Collection[Lease]) -> None:
    await _for_each_campaign(connection, f"DELETE FROM leases WHERE {_OF_CAMPAIGN}", leases)


async def _for_each_campaign(connection: Connection, query: LiteralString, leases: Collection[Lease]) -> None:
    ids: defaultdict[str, list[str]] = defaultdict(list)
    for lease in leases:
        ids[lease.campaign_id].append(lease.lease_id)
    for campaign, its in ids.items():
        await connection.execute(query, [campaign, its])
