"""Looking up an idempotency key without using it."""

from api.service.credentials import Idempotency
from api.service.repository import CampaignReader
from api.store.receipts import has_receipt
from domain.errors import Invalid


async def was_used(reader: CampaignReader, idempotency: Idempotency) -> bool:
    if idempotency.receipt is None:
        raise Invalid("Send the request's Idempotency-Key header with this one.")
    async with reader.connection() as connection:
        return await has_receipt(connection, reader.id, idempotency.receipt.key_hash)
