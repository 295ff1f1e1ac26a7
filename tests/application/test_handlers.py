"""Every operation is a Litestar handler, so what is added to the application applies to them all."""

import json
import re
import sys

import pytest
from litestar import Litestar, get
from litestar.exceptions import ImproperlyConfiguredException

from api.routes.http.dependencies import DEPENDENCIES, SessionDep
from api.routes.http.guards import GM, refuse_unguarded
from api.routes.http.requests import Request
from api.routes.pages import DOCUMENT
from api.server import uvicorn_config
from api.settings import Settings
from tests.support.scenes import assert_problem
from tests.support.services import Service


def test_a_guard_on_the_application_applies_to_every_operation(database):
    paths = json.loads(DOCUMENT.read_bytes())["paths"]
    with Service(database, command=[sys.executable, "-m", "tests.application.guarded"]) as service:
        gm = service.admin.create_campaign("A campaign")
        stopped = {
            each["operationId"].lower(): gm.request(method, re.sub(r"{\w+}", gm.id, path), {"Refuse-Me": "1"})
            for path, methods in paths.items()
            for method, each in methods.items()
        }

    assert len(stopped) > 100
    for name, reply in stopped.items():
        assert assert_problem(reply, 403)["detail"].replace("_", "") == f"Stopped at {name}."


async def careful(session: SessionDep) -> None: ...


async def forgetful(request: Request) -> None: ...


@pytest.mark.parametrize(
    ("function", "guards", "saying"),
    [(careful, [], "needs a role guard"), (forgetful, [GM], "must take one of session, reader, writer")],
)
def test_a_handler_cannot_forget_its_roles_or_the_check_of_its_token(function, guards, saying):
    def built(handler):
        return Litestar(
            [handler],
            dependencies=DEPENDENCIES,
            request_class=Request,
            openapi_config=None,
            logging_config=None,
        )

    refuse_unguarded(built(get(guards=[GM])(careful)))
    with pytest.raises(ImproperlyConfiguredException, match=saying):
        refuse_unguarded(built(get(guards=guards)(function)))


def test_the_docs_page_is_found_with_a_slash_after_it(service):
    reply = service.http.get("/docs/", follow_redirects=True)

    assert (reply.url.path, reply.text) == ("/docs", service.http.get("/docs").text)


def test_any_version_is_not_modified_to_a_star(scene):
    star = {"If-None-Match": "*"}

    assert scene.player.request("GET", "", star).status_code == 304
    assert scene.player.request("GET", f"{scene.gm.base}?at_leg=1", star).status_code == 304
    assert scene.campaign.request("GET", f"characters/{scene.wren}", star).status_code == 304
    assert_problem(scene.player.request("GET", f"{scene.gm.base}?at_leg=9", star), 404)


def test_options_that_is_no_preflight_names_the_right_methods(gm):
    reply = gm.request("OPTIONS")

    assert_problem(reply, 405)
    assert reply.headers["allow"] == "DELETE, GET, HEAD, PUT"


def test_on_windows_it_serves_on_the_loop_that_psycopg_can_use(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")

    assert uvicorn_config(Settings(), 1, None).get_loop_factory().__name__.endswith("SelectorEventLoop")
