"""Standard Webhooks: a signed message for each command, with its public events."""

import base64
import hmac
import time
from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from api.service import chance
from api.service.credentials import digest
from api.service.webhooks.sending import Message
from api.service.wire import on_the_wire
from api.store.webhooks import Endpoint
from domain.timeline.entries import Entry
from domain.timeline.events import HistoryLost

_SECRET_PREFIX = "whsec_"


def secret_of(key: bytes) -> str:
    return _SECRET_PREFIX + base64.b64encode(key).decode()


def messages(endpoint: Endpoint, command: Sequence[Entry]) -> list[Message]:
    first = command[0].envelope
    data: dict[str, object] = {
        "command_id": first.command_id,
        "events": [on_the_wire(entry) for entry in command],
    }
    # A notice of lost history borrows its event's id, and must not be taken for a repeat of it.
    identity = f"{endpoint.id} {first.id} {isinstance(command[0].event, HistoryLost)}"
    return [_signed(endpoint, identity, "campaign.events", first.at, data)]


def test_message(endpoint: Endpoint) -> Message:
    return _signed(endpoint, chance.mint(), "webhook.test", datetime.now(UTC), {"events": []})


def _signed(endpoint: Endpoint, identity: str, kind: str, at: datetime, data: dict[str, object]) -> Message:
    data = {"campaign_id": endpoint.campaign, **data}
    body = msgspec.json.encode({"type": kind, "timestamp": at, "data": data})
    message_id, now = f"msg_{digest(identity)[:20]}", str(int(time.time()))
    key = base64.b64decode(endpoint.secret.removeprefix(_SECRET_PREFIX))
    signature = base64.b64encode(hmac.digest(key, f"{message_id}.{now}.".encode() + body, "sha256"))
    headers = {
        "webhook-id": message_id,
        "webhook-timestamp": now,
        "webhook-signature": f"v1,{signature.decode()}",
    }
    return Message(endpoint.url, headers, body)
