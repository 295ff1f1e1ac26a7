"""Changing a leg journey's options on the way."""

import pytest

from domain.errors import Forbidden, Refused
from tests.legs.table import LegTable
from tests.support.scenes import set_scene
from tests.support.table import player
from tests.timeline.edits import commit_of, replace


def road_table(*texts, **more):
    return {"road_table": [{"text": text, "die": 6, "target": "way"} | more for text in texts]}


def test_a_change_of_options_keeps_those_that_it_leaves_out():
    table = LegTable(options={"deadline_needs_win": True} | road_table("Wolves", "Mud"))

    table.change_leg_options(options={"steps_per_player": 2})

    assert (table.public.budget, table.public.options.deadline_needs_win) == (6, True)
    assert (table.state.options.rows[0].text, table.public.options.road_table) == ("Wolves", None)
    assert "Wolves" not in str(table.events[-1])
    assert table.narration[-1] == "The options change: steps per player is 2."


def test_options_are_offered_to_the_gm_alone_with_their_present_values():
    table = LegTable(options={"steps_per_player": 7})

    [offer] = (each for each in table.offers() if each.command == "change-leg-options")

    assert {ask.field: ask.present for ask in offer.asks}["options.steps_per_player"] == 7
    with pytest.raises(Forbidden):
        table.take(offer, player("wren"))


def test_players_hear_only_the_size_of_a_new_road_table():
    one, other = (LegTable(options=road_table("Wolves", "Mud")) for _ in range(2))

    assert not any(event.public for event in one.change_leg_options(options=road_table("Bears", "Mud")))
    heard = [
        [event for event in table.change_leg_options(options=road_table(text, "Mud", "Hail")) if event.public]
        for table, text in ((one, "Bears"), (other, "Boars"))
    ]

    assert heard[0] == heard[1]
    assert (one.public, one.public.road_table_size) == (other.public, 3)
    placed = other.telegraph(1)
    assert other.public.telegraphs[placed].text == "Boars"


def test_a_null_road_table_goes_back_to_the_usual_one():
    table = LegTable(options=road_table("Wolves", "Mud"))

    table.change_leg_options(options={"road_table": None})

    assert (table.state.options.road_table, table.public.road_table_size) == (None, 8)


def test_a_new_road_table_may_aim_only_at_those_on_the_journey():
    with pytest.raises(Refused, match="not on this journey"):
        LegTable().change_leg_options(
            options=road_table("Wolves", "Bears", target="armour", aimed_at=["ash"])
        )


def test_a_new_length_of_leg_moves_no_past_date_and_keeps_part_of_a_day():
    table = LegTable(options={"days_per_leg": 1.5})
    table.end_leg()

    table.change_leg_options(options={"days_per_leg": 7.5})
    assert table.public.days_travelled == 1
    table.end_leg()
    assert table.public.days_travelled == 9


def test_a_change_of_options_can_be_amended_and_undone_and_the_date_follows(gm):
    scene = set_scene(gm, world=gm.make_world("The Fells").id)
    scene.gm.send("end-leg")
    changed = scene.gm.send("change-leg-options", options={"days_per_leg": 7})
    assert scene.gm.send("end-leg")["state"]["date"]["number"] == 8

    scene.gm.post("amend", replace(commit_of(changed), "change-leg-options", options={"days_per_leg": 3}))
    assert scene.player.get()["date"]["number"] == 4
    scene.gm.post("undo", {"to_leg": 2})
    assert "days_per_leg" not in scene.player.get()["options"]
