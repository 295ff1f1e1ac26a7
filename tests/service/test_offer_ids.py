"""Filtering offers, and taking one by its id."""

import random

import pytest

from domain.games import GAMES
from domain.offers.answering import answered
from domain.shorthand.vocabulary import Vocabulary
from tests.support.scenes import PLAN, assert_problem
from tests.support.setups import SETUPS, enter
from tests.support.table import Table
from tests.tours.basics import ISLE


def offer(client, command, label="", **query):
    found = client.get("offers", command=command, legal=True, **query)["offers"]
    return next(each for each in found if label in each["label"])


def take(client, offer, answers=None, headers=None):
    return client.request("POST", f"offers/{offer['id']}", headers, json=answers or {})


def stored(journey):
    return journey.all("commits")[-1]["call"]["body"]


def test_filters_give_the_same_offers_as_picking_from_them_all(scene):
    everything = scene.gm.get("offers")["offers"]

    for query, wanted in [
        ({"character": scene.wren}, lambda each: each["character"] == scene.wren),
        (
            {"character": "bram", "legal": False},
            lambda each: each["character"] == scene.bram and each["reason"],
        ),
        ({"group": ["gm", "company"]}, lambda each: each["group"] in ("gm", "company")),
        ({"command": ["note", "defend"]}, lambda each: each["command"] in ("note", "defend")),
    ]:
        assert [] != scene.gm.get("offers", **query)["offers"] == list(filter(wanted, everything))
    assert scene.player.get("offers", character="Bram")["offers"] == []
    assert_problem(scene.gm.request("GET", "offers?character=Wran"), 409, "pick Wren or Bram")


def test_an_id_outlasts_another_characters_roll_and_not_the_leg(scene):
    find_way, note = offer(scene.player, "find-way"), offer(scene.player, "note")
    scene.gm.send("feed-crew", character=scene.bram, accept_miss=True)

    assert take(scene.player, find_way, {"accept_miss": True}).json()["events"][1]["character"] == scene.wren
    assert_problem(take(scene.player, find_way), 409, "Wren")
    scene.gm.send("end-leg", force=True)
    for each in (find_way, note):
        assert_problem(take(scene.player, each), 409, "another moment")


def test_an_offer_whose_label_names_no_target_must_be_told_one(scene):
    helping, removing = offer(scene.player, "offer-help"), offer(scene.gm, "remove-stage")

    assert_problem(take(scene.player, helping), 422, "To is missing")
    assert_problem(take(scene.gm, removing), 422, "Stage is missing")
    take(scene.player, helping, {"to": "Bram"}).raise_for_status()
    assert stored(scene.gm) == {"character": scene.wren, "to": scene.bram}


def test_an_id_outlasts_a_change_of_its_placeholder(gm):
    _, bram, ash = (gm.add_character(name) for name in ("Wren", "Bram", "Ash"))
    land = gm.post("maps", ISLE, format="json")["id"]
    journey = gm.set_out({"rules": "hexes", "name": "Out", "map": land, "start": "0101"})
    before = offer(journey, "camp", "Help", character="Wren")

    journey.send("camp", activities=[{"activity": "scavenge", "character": bram}])

    after = offer(journey, "camp", "Help", character="Wren")
    assert [each["body"]["activities"][0]["ally"] for each in (before, after)] == [bram, ash]
    take(journey, before, {"activities.0.ally": "Ash"}).raise_for_status()


@pytest.mark.parametrize(
    ("rules", "command", "body"), [("hexes", "camp", {"finish": True}), ("crawl", "end-part", {})]
)
def test_an_id_is_refused_once_the_part_of_the_day_has_moved_on(gm, rules, command, body):
    gm.add_character("Wren")
    plan = {"rules": rules, "name": "Out", "map": gm.post("maps", ISLE, format="json")["id"], "start": "0101"}
    journey = gm.set_out(plan | ({"procedure": "hexploration"} if rules == "crawl" else {}))
    dice = offer(journey, "roll-dice")
    assert take(journey, dice).is_success

    if journey.send(command, **body)["state"]["status"] == "paused":
        journey.send("end-encounter")
    assert journey.get()["leg"] == 1
    assert_problem(take(journey, dice), 409, "another moment")


def test_an_id_is_one_journeys_and_grants_nothing(scene):
    other = scene.campaign.set_out(PLAN)
    brams, ending = offer(scene.gm, "find-way", character="Bram"), offer(scene.gm, "end-leg")

    assert_problem(take(other, brams), 409)
    assert_problem(take(scene.player, brams), 403, "Only Bram's player")
    assert_problem(take(scene.player, ending), 403, "the GM's")
    assert_problem(take(scene.player, {"id": ending["id"].removeprefix("g")}), 409, "no longer on offer")
    assert_problem(take(scene.player, {"id": "march"}), 404, "not an offer's id")


def test_a_repeat_with_its_key_gets_the_first_answer_though_the_leg_has_moved_on(scene):
    ending = offer(scene.gm, "end-leg")

    first, again = (take(scene.gm, ending, headers={"Idempotency-Key": "once"}) for _ in range(2))

    assert again.raise_for_status().json() == first.json()
    assert_problem(take(scene.gm, ending), 409)


def test_answers_fill_what_is_asked_and_nothing_else(scene):
    telegraph = offer(scene.gm, "place-telegraph")

    assert_problem(take(scene.gm, telegraph), 422, "Threat.text is missing")
    assert_problem(take(scene.gm, telegraph, {"threat.text": "Fog", "threat.die": "8"}), 422, "Die needs")
    assert_problem(
        take(scene.player, offer(scene.player, "find-way"), {"character": "Bram"}), 422, "not known here"
    )
    answers = {
        "threat.text": "A wolf",
        "threat.target": "armour",
        "threat.effect.hurt": 1,
        "threat.aimed_at": ["Bram"],
    }
    take(scene.gm, telegraph, answers).raise_for_status()

    assert stored(scene.gm)["threat"].items() >= {"text": "A wolf", "aimed_at": [scene.bram]}.items()
    assert stored(scene.gm)["threat"]["effect"]["hurt"] == 1


def test_picking_another_thing_to_edit_takes_that_things_values(gm):
    journey, _ = enter(gm, *SETUPS["hexes"].random_setup(random.Random(0)))
    costs = offer(journey, "adjust", "Terrain's cost")
    picker = next(ask for ask in costs["asks"] if "presents" in ask)
    other = next(name for name, its in picker["presents"].items() if its["value"] != costs["body"]["value"])

    take(journey, costs, {"key": other}).raise_for_status()

    assert stored(journey) == costs["body"] | {"key": other} | picker["presents"][other]


def test_an_offer_aimed_at_a_hex_keeps_its_aim_in_a_journey_and_a_world(gm):
    journey, player = enter(gm, *SETUPS["hexes"].random_setup(random.Random(0)), in_a_world=True)
    world, far = gm.world(journey.get()["world"]), {"col": 1, "row": -1}
    pinning = world.holding(player.token).get("offers", **far)["offers"][0]

    take(journey, offer(journey, "set-destination", hex="0200")).raise_for_status()
    pinned = take(world.holding(player.token), pinning, {"text": "Here."}).json()["events"][0]

    assert stored(journey) == {"hex": {"col": 2, "row": 0}}
    assert (pinned["pin"]["hex"], len(pinning["id"]) <= 32) == (far, True)


@pytest.mark.parametrize("rules", SETUPS)
def test_in_random_play_each_id_is_one_offers_and_sends_its_body(rules):
    rng = random.Random(5)
    recruits, assets, plan = SETUPS[rules].random_setup(rng)
    table = Table(GAMES[rules], recruits, assets)
    table.start(plan)

    for _ in range(40):
        offers = table.offers()
        assert len({each.id for each in offers}) == len(offers)
        ready = [each for each in offers if each.legal and not any(ask.required for ask in each.asks)]
        picked = rng.choice([each for each in ready if each.command != "end-journey"])
        command = answered(table.menu().find(picked.id), {}, Vocabulary())
        assert command == table.offered(picked)
        table.send(command)


def test_an_offer_that_has_gone_is_refused(scene):
    scene.gm.send("find-way", character=scene.wren, faces=[1], against=2)
    accepting = offer(scene.player, "settle-decision", "Accept")

    assert [take(scene.player, accepting).status_code for _ in range(2)] == [200, 409]
