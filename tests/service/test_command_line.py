import json
import socket
import stat

import pytest

from api.client import Client
from tests.support.services import Service, cairnway, data_folder


def test_serve_with_no_settings_runs_its_own_database_and_keeps_a_demo_across_restarts():
    with data_folder() as folder:
        own = {"data_dir": folder, "admin_token": ""}
        with Service("", "--demo", **own) as service:
            printed = [service.process.stdout.readline() for _ in range(6)]
            code = printed[4].partition("#code=")[2]
            token = service.http.post("/v1/pair", json={"code": code}).json()["token"]
            me = Client(service.http, token).get("/v1/me")
            shown = "".join(printed) + service.log()
        assert f"{service.url}/docs" in printed[1]
        assert str(folder / "admin-token") in printed[2]
        assert (folder / "admin-token").read_text().strip() not in shown
        assert stat.S_IMODE((folder / "admin-token").stat().st_mode) == 0o600
        assert not (folder / "postgres/cluster/postmaster.pid").exists()

        with Service("", **own) as service:
            journeys = Client(service.http, token, f"/v1/campaigns/{me['campaign_id']}").all("journeys")
            assert [(each["rules"], each["leg"]) for each in journeys] == [
                ("hexes", 1),
                ("legs", 3),
                ("hexes", 3),
            ]
            assert cairnway("", "demo", "--url", service.url, **own).returncode == 0


def test_the_demo_prints_its_public_narration(service):
    printed = cairnway("", "demo", "--url", service.url).stdout

    assert "Wren rolls 5 on a d6" in printed
    assert "Causeway" not in printed


def test_the_demo_prints_its_ids_and_tokens_as_json(service):
    demo = json.loads(cairnway("", "demo", "--url", service.url, "--json").stdout)

    assert list(demo) == ["campaign", "gm_token", "player_token", "journeys", "world"]
    player = Client(service.http, demo["player_token"], f"/v1/campaigns/{demo['campaign']}")
    assert {rules: player.journey(each).get()["rules"] for rules, each in demo["journeys"].items()} == {
        "legs": "legs",
        "hexes": "hexes",
    }


def test_migrate_can_be_run_twice(database):
    assert [cairnway(database, "migrate").returncode for _ in range(2)] == [0, 0]


def test_a_port_in_use_is_refused_by_name(service):
    ran = cairnway(service.database_url, "serve", "--port", str(service.port))

    assert ran.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{service.port}" in ran.stderr


@pytest.mark.parametrize(
    ("url", "settings", "saying"),
    [
        ("mysql:hunter2", {}, "CAIRNWAY_DATABASE_URL must be like"),
        ("postgresql://me:hunter2@127.0.0.1:{closed}/x", {}, "The database cannot be used"),
        ("postgresql://me:hunter2@127.0.0.1:{closed}/x", {"rate_limit": "lots"}, "CAIRNWAY_RATE_LIMIT"),
    ],
)
def test_a_wrong_setting_is_named_without_its_password(url, settings, saying):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        ran = cairnway(url.format(closed=reserved.getsockname()[1]), "migrate", **settings)

    assert ran.returncode == 1
    assert saying in ran.stderr
    assert "hunter2" not in ran.stderr
    assert "Traceback" not in ran.stderr
