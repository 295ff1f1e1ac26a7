"""A database that answers, and yet cannot be relied on as it is."""

import secrets
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.hosting.servers import server
from tests.hosting.streams import eventually
from tests.support.scenes import assert_problem, set_scene
from tests.support.services import Service, sql


@pytest.fixture(scope="module")
def postgres_server():
    with server() as running:
        yield running


def database_in(postgres_server, options=""):
    name = f"test_{secrets.token_hex(6)}"
    sql(postgres_server.url, f"CREATE DATABASE {name} {options}")
    return name, postgres_server.url.removesuffix("postgres") + name


def ready(service):
    return service.http.get("/health/ready").is_success


def note(scene):
    return scene.gm.request("POST", "commands/note", json={"text": secrets.token_hex(2_000)})


def test_a_database_that_turns_read_only_is_not_ready_until_it_turns_back(postgres_server):
    with Service(database_in(postgres_server)[1]) as service:
        scene = set_scene(service.admin.create_campaign("Frozen"))
        postgres_server.set("default_transaction_read_only", "on")
        try:
            eventually(lambda: not ready(service))
            assert_problem(note(scene), 503)
        finally:
            postgres_server.set("default_transaction_read_only", "off")

        eventually(lambda: ready(service) and note(scene).is_success)
        eventually(lambda: "read-only" in service.log())


def test_a_full_disk_is_named_in_the_log_and_is_not_ready_until_there_is_room(postgres_server):
    disk = postgres_server.files.parent / "disk"
    disk.mkdir()
    options = f"size=24m,mode=700,uid={postgres_server.account.uid}"
    if subprocess.run(["mount", "-t", "tmpfs", "-o", options, "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("It needs the right to mount a small disk.")
    with ExitStack() as stack:
        stack.callback(subprocess.run, ["umount", "--lazy", disk], check=True)
        sql(postgres_server.url, f"CREATE TABLESPACE small LOCATION '{disk}'")
        name, url = database_in(postgres_server, "TABLESPACE small")
        stack.callback(sql, postgres_server.url, f"DROP DATABASE {name} WITH (FORCE)")
        service = stack.enter_context(Service(url, log_level="info"))
        scene = set_scene(service.admin.create_campaign("Cramped"))
        with pytest.raises(OSError, match="No space"):
            (disk / "ballast").write_bytes(bytes(24 * 2**20))

        eventually(lambda: note(scene).status_code == 503)

        assert not ready(service)
        eventually(lambda: not ready(service) and service.log().count("No space left on device") > 1)
        (disk / "ballast").unlink()
        eventually(lambda: ready(service))
        assert note(scene).is_success


def test_two_gms_cannot_revoke_each_other_whatever_the_servers_isolation_level(postgres_server):
    name, url = database_in(postgres_server)
    sql(url, f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'")
    with Service(url) as one, Service(url) as other, ThreadPoolExecutor(2) as threads:
        for _ in range(10):
            first = one.admin.create_campaign("Rivals")
            second = other.admin.holding(first.admit("Rival", role="gm").token)
            paths = [f"{first.base}/tokens/{gm.get('/v1/me')['id']}" for gm in (second, first)]

            replies = threads.map(lambda gm, path: gm.request("DELETE", path), (first, second), paths)

            assert sorted(reply.status_code for reply in replies) == [204, 401]
