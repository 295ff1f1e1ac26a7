"""Placing telegraphs, the budget, answering, and the road table."""

import pytest

from domain.errors import Forbidden, Refused
from domain.journey.events import DiceRolled
from domain.legs.events.telegraphs import BudgetExceeded, RoadTableRead
from tests.legs.table import BANDITS, FOG, FOLLOWER, MISS, RIVER, SHOE, TOLL, WATCHER, WEATHER, WIN, LegTable
from tests.support.table import player


def test_a_telegraph_at_everyone_is_a_public_one_for_each_character_from_one_source(table):
    table.telegraph(WEATHER)

    placed = table.public.telegraphs.values()
    assert [each.character for each in placed] == ["wren", "bram", "isolde"]
    assert len({each.source for each in placed}) == 1


def test_only_the_gm_places_telegraphs(table):
    with pytest.raises(Forbidden):
        table.pick_from_road_table(row=FOG, by=player("wren"))


@pytest.mark.parametrize(
    ("plan", "budget"), [({}, 15), ({"easy_road": True}, 8), ({"options": {"steps_per_player": 2}}, 6)]
)
def test_the_budget_is_five_steps_a_player_halved_and_rounded_up_on_an_easy_road(plan, budget):
    assert LegTable(**plan).state.budget == budget


def test_a_telegraph_costs_its_steps_for_each_target_and_going_over_only_warns(table):
    table.telegraph(WEATHER)
    table.telegraph(FOG)
    assert (table.state.budget_spent, table.count(BudgetExceeded)) == (13, 0)

    table.telegraph(RIVER)

    assert (table.last(BudgetExceeded), len(table.state.telegraphs)) == (BudgetExceeded(17, 15), 5)


def test_a_winning_answer_stops_a_telegraph(table):
    table.keep_watch("wren", telegraph=table.telegraph(RIVER), **WIN)

    assert (table.state.telegraphs, table.state.supplies) == ({}, 8)


def test_a_lost_answer_lands_at_once_with_no_defence(table):
    blow = table.telegraph(target="armour", aimed_at=["bram"], effect={"hurt": 1})

    events = table.keep_watch("wren", telegraph=blow, **MISS)

    assert (table.bram.hurt, table.wren.hurt) == (1, 0)
    assert [event.character for event in events if isinstance(event, DiceRolled)] == ["wren", None]


def test_fog_that_lands_loses_a_stage_already_won(table):
    table.telegraph(FOG)
    table.find_way("wren", **WIN)

    table.end_leg()

    assert table.where == "The Ford"


def test_a_lost_day_on_the_last_stage_denies_a_free_walk_to_arrival():
    table = LegTable(stages=[{"name": "The Gate"}], knows_the_way=True)
    table.telegraph(SHOE)

    table.end_leg()

    assert (table.state.status, table.state.leg, table.state.supplies) == ("underway", 2, 6)


def test_several_landings_on_the_way_lose_one_day():
    table = LegTable(knows_the_way=True)
    table.telegraph(FOG), table.telegraph(SHOE)

    table.end_leg(), table.end_leg()

    assert table.where == "The Fells"


def test_clock_drops_add_up():
    table = LegTable(supplies=12)
    table.telegraph(RIVER), table.telegraph(RIVER), table.telegraph(WATCHER)

    table.end_leg()

    assert (table.state.supplies, table.state.deadline.die) == (2, 2)


@pytest.mark.parametrize(
    ("row", "die", "target", "sizes", "at"),
    [
        (RIVER, 8, "supplies", 2, [None]),
        (FOG, 8, "way", 1, [None]),
        (FOLLOWER, 6, "armour", 1, ["isolde"]),
        (TOLL, 6, "way", 1, [None]),
        (WEATHER, 6, "confidence", 1, ["wren", "bram", "isolde"]),
        (SHOE, 6, "way", 1, [None]),
        (BANDITS, 6, "armour", 1, ["wren", "bram", "isolde"]),
        (WATCHER, 8, "deadline", 2, [None]),
    ],
)
def test_the_road_table_is_a_d8(table, row, die, target, sizes, at):
    events = table.roll_on_road_table(faces=[row])

    assert events[0].dice[0].sides == 8
    placed = [(each.die, each.target, each.sizes, each.character) for each in table.state.telegraphs.values()]
    assert placed == [(die, target, sizes, who) for who in at]


def test_a_rolled_row_that_cannot_apply_is_recorded_and_places_nothing():
    table = LegTable(deadline=None)

    table.roll_on_road_table(faces=[WATCHER])

    assert (table.last(RoadTableRead).obstacle, table.state.telegraphs) == ("no deadline is running", {})
    with pytest.raises(Refused, match="no deadline is running"):
        table.telegraph(WATCHER)


def test_an_option_replaces_the_road_table():
    rows = [{"text": text, "die": 4, "target": "way"} for text in ("Mud", "Sand", "Ice")]
    table = LegTable(options={"road_table": rows})

    events = table.roll_on_road_table(faces=[3])

    assert (events[0].dice[0].sides, events[-1].telegraph.text) == (3, "Ice")
    with pytest.raises(Refused, match="has 3 rows"):
        table.telegraph(4)


def test_a_follower_returns_each_leg_until_an_answer_wins(table):
    follower = table.telegraph(FOLLOWER)
    table.end_leg(armour={"isolde": [2]}, against={follower: 1})
    table.keep_watch("wren", telegraph=table.at("isolde")[0], **MISS)
    table.choose("narrated")
    table.end_leg()

    table.keep_watch("wren", telegraph=table.at("isolde")[0], **WIN)
    table.end_leg()

    assert table.at("isolde") == []


def test_a_purse_ends_the_toll_with_no_action_and_no_roll(table):
    toll = table.telegraph(TOLL)
    with pytest.raises(Refused, match="no purse"):
        table.buy_off("wren", telegraph=toll)

    table.buy_off("bram", telegraph=toll)

    assert (table.state.telegraphs, table.bram.purses, table.bram.actions) == ({}, 0, 1)


def test_giving_up_a_pack_ends_all_the_bandits(table):
    table.buy_off("wren", telegraph=table.telegraph(BANDITS))

    assert (table.state.telegraphs, table.state.supplies, table.wren.actions) == ({}, 6, 1)


def test_there_is_no_pack_to_give_up_when_supplies_is_out(table):
    table.set(supplies=0)

    with pytest.raises(Refused, match="no pack"):
        table.buy_off("wren", telegraph=table.telegraph(BANDITS))


def test_one_winning_action_drives_off_all_the_bandits(table):
    table.drive_off("wren", telegraph=table.telegraph(BANDITS), **WIN)

    assert (table.last(DiceRolled).dice[0].sides, table.state.telegraphs) == (6, {})


def test_failing_to_drive_off_bandits_lands_only_the_rollers_own_blow(table):
    table.drive_off("bram", telegraph=table.telegraph(BANDITS), **MISS)

    assert [each.character for each in table.state.telegraphs.values()] == ["wren", "isolde"]
    assert [decision.subject for decision in table.state.decisions] == ["bram"]


def test_fog_can_be_neither_bought_nor_driven_off(table):
    fog = table.telegraph(FOG)

    for attempt in (table.buy_off, table.drive_off):
        with pytest.raises(Refused, match="answer it instead"):
            attempt("bram", telegraph=fog)


def test_withdrawing_a_telegraph_refunds_the_budget_and_ends_a_follower(table):
    table.withdraw_telegraph(telegraph=table.telegraph(FOLLOWER))

    assert (table.state.budget_spent, table.state.followers) == (0, ())


def test_the_gm_changes_a_telegraph(table):
    fog = table.telegraph(FOG)
    with pytest.raises(Refused, match="is aimed at a character"):
        table.change_telegraph(telegraph=fog, target="confidence")

    table.change_telegraph("bram", telegraph=fog, target="confidence", die=12, effect={"hurt": 2})
    assert table.state.budget_spent == 6
    table.end_leg(against={fog: 12})

    assert table.bram.hurt == 2


def test_the_gm_calls_off_a_follower_that_has_nobody_to_follow(table):
    table.telegraph(target="armour", aimed_at=["bram"], returns=True)
    table.leave("bram")

    table.take(next(offer for offer in table.offers() if offer.label == "Call off a follower"))

    assert table.state.followers == ()


def test_calling_off_a_follower_withdraws_all_its_telegraphs_and_no_others(table):
    fog = table.telegraph(FOG)
    table.telegraph(target="armour", returns=True)

    table.withdraw_telegraph(telegraph=table.state.followers[0].source)

    assert (list(table.state.telegraphs), table.state.followers) == ([fog], ())


def test_a_blow_that_the_gm_turns_on_the_way_is_at_nobody(table):
    blow = table.telegraph(target="armour", aimed_at=["wren"])

    table.change_telegraph(telegraph=blow, target="way")

    assert table.state.telegraphs[blow].character is None
