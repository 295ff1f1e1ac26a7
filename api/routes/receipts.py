"""Whether a request that got no answer went through."""

from typing import Annotated

from litestar import Controller
from msgspec import Meta

from api.routes.http.dependencies import ReaderDep
from api.routes.http.guards import PLAYERS
from api.routes.http.handlers import CAMPAIGN, get
from api.routes.http.headers import IdempotencyKey, idempotency_of
from api.routes.http.requests import Request
from api.service import receipts
from domain.values import Value


class Receipt(Value):
    """What became of one idempotency key."""

    done: Annotated[bool, Meta(description="False if it was refused, never came, or is still on its way.")]


class ReceiptController(Controller):
    tags = ["Retries"]
    opt = {"about": "A request with an `Idempotency-Key` is carried out once, however often it is sent."}

    @get(CAMPAIGN + "/receipt", guards=[PLAYERS])
    async def get_receipt(
        self, reader: ReaderDep, request: Request, idempotency_key: IdempotencyKey = ""
    ) -> Receipt:
        """Ask whether a request went through.

        Send its `Idempotency-Key`, with the same token. Unlike repeating the request, this never carries it
        out, so it suits a form that was reloaded, or that sees a change in the stream before its reply.
        """
        return Receipt(await receipts.was_used(reader, idempotency_of(request, idempotency_key, b"")))
