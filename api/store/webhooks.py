"""A campaign's webhooks, as its GM sets them up and sees them."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from api.store.database import Connection, fetch
from domain.people import Member
from domain.values import Id, Name, Value

Format = Literal["standard", "discord"]

_OF_HOOK = "campaign_id = %s AND webhook_id = %s"


class WebhookResult(Value):
    """How an attempt to send went. Nothing of the reply is kept but its status."""

    at: datetime
    ok: bool
    status: Annotated[int | None, Meta(description="The reply's HTTP status; null if none came.")]
    detail: Annotated[str, Meta(description="In words, for the GM.")]


class Webhook(Value):
    """Where a campaign's public story is sent. Its URL and secret cannot be read again."""

    id: Id
    name: Name
    format: Format
    created_by: Name
    created_at: datetime
    waiting: Annotated[int, Meta(description="How many public events it has yet to get through.")]
    retry_at: Annotated[datetime | None, Meta(description="While it is failing, when it next tries.")]
    stopped: Annotated[str | None, Meta(description="Why it sends nothing until it is resumed.")]
    last_result: Annotated[WebhookResult | None, Meta(description="Of a delivery or a test.")]


class Endpoint(Value):
    """What it takes to send to a webhook."""

    campaign: str
    id: str
    format: Format
    url: str
    secret: str

    def __repr__(self) -> str:
        return f"Endpoint({self.id})"


async def insert_webhook(connection: Connection, endpoint: Endpoint, name: str, maker: Member) -> None:
    """Under the head's lock, and in a new epoch. It starts from the log's end."""
    await connection.execute(
        """INSERT INTO webhooks
               (campaign_id, webhook_id, format, url, secret, name, token_id, created_by, position)
           SELECT campaign_id, %s, %s, %s, %s, %s, %s, %s, public_position FROM campaigns
           WHERE campaign_id = %s""",
        [*msgspec.structs.astuple(endpoint)[1:], name, maker.id, maker.name, endpoint.campaign],
    )
    await _note_in_head(connection, endpoint.campaign)


async def delete_webhook(connection: Connection, campaign: str, webhook: str) -> None:
    """Under the head's lock, and in a new epoch."""
    await connection.execute(f"DELETE FROM webhooks WHERE {_OF_HOOK}", [campaign, webhook])
    await _note_in_head(connection, campaign)


async def read_webhooks(connection: Connection, campaign: str) -> dict[str, Webhook]:
    """By id, oldest first."""
    rows = await fetch(
        connection,
        """SELECT json_build_object(
               'id', webhook_id, 'name', name, 'format', format,
               'created_by', created_by, 'created_at', created_at,
               'waiting', greatest(
                   0, (SELECT public_position FROM campaigns WHERE campaign_id = %(campaign)s) - position
               ),
               'retry_at', CASE WHEN failures > 0 AND stopped IS NULL THEN due_at END,
               'stopped', stopped, 'last_result', last_result
           ) FROM webhooks WHERE campaign_id = %(campaign)s ORDER BY created_at, webhook_id""",
        {"campaign": campaign},
    )
    return {each.id: each for each in (msgspec.json.decode(row[0], type=Webhook) for row in rows)}


async def find_endpoint(connection: Connection, campaign: str, webhook: str) -> Endpoint | None:
    query = f"SELECT format, url, secret FROM webhooks WHERE {_OF_HOOK}"
    rows = await fetch(connection, query, [campaign, webhook])
    return Endpoint(campaign, webhook, *rows[0]) if rows else None


async def record_test(connection: Connection, endpoint: Endpoint, result: WebhookResult) -> None:
    """One that gets through ends a failing webhook's wait."""
    key, encoded = [endpoint.campaign, endpoint.id], msgspec.json.encode(result).decode()
    await connection.execute(f"UPDATE webhooks SET last_result = %s::json WHERE {_OF_HOOK}", [encoded, *key])
    if result.ok:
        await connection.execute(f"UPDATE webhooks SET due_at = now() WHERE {_OF_HOOK} AND failures > 0", key)


async def resume_webhook(connection: Connection, campaign: str, webhook: str, token_id: str) -> None:
    await connection.execute(
        f"""UPDATE webhooks
            SET token_id = %s, stopped = NULL, failures = 0, failing_since = NULL, due_at = now()
            WHERE {_OF_HOOK}""",
        [token_id, campaign, webhook],
    )


async def skip_backlog(connection: Connection, campaign: str, webhook: str) -> None:
    """An attempt that is under way loses its lease, so that it cannot move the cursor back."""
    await connection.execute(
        f"""UPDATE webhooks SET position = (SELECT public_position FROM campaigns WHERE campaign_id = %s),
                parts_sent = 0, untold_since = NULL, lease_id = NULL
            WHERE {_OF_HOOK}""",
        [campaign, campaign, webhook],
    )


async def stop_webhooks(connection: Connection, campaign: str, reason: str, token_id: str | None) -> None:
    """Those that one token answers for, or all."""
    await connection.execute(
        "UPDATE webhooks SET stopped = %s WHERE campaign_id = %s AND token_id = coalesce(%s, token_id)",
        [reason, campaign, token_id],
    )


async def _note_in_head(connection: Connection, campaign: str) -> None:
    await connection.execute(
        """UPDATE campaigns SET has_webhooks = EXISTS (SELECT FROM webhooks WHERE campaign_id = %(campaign)s)
           WHERE campaign_id = %(campaign)s""",
        {"campaign": campaign},
    )
