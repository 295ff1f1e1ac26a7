import time

import psycopg
import pytest

from api.routes.http.protocol import MAX_HEAD, MAX_HEADERS, MAX_PIPELINED, MAX_STALLED
from tests.edge.uploads import SMALL_MAP, upload
from tests.hosting.streams import eventually
from tests.support.scenes import assert_problem
from tests.support.sockets import head

LIVE = head("GET", "/health/live")


def test_a_head_may_be_as_long_as_the_limit_and_no_longer(service, dial):
    room = MAX_HEAD - len(head("GET", "/health/live", cookie=""))

    assert dial(service, head("GET", "/health/live", cookie="x" * room)).reply().is_success
    assert_problem(dial(service, head("GET", "/health/live", cookie="x" * (room + 1))).reply(), 431, "32 KiB")


@pytest.mark.parametrize(
    "sent",
    [
        b"GET /" + b"x" * 2**20,
        b"GET / HTTP/1.1\r\n" + b"x" * 2**20,
        b"GET / HTTP/1.1\r\n" + b"a:\r\n" * (2 * MAX_HEADERS),
        b"GET / HTTP/1.1\r\n" + b"a:\r\n" * (MAX_HEADERS + 1) + b"\r\n",
        head("POST", "/v1/pair", transfer_encoding="chunked") + b"1\r\n{\r\n0\r\na: " + b"x" * 2**20,
        head("POST", "/v1/pair", transfer_encoding="chunked") + b"1;" + b"x" * 2**20,
    ],
    ids=["path", "name", "many unfinished", "many", "trailer", "chunk extension"],
)
def test_no_part_of_a_request_may_be_endless(service, dial, sent):
    wire = dial(service, sent)

    assert_problem(wire.reply(), 431)
    assert wire.rest() == b""


def test_what_is_not_http_is_a_problem_too(service, dial):
    assert_problem(dial(service, b"Hello there\r\n\r\n").reply(), 400)


@pytest.mark.parametrize("sent", [LIVE[:-2], head("POST", "/v1/pair", content_length=9) + b"{"])
def test_a_half_sent_request_times_out_even_after_a_whole_one(impatient, dial, sent):
    wire = dial(impatient, LIVE)
    assert wire.reply().is_success

    wire.offer(sent)

    assert_problem(wire.reply(), 408)
    assert wire.rest() == b""


def test_a_connection_that_sends_nothing_is_closed_and_one_between_requests_is_kept(impatient, dial):
    between = dial(impatient, LIVE)
    between.reply()

    assert [dial(impatient).rest() for _ in range(2)] == [b"", b""]

    between.offer(LIVE)
    assert between.reply().is_success


@pytest.mark.parametrize("part", ["head", "body"])
def test_a_trickle_does_not_last_for_ever(impatient, dial, gm, part):
    wire = dial(impatient, upload(gm, 1_000) if part == "body" else b"GET /")

    for _ in range(300):
        if not wire.has_news(0.1):
            wire.offer(b"x")

    assert wire.has_news()
    assert_problem(wire.reply(), 408)


def test_a_slow_upload_may_outlast_the_timeout(impatient, dial, gm):
    wire = dial(impatient, upload(gm, len(SMALL_MAP) + 30 * 4_096) + SMALL_MAP)

    for _ in range(30):
        time.sleep(0.1)
        wire.offer(b"\n" * 4_096)

    assert wire.reply().status_code == 201


@pytest.mark.parametrize("expecting", [False, True])
def test_time_in_which_the_service_does_not_read_is_not_the_clients(impatient, dial, gm, expecting):
    file = SMALL_MAP + b"\n" * 400_000
    with psycopg.connect(impatient.database_url) as blocker:
        blocker.execute("LOCK tokens")
        if expecting:
            wire = dial(impatient, upload(gm, len(file), expect="100-continue"))
        else:
            wire = dial(impatient, upload(gm, len(file)) + file[:100_000])
        assert not wire.has_news(1.4)

    wire.offer(file if expecting else file[100_000:])

    assert wire.reply().status_code == 201


def test_a_few_pipelined_requests_are_answered_and_a_flood_is_hung_up_on(service, dial):
    last = head("GET", "/health/live", connection="close")

    assert dial(service, LIVE * MAX_PIPELINED + last).rest().count(b"200 OK") == MAX_PIPELINED + 1
    assert dial(service, LIVE * 500 + last).rest().count(b"200 OK") == MAX_PIPELINED + 1


def test_an_empty_line_after_a_request_starts_no_other(impatient, dial):
    wire = dial(impatient, LIVE)
    assert wire.reply().is_success

    wire.offer(b"\r\n")

    assert not wire.has_news(1.5)
    wire.offer(LIVE)
    assert wire.reply().is_success


def test_a_connection_goes_on_after_a_reply_that_came_before_its_body(service, dial):
    wire = dial(service, head("POST", "/v1/pair", content_length=2**20))
    assert_problem(wire.reply(), 413)

    wire.offer(b" " * 2**20 + LIVE)

    assert wire.reply().is_success


def test_a_body_that_was_refused_cannot_be_sent_for_ever(impatient, dial):
    wire = dial(impatient, head("POST", "/v1/pair", content_length=2**40))
    assert_problem(wire.reply(), 413)

    eventually(lambda: wire.offer(b" " * 2**16) or wire.has_news())

    assert wire.rest() == b""


def test_too_many_half_sent_heads_cost_the_oldest_its_place_and_end_no_upload(service, dial, gm):
    uploading = dial(service, upload(gm, len(SMALL_MAP)))
    oldest = dial(service, LIVE[:-2])
    service.http.get("/health/live")

    *_, newest = [dial(service, LIVE[:-2]) for _ in range(MAX_STALLED)]

    assert oldest.rest() == b""
    newest.offer(b"\r\n")
    uploading.offer(SMALL_MAP)
    assert (newest.reply().status_code, uploading.reply().status_code) == (200, 201)
