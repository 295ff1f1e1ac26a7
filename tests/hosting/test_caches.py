"""An instance whose cache is out of date answers as if it were not."""

import secrets
import time

import pytest

from api.client import Client
from tests.hosting.streams import through
from tests.support.scenes import PLAN, assert_problem


def give_role(campaign, holder, role):
    path = f"tokens/{holder.get('/v1/me')['id']}"
    campaign.request("PUT", path, json={"name": "Deputy", "role": role}).raise_for_status()


@pytest.mark.parametrize(
    ("path", "body"), [("{journey}/undo", {}), ("characters", {"name": "Imp"}), ("journeys", PLAN)]
)
def test_a_gm_made_a_player_gets_no_last_write(scene, other, path, body):
    scene.gm.send("note", text="They set out.")
    deputy = through(other, scene.campaign.admit("Deputy", role="gm"))
    give_role(scene.campaign, deputy, "player")
    before = scene.campaign.all("events")

    assert_problem(deputy.request("POST", path.format(journey=scene.gm.base), json=body), 403)
    assert scene.campaign.all("events") == before


def test_a_body_held_back_does_not_outlast_a_revocation(scene):
    scene.gm.send("note", text="They set out.")
    deputy = scene.campaign.admit("Deputy", role="gm")
    path = f"tokens/{deputy.get('/v1/me')['id']}"

    def body():
        yield b"{"
        scene.campaign.request("DELETE", path).raise_for_status()
        yield b"}"

    headers = {"Content-Type": "application/json"}
    assert_problem(deputy.request("POST", f"{scene.gm.base}/undo/dry-run", headers, content=body()), 401)


def test_a_player_made_a_gm_can_write_as_one_at_once(gm, other):
    deputy = through(other, gm.admit("Deputy"))
    give_role(gm, deputy, "gm")

    assert deputy.post("characters", {"name": "Imp"})["name"] == "Imp"


def test_an_instance_that_missed_some_commands_undoes_the_last_of_them(scene, other):
    there = through(other, scene.gm)
    there.get("/v1/me")
    for number in range(5):
        scene.gm.send("note", text=f"Note {number}.")

    there.post("undo")

    assert [event["text"] for event in scene.gm.all("events", undone=True)] == ["Note 4."]


def test_a_campaign_founded_again_under_an_erased_ones_key_inherits_nothing(service, other):
    key = {"Idempotency-Key": secrets.token_hex()}

    def found(name):
        made = service.admin.request("POST", "/v1/campaigns", key, json={"name": name}).json()
        return Client(service.http, made["gm_token"], f"/v1/campaigns/{made['id']}")

    first = found("The first")
    ana = through(other, first.admit("Ana"))
    assert ana.get()["name"] == "The first"
    service.admin.request("DELETE", first.base).raise_for_status()
    second = found("The second")

    assert_problem(ana.request("GET"), 401)
    assert through(other, second).get()["name"] == "The second"


def test_the_list_of_journeys_follows_play_on_any_instance_in_the_callers_numbering(scene, other):
    def versions():
        lists = (scene.campaign, scene.campaign.holding(scene.player.token))
        return [each.get("journeys")["items"][0]["version"] for each in lists]

    for sender in (scene.gm, through(other, scene.gm)):
        versions()
        sender.send("note", text="The abbot is a wolf.", secret=True)
        sender.send("note", text="They set out.")

        assert versions() == [scene.gm.get()["version"], scene.player.get()["version"]]


def test_listing_many_journeys_evicts_none_that_is_being_played(service, scene):
    for _ in range(20):
        scene.campaign.set_out(PLAN)
    scene.gm.send("note", text="They set out.")
    # Only a journey that is loaded again takes this name.
    service.sql(
        "UPDATE snapshots SET projection = replace(projection::text, %s, %s)::json WHERE stream_id = %s",
        PLAN["name"],
        "Loaded again",
        scene.gm.id,
    )

    assert len(scene.campaign.all("journeys")) == 21
    assert scene.gm.get()["name"] == PLAN["name"]
    service.admin.request("DELETE", scene.campaign.base).raise_for_status()


@pytest.mark.parametrize(
    ("method", "path", "sent"),
    [
        ("POST", "characters", {"json": {"name": 3}}),
        ("POST", "characters", {"content": "Imp"}),
        ("POST", "characters", {}),
        ("GET", "characters?limit=0", {}),
        ("GET", "/v1/campaigns/another", {}),
        ("GET", "/v1/odds?steps=3&against=8", {}),
        ("GET", "export", {}),
    ],
)
def test_a_revoked_token_learns_only_that_it_is_revoked(gm, other, method, path, sent):
    deputy = through(other, gm.admit("Deputy", role="gm"))
    gm.request("DELETE", f"tokens/{deputy.get('/v1/me')['id']}").raise_for_status()

    assert_problem(deputy.request(method, path, **sent), 401)


def test_a_revoked_gms_amendment_leaves_no_dice_for_the_next(service, scene):
    ending = scene.gm.send("end-leg")["events"][0]["commit"]
    call = {"command": "feed-crew", "body": {"character": scene.wren}}
    amendment = {"action": "insert_before", "commit": ending, "call": call, "roll_fresh": True}
    deputy = scene.gm.holding(scene.campaign.admit("Deputy", role="gm").token)
    scene.campaign.request("DELETE", f"tokens/{deputy.get('/v1/me')['id']}").raise_for_status()

    assert_problem(deputy.request("POST", "amend", json=amendment), 401)
    assert service.sql("SELECT faces FROM amendment_dice WHERE campaign_id = %s", scene.campaign.id) == []


def test_a_token_that_was_seen_once_does_not_outlive_a_database_that_goes_back_before_it(service, gm, other):
    through(other, gm).get()
    [(epoch,)] = service.sql("SELECT epoch FROM campaigns WHERE campaign_id = %s", gm.id)
    ghost = through(other, gm.admit("Ghost", role="gm"))

    def body():
        yield b"{"
        # Long enough for the token to be looked up.
        time.sleep(0.2)
        service.sql("DELETE FROM tokens WHERE campaign_id = %s AND name = 'Ghost'", gm.id)
        service.sql("UPDATE campaigns SET epoch = %s WHERE campaign_id = %s", epoch, gm.id)
        yield b'"name": "Imp"}'

    assert_problem(
        ghost.request("POST", "characters", {"Content-Type": "application/json"}, content=body()), 401
    )
