"""Export and import, when all goes well."""

import asyncio
import json
import subprocess

import pytest

from api.client import Client
from api.service.transfer.exporting import begin_export
from api.store.database import Database
from domain.errors import Absent
from tests.support.scenes import assert_problem
from tests.support.services import CAIRNWAY, cairnway, environment
from tests.support.setups import SETUPS
from tests.timeline.edits import commit_of, replace
from tests.transfer.files import everything, export, imported, lines_of, play_at_random, upload


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", SETUPS)
def test_export_then_import_gives_the_same_states_and_record(service, gm, rules, seed):
    play_at_random(gm, rules, seed)
    content = export(gm)

    copy = imported(service, content)

    assert copy.id != gm.id
    assert everything(copy) == everything(gm)
    assert lines_of(export(copy))[1:] == lines_of(content)[1:]


def test_play_redo_and_amendment_carry_on_in_the_copy_and_leave_the_original_alone(service, scene):
    played = scene.player.send("find-way", character=scene.wren, accept_miss=True)["state"]
    scene.gm.post("undo")
    content = export(scene.campaign)
    copy = imported(service, content).journey(scene.gm.id)

    assert copy.post("redo")["state"]["this_leg"] == played["this_leg"]
    copy.post("amend", {"action": "remove", "commit": copy.all("commits", command="find-way")[0]["id"]})
    assert copy.send("end-leg")["state"]["leg"] == 2
    assert export(scene.campaign) == content


def test_an_export_has_the_authors_names_and_nothing_that_lets_anyone_in(service, scene):
    note = {"text": "A backslash, then u0000: \\u0000"}
    scene.player.request("POST", "commands/note", {"Idempotency-Key": "a"}, json=note).raise_for_status()
    query = """SELECT secret_hash FROM tokens WHERE campaign_id = %s
               UNION SELECT key_hash FROM receipts WHERE campaign_id = %s"""
    hashes = [row[0] for row in service.sql(query, scene.campaign.id, scene.campaign.id)]

    content = export(scene.campaign)

    assert b"Wren's player" in content
    assert len(hashes) == 3
    assert not any(secret.encode() in content for secret in (*hashes, scene.gm.token, scene.player.token))
    copy = imported(service, content)
    assert len(copy.all("tokens")) == 1
    assert_problem(copy.holding(scene.player.token).request("GET"), 404)


def test_the_gm_or_the_admin_exports_and_only_the_admin_imports(service, scene):
    gm = scene.campaign

    assert export(gm.holding(service.admin.token)) == export(gm)
    assert_problem(gm.holding(scene.player.token).request("GET", "export"), 403)
    assert_problem(gm.holding(service.admin.create_campaign("Another").token).request("GET", "export"), 404)
    assert_problem(service.admin.request("GET", "/v1/campaigns/nosuch/export"), 404)
    assert_problem(gm.request("POST", "/v1/campaigns/import", content=export(gm)), 403)


def test_a_repeated_import_makes_one_campaign(service, gm):
    key, content = {"Idempotency-Key": gm.id}, export(gm)

    first, again = (upload(service, content, **key).json() for _ in range(2))

    assert first == again
    gm.add_character("Wren")
    assert_problem(upload(service, export(gm), **key), 422, "another request")


def paused_export(service, campaign, meanwhile):
    """On a pool of one connection, which `meanwhile` must be able to borrow after each piece."""

    async def run():
        async with Database(service.database_url, 1) as pool:
            pieces = []
            async for piece in (await begin_export(pool, asyncio.Lock(), campaign)).pieces():
                pieces.append(piece)
                async with pool.connection():
                    meanwhile()
            return b"".join(pieces)

    return asyncio.run(run())


def test_an_export_is_of_one_position_and_holds_no_connection_while_it_waits(service, scene):
    before = export(scene.campaign)

    assert paused_export(service, scene.campaign.id, lambda: scene.gm.send("note", text="On.")) == before


def test_an_export_of_a_campaign_that_is_erased_meanwhile_never_gets_its_checksum(service, gm):
    with pytest.raises(Absent, match="erased"):
        paused_export(service, gm.id, lambda: service.admin.request("DELETE", gm.base))


def test_the_command_line_exports_and_imports_with_progress(service, scene, tmp_path):
    url, file = service.database_url, tmp_path / "over the fells.cairnway"

    written = cairnway(url, "export", scene.campaign.id, file)
    piped = subprocess.run(
        [*CAIRNWAY, "import", "-", "--json"],
        input=file.read_bytes(),
        env=environment(url),
        capture_output=True,
    )

    assert "Exporting: 100%" in written.stderr
    assert b"Storing: 100%" in piped.stderr
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (export(scene.campaign), 0o600)
    made = json.loads(piped.stdout)
    copy = Client(service.http, made["gm_token"], f"/v1/campaigns/{made['id']}")
    assert everything(copy) == everything(scene.campaign)


def test_a_failed_export_leaves_an_earlier_file_as_it_was(service, gm, tmp_path):
    file = tmp_path / "backup"
    file.write_text("Last week's.")

    unforced = cairnway(service.database_url, "export", gm.id, file)
    unknown = cairnway(service.database_url, "export", "nosuch", file, "--force")

    assert (unforced.returncode, unknown.returncode) == (1, 1)
    assert "--force" in unforced.stderr
    assert "no such campaign" in unknown.stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["Last week's."]


def test_a_journey_whose_players_past_parts_from_an_amendment_legs_later_imports(service, scene):
    secret = scene.gm.send("write-secret", text="A wlof.")
    scene.gm.send("end-leg")
    scene.gm.send("reveal-secret", secret=secret["state"]["secrets"][0]["id"])
    scene.gm.post("amend", replace(commit_of(secret), "write-secret", text="A wolf."))

    copy = imported(service, export(scene.campaign)).journey(scene.gm.id)

    assert copy.get()["discoveries"] == ["A wolf."]
