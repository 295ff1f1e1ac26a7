"""One attempt: reading a webhook's next command as players get it, and sending a message of it."""

import asyncio

from msgspec.structs import replace
from prometheus_client import Counter

from api.service.cursors import Cursor, entries_after
from api.service.repository import Repository
from api.service.webhooks import discord, standard
from api.service.webhooks.amendments import chat_news
from api.service.webhooks.retries import result_of, settlement_of
from api.service.webhooks.sending import Message, NoReply, Reply, Sender
from api.store.deliveries import Claim, Progress, Settlement
from api.store.webhooks import Endpoint, WebhookResult

_MESSAGES = {"standard": standard.messages, "discord": discord.messages}
_TEST_MESSAGE = {"standard": standard.test_message, "discord": discord.test_message}
_READS_AT_ONCE = 2

_ATTEMPTS = Counter("cairnway_webhook_attempts", "Messages sent to webhooks, tests included.", ["outcome"])


class Courier:
    def __init__(self, repository: Repository, sender: Sender) -> None:
        self._repository = repository
        self._sender = sender
        # After an outage every webhook is due at once, and must leave connections for requests.
        self._reading = asyncio.Semaphore(_READS_AT_ONCE)

    async def deliver(self, claim: Claim) -> Settlement | None:
        """It reads afresh each time, so words that were taken back meanwhile are never sent.

        None if there is nothing to read.
        """
        endpoint, progress = claim.endpoint, claim.progress
        async with self._reading:
            reader = await self._repository.read_as_spectator(endpoint.campaign)
            if not (command := await entries_after(reader, Cursor(progress.position), 1)):
                return None
            done = Progress(command[-1].envelope.position)
            if endpoint.format == "discord":
                command, done = await chat_news(reader, command, progress.untold_since)
        unsent = _MESSAGES[endpoint.format](endpoint, command)[progress.parts_sent :]
        if not unsent:
            return Settlement(done, failures=0)
        once_sent = replace(progress, parts_sent=progress.parts_sent + 1) if unsent[1:] else done
        return settlement_of(claim, await self._send(unsent[0]), once_sent)

    async def test(self, endpoint: Endpoint) -> WebhookResult:
        return result_of(await self._send(_TEST_MESSAGE[endpoint.format](endpoint)))

    async def _send(self, message: Message) -> Reply | NoReply:
        outcome: Reply | NoReply
        try:
            outcome = await self._sender.send(message)
        except NoReply as failure:
            outcome = failure
        _ATTEMPTS.labels("delivered" if result_of(outcome).ok else "failed").inc()
        return outcome
