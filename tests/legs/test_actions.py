"""Each action, and where more actions come from."""

import pytest

from domain.errors import Forbidden, Refused
from domain.legs.events.crew import ActionImprovised
from domain.legs.events.rolls import RollJudged
from domain.threats import Condition
from tests.legs.table import MISS, RIVER, WIN, LegTable
from tests.support.table import player


def test_everyone_has_one_action_a_leg(table):
    table.find_way("wren", **MISS)

    with pytest.raises(Refused, match="Wren has used their action; 1 Resolve buys another"):
        table.feed_crew("wren")
    table.end_leg()
    assert (table.wren.actions, table.bram.actions) == (1, 1)


def test_a_player_acts_only_for_their_own_characters(table):
    for command in (table.find_way, table.buy_action, table.cross_off_rations, table.defend):
        with pytest.raises(Forbidden):
            command("wren", by=player("bram"))


def test_each_resolve_buys_an_action(table):
    table.buy_action("wren"), table.buy_action("wren")

    assert (table.wren.actions, table.wren.resolve) == (3, 0)
    with pytest.raises(Refused, match="no Resolve"):
        table.buy_action("wren")


def test_a_d12_confidence_cashes_in_for_an_action_and_drops_to_d6(table):
    table.set("wren", confidence=12)

    table.buy_action("wren", paying="confidence")

    assert (table.wren.actions, table.wren.confidence) == (2, 6)
    with pytest.raises(Refused, match="Only a d12"):
        table.buy_action("wren", paying="confidence")


def test_holding_keeps_one_action_for_one_leg(table):
    table.buy_action("wren")
    table.hold_action("wren")
    with pytest.raises(Refused, match="only one"):
        table.hold_action("wren")

    table.end_leg()
    assert table.wren.actions == 2
    table.end_leg()
    assert table.wren.actions == 1


def test_finding_the_way_clears_one_stage_at_the_legs_end_however_many_win(table):
    table.find_way("wren", **WIN), table.find_way("bram", **WIN)
    assert table.where == "The Ford"

    table.end_leg()

    assert table.where == "The Fells"


@pytest.mark.parametrize(
    ("knows", "pushing", "where"),
    [(True, False, "The Fells"), (True, True, "The Ford"), (False, False, "The Ford")],
)
def test_the_crew_walks_by_the_flags_as_they_stand_at_the_legs_end(knows, pushing, where):
    table = LegTable(knows_the_way=not knows)
    table.set(knows_the_way=knows)
    table.change_stage(stage=table.state.stage.id, pushing_back=pushing)

    table.end_leg()

    assert table.where == where


def test_feeding_spares_the_legs_step_but_does_not_undo_a_drop(table):
    table.telegraph(RIVER)
    table.feed_crew("wren", **WIN)

    table.end_leg()

    assert table.state.supplies == 4


def test_a_missed_feed_lands_nothing(table):
    table.feed_crew("wren", **MISS)
    assert table.state.supplies == 8

    table.end_leg()

    assert table.state.supplies == 6


def test_rations_raise_supplies_with_no_action_and_the_step_still_follows(table):
    table.cross_off_rations("wren")
    assert (table.state.supplies, table.wren.rations, table.wren.actions) == (10, 1, 1)

    table.end_leg()

    assert table.state.supplies == 8


def test_rations_are_refused_at_d12_and_to_those_who_have_none():
    table = LegTable(supplies=12)

    with pytest.raises(Refused, match="d12"):
        table.cross_off_rations("wren")
    with pytest.raises(Refused, match="no Rations"):
        table.cross_off_rations("bram")


@pytest.mark.parametrize(("die", "after"), [(6, 8), (12, 12)])
def test_a_winning_slow_raises_the_deadline_to_d12_at_most(table, die, after):
    table.set(deadline=die)
    table.slow_deadline("wren", **WIN)

    table.end_leg()

    assert table.state.deadline.die == after


@pytest.mark.parametrize(("needs_win", "roll", "after"), [(False, MISS, 8), (True, MISS, 6), (True, WIN, 10)])
def test_any_slow_works_the_deadline_unless_the_option_asks_for_a_win(needs_win, roll, after):
    table = LegTable(options={"deadline_needs_win": needs_win})
    table.slow_deadline("wren", **roll)

    table.end_leg()

    assert table.state.deadline.die == after


def test_beating_a_conditions_die_breaks_it_for_oneself_or_a_friend(table):
    table.afflict("bram", "Soaked", 4)
    table.break_condition("bram", condition="Soaked", **MISS)
    with pytest.raises(Refused, match="The roll is d4"):
        table.break_condition("wren", friend="bram", condition="Soaked", against=5)

    table.break_condition("wren", friend="bram", condition="Soaked", **WIN)

    assert table.bram.conditions == ()


def test_a_condition_of_the_same_name_replaces_the_old_one(table):
    table.afflict("bram", "Soaked", 10)
    rain = table.telegraph(
        target="confidence", aimed_at=["bram"], effect={"condition": {"name": "soaked", "die": 4}}
    )

    table.keep_watch("bram", telegraph=rain, **MISS)

    assert table.bram.conditions == (Condition("soaked", 4),)


def test_a_breath_raises_confidence_a_size_to_d6_at_most(table):
    table.set("wren", confidence=2)

    table.take_breath("wren")

    assert (table.wren.confidence, table.wren.actions) == (4, 0)
    with pytest.raises(Refused, match="only to d6"):
        table.take_breath("bram")


def test_a_free_form_action_spends_the_action_with_or_without_a_roll(table):
    table.improvise("wren", text="Mends the tent")
    table.improvise_roll("bram", text="Haggles", opposing_die=10, faces=[1], against=9, accept_miss=True)

    assert (table.wren.actions, table.bram.actions, table.count(ActionImprovised)) == (0, 0, 2)
    assert table.last(RollJudged).result == "lose"
