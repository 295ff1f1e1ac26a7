"""What a GM can do with a webhook, and see of it."""

import pytest
from standardwebhooks import Webhook

from tests.hosting.streams import eventually
from tests.support.listeners import Listener, add_webhook
from tests.support.scenes import assert_problem
from tests.transfer.files import export, imported, rows_of


def create(gm, url, **headers):
    return gm.request("POST", "webhooks", headers, json={"url": url, "format": "standard"})


def test_the_url_and_the_secret_are_never_shown_again(service, gm, listener):
    listener.usual = 410
    key = {"Idempotency-Key": "once"}
    made, again = create(gm, listener.url, **key), create(gm, listener.url, **key)
    gm.add_character("Wren")
    eventually(lambda: gm.get(made.headers["location"])["stopped"])
    tested = gm.request("POST", f"{made.headers['location']}/test")
    eventually(lambda: tested.headers["x-request-id"] in service.log())

    rows = rows_of(service, gm.id) | {"webhooks": []}
    metrics = service.admin.get("/metrics")
    shown = str([gm.all("webhooks"), tested.text, export(gm), rows, metrics, service.log()])
    assert (made.status_code, made.json(), len(gm.all("webhooks"))) == (201, again.json(), 1)
    assert 'cairnway_webhook_attempts_total{outcome="failed"}' in metrics
    for hidden in (
        "a-secret-path",
        f"1:{listener.server_port}",
        made.json()["secret"].removeprefix("whsec_"),
    ):
        assert hidden not in shown
    assert imported(service, export(gm)).all("webhooks") == []


def test_a_url_that_the_host_does_not_allow_is_refused_and_nothing_is_stored(gm):
    with Listener("127.0.0.2") as barred:
        urls = [
            barred.url,
            barred.url.replace("http", "https"),
            barred.url.replace("127.0.0.2", "2130706434"),
        ]
        for url in [*urls, f"{barred.url} ", f"{barred.url}/é", f"{barred.url}/{'a' * 2_000}"] * 3:
            problem = assert_problem(create(gm, url), 422)
            assert (problem["pointer"], "a-secret-path" in problem["detail"]) == ("/url", False)

    assert gm.all("webhooks") == []


def test_a_campaign_has_five_and_each_counts_towards_its_quota(gm, listener):
    used = gm.get("quota")["used_bytes"]
    hooks = [add_webhook(gm, listener) for _ in range(5)]

    assert gm.get("quota")["used_bytes"] == used + 5 * (512 + len(listener.url))
    assert_problem(create(gm, listener.url), 409, "at most 5 webhooks")
    hooks[0].delete("")
    assert create(gm, listener.url).status_code == 201


def test_a_removed_webhook_gets_nothing_more_and_the_rest_go_on(gm, listener):
    removed, kept = add_webhook(gm, listener), add_webhook(gm, listener)

    removed.delete("")
    gm.add_character("Wren")
    gm.add_character("Bram")

    assert all(Webhook(kept.secret).verify(each.body, each.headers) for each in listener.take(2))
    assert_problem(removed.request("GET"), 404)


def test_a_test_is_signed_and_shows_only_the_replys_status(gm, listener):
    listener.usual = b"HTTP/1.1 418 private\r\nX-Private: private\r\nContent-Length: 7\r\n\r\nprivate"
    hook = add_webhook(gm, listener)

    result = hook.post("test")

    received = listener.next()
    assert Webhook(hook.secret).verify(received.body, received.headers)["type"] == "webhook.test"
    assert result == {"at": result["at"], "ok": False, "status": 418, "detail": "The listener answered 418."}
    assert hook.get()["last_result"] == result


def test_tests_cannot_flood_even_by_way_of_new_webhooks(gm, listener):
    hook = add_webhook(gm, listener)

    replies = [hook.request("POST", "test") for _ in range(20)]

    assert_problem(replies[-1], 429, "too often")
    assert listener.unread.qsize() == sum(reply.is_success for reply in replies) < 15
    assert 429 in [create(gm, listener.url).status_code for _ in range(2)]
    assert 429 in [hook.request("POST", "resume", json={}).status_code for _ in range(2)]


def test_a_test_that_gets_through_ends_a_failing_webhooks_wait(gm, listener):
    listener.script.append((503, {"Retry-After": 3_000}))
    hook = add_webhook(gm, listener)
    gm.add_character("Wren")
    hook.wait_for("retry_at")

    hook.post("test")

    assert [len(each.events) for each in listener.take(3)] == [1, 0, 1]


@pytest.mark.parametrize(("skip", "first"), [(False, b"Wren"), (True, b"Bram")])
def test_a_stopped_webhook_says_why_and_resumes_from_where_it_was_or_from_now(gm, listener, skip, first):
    listener.script.append(404)
    hook = add_webhook(gm, listener)
    gm.add_character("Wren")
    listener.next()
    assert "nothing at this URL" in hook.wait_for("stopped")
    assert (hook.get()["waiting"], hook.get()["last_result"]["status"]) == (1, 404)

    assert hook.post("resume", {"skip_waiting": skip})["stopped"] is None
    gm.add_character("Bram")

    assert first in listener.next().body


@pytest.mark.parametrize(("method", "body"), [("DELETE", None), ("PUT", {"name": "Ana", "role": "player"})])
def test_a_webhook_stops_when_its_gm_is_removed_or_made_a_player(gm, listener, method, body):
    ana = gm.admit("Ana", role="gm")
    add_webhook(ana, listener, "discord")
    add_webhook(gm, listener)

    gm.request(method, f"tokens/{ana.get('/v1/me')['id']}", json=body).raise_for_status()
    gm.add_character("Wren")
    gm.add_character("Bram")

    assert all("webhook-id" in each.headers for each in listener.take(2))
    hers, ours = gm.all("webhooks")
    assert (hers["stopped"], hers["waiting"]) == ("Ana, who set it going, is no longer a GM here.", 2)
    assert ours["stopped"] is None


def test_a_webhook_goes_on_when_its_gm_signs_out(gm, listener):
    ana = gm.admit("Ana", role="gm")
    add_webhook(ana, listener)

    ana.delete("/v1/me")
    gm.add_character("Wren")

    assert b"Wren" in listener.next().body
