from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.scenes import PLAN, assert_problem, set_scene
from tests.support.services import Service


def find_way(client, character, headers=None, **body):
    return client.request("POST", "commands/find-way", headers, json={"character": character, **body})


def test_a_command_answers_with_its_events_and_the_state_that_a_read_gives(scene):
    before = scene.player.all("events")

    reply = scene.player.send("find-way", character=scene.wren)

    assert reply["state"] == scene.player.get()
    assert before + reply["events"] == scene.player.all("events")
    assert reply["state"]["version"] == reply["events"][-1]["position"]
    assert {event["author"]["name"] for event in reply["events"]} == {"Wren's player"}


def test_a_refused_command_writes_nothing(scene):
    before = scene.gm.all("events")

    assert_problem(find_way(scene.gm, scene.wren, against=7), 409, "d6")

    assert scene.gm.all("events") == before


def test_a_player_acts_only_for_their_own_characters(scene):
    assert_problem(find_way(scene.player, scene.bram), 403, "Bram")


def test_a_player_cannot_edit_their_numbers(scene):
    adjustment = {"field": "aura", "character": scene.wren, "value": 1}

    assert_problem(scene.player.request("POST", "commands/adjust", json=adjustment), 403)


@pytest.mark.parametrize(
    ("setting", "statuses"), [("gm", [200, 403]), ("anyone", [200, 200]), ("nobody", [403, 403])]
)
def test_the_campaign_says_who_may_report_dice(scene, setting, statuses):
    scene.campaign.request("PUT", json={"name": "A campaign", "reported_dice": setting})

    replies = [find_way(scene.gm, scene.bram, faces=[1]), find_way(scene.player, scene.wren, faces=[1])]

    assert [reply.status_code for reply in replies] == statuses


def test_a_secret_leaves_no_gap_in_what_players_see(scene):
    before = scene.player.request("GET")

    scene.gm.send("note", text="The abbot is a wolf.", secret=True)
    after = scene.player.request("GET")
    [noted] = scene.player.send("note", text="We walk on.")["events"]

    assert (after.content, after.headers["etag"]) == (before.content, before.headers["etag"])
    assert noted["position"] == before.json()["version"] + 1
    assert "wolf" not in str(scene.player.all("events"))


def test_the_gm_can_see_just_what_players_do(gm):
    scene = set_scene(gm, secrets=["The abbot is a wolf."])

    assert "wolf" in str(scene.gm.get())
    assert scene.gm.get(view="player") == scene.player.get()
    assert scene.gm.all("events", view="player") == scene.player.all("events")


def test_if_match_holds_a_command_to_the_version_that_was_seen(scene):
    seen = {"If-Match": scene.player.request("GET").headers["etag"]}
    scene.gm.send("note", text="A secret moves no player's version.", secret=True)

    assert find_way(scene.player, scene.wren, seen).status_code == 200
    assert_problem(
        scene.player.request("POST", "commands/note", seen, json={"text": "Late."}), 412, "version"
    )


def test_one_audiences_etag_is_no_use_to_the_other(scene):
    players = scene.player.request("GET").headers["etag"]

    assert_problem(find_way(scene.gm, scene.wren, {"If-Match": players}), 412)


def test_an_unchanged_state_is_not_sent_again(scene):
    seen = {"If-None-Match": scene.gm.request("GET").headers["etag"]}

    assert scene.gm.request("GET", "", seen).status_code == 304
    scene.gm.send("end-leg")
    assert scene.gm.request("GET", "", seen).status_code == 200


def test_a_repeat_gets_the_first_answer_whatever_has_been_played_since(scene):
    headers = {"Idempotency-Key": "once", "If-Match": scene.player.request("GET").headers["etag"]}
    first = find_way(scene.player, scene.wren, headers)
    at_once = find_way(scene.player, scene.wren, headers)
    scene.gm.send("end-leg")
    scene.gm.post("undo")
    scene.gm.send("end-leg")
    record = scene.gm.all("events")

    later = find_way(scene.player, scene.wren, headers)

    assert first.content == at_once.content == later.content
    assert first.headers["etag"] == later.headers["etag"]
    assert scene.gm.all("events") == record


def test_a_key_serves_one_request_of_one_token(scene):
    key = {"Idempotency-Key": "once"}
    scene.gm.request("POST", "commands/note", key, json={"text": "One."})

    assert_problem(
        scene.gm.request("POST", "commands/note", key, json={"text": "Two."}), 422, "idempotency key"
    )
    assert scene.player.request("POST", "commands/note", key, json={"text": "Two."}).status_code == 200


def test_a_refusal_is_not_remembered(scene):
    key = {"Idempotency-Key": "once"}
    scene.player.send("sit-out", character=scene.wren)
    assert_problem(find_way(scene.player, scene.wren, key), 409)
    scene.player.send("rejoin", character=scene.wren)

    assert find_way(scene.player, scene.wren, key).status_code == 200


@pytest.mark.parametrize(
    ("path", "body"),
    [("characters", {"name": "Ash"}), ("journeys", PLAN), ("tokens", {"name": "Ash's player"})],
)
def test_a_repeated_creation_makes_one_thing(scene, path, body):
    first, second = (
        scene.campaign.request("POST", path, {"Idempotency-Key": "k"}, json=body) for _ in range(2)
    )

    assert (first.status_code, first.content) == (201, second.content)


def test_a_repeated_founding_gives_the_same_token_though_none_is_stored(service):
    first, second = (
        service.admin.request(
            "POST", "/v1/campaigns", {"Idempotency-Key": "found"}, json={"name": "Twice"}
        ).json()
        for _ in range(2)
    )

    assert first == second
    stored = service.sql("SELECT tokens::text FROM tokens UNION ALL SELECT receipts::text FROM receipts")
    assert first["gm_token"].rpartition("_")[2] not in str(stored)


def test_two_instances_never_spend_one_action_twice_or_answer_from_a_stale_cache(service, scene):
    with Service(service.database_url) as other:
        elsewhere = type(scene.gm)(other.http, scene.gm.token, scene.gm.base)
        for _ in range(3):
            with ThreadPoolExecutor(8) as threads:
                body = {"character": scene.wren, "text": "Whittles."}
                replies = threads.map(
                    lambda gm, body=body: gm.request("POST", "commands/improvise", json=body),
                    [scene.gm, elsewhere] * 4,
                )
            assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
            assert scene.gm.send("end-leg")["state"] == elsewhere.get()


def test_a_locked_campaign_does_not_hold_up_its_neighbours(service, scene):
    neighbour = set_scene(service.admin.create_campaign("Next door"))
    with psycopg.connect(service.database_url) as holder, ThreadPoolExecutor(1) as thread:
        holder.execute("SELECT FROM campaigns WHERE campaign_id = %s FOR UPDATE", [scene.campaign.id])
        waiting = thread.submit(scene.gm.send, "end-leg")

        assert [neighbour.gm.send("end-leg")["state"]["leg"] for _ in range(3)] == [2, 3, 4]
        assert not waiting.done()
        holder.rollback()
        assert waiting.result()["state"]["leg"] == 2


def test_a_receipt_says_whether_its_own_tokens_key_was_used_and_never_uses_it(scene):
    key, mine = {"Idempotency-Key": "a-key"}, scene.campaign.holding(scene.player.token)

    def done(client):
        return client.request("GET", "receipt", key).json()["done"]

    refused = scene.player.request("POST", "commands/rejoin", key, json={"character": scene.wren})
    assert (refused.status_code, done(mine)) == (409, False)
    scene.player.request("POST", "commands/note", key, json={"text": "Rain."}).raise_for_status()
    assert (done(mine), done(scene.campaign)) == (True, False)
    assert_problem(mine.request("GET", "receipt"), 422, "Idempotency-Key")


def test_offers_can_be_read_as_they_were_after_an_event(scene):
    then = scene.player.get("offers")
    scene.player.send("defend", character=scene.wren)

    assert scene.player.get("offers", at_event=then["version"]) == then != scene.player.get("offers")
    assert_problem(scene.player.request("GET", "offers?col=1"), 422, "col and row go together")
