"""What was accepted can always be read, and what is damaged harms nothing else."""

import json
import shutil
import sys
from datetime import datetime
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from api.store.appending import prepare
from api.store.heads import Head
from domain.journey.commands import Note
from domain.journey.events import Noted
from domain.upcasting import Upcasters
from tests.hosting.streams import listen
from tests.support.scenes import PLAN, assert_problem, set_scene
from tests.support.services import Service, cairnway, new_database
from tests.timeline.journal import Journal
from tests.tours.basics import ISLE
from tests.transfer.files import everything, export, imported, lines_of, sealed, upload

ROOT = Path(__file__).parents[2]
DAMAGE = "UPDATE commits SET events = %s WHERE campaign_id = %s AND position = %s"


@pytest.fixture(scope="module")
def own_service(postgres):
    with Service(new_database(postgres)) as running:
        yield running


@pytest.fixture
def service(own_service):
    """With no campaigns but the test's own, since `verify` goes through them all."""
    for each in own_service.admin.all("/v1/campaigns"):
        own_service.admin.request("DELETE", f"/v1/campaigns/{each['id']}").raise_for_status()
    return own_service


def forget(service):
    """As if the service had been upgraded and restarted."""
    service.sql("DELETE FROM snapshots")
    service.sql("UPDATE campaigns SET epoch = epoch + 1")


def with_a_mule(gm):
    wren, bram = gm.add_character("Wren"), gm.add_character("Bram")
    return (
        gm.set_out(PLAN | {"resources": [{"name": "Mule", "kind": "mule", "users": [wren] * 24}]}),
        wren,
        bram,
    )


def test_a_user_who_is_named_many_times_counts_once(gm):
    journey, wren, bram = with_a_mule(gm)

    state = journey.send("use-resource", character=bram, resource="Mule")["state"]

    assert state["resources"][0]["users"] == [wren, bram]


def test_a_journey_that_is_past_a_requests_limits_opens_and_goes_through_every_verb(service, gm):
    journey, wren, bram = with_a_mule(gm)
    doubled = "UPDATE commits SET events = replace(events::text, %s, %s)::json WHERE campaign_id = %s"
    service.sql(doubled, f'"users":["{wren}"', '"users":' + json.dumps([wren] * 24)[:-1], gm.id)
    forget(service)

    journey.send("use-resource", character=bram, resource="Mule")
    for verb in ("rebuild", "verify"):
        assert cairnway(service.database_url, verb).returncode == 0

    assert len(journey.get()["resources"][0]["users"]) == 25
    assert everything(imported(service, export(gm))) == everything(gm)
    assert len(journey.post("undo")["state"]["resources"][0]["users"]) == 24


def test_an_import_still_refuses_a_die_that_no_rule_could_have_rolled(service, scene):
    scene.gm.send("find-way", character=scene.wren)
    lines = lines_of(export(scene.campaign))
    next(each for each in lines[-1]["events"] if "dice" in each)["dice"][0]["sides"] = 10**9

    assert_problem(upload(service, sealed(lines)), 422, "Sides needs")


def test_an_event_that_could_not_be_read_back_is_never_appended():
    journal = Journal("legs")
    journal.send(Note(text="Rain."))

    with pytest.raises(msgspec.ValidationError):
        prepare("campaign", Head(), [replace(journal.record[-1], events=(Noted(text=None),))])


def test_a_stored_map_of_any_size_exports_and_imports(service, gm, thorough):
    hexes, longest = (160, 128 * 2**20) if thorough else (44, 36 * 2**20)
    isle = gm.post("maps", ISLE, format="json")["id"]
    # A control character is six bytes in the stored map, and seven in its export line.
    points = [{"name": f"Cairn {n}", "description": "\x01" * 3_999 + "\N{SNOWMAN}"} for n in range(32)]
    line = json.dumps(["points", 1, 0, points], ensure_ascii=False).replace("1, 0,", "1, %s,", 1) + "\n"
    lengthen = """UPDATE maps SET content = content || convert_to(
                      (SELECT string_agg(format(%s, n), '') FROM generate_series(1, %s) AS n), 'utf8'
                  ) WHERE campaign_id = %s"""
    service.sql(lengthen, line, hexes, gm.id)

    content = export(gm)
    copy = imported(service, content)

    assert max(map(len, content.splitlines())) > longest
    digests = service.sql(
        "SELECT md5(content) FROM maps WHERE campaign_id IN (%s, %s) AND map_id = %s", gm.id, copy.id, isle
    )
    assert digests == [digests[0]] * 2


@pytest.mark.parametrize(
    "events", ["[1]", "[]", '[{"type": "presence_changed", "character": "x", "presence": "left"}]']
)
def test_a_damaged_journey_is_marked_in_the_list_and_the_others_play_on(service, scene, events):
    sound = scene.campaign.set_out(PLAN)
    service.sql(DAMAGE, events, scene.campaign.id, scene.gm.send("note", text="Rain.")["state"]["version"])
    forget(service)

    listed = scene.campaign.holding(scene.player.token).all("journeys")

    assert [(each["name"], each["status"]) for each in listed] == [
        (PLAN["name"], "damaged"),
        (PLAN["name"], "underway"),
    ]
    assert_problem(scene.gm.request("GET"), 500, "cairnway verify")
    with listen(scene.player) as stream:
        sound.send("note", text="Sun.")
        assert stream.take(1)[0]["text"] == "Sun."
    for reader in (scene.campaign, scene.campaign.holding(scene.player.token)):
        with listen(reader, 0) as stream:
            feed = reader.all("events", limit=2)
            assert [event["id"] for event in stream.take(len(feed))] == [event["id"] for event in feed]
        assert feed[-1]["text"] == "Sun."


def test_a_damaged_commit_ends_no_other_campaigns_stream(service, scene):
    other = set_scene(service.admin.create_campaign("Another"))
    append_damage = """WITH moved AS (
            UPDATE campaigns SET position = position + 1, size = size + 1
            WHERE campaign_id = %s RETURNING position
        ) INSERT INTO commits SELECT %s, position, 0, %s, 1, false, '[1]', '{}' FROM moved"""
    with listen(scene.gm) as damaged, listen(other.gm) as stream:
        service.sql(append_damage, scene.campaign.id, scene.campaign.id, scene.gm.id)
        other.gm.send("note", text="Before.")
        assert damaged.take(1)[0]["type"] == "illegible"
        other.gm.send("note", text="After.")

        assert [event["text"] for event in stream.take(2)] == ["Before.", "After."]


@pytest.mark.parametrize(
    "damage",
    [
        "events = '[1]'",
        "details = '{}'",
        "leg = 9",
        """events = '[{"type": "presence_changed", "character": "x", "presence": "left"}]'""",
    ],
)
def test_verify_names_every_fault(service, scene, damage):
    journeys = [scene.gm, *(scene.campaign.set_out(PLAN) for _ in range(3))]
    positions = [each.send("note", text="Rain.")["state"]["version"] for each in journeys * 10]
    service.sql(f"UPDATE commits SET {damage} WHERE position = ANY(%s)", positions)

    ran = cairnway(service.database_url, "verify")

    assert "40 faults were found" in ran.stderr, ran.stdout
    assert all(f"position {position}" in ran.stdout for position in positions)


def test_changed_code_serves_no_state_that_other_code_folded(service, scene, tmp_path):
    for package in ("api", "domain", "migrations", "openapi"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    fold = tmp_path / "domain/legs/fold.py"
    fold.write_text(fold.read_text().replace("challenge=event.challenge,", "challenge=6,", 1))
    changed = [
        sys.executable,
        "-c",
        f"import sys; sys.path[0] = {str(tmp_path)!r}; import api.cli; api.cli.main()",
    ]

    with Service(service.database_url, command=changed) as later:
        assert later.admin.holding(scene.gm.token).get(scene.gm.base)["challenge"] == 6


def test_upcasters_take_an_event_through_each_later_version_in_turn():
    upcasters = Upcasters()
    upcasters.to(3, "sang")(lambda event: event.update(verses=[event.pop("verse")]))
    upcasters.to(2, "hummed")(lambda event: event.update(type="sang", verse=event.pop("tune")))
    stored = b'[{"type":"hummed","tune":"La"},{"type":"noted","text":"hummed"}]'

    assert json.loads(upcasters.upcast(stored, 1)) == [
        {"type": "sang", "verses": ["La"]},
        {"type": "noted", "text": "hummed"},
    ]
    assert upcasters.upcast(stored, 2) == stored
    with pytest.raises(msgspec.DecodeError, match="newer"):
        upcasters.upcast(stored, 4)


def test_the_events_view_has_a_row_for_each_event_as_the_gm_is_served_it(service, scene):
    scene.player.send("find-way", character=scene.wren)
    scene.gm.send("note", text="The abbot is a wolf.", secret=True)
    scene.gm.post("undo", {"reason": "A slip."})
    served = scene.campaign.all("events")

    rows = service.sql(
        "SELECT journey_id, position, type, author, secret, at, data FROM events ORDER BY position"
    )

    assert [row[:5] for row in rows] == [
        (each["journey_id"], each["position"], each["type"], each["author"]["name"], each["secret"])
        for each in served
    ]
    for (*_, at, data), each in zip(rows, served, strict=True):
        assert at == datetime.fromisoformat(each["at"])
        assert data.items() <= each.items()
    assert rows[-3][-1] == {"text": "The abbot is a wolf."}


def test_a_row_of_the_events_view_that_is_not_secret_holds_no_secret(service, gm):
    rows = [{"text": text, "die": 6, "target": "way"} for text in ("A ghost", "The guide's betrayal")]
    set_scene(gm, options={"road_table": rows})

    public = service.sql("SELECT type, data FROM events WHERE NOT secret")

    assert dict(public)["crew_set_out"]["road_table_size"] == 2
    assert "betrayal" not in str(public)


def test_a_damaged_campaign_is_marked_in_the_admins_list(service, gm):
    service.admin.create_campaign("Sound")
    service.sql(DAMAGE, "[1]", gm.id, 1)
    forget(service)

    assert {each["name"] for each in service.admin.all("/v1/campaigns")} == {
        "Sound",
        "(damaged: run cairnway verify)",
    }
