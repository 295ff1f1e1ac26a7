import secrets
from itertools import count

import psycopg
import pytest

from tests.hosting.streams import eventually
from tests.support.scenes import assert_problem
from tests.support.services import Service
from tests.support.sockets import head, new_address

# An address earns a failure back in 500 seconds, and a file in 100.
RATE = 0.01
WAITING = """SELECT count(*) FROM pg_stat_activity
             WHERE datname = current_database() AND wait_event_type = 'Lock'"""


@pytest.fixture(scope="module")
def strict(service):
    with Service(service.database_url, rate_limit=RATE) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def spent(strict):
    """An address that is past its limit."""
    address = new_address()
    assert_problem(ask(strict, address), 401)
    return address


def ask(service, address, token="", path="/v1/me"):
    headers = {"X-Forwarded-For": address} | ({"Authorization": f"Bearer {token}"} if token else {})
    return service.http.get(path, headers=headers)


def unknown_token(gm):
    return f"cw_{gm.id}_{secrets.token_hex(20)}"


def test_every_way_to_fail_authentication_is_limited_by_address(strict, gm):
    ticket = f"{gm.base}/stream?ticket=cwt_{gm.id}_{'0' * 40}"
    for attempt in ({}, {"token": "nonsense"}, {"token": unknown_token(gm)}, {"path": ticket}):
        address = new_address()

        assert_problem(ask(strict, address, **attempt), 401)
        refusal = ask(strict, address, **attempt)

        assert_problem(refusal, 429, "no valid token")
        assert int(refusal.headers["retry-after"]) > 0


def test_a_whole_ipv6_network_is_one_address(strict, spent):
    assert_problem(ask(strict, spent.replace("::1", "::2")), 429)


def test_pairing_is_refused_before_its_body_is_read(strict, dial, spent):
    wire = dial(strict, head("POST", "/v1/pair", content_length=20, x_forwarded_for=spent))

    assert_problem(wire.reply(), 429)


def test_a_valid_token_or_ticket_works_from_an_address_past_its_limit(strict, gm, spent):
    ticket = gm.admit("Ana").post("stream-tickets")["ticket"]
    stream = f"{gm.base}/stream?ticket={ticket}"

    assert ask(strict, spent, gm.token).is_success
    assert strict.http.head(stream, headers={"X-Forwarded-For": spent}).is_success


def test_valid_tokens_use_none_of_their_addresses_allowance(strict, gm):
    address = new_address()

    assert all(ask(strict, address, gm.admit("Ana").token).is_success for _ in range(3))
    assert_problem(ask(strict, address), 401)


def test_unknown_tokens_from_an_address_past_its_limit_use_one_connection(strict, dial, gm, spent):
    with psycopg.connect(strict.database_url) as blocker:
        blocker.execute("LOCK tokens")
        wires = [
            dial(strict, head("GET", "/v1/me", unknown_token(gm), x_forwarded_for=spent)) for _ in range(9)
        ]
        eventually(lambda: strict.sql(WAITING) != [(0,)])

        assert strict.http.get("/health/ready").is_success
        assert strict.sql(WAITING) == [(1,)]
        # One who leaves the queue is not looked up.
        refused = strict.log().count('"status":429')
        wires.pop().close()
        eventually(lambda: strict.log().count('"status":429') > refused)

    assert {wire.status() for wire in wires} == {429}


def test_public_files_have_a_larger_allowance_and_health_checks_no_limit(service):
    address = new_address()
    with Service(service.database_url, rate_limit=5) as limited:

        def allowed(path):
            return next(n for n in count() if n == 600 or ask(limited, address, path=path).status_code == 429)

        assert 5 <= allowed("/v1/me") < 100 <= allowed("/web/owlbear/icon.svg") < 600
        assert allowed("/health/live") == allowed("/health/ready") == 600


def test_with_no_rate_limit_no_address_is_limited(service):
    assert {service.http.get("/v1/me").status_code for _ in range(300)} == {401}
