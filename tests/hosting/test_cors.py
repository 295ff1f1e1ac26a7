import pytest

ORIGIN = {"Origin": "https://table.example"}


def test_a_preflight_needs_no_token_and_allows_what_a_plugin_sends(service, scene):
    asked = "authorization, content-type, idempotency-key, if-match"
    headers = ORIGIN | {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": asked}

    reply = service.http.options(f"{scene.gm.base}/commands/note", headers=headers)

    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (204, "*")
    assert set(asked.split(", ")) <= set(reply.headers["access-control-allow-headers"].split(", "))
    assert reply.headers["access-control-allow-private-network"] == "true"
    assert {"POST", "PUT", "DELETE"} <= set(reply.headers["access-control-allow-methods"].split(", "))


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "", 200),
        ("HEAD", "stream", 200),
        ("GET", "/openapi.json", 200),
        ("GET", "/metrics", 403),
        ("GET", "/nowhere", 404),
        ("PATCH", "", 405),
        ("GET", "tokens?limit=0", 422),
    ],
)
def test_any_origin_can_read_every_reply_and_its_headers(gm, method, path, status):
    reply = gm.request(method, path, ORIGIN)

    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (status, "*")
    exposed = set(reply.headers["access-control-expose-headers"].split(", "))
    assert {"ETag", "Location", "Retry-After", "X-Request-Id"} <= exposed
    assert "access-control-allow-credentials" not in reply.headers
