import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.people import names_in
from tests.hosting.streams import listen, through
from tests.support.scenes import assert_problem
from tests.support.services import cairnway

SETUP_CHANGED = {"event": "setup_changed", "data": "{}"}


def token_path(client):
    return f"tokens/{client.get('/v1/me')['id']}"


def test_a_caller_can_ask_who_they_are(scene, service):
    me = scene.player.get("/v1/me")

    assert (me["campaign_id"], me["role"], me["characters"]) == (scene.campaign.id, "player", [scene.wren])
    assert (service.admin.get("/v1/me")["role"], service.admin.get("/v1/me")["campaign_id"]) == (
        "admin",
        None,
    )


def test_tokens_are_listed_by_name_and_never_shown_or_stored(gm, service):
    ana = gm.admit("Ana", role="spectator")

    listed = gm.all("tokens", limit=1)

    assert [(each["name"], each["role"]) for each in listed] == [("GM", "gm"), ("Ana", "spectator")]
    assert ana.token[-40:] not in str([listed, service.sql("SELECT * FROM tokens")])


def test_a_token_cannot_name_another_campaigns_character(gm, service):
    stranger = service.admin.create_campaign("Elsewhere").add_character("Odo")

    assert_problem(gm.request("POST", "tokens", json={"name": "Ana", "characters": [stranger]}), 409)


def test_revoking_stops_a_token_and_ends_its_streams_on_every_instance(scene, other):
    there = through(other, scene.player)
    there.send("note", text="Still here.")

    with listen(scene.player) as near, listen(there) as far, listen(through(other, scene.gm)) as bystander:
        assert scene.campaign.request("DELETE", token_path(scene.player)).status_code == 204
        told = scene.gm.send("note", text="Now that she has gone...")["events"]

        assert (list(near), list(far), bystander.take(1)) == ([], [], told)
    assert_problem(there.request("POST", "commands/note", json={"text": "Me again."}), 401)
    assert [each["name"] for each in scene.campaign.all("tokens")] == ["GM"]


def test_a_gm_made_a_player_is_sent_no_further_secret(scene, other):
    deputy = through(other, scene.campaign.admit("Deputy", role="gm"))

    with listen(deputy) as stream:
        scene.campaign.request("PUT", token_path(deputy), json={"name": "Deputy", "role": "player"})
        scene.gm.send("note", text="The abbot is a wolf.", secret=True)

        assert list(stream) == []
    assert "wolf" not in str(deputy.all("events"))


def test_a_player_given_another_character_can_act_for_them_at_once(scene, other):
    there = through(other, scene.player)
    assert_problem(there.request("POST", "commands/hold-action", json={"character": scene.bram}), 403)

    scene.campaign.request("PUT", token_path(there), json={"name": "Ana", "characters": [scene.bram]})

    assert there.send("hold-action", character=scene.bram)["events"][0]["author"]["name"] == "Ana"


@pytest.mark.parametrize(("method", "body"), [("DELETE", None), ("PUT", {"name": "GM", "role": "player"})])
def test_the_last_gm_token_cannot_be_given_up(gm, method, body):
    assert_problem(gm.request(method, token_path(gm), json=body), 409, "last GM token")


def test_two_gms_cannot_each_revoke_the_other(gm, other):
    rival = through(other, gm.admit("Rival", role="gm"))
    attempts = [(gm, token_path(rival)), (rival, token_path(gm))]

    with ThreadPoolExecutor(2) as threads:
        statuses = threads.map(lambda each: each[0].request("DELETE", each[1]).status_code, attempts)

    assert sorted(statuses) == [204, 401]


def test_the_admin_finds_a_campaign_and_lets_its_gm_back_in(service):
    lost = service.admin.create_campaign("The lost campaign")

    listed = service.admin.all("/v1/campaigns", limit=50)
    back = lost.holding(service.admin.token).admit("GM again", role="gm")

    assert [each["name"] for each in listed if each["id"] == lost.id] == ["The lost campaign"]
    assert back.request("DELETE", token_path(lost)).status_code == 204


def test_the_admin_cannot_make_a_token_for_a_campaign_that_does_not_exist(service):
    assert_problem(service.admin.request("POST", f"/v1/campaigns/{'0' * 20}/tokens", json={"name": "A"}), 404)


@pytest.mark.parametrize("role", ["gm", "player", "spectator"])
def test_anyone_can_revoke_their_own_token_on_every_instance(gm, other, role):
    ana = gm.admit("Ana", role=role)

    with listen(through(other, ana)) as stream:
        ana.delete("/v1/me")

        assert list(stream) == []
    assert_problem(ana.request("DELETE", "/v1/me"), 401)
    assert names_in(gm) == ["GM"]


def test_the_last_gm_signs_out_only_with_a_way_back_which_outlives_their_token(gm):
    gm.post("invitations", {"name": "A player is no way back"})
    assert_problem(gm.request("DELETE", "/v1/me"), 409, "way back")
    code = gm.post("invitations", {"name": "Ana", "role": "gm", "minutes": 30 * 24 * 60})["code"]

    gm.delete("/v1/me")

    back = gm.holding(gm.post("/v1/pair", {"code": code})["token"])
    assert (names_in(back), len(back.all("invitations"))) == (["Ana"], 1)


def test_a_repeated_change_of_a_seat_does_not_undo_a_later_one(gm):
    path, key = token_path(gm.admit("Ana")), {"Idempotency-Key": "k"}
    first = gm.request("PUT", path, key, json={"name": "Anna"})
    gm.request("PUT", path, json={"name": "Annie"})

    assert gm.request("PUT", path, key, json={"name": "Anna"}).json() == first.json()
    assert names_in(gm) == ["GM", "Annie"]


def test_a_repeated_removal_gets_its_first_answer(gm):
    for path in (token_path(gm.admit("Ana")), f"invitations/{gm.post('invitations', {'name': 'Ben'})['id']}"):
        statuses = [gm.request("DELETE", path, {"Idempotency-Key": path}).status_code for _ in range(2)]

        assert statuses == [204, 204]


def test_only_a_gm_who_asks_is_told_that_people_changed(scene, other):
    gm = scene.campaign
    with (
        listen(through(other, gm), setup=True) as asking,
        listen(gm) as plain,
        listen(gm, setup=True, view="player") as as_player,
        listen(scene.player, setup=True) as player,
    ):
        gm.post("invitations", {"name": "Ana"})

        assert next(each for each in iter(asking.block, None) if "data" in each) == SETUP_CHANGED
        scene.gm.send("note", text="The first that the others hear.")
        assert ["id" in each.block() for each in (plain, as_player, player)] == [True] * 3
        scene.gm.send("note", text="And the next.")
        assert ["id" in each.block() for each in (plain, as_player, player)] == [True] * 3


def test_the_demos_links_carry_codes_and_it_leaves_no_spare_token(service):
    printed = cairnway("", "demo", "--url", service.url).stdout

    gm, player = (
        service.admin.post("/v1/pair", {"code": each}) for each in re.findall("#code=(.+)", printed)
    )

    assert (gm["role"], player["role"]) == ("gm", "player")
    seated = service.admin.holding(gm["token"])
    assert len(seated.all(f"/v1/campaigns/{gm['campaign_id']}/tokens")) == 2
