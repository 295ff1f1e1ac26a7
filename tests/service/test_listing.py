"""Renaming and archiving, and the list of journeys."""

import pytest

from tests.support.scenes import PLAN, assert_problem, set_scene
from tests.support.services import Service
from tests.tours.hexes import MAP, at
from tests.tours.worlds import CALENDAR


def change(client, **fields):
    return client.request("PATCH", json=fields).raise_for_status().json()


def names(campaign, **query):
    return [each["name"] for each in campaign.all("journeys", **query)]


def tag_of(journey, **query):
    return journey.request("GET", params=query).headers["etag"]


def is_fresh(journey, tag, **query):
    return journey.request("GET", headers={"If-None-Match": tag}, params=query).status_code == 304


@pytest.fixture
def world(gm):
    return gm.make_world("The Meres", map=gm.post("maps", MAP, name="The Meres")["id"])


def test_a_new_name_is_seen_everywhere_and_outlasts_undo(gm, world):
    scene = set_scene(gm, world=world.id)
    scene.gm.send("note", text="Onward.")

    change(scene.gm, name="The abbey road")
    scene.gm.post("undo")

    assert scene.player.get()["name"] == scene.player.get(at_leg=1)["name"] == "The abbey road"
    assert names(gm) == [party["journey"]["name"] for party in world.get()["parties"]] == ["The abbey road"]
    assert scene.player.get("recap").startswith("# The abbey road")
    assert "## The abbey road" in world.get("recap")
    sequel = gm.request("POST", "journeys", json=PLAN | {"continues": scene.gm.id})
    assert_problem(sequel, 409, "The abbey road is not over")


def test_a_world_is_renamed(gm, world):
    assert change(world, name="The Fens")["name"] == "The Fens"
    assert [each["name"] for each in gm.all("worlds")] == ["The Fens"]
    assert_problem(gm.request("PATCH", "worlds/gone", json={"name": "The Fens"}), 404)


def test_an_archived_journey_is_listed_apart_and_still_counts_in_its_world(gm, world):
    journey = set_scene(gm, world=world.id).gm
    before = world.get()

    assert change(journey, archived=True)["archived"]
    assert (names(gm), names(gm, archived=True), world.get()) == ([], [PLAN["name"]], before)
    assert change(journey, name="Still put away")["archived"]
    change(journey, archived=False)
    assert (names(gm), names(gm, archived=True)) == (["Still put away"], [])


def test_the_list_is_filtered_by_world_and_goes_on_after_any_journey(gm, world):
    gm.add_character("Wren")
    bare = gm.set_out(PLAN | {"name": "Alone"})
    gm.set_out(PLAN | {"name": "In the world", "world": world.id})
    gm.set_out(PLAN | {"name": "Alone again"})
    change(bare, archived=True)

    assert names(gm, world=world.id) == ["In the world"]
    assert names(gm, after=bare.id, limit=1) == ["In the world", "Alone again"]
    assert_problem(gm.request("GET", "journeys", params={"world": "gone"}), 404, "no such world")


@pytest.mark.parametrize("query", [{}, {"at_leg": 1}])
@pytest.mark.parametrize("fields", [{"name": "The abbey road"}, {"archived": True}])
def test_a_rename_changes_the_etag(scene, fields, query):
    tag = tag_of(scene.player, **query)

    change(scene.gm, **fields)

    assert not is_fresh(scene.player, tag, **query)
    assert is_fresh(scene.player, tag_of(scene.player, **query), **query)


def test_a_worlds_calendar_changes_the_etag_and_its_map_only_the_gms(gm, world):
    wren = gm.add_character("Wren")
    journey = gm.set_out({"rules": "hexes", "name": "North", "world": world.id, "start": at(2, 2)})
    player = journey.holding(gm.admit("Ana", wren).token)
    gms, players = tag_of(journey), tag_of(player)

    world.send("replace-map", map=gm.post("maps", MAP, name="Corrected")["id"])
    assert (is_fresh(journey, gms), is_fresh(player, players)) == (False, True)
    world.send("set-calendar", calendar=CALENDAR)
    assert not is_fresh(player, players)


def test_if_match_minds_play_and_not_a_rename(gm, world):
    journey = set_scene(gm, world=world.id).gm
    had = {"If-Match": tag_of(journey)}

    change(journey, name="The abbey road")

    assert journey.request("POST", "commands/note", had, json={"text": "Onward."}).is_success
    assert_problem(journey.request("POST", "commands/note", had, json={"text": "Again."}), 412)


def test_another_process_lists_finished_journeys_without_their_states_and_follows_play(service, scene):
    gm, journey = scene.campaign, scene.gm
    journey.send("end-journey")
    journey.send("note", text="A secret.", secret=True)
    unread = gm.set_out(PLAN)
    unread.send("end-journey", abandoned=True)
    listed = gm.all("journeys"), gm.all("journeys", view="player")
    service.sql("UPDATE commits SET events = '[0]' WHERE stream_id = %s", unread.id)

    with Service(service.database_url) as second:
        there = type(gm)(second.http, gm.token, gm.base)
        assert (there.all("journeys"), there.all("journeys", view="player")) == listed
        assert listed[0][0]["version"] == journey.get()["version"] != listed[1][0]["version"]

        journey.post("undo")
        journey.post("undo")
        assert [each["status"] for each in there.all("journeys")] == ["underway", "abandoned"]
    service.admin.delete(gm.base)
