"""Commands that make no sense as things stand are refused, with the reason."""

import pytest

from domain.errors import Refused
from domain.legs.events.rolls import RollLeftOpen
from tests.legs.table import BANDITS, FOG, LegTable


@pytest.mark.parametrize(
    ("command", "body", "reason"),
    [
        ("offer_help", {"character": "wren", "to": "wren"}, "join it to the roll"),
        ("withdraw_help", {"character": "wren"}, "no offer of help"),
        ("use_resource", {"character": "wren", "resource": "Yacht"}, "no Yacht"),
        ("use_resource", {"character": "wren", "resource": "Skiff", "using": False}, "not using Skiff"),
        ("break_condition", {"character": "wren", "condition": "Soaked"}, "no condition called Soaked"),
        ("adjust", {"field": "deadline", "value": 4}, "no deadline"),
        ("reveal_secret", {"secret": "nothing"}, "That secret is not hidden"),
        ("withdraw_telegraph", {"telegraph": "nothing"}, "That telegraph is not standing"),
    ],
)
def test_something_that_is_not_there_cannot_be_used(command, body, reason):
    table = LegTable(deadline=None, resources=[{"name": "Skiff", "kind": "boat"}])

    with pytest.raises(Refused, match=reason):
        getattr(table, command)(**body)


def test_without_a_deadline_neither_a_telegraph_nor_a_scene_can_touch_one():
    table = LegTable(deadline=None)
    fog = table.telegraph(FOG)
    table.pause_for_scene()

    with pytest.raises(Refused, match="No deadline"):
        table.change_telegraph(telegraph=fog, target="deadline")
    with pytest.raises(Refused, match="no deadline"):
        table.resume_after_scene(deadline=4)


def test_only_a_blow_or_pressure_has_a_stated_effect(table):
    with pytest.raises(Refused, match="aim it at armour or confidence"):
        table.telegraph(target="way", effect={"hurt": 1})


def test_a_split_watch_needs_a_die_and_any_reported_face_for_each_telegraph(table):
    one, other = table.telegraph(FOG), table.telegraph(FOG)
    split = {"set_action": "Fight", "telegraph": one, "also_at": [other]}

    with pytest.raises(Refused, match="aims 2 dice, and the roll has 1"):
        table.keep_watch("wren", **split)
    with pytest.raises(Refused, match="a face for each of the other"):
        table.keep_watch("wren", **split, dice=[4, 4], against_others=[1, 1])


def test_only_a_reroll_takes_faces(table):
    table.find_way("wren", faces=[1], against=1)

    with pytest.raises(Refused, match="Only a reroll"):
        table.choose("take-tie", faces=[2])


def test_a_character_defends_once_a_leg(table):
    table.defend("wren"), table.buy_action("wren")

    with pytest.raises(Refused, match="already defending"):
        table.defend("wren")


def test_a_hidden_stage_is_edited_as_a_stage_and_never_follows_itself(table):
    table.add_stage(name="The Gorge", hidden=True)
    gorge = table.stage_id("The Gorge")

    with pytest.raises(Refused, match="change the stage"):
        table.write_secret(secret=gorge, text="It floods.")
    with pytest.raises(Refused, match="remove the stage"):
        table.discard_secret(secret=gorge)
    with pytest.raises(Refused, match="cannot follow itself"):
        table.change_stage(stage=gorge, after=gorge)


def test_no_prepared_telegraph_is_placed_during_a_scene(table):
    table.prepare_telegraph(stage=table.state.stage.id, threat={"text": "Mud", "die": 4, "target": "way"})
    table.pause_for_scene()

    with pytest.raises(Refused, match="under way"):
        table.reveal_secret(secret=table.state.prepared[0].id)


def test_a_roll_to_drive_off_bandits_lapses_with_the_last_of_their_telegraphs(table):
    table.drive_off("wren", telegraph=table.telegraph(BANDITS), faces=[1], against=5)
    *others, last = table.state.telegraphs
    for telegraph in others:
        table.withdraw_telegraph(telegraph=telegraph)
    assert table.state.open_rolls

    table.withdraw_telegraph(telegraph=last)

    with pytest.raises(Refused, match="That decision is not open"):
        table.settle_decision(decision=table.last(RollLeftOpen).decision, choice="accept")
    assert table.state.open_rolls == {}
