"""A bot with a GM's token acts as one member at a time. `test_access.py` tries that on every operation."""

import pytest

from api.client import Rejection
from tests.hosting.streams import listen
from tests.support.acting import ActingAs
from tests.support.scenes import assert_problem

HEADER = "Cairnway-Acting-As"


@pytest.fixture
def ana(scene):
    return scene.campaign.post("tokens", {"name": "Ana", "characters": [scene.wren], "chat_id": "8035"})


@pytest.fixture
def bot(scene):
    return scene.gm.holding(scene.campaign.admit("The bot", role="gm").token)


def put_token(scene, member, **changes):
    grant = {name: member[name] for name in ("name", "role", "characters", "chat_id")} | changes
    return scene.campaign.request("PUT", f"tokens/{member['id']}", json=grant)


def test_the_record_shows_the_member_and_the_bot(scene, bot, ana):
    ActingAs(bot, ana["id"]).send("find-way", character=scene.wren)

    via = {"id": bot.get("/v1/me")["id"], "name": "The bot"}
    author = {"id": ana["id"], "name": "Ana", "role": "player", "via": via}
    assert scene.player.all("events")[-1]["author"] == scene.gm.all("commits")[-1]["author"] == author
    assert scene.gm.get("events.csv").splitlines()[-1].endswith(",The bot")
    assert scene.gm.all("events")[0]["author"]["via"] is None


def test_an_amendment_and_an_export_keep_both(service, scene, bot, ana):
    scene.gm.send("note", text="A slip.")
    slip = scene.gm.all("commits")[-1]["id"]
    ActingAs(bot, ana["id"]).send("note", text="Ana's.")
    scene.gm.post("amend", {"action": "remove", "commit": slip})

    export = scene.campaign.request("GET", "export").content
    made = service.admin.request("POST", "/v1/campaigns/import", content=export).raise_for_status().json()
    copy = scene.gm.holding(made["gm_token"]).get(f"/v1/campaigns/{made['id']}/journeys/{scene.gm.id}/events")

    assert (copy["items"][-1]["text"], copy["items"][-1]["author"]["via"]["name"]) == ("Ana's.", "The bot")
    assert b'"8035"' not in export


def test_it_has_the_members_rights_and_no_more(scene, bot, ana):
    as_ana = ActingAs(bot, "chat:8035")

    for command, body, saying in [
        ("find-way", {"character": scene.bram}, "Only Bram's player"),
        ("find-way", {"character": scene.wren, "faces": [4]}, "reported rolls"),
        ("note", {"text": "Psst.", "secret": True}, "GM"),
        ("end-leg", {}, "you are acting as a player"),
    ]:
        assert_problem(as_ana.request("POST", f"commands/{command}", json=body), 403, saying)
    assert as_ana.get("/v1/me")["name"] == "Ana"


def test_it_has_the_members_view_in_replies_streams_and_tickets(scene, bot, ana):
    scene.gm.send("note", text="A wolf.", secret=True)
    scene.gm.send("note", text="A crow.")
    as_ana, herself = ActingAs(bot, ana["id"]), bot.holding(ana["token"])
    public = herself.all(f"{scene.campaign.base}/events")

    assert [as_ana.get(path) for path in ("", "events", "offers")] == [
        herself.get(path) for path in ("", "events", "offers")
    ]
    ticket = as_ana.post(f"{scene.campaign.base}/stream-tickets")["ticket"]
    with listen(bot, 0, ticket=ticket) as stream:
        assert stream.take(len(public)) == public
        scene.campaign.delete(f"tokens/{ana['id']}")
        assert list(stream) == []


def test_a_ticket_stays_its_members_when_their_chat_id_passes_to_a_gm(scene, bot, ana):
    scene.gm.send("note", text="A wolf.", secret=True)
    scene.gm.send("note", text="A crow.")
    public = scene.player.all(f"{scene.campaign.base}/events")
    ticket = ActingAs(bot, "chat:8035").post(f"{scene.campaign.base}/stream-tickets")["ticket"]

    put_token(scene, ana, chat_id=None).raise_for_status()
    scene.campaign.post("tokens", {"name": "Another GM", "role": "gm", "chat_id": "8035"})

    with listen(bot, 0, ticket=ticket) as stream:
        assert stream.take(len(public)) == public


@pytest.mark.parametrize("whom", ["", "chat:", "chat:nobody", "8035", "0" * 20])
def test_a_name_that_is_nobodys_is_refused_and_never_taken_for_the_gm(bot, ana, whom):
    assert_problem(ActingAs(bot, whom).request("GET"), 403)


def test_a_chat_id_is_never_taken_for_a_tokens_id(scene, bot, ana):
    gm_id = scene.gm.get("/v1/me")["id"]
    assert_problem(ActingAs(bot, f"chat:{gm_id}").request("GET"), 403, "Nobody")

    put_token(scene, ana, chat_id=gm_id).raise_for_status()
    assert ActingAs(bot, f"chat:{gm_id}").get("/v1/me")["name"] == "Ana"


def test_only_a_gm_of_the_same_campaign_may_act_for_someone(service, scene, ana):
    stranger = service.admin.create_campaign("Next door")

    assert_problem(ActingAs(scene.player, ana["id"]).request("GET"), 403, "Only a GM's token")
    assert_problem(ActingAs(service.admin, ana["id"]).request("GET", "/v1/me"), 403, "Only a GM's token")
    assert_problem(ActingAs(stranger, ana["id"]).request("GET"), 403, "no such token")


def test_two_headers_are_refused(scene, bot, ana):
    headers = [("Authorization", f"Bearer {bot.token}"), (HEADER, ana["id"]), (HEADER, "chat:8035")]
    assert_problem(bot.http.get(bot.base, headers=headers), 403, "one member")


def test_a_change_to_either_token_holds_at_once(scene, bot, ana):
    as_ana, me = ActingAs(bot, "chat:8035"), bot.get("/v1/me") | {"chat_id": None}

    def status():
        return as_ana.request("POST", "commands/note", json={"text": "Hello."}).status_code

    found = [status()]
    for member, changes in [(ana, {"role": "spectator"}), (ana, {"chat_id": None}), (me, {"role": "player"})]:
        put_token(scene, member, **changes).raise_for_status()
        found.append(status())
        put_token(scene, member).raise_for_status()
        found.append(status())
    scene.campaign.delete(f"tokens/{me['id']}")

    assert [*found, status()] == [200, 403, 200, 403, 200, 403, 200, 401]


def test_an_idempotency_key_is_each_members_own(scene, bot, ana):
    senders = [ActingAs(bot, ana["id"]), ActingAs(bot, scene.player.get("/v1/me")["id"]), bot]

    first, again = (
        [
            each.request("POST", "commands/note", {"Idempotency-Key": "k"}, json={"text": "Hi."})
            for each in senders
        ]
        for _ in range(2)
    )

    assert [each.json()["events"][0]["author"]["name"] for each in first] == [
        "Ana",
        "Wren's player",
        "The bot",
    ]
    assert [each.json()["events"] for each in again] == [each.json()["events"] for each in first]


def test_a_chat_id_is_one_live_members(scene, ana):
    with pytest.raises(Rejection, match="Ana already has that chat_id"):
        scene.campaign.post("tokens", {"name": "Ben", "chat_id": "8035"})
    ben = scene.campaign.post("tokens", {"name": "Ben"})
    assert_problem(put_token(scene, ben, chat_id="8035"), 409, "Ana already")
    assert_problem(put_token(scene, ben, chat_id="Ben B"), 422, "no spaces")

    scene.campaign.delete(f"tokens/{ana['id']}")
    assert put_token(scene, ben, chat_id="8035").json()["chat_id"] == "8035"
