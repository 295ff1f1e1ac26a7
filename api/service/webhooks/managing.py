"""What a GM does with webhooks: adding, testing, resuming and removing them."""

from typing import Annotated

from msgspec import Meta

from api.service.credentials import Idempotency, digest
from api.service.quota import CREDENTIAL_BYTES
from api.service.tokens import TokenIssuer
from api.service.webhooks.standard import secret_of
from api.store import webhooks as stored
from api.store.database import Connection
from api.store.heads import begin_epoch
from api.store.receipts import claim_receipt
from api.store.webhooks import Endpoint, Format, Webhook, WebhookResult
from domain.errors import Absent, Invalid, Refused
from domain.values import IN_WORDS, Name, Value

MAX_WEBHOOKS = 5

_NAMES = {"standard": "Standard Webhook", "discord": "Discord"}
_NO_SUCH = "The campaign has no such webhook."

Url = Annotated[
    str,
    Meta(
        pattern=r"^[!-~]+\Z",
        max_length=2_000,
        extra={IN_WORDS: "to be like https://example.com/path, in at most 2,000 ASCII characters"},
        description="HTTPS to a public address, unless the service's host allows others.",
    ),
]


class NewWebhook(Value, kw_only=True):
    """Where to send a campaign's public story, and how."""

    url: Url
    format: Annotated[Format, Meta(description="Signed JSON with every public event, or lines for chat.")]
    name: Annotated[Name | None, Meta(description="To know it by, since its URL is never shown.")] = None


class Resumption(Value, kw_only=True):
    """Where a webhook goes on from."""

    skip_waiting: Annotated[bool, Meta(description="Go on from now, and never send what is waiting.")] = False


async def webhooks_of(issuer: TokenIssuer) -> dict[str, Webhook]:
    async with issuer.services.database.connection() as connection:
        return await stored.read_webhooks(connection, issuer.campaign)


async def webhook_of(issuer: TokenIssuer, webhook_id: str) -> Webhook:
    async with issuer.services.database.connection() as connection:
        return await _existing(connection, issuer.campaign, webhook_id)


async def add(issuer: TokenIssuer, idempotency: Idempotency, new: NewWebhook) -> Endpoint:
    campaign, secret = issuer.campaign, secret_of(bytes.fromhex(idempotency.secret("webhook secret")))
    endpoint = Endpoint(campaign, idempotency.id("webhook"), new.format, new.url, secret)
    await _check(issuer, new.url)
    async with issuer.holding() as (connection, members):
        if await claim_receipt(connection, campaign, idempotency.receipt):
            if len(await stored.read_webhooks(connection, campaign)) >= MAX_WEBHOOKS:
                raise Refused(f"A campaign has at most {MAX_WEBHOOKS} webhooks; remove one first.")
            await issuer.charge(connection, CREDENTIAL_BYTES + len(new.url))
            name, maker = new.name or _NAMES[new.format], members[_token_id(issuer)]
            await stored.insert_webhook(connection, endpoint, name, maker)
    return endpoint


async def remove(issuer: TokenIssuer, idempotency: Idempotency, webhook_id: str) -> None:
    async with issuer.holding() as (connection, _):
        if await claim_receipt(connection, issuer.campaign, idempotency.receipt):
            await _existing(connection, issuer.campaign, webhook_id)
            await stored.delete_webhook(connection, issuer.campaign, webhook_id)
            await begin_epoch(connection, issuer.campaign)


async def resume(issuer: TokenIssuer, idempotency: Idempotency, webhook_id: str, how: Resumption) -> Webhook:
    campaign = issuer.campaign
    async with issuer.holding() as (connection, _):
        await _existing(connection, campaign, webhook_id)
        if await claim_receipt(connection, campaign, idempotency.receipt):
            _count_request(issuer)
            await stored.resume_webhook(connection, campaign, webhook_id, _token_id(issuer))
            if how.skip_waiting:
                await stored.skip_backlog(connection, campaign, webhook_id)
            await begin_epoch(connection, campaign)
        resumed = await _existing(connection, campaign, webhook_id)
    issuer.services.dispatcher.wake(campaign)
    return resumed


async def send_test(issuer: TokenIssuer, webhook_id: str) -> WebhookResult:
    services = issuer.services
    async with services.database.connection() as connection:
        endpoint = await stored.find_endpoint(connection, issuer.campaign, webhook_id)
    if endpoint is None:
        raise Absent(_NO_SUCH)
    _count_request(issuer)
    result = await services.courier.test(endpoint)
    async with services.database.connection() as connection:
        await stored.record_test(connection, endpoint, result)
    services.dispatcher.wake(issuer.campaign)
    return result


async def _check(issuer: TokenIssuer, url: str) -> None:
    """A look-up counts while it is under way, but a mistyped URL costs nothing in the end."""
    _count_request(issuer)
    try:
        await issuer.services.sender.check(url)
    except Invalid:
        issuer.services.webhook_limit.refund(digest(issuer.campaign))
        raise


def _count_request(issuer: TokenIssuer) -> None:
    """Each of adding, testing and resuming gets a message sent with no backing off, so they share a limit."""
    issuer.services.webhook_limit.charge(digest(issuer.campaign))


def _token_id(issuer: TokenIssuer) -> str:
    assert issuer.token_id, "the admin has no token in a campaign, so guard against them"
    return issuer.token_id


async def _existing(connection: Connection, campaign: str, webhook_id: str) -> Webhook:
    if found := (await stored.read_webhooks(connection, campaign)).get(webhook_id):
        return found
    raise Absent(_NO_SUCH)
