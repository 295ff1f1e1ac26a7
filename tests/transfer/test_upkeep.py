"""`cairnway rebuild` and `cairnway verify`, beside a service that is serving."""

import pytest

from api.service import upkeep
from api.service.progress import unwatched
from api.store import scan
from api.store.snapshots import OUTLINE_SLOT
from tests.support.scenes import PLAN, set_scene
from tests.support.services import Service, cairnway, new_database
from tests.support.setups import SETUPS
from tests.transfer.files import TABLES, everything, play_at_random

RENAME = """UPDATE snapshots SET projection = replace(projection::text, 'The Ford', 'The Inn')::json
            WHERE stream_id = %s"""
ARRIVE = """UPDATE snapshots SET projection = replace(projection::text, 'ended', 'arrived')::json
            WHERE slot = %s"""


@pytest.fixture(scope="module")
def own_service(postgres):
    with Service(new_database(postgres)) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def service(own_service):
    """With no campaigns but the test's own, since these verbs go through them all."""
    own_service.sql(f"TRUNCATE {', '.join(table for (table,) in own_service.sql(TABLES))}")
    return own_service


def faults(service):
    return list(upkeep.verify(service.database_url, unwatched))


def rebuild(service):
    return list(upkeep.rebuild(service.database_url, unwatched))


def test_verify_catches_a_tampered_projection_and_rebuild_mends_it_while_serving(service, scene):
    service.sql(RENAME, scene.gm.id)
    service.sql("UPDATE campaigns SET epoch = epoch + 1")
    assert scene.gm.get()["stage"]["name"] == "The Inn"

    caught = cairnway(service.database_url, "verify")
    rebuilt = cairnway(service.database_url, "rebuild")
    cleared = cairnway(service.database_url, "verify")

    assert (caught.returncode, rebuilt.returncode, cleared.returncode) == (1, 0, 0)
    assert f"Campaign {scene.campaign.id}: the snapshot of stream {scene.gm.id} is not" in caught.stdout
    assert "Rebuilding: 100% (1 of 1)" in rebuilt.stderr
    assert scene.gm.get()["stage"]["name"] == "The Ford"


def test_verify_catches_a_tampered_outline_and_rebuild_mends_it(service, scene):
    scene.gm.send("end-journey")
    service.sql(ARRIVE, OUTLINE_SLOT)
    service.sql("UPDATE campaigns SET epoch = epoch + 1")
    assert scene.campaign.all("journeys")[0]["status"] == "arrived"

    assert (len(faults(service)), rebuild(service), faults(service)) == (1, [], [])
    assert scene.campaign.all("journeys")[0]["status"] == "ended"
    assert service.sql("SELECT stream_id FROM snapshots WHERE slot = %s", OUTLINE_SLOT) == [(scene.gm.id,)]


def test_random_play_verifies_and_reads_the_same_after_a_rebuild_from_nothing(service, gm, monkeypatch):
    monkeypatch.setattr(scan, "_CAMPAIGNS_AT_ONCE", 2)
    for rules in SETUPS:
        play_at_random(gm, rules, seed=7)
        service.admin.create_campaign("Idle")
    before = everything(gm)
    assert faults(service) == []
    service.sql("DELETE FROM snapshots")

    assert rebuild(service) == []

    assert service.sql("SELECT count(*) FROM snapshots WHERE slot = 0") == [(2 * len(SETUPS) + 1,)]
    assert faults(service) == []
    assert everything(gm) == before


LAST = "position = (SELECT max(position) FROM commits)"
TAMPERING = {
    "UPDATE snapshots SET projection = '[]'": "is not its replay",
    "UPDATE snapshots SET position = position + 1000": "is not its replay",
    "UPDATE snapshots SET stream_id = 'ghost' WHERE stream_id <> campaign_id": "ghost has a snapshot",
    "UPDATE campaigns SET position = position + 1": "the log ends at",
    "UPDATE campaigns SET public_position = public_position - 1": "the log ends at",
    "DELETE FROM campaigns": "no head",
    "DELETE FROM commits": "the log ends at 0",
    "DELETE FROM commits WHERE events::text LIKE '%First%'": "does not follow on",
    f"UPDATE commits SET public_position = 99 WHERE {LAST}": "wrong public position",
    f"UPDATE commits SET events = '[1]' WHERE {LAST}": "cannot be read",
}


@pytest.mark.parametrize(("tampering", "saying"), TAMPERING.items())
def test_verify_names_what_is_wrong(service, scene, tampering, saying):
    for text in ("First.", "Second."):
        scene.gm.send("note", text=text)

    service.sql(tampering)

    assert any(saying in fault and scene.campaign.id in fault for fault in faults(service))


def test_rebuild_drops_a_snapshot_of_no_stream(service, scene):
    service.sql("UPDATE snapshots SET stream_id = 'ghost' WHERE stream_id <> campaign_id")

    assert (rebuild(service), faults(service)) == ([], [])


def test_a_log_that_cannot_be_replayed_is_named_and_the_other_campaigns_are_still_rebuilt(service, scene):
    other = set_scene(service.admin.create_campaign("Another"))
    service.sql(RENAME, other.gm.id)
    service.sql("UPDATE commits SET events = '[1]' WHERE stream_id = %s", scene.gm.id)

    [fault] = rebuild(service)

    assert scene.gm.id in fault
    assert all(scene.gm.id in each for each in faults(service))


MEANWHILE = {
    "a command": lambda scene: scene.gm.send("end-leg"),
    "an undo": lambda scene: scene.gm.post("undo"),
    "a new journey": lambda scene: scene.campaign.set_out(PLAN),
}


@pytest.mark.parametrize("play", MEANWHILE.values(), ids=MEANWHILE)
def test_rebuild_loses_nothing_of_what_was_played_while_it_folded(service, scene, monkeypatch, play):
    played = []
    scene.gm.send("end-leg")
    just_before_the_lock(monkeypatch, lambda: (play(scene), played.append(everything(scene.campaign))))

    assert rebuild(service) == []

    assert faults(service) == []
    assert everything(scene.campaign) == played[0]


def test_rebuild_brings_nothing_back_of_a_campaign_erased_while_it_folded(service, gm, monkeypatch):
    just_before_the_lock(monkeypatch, lambda: service.admin.request("DELETE", gm.base))

    assert rebuild(service) == []

    assert service.sql("SELECT * FROM snapshots") == []


def just_before_the_lock(monkeypatch, act):
    swap = scan.swap_snapshots

    def act_first(*arguments, **options):
        monkeypatch.undo()
        act()
        return swap(*arguments, **options)

    monkeypatch.setattr(scan, "swap_snapshots", act_first)
