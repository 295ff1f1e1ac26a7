"""Every operation is a Litestar handler, so what is added to the application applies to them all."""

import json
import re
import sys

import pytest
from litestar import Litestar, get
from litestar.exceptions import ImproperlyConfiguredException
from litestar.params import FromQuery

from api.routes.http.dependencies import DEPENDENCIES, SessionDep, WriterDep
from api.routes.http.guards import GM, refuse_unguarded
from api.routes.http.requests import Request
from api.routes.pages import DOCUMENT
from api.server import uvicorn_config
from api.settings import Settings
from tests.support.application import APP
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
            if "{command}" not in path
        }

    assert len(stopped) > 100
    for name, reply in stopped.items():
        assert assert_problem(reply, 403)["detail"].replace("_", "") == f"Stopped at {name}."


async def careful(session: SessionDep) -> None: ...


async def never_writing(writer: WriterDep) -> None: ...


async def lax(session: SessionDep, limit: FromQuery[int] = 1) -> None: ...


async def forgetful(request: Request) -> None: ...


@pytest.mark.parametrize(
    ("handler", "saying"),
    [
        (get()(careful), "needs a role guard"),
        (get(include_in_schema=False)(forgetful), "needs a role guard"),
        (get(guards=[GM])(forgetful), "must take session or reader"),
        (get(guards=[GM])(never_writing), "must take session or reader"),
        (get(guards=[GM])(lax), "must take its query as one struct"),
    ],
)
def test_a_handler_cannot_forget_its_roles_or_the_check_of_its_token(handler, saying):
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
        refuse_unguarded(built(handler))


def test_no_read_or_command_resolves_its_dependencies_in_a_task_group():
    """Litestar starts one for dependencies that could run side by side, and it costs more than a handler."""
    batches = [
        batch
        for route in APP.routes
        for method, (_, model) in route.route_handler_map.items()
        if method == "GET" or "/commands/" in route.path
        for batch in model.dependency_batches
    ]

    assert set(map(len, batches)) == {1}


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

    assert uvicorn_config(Litestar, Settings(), 1).get_loop_factory().__name__.endswith("SelectorEventLoop")
