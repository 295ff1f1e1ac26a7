import json
import re
import shlex
from pathlib import Path

import pytest

from tests.formats.test_released import frozen
from tests.hosting.streams import listen, through
from tests.support.scenes import assert_problem, set_scene
from tests.support.services import Service, cairnway, data_folder, throwaway_postgres

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def postgres():
    """Never a given one, since a restore replaces a whole database."""
    with throwaway_postgres() as url:
        yield url


def test_a_dump_of_cairnways_own_postgresql_restores_into_another_with_its_tokens(database, tmp_path):
    dump = tmp_path / "backup.sql"
    with data_folder() as folder, Service("", data_dir=folder) as first:
        scene = set_scene(first.admin.create_campaign("Worth keeping"))
        scene.gm.send("find-way", character=scene.wren)
        before = scene.gm.get(), scene.player.all("events")
        options = ["--clean", "--if-exists", "--no-owner", "--file", dump]
        dumped = cairnway("", "database", "pg_dump", *options, data_dir=folder)
        assert dumped.returncode == 0, dumped.stderr

    restored = cairnway(database, "database", "psql", "-1", "-v", "ON_ERROR_STOP=1", "--file", dump)

    assert restored.returncode == 0, restored.stderr
    with Service(database) as second:
        assert (through(second, scene.gm).get(), through(second, scene.player).all("events")) == before


def documented(heading_word):
    """The commands in the hosting guide's block that holds this word, each as its arguments."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)
    block = next(each for each in blocks if heading_word in each)
    return [shlex.split(line)[1:] for line in block.replace("\\\n", "").splitlines()]


def run_documented(url, word, dump):
    for arguments in documented(word):
        ran = cairnway(url, *(dump if each == "cairnway.sql" else each for each in arguments))
        assert ran.returncode == 0, ran.stdout + ran.stderr


def test_the_documented_restore_needs_no_restart_and_ends_every_earlier_token(database, tmp_path):
    with Service(database) as service:
        scene = set_scene(service.admin.create_campaign("Worth keeping"))
        before, code = scene.gm.get(), scene.campaign.post("invitations", {"name": "Ana"})["code"]
        run_documented(database, "pg_dump", tmp_path / "dump")
        scene.gm.send("end-leg")
        scene.campaign.request("DELETE", f"tokens/{scene.player.get('/v1/me')['id']}").raise_for_status()

        with listen(scene.gm) as stream:
            run_documented(database, "revoke-tokens", tmp_path / "dump")
            assert [event["type"] for event in stream] in ([], ["history_lost"])

        for earlier in (scene.player, scene.gm):
            assert_problem(earlier.request("GET"), 401)
        assert_problem(service.http.post("/v1/pair", json={"code": code}), 404)
        gm = scene.gm.holding(scene.campaign.holding(service.admin.token).admit("GM", role="gm").token)
        assert gm.get() == before
        assert gm.send("end-leg")["state"]["leg"] == 2


def test_the_documented_restore_takes_a_dump_of_an_older_release(database, tmp_path):
    (tmp_path / "dump").write_bytes(frozen("0.1.0", "database.sql"))
    expected = json.loads(frozen("0.1.0", "expected.json"))
    with Service(database) as service:
        service.admin.create_campaign("To be replaced")

        run_documented(database, "DROP SCHEMA", tmp_path / "dump")
        assert cairnway(database, "revoke-tokens").returncode == 0

        assert [each["id"] for each in service.admin.all("/v1/campaigns")] == [expected["campaign"]]


def test_the_database_verb_prints_the_url_or_passes_on_its_programs_status(database):
    assert cairnway(database, "database").stdout == f"{database}\n"
    assert cairnway(database, "database", "psql", "-c", "SELECT FROM campaigns").returncode == 1
