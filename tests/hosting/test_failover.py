"""A failover to a real standby that has fallen behind, under two instances that are never restarted."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.hosting.servers import server, url_of
from tests.hosting.streams import eventually, listen, through
from tests.support.scenes import assert_problem, set_scene
from tests.support.services import Service, cairnway, sql
from tests.tours.basics import ISLE

CASES = ("joined", "etag", "token", "revoked", "map", "stream", "secret", "cursor", "receipt")


@pytest.fixture(scope="module")
def after():
    """Each case has a campaign of its own, and `lost` has what it did that the standby never got."""
    with ExitStack() as stack:
        primary = stack.enter_context(server())
        standby = stack.enter_context(server(standby_of=primary))
        a, b = (stack.enter_context(Service(url_of(standby, primary), heartbeat_seconds=0.2)) for _ in "ab")
        scenes = SimpleNamespace(**{case: set_scene(a.admin.create_campaign(case)) for case in CASES})
        odo, doomed = scenes.joined.campaign.add_character("Odo"), scenes.revoked.campaign.admit("Cy")
        streams = [stack.enter_context(listen(each.player)) for each in (scenes.stream, scenes.secret)]
        cut_off(standby, primary)
        lost = play_what_will_be_lost(scenes, odo, doomed)
        assert streams[0].take(1)[0]["text"] == "Lost."
        primary.crash()
        refused = b.http.get("/health/ready"), scenes.receipt.gm.request("POST", "commands/end-leg", json={})
        sql(standby.url, "SELECT pg_promote()")
        for instance in (a, b):
            eventually(lambda instance=instance: instance.http.get("/health/ready").is_success)
        yield SimpleNamespace(**vars(scenes), a=a, b=b, odo=odo, lost=lost, streams=streams, refused=refused)
        assert "Traceback" not in a.log() + b.log()
        verified = cairnway(standby.url, "verify")
        assert verified.returncode == 0, verified.stdout


def cut_off(standby, primary):
    [(written,)] = sql(primary.url, "SELECT pg_current_wal_lsn()")
    eventually(lambda: sql(standby.url, "SELECT pg_last_wal_replay_lsn() >= %s", written)[0][0])
    standby.set("primary_conninfo", "")
    eventually(lambda: not sql(primary.url, "SELECT 1 FROM pg_stat_replication"))


def play_what_will_be_lost(scenes, odo, doomed):
    scenes.joined.gm.send("join", character=odo)
    scenes.stream.gm.send("note", text="Lost.")
    scenes.secret.gm.send("note", text="Lost.", secret=True)
    scenes.revoked.campaign.request("DELETE", f"tokens/{doomed.get('/v1/me')['id']}").raise_for_status()
    guest, isle = (
        scenes.token.campaign.admit("Ana"),
        scenes.map.campaign.post("maps", ISLE, format="json")["id"],
    )
    guest.get()
    scenes.map.campaign.get(f"maps/{isle}/file")
    rename = {"name": "Lost"}
    return SimpleNamespace(
        guest=guest,
        isle=isle,
        etag=aura(scenes.etag.gm, scenes.etag.wren, 1).headers["etag"],
        sheet=scenes.etag.campaign.request("PATCH", f"characters/{scenes.etag.bram}", json=rename).headers[
            "etag"
        ],
        event=scenes.cursor.gm.send("note", text="Lost.")["events"][0],
        keyed=note(scenes.receipt.gm, "key"),
    )


def aura(gm, character, value, **headers):
    body = {"field": "aura", "character": character, "value": value}
    return gm.request("POST", "commands/adjust", headers, json=body)


def note(gm, key):
    return gm.request("POST", "commands/note", {"Idempotency-Key": key}, json={"text": "Once."}).json()


def test_a_standby_is_not_ready_and_takes_no_command(after):
    for reply in after.refused:
        assert_problem(reply, 503)


def test_a_character_whose_joining_was_lost_cannot_act(after):
    scene = after.joined
    for number in range(4):
        through(after.b, scene.gm).send("note", text=f"Note {number}.")

    reply = scene.gm.request("POST", "commands/find-way", json={"character": after.odo})

    assert_problem(reply, 409)
    assert scene.gm.get() == through(after.b, scene.gm).get()


def test_one_version_in_two_histories_has_two_etags(after):
    scene, there = after.etag, through(after.b, after.etag.gm)
    etag = aura(there, scene.wren, 2).headers["etag"]
    sheet = f"characters/{scene.bram}"
    through(after.b, scene.campaign).request("PATCH", sheet, json={"name": "Kept"}).raise_for_status()

    read = scene.gm.request("GET", "", {"If-None-Match": after.lost.etag})

    assert etag.split("-")[:2] == after.lost.etag.split("-")[:2]
    assert (read.status_code, read.headers["etag"], read.json()) == (200, etag, there.get())
    assert_problem(aura(scene.gm, scene.wren, 3, **{"If-Match": after.lost.etag}), 412)
    assert scene.campaign.request("GET", sheet, {"If-None-Match": after.lost.sheet}).json()["name"] == "Kept"


def test_a_token_that_was_lost_stops_working(after):
    assert_problem(after.lost.guest.request("GET"), 401)


def test_a_revocation_after_the_failover_is_not_taken_for_the_lost_one(after):
    scene = after.revoked
    path = f"tokens/{through(after.b, scene.player).get('/v1/me')['id']}"
    through(after.b, scene.campaign).request("DELETE", path).raise_for_status()

    assert_problem(scene.player.request("POST", "commands/note", json={"text": "Still here."}), 401)


def test_no_journey_sets_out_on_a_map_that_was_lost(after):
    plan = {"rules": "hexes", "name": "Ashore", "map": after.lost.isle, "start": {"col": 1, "row": 1}}

    assert_problem(after.map.campaign.request("POST", "journeys", json=plan), 409, "no such map")


def test_an_open_stream_is_told_and_goes_on_in_the_new_history(after):
    [told] = after.streams[0].take(1)
    through(after.b, after.stream.gm).send("note", text="Kept.")

    [kept] = after.streams[0].take(1)

    assert (told["type"], kept["text"], kept["position"]) == ("history_lost", "Kept.", told["position"] + 1)


def test_players_are_not_told_of_the_loss_of_secrets(after):
    after.secret.gm.send("note", text="Kept.")

    assert after.streams[1].take(1)[0]["text"] == "Kept."


def test_a_cursor_from_the_lost_history_is_told_even_once_the_log_has_passed_it(after):
    scene, cursor = after.cursor, {"after": after.lost.event["position"]}
    beyond = scene.campaign.get("events", **cursor)
    for text in ("One.", "Two."):
        last = through(after.b, scene.gm).send("note", text=text)["events"][0]
    cursor["after_id"] = after.lost.event["id"]

    with listen(scene.campaign, **cursor) as stream:
        passed = [*stream.take(1), *scene.campaign.get("events", **cursor)["items"]]

    assert ([event["type"] for event in beyond["items"]], beyond["next"]) == (["history_lost"], None)
    assert [(each["type"], each["position"], each["id"]) for each in passed] == [
        ("history_lost", last["position"], last["id"])
    ] * 2
    assert scene.campaign.get("events", after=last["position"], after_id=last["id"])["items"] == []


def test_a_lost_command_can_be_sent_again_under_its_key(after):
    again = note(after.receipt.gm, "key")

    assert again["events"][0]["id"] != after.lost.keyed["events"][0]["id"]
    assert [event["text"] for event in after.receipt.gm.all("events", type="noted")] == ["Once."]
