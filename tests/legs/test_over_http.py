"""The chapter's example and the leg game's own routes, against a running service."""

import pytest

from api.demo import legs as demo
from domain.legs.advice.odds import plain_odds
from tests.support.hearing import everything_heard
from tests.support.scenes import PLAN, set_scene

SMALLEST = {"rules": "legs", "name": "Over the river", "challenge": 3, "stages": [{"name": "The Ford"}]}


@pytest.fixture
def example(gm):
    return gm.journey(demo.play(gm))


def test_the_chapters_example_ends_as_the_book_says(example):
    state, events = example.get(), example.all("events")

    assert (state["leg"], state["stage"]["name"]) == (3, "The Long Bog")
    assert (state["supplies"], state["deadline"]["die"]) == (6, 8)
    assert {each["name"]: each["aura"] for each in state["characters"]} == {
        "Wren": 3,
        "Bram": 5,
        "Ash": 5,
        "Isolde": 5,
    }
    assert (state["telegraphs"], state["followers"], state["decisions"], len(state["truths"])) == (
        [],
        [],
        [],
        1,
    )
    rolls = [event for event in events if event["type"] == "dice_rolled" and event["character"]]
    assert [[(die["sides"], die["face"]) for die in roll["dice"]] for roll in rolls] == [
        *([(6, 5)], [(6, 5)], [(10, 8)], [(8, 7)]),
        *([(10, 7)], [(12, 9)], [(12, 7), (2, 1)]),
    ]
    judged = [(event["against"], event["result"]) for event in events if event["type"] == "roll_judged"]
    assert judged == [(number, "win") for number in (4, 3, 2, 4, 4, 5, 3)]
    second = example.get(at_leg=2)
    assert (second["stage"]["name"], second["supplies"], second["deadline"]["die"]) == ("The Fells", 6, 6)


def test_the_examples_secret_is_in_the_gms_forecast_and_not_the_players(gm, example):
    player = gm.admit("Player").journey(example.id)

    soonest = [caller.get("forecast", find=3, feed=5)["arrival"][0] for caller in (player, example)]

    assert soonest[0] == {"leg": 3, "chance": pytest.approx(plain_odds(3, 8).win)}
    assert soonest[1]["leg"] == 4
    assert "Causeway" not in str(player.get()) + str(player.all("events"))


def test_a_name_and_a_stage_are_enough_to_play(gm):
    wren = gm.add_character("Wren")
    journey = gm.set_out(SMALLEST)

    assert journey.send("find-way", character=wren)["state"]["characters"][0]["actions"] == 0
    assert journey.send("end-leg")["events"][0]["type"] == "leg_ended"


def test_any_token_gets_plain_odds(service, gm):
    for caller in (service.admin, gm, gm.admit("Onlooker", role="spectator")):
        assert caller.get("/v1/odds", steps=2, against=4) == {"win": 0.375, "tie": 0.25, "lose": 0.375}


@pytest.mark.parametrize("query", [{"steps": 0, "against": 6}, {"steps": 241, "against": 6}, {"steps": 3}])
def test_odds_are_refused_for_a_roll_that_cannot_be(gm, query):
    assert gm.request("GET", "/v1/odds", params=query).status_code == 422


def test_only_the_gm_forecasts_a_draft_and_nothing_is_started(gm):
    draft = {"plan": SMALLEST, "routine": {"find": 3}}

    assert gm.post("forecast", draft)["expected_leg"] == pytest.approx(36 / 15)
    assert gm.admit("Player").request("POST", "forecast", json=draft).status_code == 403
    assert gm.all("journeys") == []


def test_players_learn_the_size_of_the_gms_road_table_and_each_row_only_as_it_comes_up(gm):
    rows = [{"text": text, "die": 6, "target": "way"} for text in ("A ghost", "The guide's betrayal", "Hail")]
    scene = set_scene(gm, options={"road_table": rows, "steps_per_player": 4})
    scene.gm.send("roll-on-road-table", faces=[1])
    scene.gm.send("end-journey")
    sequel = scene.campaign.set_out(PLAN | {"continues": scene.gm.id})
    later = sequel.holding(scene.player.token)

    heard = everything_heard(scene.player, gm) + everything_heard(later, gm)

    assert ("A ghost" in heard, "betrayal" in heard) == (True, False)
    assert (later.get()["road_table_size"], later.get()["options"]) == (3, {"steps_per_player": 4})
    assert sequel.get()["options"]["road_table"][1]["text"] == "The guide's betrayal"


def test_the_preview_of_a_forced_ending_shows_what_the_forced_choice_costs(scene):
    threat = {"text": "An arrow", "die": 6, "target": "armour", "aimed_at": [scene.bram]}
    [arrow] = scene.gm.send("place-telegraph", threat=threat)["state"]["telegraphs"]
    scene.gm.send("end-leg", armour={scene.bram: [1]}, against={arrow["id"]: 6})

    shown = scene.gm.post("preview", {"command": "end-leg", "body": {"force": True}})["consequences"]

    forced = [each["text"] for each in shown if each["kind"] == "choice_forced"]
    told = [each["narration"] for each in scene.gm.send("end-leg", force=True)["events"]]
    assert "Bram's Hurt rises from 0 to 1." in forced == told[: len(forced)]
