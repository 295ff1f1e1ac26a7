"""Leasing a webhook for one attempt, and recording how that went. Only the database's clock is used.

In an update, Citus takes no `now()` within `CASE`, `coalesce` or `RETURNING`.
"""

from datetime import datetime, timedelta

import msgspec
from msgspec.structs import asdict

from api.store.database import Connection, fetch
from api.store.webhooks import Endpoint, WebhookResult
from domain.values import Value

_READY = "stopped IS NULL AND due_at <= now() AND leased_until <= now()"
_LEASE_END = "now() + make_interval(secs => %(seconds)s)"
_HELD = "campaign_id = %(campaign)s AND webhook_id = %(webhook)s AND lease_id = %(lease)s"


class Progress(Value):
    """The last public event that is done with, and how many of the next command's messages are.

    It is stored beside the log and goes back in time with it, so unlike a client's it needs no event's id.
    `untold_since` is when the earliest command was played that a chat has passed over while behind.
    """

    position: int
    parts_sent: int = 0
    untold_since: datetime | None = None


class Claim(Value):
    """A leased webhook. `failures` are those in a row, over the time `failing_for`."""

    endpoint: Endpoint
    lease: str
    progress: Progress
    failures: int
    failing_for: timedelta


class Settlement(Value):
    """What an attempt leaves. `result` is None if nothing was sent, and `wait` is in seconds."""

    progress: Progress
    failures: int
    result: WebhookResult | None = None
    wait: float = 0
    stopped: str | None = None


async def campaigns_due(connection: Connection) -> list[str]:
    """It spans campaigns, but a webhook lies with its head, so on Citus each worker answers for its own."""
    rows = await fetch(
        connection,
        f"""SELECT DISTINCT campaign_id FROM webhooks JOIN campaigns USING (campaign_id)
            WHERE has_webhooks AND {_READY} AND webhooks.position <> public_position""",
    )
    return [campaign for (campaign,) in rows]


async def claim_due(connection: Connection, campaign: str, lease: str, seconds: float) -> list[Claim]:
    """Each of a campaign's webhooks that is behind, and that nobody holds."""
    rows = await fetch(
        connection,
        f"""UPDATE webhooks SET lease_id = %(lease)s, leased_until = {_LEASE_END}
            WHERE campaign_id = %(campaign)s AND {_READY}
                AND position <> (SELECT public_position FROM campaigns WHERE campaign_id = %(campaign)s)
            RETURNING webhook_id, format, url, secret, position, parts_sent, untold_since,
                failures, leased_until - coalesce(failing_since, leased_until)""",
        {"campaign": campaign, "lease": lease, "seconds": seconds},
    )
    return [Claim(Endpoint(campaign, *row[:4]), lease, Progress(*row[4:7]), *row[7:]) for row in rows]


async def renew(connection: Connection, claim: Claim, seconds: float) -> bool:
    """False if the lease is lost, or the webhook is gone."""
    query = f"UPDATE webhooks SET leased_until = {_LEASE_END} WHERE {_HELD} RETURNING 1"
    return bool(await fetch(connection, query, _held(claim) | {"seconds": seconds}))


async def settle(connection: Connection, claim: Claim, settlement: Settlement) -> None:
    """Gives the lease back. If it was lost, nothing changes."""
    result = settlement.result and msgspec.json.encode(settlement.result).decode()
    failing_since = "least(failing_since, now())" if settlement.failures else "NULL"
    await connection.execute(
        f"""UPDATE webhooks SET
                position = %(position)s, parts_sent = %(parts_sent)s, untold_since = %(untold_since)s,
                failures = %(failures)s, failing_since = {failing_since},
                last_result = coalesce(%(result)s::json, last_result),
                stopped = coalesce(stopped, %(stopped)s),
                due_at = now() + make_interval(secs => %(wait)s),
                lease_id = NULL, leased_until = now()
            WHERE {_HELD}""",
        _held(claim) | asdict(settlement) | asdict(settlement.progress) | {"result": result},
    )


def _held(claim: Claim) -> dict[str, object]:
    return {"campaign": claim.endpoint.campaign, "webhook": claim.endpoint.id, "lease": claim.lease}
