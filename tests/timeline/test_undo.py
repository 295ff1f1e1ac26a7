"""Undo and redo, as a GM uses them."""

import pytest

from api.client import Rejection
from tests.support.scenes import PLAN, set_scene


def unversioned(state):
    return state | {"version": None}


def rolls(client):
    return [event for event in client.all("events") if event["type"] == "dice_rolled"]


def test_undo_takes_a_whole_command_back_and_leaves_it_in_the_record(scene):
    before = scene.player.get()
    played = scene.player.send("find-way", character=scene.wren)["events"]

    scene.gm.post("undo", {"reason": "Wrong character."})

    after = scene.player.get()
    assert unversioned(after) == unversioned(before)
    assert after["version"] == played[-1]["position"] + 1
    record = scene.player.all("events")
    assert [event["id"] for event in record if event["undone"]] == [event["id"] for event in played]
    assert (record[-1]["type"], record[-1]["back_to"]) == ("history_changed", before["version"])
    assert "Wrong character" not in str(record)
    assert "Wrong character" in str(scene.gm.all("events"))


def test_redo_brings_back_the_same_dice(scene):
    played = scene.gm.send("find-way", character=scene.wren)["state"]
    first = rolls(scene.gm)
    scene.gm.post("undo")

    redone = scene.gm.post("redo")

    assert unversioned(redone["state"]) == unversioned(played)
    assert rolls(scene.gm) == first


def test_playing_on_rolls_afresh_and_ends_the_chance_to_redo(scene):
    scene.gm.send("find-way", character=scene.wren)
    scene.gm.post("undo")

    scene.gm.send("find-way", character=scene.wren)

    assert [roll["undone"] for roll in rolls(scene.player)] == [True, True, False, False]
    with pytest.raises(Rejection, match="409 There is nothing to redo"):
        scene.gm.post("redo")


def test_an_ended_journey_goes_back_to_the_opening_of_any_leg(scene):
    opened = scene.gm.send("end-leg")["state"]
    scene.gm.send("end-leg")
    scene.gm.send("end-journey")
    assert scene.gm.get(at_leg=2) == opened

    undone = scene.gm.post("undo", {"to_leg": 2})

    assert unversioned(undone["state"]) == unversioned(opened)


@pytest.mark.parametrize(
    ("body", "saying"),
    [({}, "nothing left to undo"), ({"to_leg": 1}, "already at"), ({"to_leg": 2}, "not reached")],
)
def test_an_undo_with_nothing_to_take_back_says_so(scene, body, saying):
    with pytest.raises(Rejection, match=f"409 .*{saying}"):
        scene.gm.post("undo", body)


def test_undo_hides_again_what_was_revealed_and_says_what_players_saw(gm):
    scene = set_scene(gm, secrets=["The abbot is a wolf."])
    scene.gm.send("reveal-secret", secret=scene.gm.get()["secrets"][0]["id"])
    assert "wolf" in str(scene.player.get())

    undone = scene.gm.post("undo")["events"][0]

    assert "wolf" not in str(scene.player.get())
    assert undone["seen_count"] == 1
    assert "The abbot is a wolf." in undone["seen"][0]


def test_undoing_and_redoing_a_secret_shows_players_nothing(scene):
    before = scene.player.get(), scene.player.all("events")

    scene.gm.send("note", text="The abbot is a wolf.", secret=True)
    scene.gm.post("undo")
    scene.gm.post("redo")

    assert (scene.player.get(), scene.player.all("events")) == before


def test_undoing_a_journey_that_another_started_from_says_so(scene):
    scene.gm.send("end-journey")
    sequel = scene.campaign.set_out(PLAN | {"continues": scene.gm.id})

    assert scene.gm.post("undo/dry-run")["continued_by"] == [sequel.id]
    assert scene.gm.post("undo")["events"][0]["continued_by"] == [sequel.id]


def test_a_dry_run_shows_the_differences_and_writes_nothing(scene):
    scene.gm.send("adjust", field="aura", character=scene.bram, value=2)
    record = scene.gm.all("events")

    rehearsed = scene.gm.post("undo/dry-run")

    assert rehearsed["differences"] == [
        {"path": f"characters/{scene.bram}/aura", "label": "Bram: aura", "before": 2, "after": 5}
    ]
    assert scene.gm.all("events") == record


def test_the_state_at_an_event_is_for_the_gm_what_the_table_saw_then_even_if_it_was_undone(scene):
    seen = scene.gm.send("improvise", character=scene.wren, text="Whittles.")["state"]
    scene.gm.post("undo")

    assert scene.gm.get(at_event=seen["version"]) == seen
