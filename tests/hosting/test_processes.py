import re
import signal
import socket
import subprocess
from contextlib import ExitStack

import httpx
import psycopg
import pytest

import migrations
from tests.hosting.streams import eventually, listen
from tests.support.scenes import set_scene
from tests.support.services import CAIRNWAY, Service, cairnway, environment

# Pairing codes are looked up by the code alone, and the last is alembic's own record.


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_several_processes_can_migrate_an_empty_database_together(database):
    options = {"env": environment(database), "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

    processes = [subprocess.Popen([*CAIRNWAY, "migrate"], text=True, **options) for _ in range(4)]

    outcomes = {(process.communicate(timeout=60)[0], process.returncode) for process in processes}
    assert outcomes == {(f"The database is at revision {migrations.HEAD}.\n", 0)}


def test_a_newer_releases_database_is_refused(database):
    with psycopg.connect(database) as connection:
        connection.execute("CREATE TABLE alembic_version AS SELECT 'later' AS version_num")

    refusal = cairnway(database, "serve", "--port", "0")

    assert (refusal.returncode, "A newer Cairnway" in refusal.stderr) == (1, True)


@pytest.mark.parametrize(
    ("workers", "stop"),
    [
        (1, signal.SIGINT),
        (2, signal.SIGTERM),
        pytest.param(1, signal.SIGTERM, marks=pytest.mark.thorough),
        pytest.param(2, signal.SIGINT, marks=pytest.mark.thorough),
    ],
)
def test_a_stop_ends_open_streams_cleanly(service, workers, stop):
    with Service(service.database_url, "--workers", workers) as running, ExitStack() as stack:
        gm = running.admin.create_campaign("A short evening")
        streams = [stack.enter_context(listen(gm)) for _ in range(4)]

        running.process.send_signal(stop)

        assert [list(stream) for stream in streams] == [[]] * 4
        assert running.process.wait(10) == 0
        assert '"level":"error"' not in running.log()
        assert "Traceback" not in running.log()
    assert service.sql("SELECT * FROM leases WHERE campaign_id = %s", gm.id) == []


def test_workers_behave_as_one_and_do_not_outlive_their_instance(service):
    with Service(service.database_url, "--workers", 2) as running, ExitStack() as stack:
        # Without keep-alive, each request goes to whichever worker accepts it first.
        unpooled = httpx.Client(base_url=running.url, headers={"Connection": "close"}, trust_env=False)
        running.admin.http = stack.enter_context(unpooled)
        scene = set_scene(running.admin.create_campaign("Many hands"))
        streams = [stack.enter_context(listen(scene.gm)) for _ in range(6)]

        told = [scene.gm.send("note", text=str(number))["events"][0] for number in range(40)]

        assert [stream.take(40) for stream in streams] == [told] * 6
        metrics = running.admin.get("/metrics")
        assert re.findall(r'_count{.*/note".*} (.*)', metrics) == ["40.0"]
        assert "cairnway_open_streams 6.0" in metrics

        running.process.kill()
        eventually(lambda: not is_listening(running.port))
