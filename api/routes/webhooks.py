"""A campaign's webhooks."""

from typing import Annotated

from litestar import Controller, Response, delete, post
from litestar.params import FromPath, JSONBody
from litestar.status_codes import HTTP_200_OK
from msgspec import Meta

from api.routes.http.dependencies import IdempotencyDep, IssuerDep, Params
from api.routes.http.guards import GM
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.paging import ById, Page
from api.routes.http.requests import Request
from api.routes.http.responses import created
from api.service.webhooks import managing
from api.service.webhooks.managing import NewWebhook, Resumption
from api.store.webhooks import Webhook, WebhookResult
from domain.values import Id, Value

WEBHOOK = "/{webhook_id:str}"


class CreatedWebhook(Value):
    """A new webhook."""

    id: Id
    secret: Annotated[str, Meta(description="Signs a standard webhook's messages. Shown this once.")]


class WebhookPage(Page[Webhook, str]):
    """Part of a campaign's webhooks, oldest first."""


class WebhookController(Controller):
    path = CAMPAIGN + "/webhooks"
    guards = [GM]
    tags = ["Webhooks"]
    opt = {"about": "The campaign's public story, sent to a URL: in order, and at least once."}

    @post(opt={"errors": [409]})
    async def create_webhook(
        self, request: Request, issuer: IssuerDep, idempotency: IdempotencyDep, data: JSONBody[NewWebhook]
    ) -> Response[CreatedWebhook]:
        """Send the public story to a URL, from now on.

        A `standard` webhook gets a POST for each command, signed as Standard Webhooks are. Its `type` is
        `campaign.events`, and its `data` has `campaign_id`, `command_id`, and the `events` as players get
        them. A `discord` one gets the narration of each command's headlines. A campaign has at most five.
        """
        endpoint = await managing.add(issuer, idempotency, data)
        return created(request, CreatedWebhook(endpoint.id, endpoint.secret), endpoint.id)

    @get()
    async def list_webhooks(self, issuer: IssuerDep, params: Params[ById]) -> WebhookPage:
        """List the webhooks.

        Each has its last result, and neither its URL nor its secret.
        """
        webhooks = await managing.webhooks_of(issuer)
        found = [webhooks[each] for each in params.among(list(webhooks))]
        return WebhookPage.of(found, params.limit, lambda webhook: webhook.id)

    @get(WEBHOOK)
    async def get_webhook(self, issuer: IssuerDep, webhook_id: FromPath[str]) -> Webhook:
        """Read how a webhook is doing.

        It is failing while it has a `retry_at`, and has given up once it is `stopped`.
        """
        return await managing.webhook_of(issuer, webhook_id)

    @post(WEBHOOK + "/test", status_code=HTTP_200_OK)
    async def test_webhook(self, issuer: IssuerDep, webhook_id: FromPath[str]) -> WebhookResult:
        """Send a test message, and wait for how it went.

        It is sent once, even to a stopped webhook, and a standard one's `type` is `webhook.test`. If it gets
        through, a failing webhook tries again at once.
        """
        return await managing.send_test(issuer, webhook_id)

    @post(WEBHOOK + "/resume", status_code=HTTP_200_OK)
    async def resume_webhook(
        self,
        issuer: IssuerDep,
        idempotency: IdempotencyDep,
        webhook_id: FromPath[str],
        data: JSONBody[Resumption],
    ) -> Webhook:
        """Start a stopped webhook again, or retry a failing one now.

        It goes on from where it was. From now on, it stops if your token is revoked.
        """
        return await managing.resume(issuer, idempotency, webhook_id, data)

    @delete(WEBHOOK)
    async def delete_webhook(
        self, issuer: IssuerDep, idempotency: IdempotencyDep, webhook_id: FromPath[str]
    ) -> None:
        """Remove a webhook.

        Its URL and secret are forgotten. A message that is already on its way may still arrive.
        """
        await managing.remove(issuer, idempotency, webhook_id)
