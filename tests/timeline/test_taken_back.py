"""What is taken back is no longer served to players, but for its place, who took it back, and its dice."""

import json
import random
import re

import pytest

from domain.offers.bodies import put
from tests.support.hearing import everything_heard, streamed
from tests.support.scenes import set_scene
from tests.support.setups import SETUPS, enter
from tests.timeline.edits import commit_of, remove

WOLF = "The abbot is a wolf."


@pytest.fixture
def scene(gm):
    return set_scene(gm, secrets=[WOLF])


def reveal(scene):
    return scene.gm.send("reveal-secret", secret=scene.gm.get()["secrets"][0]["id"])


@pytest.mark.parametrize("take_back", [lambda _: ("undo", {}), lambda commit: ("amend", remove(commit))])
def test_a_secret_revealed_by_mistake_is_gone_from_all_that_players_can_ask_for(scene, take_back):
    mistake = commit_of(reveal(scene))
    assert WOLF in everything_heard(scene.player, scene.campaign)

    scene.gm.post(*take_back(mistake))

    latecomer = scene.gm.holding(scene.campaign.admit("Latecomer", role="spectator").token)
    for reader in (scene.player, latecomer):
        assert WOLF not in everything_heard(reader, scene.campaign)
    assert WOLF not in str(scene.gm.all("events", view="player"))
    assert WOLF in str(scene.gm.all("events", undone=True))


def test_players_keep_the_place_the_taker_and_the_dice_and_get_the_rest_back_with_a_redo(scene):
    threat = {"text": "The abbot's pack", "die": 6, "target": "way"}
    telegraph = scene.gm.send("place-telegraph", threat=threat)["state"]["telegraphs"][0]["id"]
    scene.player.send("keep-watch", character=scene.wren, telegraph=telegraph, bring_in=["Wolfsbane"])
    before = scene.player.all("events")

    scene.gm.post("undo", {"to_leg": 1})

    pairs = [pair for pair in zip(before, scene.player.all("events"), strict=False) if pair[1]["undone"]]
    for was, now in pairs:
        same = ["id", "position", "command_id", "author", "at", "leg"]
        same += ["type", "throw", "character", "dice", "source"] if was["type"] == "dice_rolled" else []
        assert [now[field] for field in same] == [was[field] for field in same]
        assert now["undone_by"]["author"]["name"] == "GM"
    assert {now["type"] for _, now in pairs} == {"taken_back", "dice_rolled"}
    assert not re.search("pack|Wolfsbane", everything_heard(scene.player, scene.campaign))
    scene.gm.post("redo")
    assert scene.player.all("events")[: len(before)] == before
    assert streamed(scene.player, scene.campaign)[-2 - len(before) : -2] == before


def test_a_filter_tells_players_nothing_of_what_was_taken_back(scene):
    reveal(scene), scene.gm.send("adjust", field="aura", character=scene.bram, value=1)
    scene.gm.post("undo", {"to_leg": 1})

    assert scene.player.all("events", type="fact_revealed") == []
    assert scene.player.all("events", character=scene.bram, undone=True) == []
    assert len(scene.player.all("events", type="taken_back")) == 2


def test_repeating_a_request_does_not_bring_back_what_it_once_answered(scene):
    reveal(scene)
    key = {"Idempotency-Key": "once"}
    first = scene.player.request("POST", "commands/note", key, json={"text": "Oh no."})
    assert WOLF in first.text

    scene.gm.post("undo", {"to_leg": 1})

    again = scene.player.request("POST", "commands/note", key, json={"text": "Oh no."}).json()
    assert (again["state"], [event["type"] for event in again["events"]]) == (
        scene.player.get(),
        ["taken_back"],
    )


def test_undoing_and_redoing_long_notes_stores_none_of_them_again(service, scene):
    for _ in range(20):
        scene.gm.send("note", text="🐺" * 4_000)

    assert len(scene.gm.post("undo/dry-run", {"to_leg": 1})["seen"]) == 20
    scene.gm.post("undo", {"to_leg": 1}), scene.gm.post("redo")

    sizes = (
        "SELECT octet_length(events::text) FROM commits WHERE campaign_id = %s ORDER BY position DESC LIMIT 2"
    )
    assert max(service.sql(sizes, scene.campaign.id))[0] < 2_500


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(SETUPS)))
def test_after_any_undo_no_text_that_only_the_undone_commands_made_public_reaches_a_player(
    gm, rules, seed, thorough
):
    rng, words = random.Random(seed), (f"Word{number}x" for number in range(10_000))
    journey, player = enter(gm, *SETUPS[rules].random_setup(rng, seed))
    withheld = set()
    for _ in range(4 if thorough else 2):
        for _ in range(12):
            say_something(journey, rng, words)
        had = marks_in(player.all("events", undone=False, limit=1000))
        undo = rng.choice([{}, {"to_leg": journey.get()["leg"]}, {"to_leg": 1}])
        for _ in range(rng.randint(1, 4)):
            journey.request("POST", "undo", json=undo)

        standing = [each for each in journey.all("events", undone=False, limit=1000) if not each["secret"]]
        assert marks_in(everything_heard(player, gm)) == marks_in(standing)
        withheld |= had - marks_in(standing)
    assert withheld


def say_something(journey, rng, words):
    """Takes an offer, with a word of its own in each text that it asks for."""
    legal = [
        each for each in journey.get("offers")["offers"] if each["legal"] and each["command"] != "end-journey"
    ]
    name = rng.choice([*sorted({each["command"] for each in legal}), "note"])
    offer = rng.choice([each for each in legal if each["command"] == name])
    for ask in (each for each in offer["asks"] if each["kind"] in ("text", "texts")):
        put(offer["body"], ask["field"], next(words) if ask["kind"] == "text" else [next(words)])
    journey.request("POST", f"commands/{name}", json=offer["body"])


def marks_in(heard):
    return set(re.findall(r"word\d+x", json.dumps(heard).lower()))
