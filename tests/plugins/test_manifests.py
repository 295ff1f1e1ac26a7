import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.scenes import assert_problem

PROXIED = [
    {"host": "table.example.org", "x-forwarded-proto": "https"},
    {"x-forwarded-host": "table.example.org, inner:8000", "x-forwarded-proto": "https, http"},
]


@pytest.mark.parametrize("headers", PROXIED)
def test_behind_a_proxy_every_address_is_the_public_one(service, headers):
    foundry = service.http.get("/foundry/module.json", headers=headers).json()
    owlbear = service.http.get("/owlbear/manifest.json", headers=headers).json()
    module = ZipFile(BytesIO(service.http.get("/foundry/module.zip", headers=headers).content))

    assert foundry["download"] == "https://table.example.org/foundry/module.zip"
    assert foundry["flags"]["cairnway"]["url"] == "https://table.example.org"
    assert json.loads(module.read("module.json")) == foundry
    assert owlbear["action"]["popover"] == "https://table.example.org/"


@pytest.mark.parametrize("headers", [{"x-forwarded-proto": "javascript"}, {"x-forwarded-host": "a/b?c"}])
def test_headers_that_make_no_address_are_refused(service, headers):
    assert_problem(service.http.get("/foundry/module.json", headers=headers), 400, "HTTP address")


def test_owlbear_is_asked_for_the_clipboard(service):
    [permission] = service.http.get("/owlbear/manifest.json").json()["permissions"]

    assert (permission["name"], bool(permission["reason"])) == ("clipboard-write", True)


def test_no_cache_may_share_a_manifest(service):
    assert "no-store" in service.http.get("/foundry/module.json").headers["cache-control"]
