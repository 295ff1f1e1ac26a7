"""What a reply means for a webhook: go on, wait, or stop."""

import random
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from api.service.webhooks.sending import NoReply, Reply
from api.store.deliveries import Claim, Progress, Settlement
from api.store.webhooks import WebhookResult

_FIRST_WAIT_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 3_600
_PATIENCE = timedelta(days=3)

_GONE = "The listener says that there is nothing at this URL."
_STOPS = {
    "standard": {404: _GONE, 410: _GONE},
    # Discord blocks an address that goes on sending with a bad token.
    "discord": {404: _GONE, 410: _GONE, 401: "Discord says that this URL's token is wrong."},
}


def result_of(outcome: Reply | NoReply) -> WebhookResult:
    now = datetime.now(UTC)
    if isinstance(outcome, NoReply):
        return WebhookResult(now, False, None, str(outcome))
    status = outcome.status
    if 200 <= status < 300:
        return WebhookResult(now, True, status, "Delivered.")
    remark = ", a redirect, which is never followed" if 300 <= status < 400 else ""
    return WebhookResult(now, False, status, f"The listener answered {status}{remark}.")


def settlement_of(claim: Claim, outcome: Reply | NoReply, once_sent: Progress) -> Settlement:
    result = result_of(outcome)
    headers = outcome.headers if isinstance(outcome, Reply) else {}
    if result.ok:
        return Settlement(once_sent, 0, result, _until_reset(headers))
    stopped = _STOPS[claim.endpoint.format].get(result.status or 0)
    if not stopped and claim.failing_for >= _PATIENCE:
        stopped = f"Nothing got through for {_PATIENCE.days} days."
    wait = max(_backoff(claim.failures), _until_reset(headers), _seconds(headers.get("retry-after", "")))
    return Settlement(claim.progress, claim.failures + 1, result, wait, stopped)


def _backoff(failures: int) -> float:
    """It doubles. The jitter spreads out webhooks that began to fail together."""
    doubled = _FIRST_WAIT_SECONDS * (1 << min(failures, 20))
    return min(doubled, _LONGEST_WAIT_SECONDS) * random.uniform(0.8, 1)


def _until_reset(headers: Mapping[str, str]) -> float:
    """Discord says when its allowance is spent, so the next message need not be refused to learn that."""
    is_spent = headers.get("x-ratelimit-remaining") == "0"
    return _seconds(headers.get("x-ratelimit-reset-after", "")) if is_spent else 0


def _seconds(header: str) -> float:
    """It is a number or a date. Anything else asks for no wait."""
    seconds = 0.0
    try:
        seconds = float(header)
    except ValueError:
        with suppress(ValueError, TypeError, OverflowError):
            seconds = (parsedate_to_datetime(header) - datetime.now(UTC)).total_seconds()
    return min(seconds, _LONGEST_WAIT_SECONDS) if seconds > 0 else 0
