from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from api.service.webhooks.retries import settlement_of
from api.service.webhooks.sending import NoReply, Reply
from api.store.deliveries import Claim, Progress
from api.store.webhooks import Endpoint

BEFORE, AFTER = Progress(4), Progress(6)


def settled(outcome, kind="standard", failures=0, days=0):
    claim = Claim(Endpoint("c", "w", kind, "", ""), "lease", BEFORE, failures, timedelta(days=days))
    return settlement_of(claim, outcome, AFTER)


@pytest.mark.parametrize(("status", "progress"), [(200, AFTER), (299, AFTER), (302, BEFORE), (400, BEFORE)])
def test_only_2xx_moves_the_cursor(status, progress):
    assert settled(Reply(status, {})).progress == progress


@pytest.mark.parametrize(("failures", "longest"), [(0, 0.5), (1, 1), (5, 16), (13, 3_600), (9_999, 3_600)])
def test_the_wait_doubles_up_to_an_hour(failures, longest):
    assert longest * 0.8 <= settled(NoReply(), failures=failures).wait <= longest


@pytest.mark.parametrize(
    ("header", "wait"),
    [("7.5", 7.5), ("inf", 3_600), *((each, 0.45) for each in ("0", "-1", "nan", "soon", "1 Jan 2999 0:0"))],
)
def test_retry_after_can_lengthen_a_wait_but_never_shorten_it(header, wait):
    assert settled(Reply(429, {"retry-after": header})).wait == pytest.approx(wait, abs=0.051)


def test_retry_after_may_be_a_date():
    header = format_datetime(datetime.now(UTC) + timedelta(minutes=30), usegmt=True)

    assert settled(Reply(503, {"retry-after": header})).wait == pytest.approx(1_800, abs=60)


@pytest.mark.parametrize(("remaining", "wait"), [("1", 0), ("0", 1.25)])
def test_a_spent_allowance_is_waited_out(remaining, wait):
    headers = {"x-ratelimit-remaining": remaining, "x-ratelimit-reset-after": "1.25"}

    assert settled(Reply(200, headers), "discord").wait == wait


@pytest.mark.parametrize(
    ("kind", "status", "days", "stops"),
    [
        *((kind, status, 0, True) for kind in ("standard", "discord") for status in (404, 410)),
        ("discord", 401, 0, True),
        ("standard", 401, 0, False),
        ("standard", 500, 2.9, False),
        ("standard", 500, 3, True),
        ("standard", 200, 3, False),
    ],
)
def test_a_webhook_stops_when_its_url_is_gone_or_after_three_days(kind, status, days, stops):
    assert bool(settled(Reply(status, {}), kind, days=days).stopped) == stops
