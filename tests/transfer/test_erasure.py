from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import psycopg
import pytest

from api.store.erase import TABLES
from tests.hosting.streams import eventually
from tests.support.listeners import add_webhook
from tests.support.scenes import assert_problem, set_scene
from tests.timeline.edits import commit_of, insert_before
from tests.tours.basics import ISLE
from tests.tours.worlds_art import sketch, upload_image
from tests.transfer.files import export, imported, rows_of


def test_erasure_leaves_no_row_in_any_table_and_touches_no_other_campaign(service, gm, listener):
    scene = set_scene(gm)
    gm.request("POST", "maps?format=json", {"Idempotency-Key": "a"}, json=ISLE).raise_for_status()
    upload_image(gm, sketch())
    gm.post("invitations", {"name": "Ben"})
    gm.post("stream-tickets")
    forgotten = insert_before(commit_of(scene.gm.send("end-leg")), "find-way", character=scene.wren)
    scene.gm.post("amend", forgotten | {"roll_fresh": True})
    add_webhook(gm, listener)
    twin = imported(service, export(gm))
    others = rows_of(service, twin.id)

    with gm.http.stream(
        "GET", f"{gm.base}/stream", headers={"Authorization": f"Bearer {gm.token}"}
    ) as stream:
        assert [table for table, rows in rows_of(service, gm.id).items() if not rows] == []

        assert service.admin.request("DELETE", gm.base).status_code == 204

        assert [table for table, rows in rows_of(service, gm.id).items() if rows] == []
        assert b"data:" not in stream.read()
    assert rows_of(service, twin.id) == others
    assert_problem(scene.player.request("GET"), 401)
    assert_problem(service.admin.request("DELETE", gm.base), 404)


def test_only_the_admin_erases(gm):
    assert_problem(gm.request("DELETE"), 403)


def test_writes_that_race_an_erasure_leave_nothing_behind(service, gm):
    journey = set_scene(gm).gm
    writes = [
        (f"{journey.base}/commands/note", {"text": "Still here."}),
        ("tokens", {"name": "Ana"}),
        ("invitations", {"name": "Ben"}),
        ("maps?format=json", ISLE),
    ]
    under_way = Barrier(len(writes) + 1, timeout=30)

    def write_until_refused(path, body):
        gm.request("POST", path, json=body).raise_for_status()
        under_way.wait()
        replies = (gm.request("POST", path, json=body) for _ in range(1_000))
        return next(reply.status_code for reply in replies if not reply.is_success)

    with ThreadPoolExecutor(len(writes)) as threads:
        endings = [threads.submit(write_until_refused, *each) for each in writes]
        under_way.wait()
        service.admin.request("DELETE", gm.base).raise_for_status()

    assert [ending.result() for ending in endings] == [401] * len(writes)
    assert not any(rows_of(service, gm.id).values())


# On Citus the lock itself is on a worker.
WAITING = "SELECT 1 FROM pg_stat_activity WHERE state = 'active' AND query ~ 'FROM tokens.* FOR UPDATE$'"


@pytest.mark.parametrize(("method", "path"), [("POST", "stream-tickets"), ("HEAD", "stream")])
def test_a_ticket_or_stream_asked_for_during_an_erasure_is_refused(service, gm, method, path):
    with ThreadPoolExecutor(1) as thread, psycopg.connect(service.database_url) as erasure:
        for table in TABLES:
            erasure.execute(f"DELETE FROM {table} WHERE campaign_id = %s", [gm.id])
        reply = thread.submit(gm.request, method, path)
        eventually(lambda: reply.done() or service.sql(WAITING))

    assert reply.result().status_code == 401
    assert not any(rows_of(service, gm.id).values())
