"""The limits on a journey's events. Its stored count is raised, since playing that many takes minutes."""

import pytest

from domain.errors import Refused
from domain.journey.commands import Note
from domain.timeline import projection, revising
from domain.timeline.amending.requests import Amendment
from domain.timeline.commits import call_of
from domain.timeline.projection import MAX_EVENTS
from domain.timeline.undo import Undo
from tests.support.scenes import assert_problem
from tests.timeline.journal import Journal

RAISE_COUNT = """
UPDATE snapshots
SET projection = jsonb_set(projection::jsonb, ARRAY['counters', %s, 'events'], %s::text::jsonb)
WHERE campaign_id = %s AND stream_id = %s AND slot = 0
"""
AS_A_CHECKPOINT = """
INSERT INTO snapshots
SELECT campaign_id, stream_id, 1, position, public_position, leg, fingerprint, json_build_object(
    'views', projection -> 'views',
    'tips', json_build_object('gm', position, 'public', public_position),
    'events', json_build_object(
        'gm', projection #> '{counters,gm,events}', 'public', projection #> '{counters,public,events}'
    )
)
FROM snapshots WHERE campaign_id = %s AND stream_id = %s AND slot = 0
"""


@pytest.fixture
def leave_room_for_one(service, scene):
    def fill(audience):
        service.sql(RAISE_COUNT, audience, MAX_EVENTS - 1, scene.campaign.id, scene.gm.id)
        service.sql(AS_A_CHECKPOINT, scene.campaign.id, scene.gm.id)
        service.sql("UPDATE campaigns SET epoch = epoch + 1 WHERE campaign_id = %s", scene.campaign.id)

    yield fill
    service.admin.request("DELETE", scene.campaign.base).raise_for_status()


def note(sender, **body):
    return sender.request("POST", "commands/note", json={"text": "Rain.", **body})


@pytest.mark.parametrize(("audience", "kind"), [("public", "public"), ("gm", "secret")])
def test_a_full_journey_takes_only_undo_redo_ending_and_export(scene, leave_room_for_one, audience, kind):
    leave_room_for_one(audience)
    note(scene.gm, secret=kind == "secret").raise_for_status()
    last = scene.gm.all("commits")[-1]
    amendment = {"action": "insert_before", "commit": last["id"], "call": last["call"]}

    assert_problem(note(scene.gm, secret=kind == "secret"), 409, f"100,000 {kind} events")
    assert_problem(scene.gm.request("POST", "amend", json=amendment), 409, f"100,000 {kind} events")
    assert scene.gm.post("undo")["events"][0]["type"] == "undone"
    assert scene.gm.post("redo")["events"][0]["type"] == "redone"
    assert scene.gm.send("end-journey", reason="It is full.")["state"]["status"] == "ended"
    assert "It is full." in scene.campaign.get("export")


def test_players_cannot_tell_that_a_journey_is_full_of_secrets(scene, leave_room_for_one):
    leave_room_for_one("gm")
    note(scene.gm, secret=True).raise_for_status()

    assert note(scene.player).status_code == 200


def test_only_the_events_that_stand_count_towards_the_limit(monkeypatch):
    journal = Journal("legs")
    for _ in range(5):
        journal.send(Note(text="Rain."))
    standing = sum(len(commit.public_events()) for commit in journal.standing())
    monkeypatch.setattr(projection, "MAX_EVENTS", standing + 1)

    def amend(action):
        first = journal.standing()[1].details().id
        journal.revise(Amendment(action=action, commit=first, call=call_of("note", Note(text=str(first)))))

    for _ in range(10):
        amend("replace")
    amend("insert_before")
    with pytest.raises(Refused, match="public events"):
        amend("insert_before")
    journal.revise(Undo())
    amend("insert_before")


def test_amendments_cannot_grow_a_record_without_end(monkeypatch):
    journal = Journal("legs")
    journal.send(Note(text="Rain."))
    monkeypatch.setattr(revising, "MAX_RECORDED", journal.record[-1].position + 1)

    with pytest.raises(Refused, match="the record would pass"):
        journal.revise(Amendment(action="remove", commit=journal.record[-1].details().id))
