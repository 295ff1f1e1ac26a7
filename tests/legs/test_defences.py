"""Blows and pressure: defence rolls, what gets through, Defend, and taking a hit."""

import itertools

import pytest

from domain.errors import Forbidden, Refused
from domain.legs.events.telegraphs import BlowNarrated
from domain.legs.rules.defences import _stopped
from domain.threats import Condition
from tests.legs.table import BANDITS, MISS, WIN, LegTable
from tests.support.table import player


def blow(table, who="bram", **more):
    return table.telegraph(target="armour", aimed_at=[who], **more)


def pressure(table, who="bram", **more):
    return table.telegraph(target="confidence", aimed_at=[who], **more)


def land(table, telegraph):
    table.keep_watch("isolde", telegraph=telegraph, **MISS)


def test_one_armour_roll_faces_all_blows_and_each_must_beat_it(table):
    blows = [blow(table, effect={"hurt": 1}) for _ in range(3)]

    table.end_leg(armour={"bram": [4]}, against=dict(zip(blows, [3, 4, 5], strict=True)))

    assert table.bram.hurt == 1


def test_pressure_meets_confidence_and_not_armour(table):
    against = {blow(table, effect={"hurt": 1}): 3, pressure(table, effect={"hurt": 2}): 3}

    table.end_leg(armour={"bram": [6]}, confidence={"bram": [1]}, against=against)

    assert table.bram.hurt == 2


@pytest.mark.parametrize("report", [{"armour": {"wren": [1]}}, {"against": {"nothing": 1}}])
def test_faces_for_a_defence_that_is_not_rolled_are_refused(table, report):
    blow(table)

    with pytest.raises(Refused, match="out"):
        table.end_leg(**report)


def test_a_stated_effect_applies_without_a_decision(table):
    land(table, blow(table, effect={"condition": {"name": "Winded"}, "hurt": 1}))

    assert (table.bram.conditions, table.bram.hurt, table.state.decisions) == ((Condition("Winded"),), 1, ())


@pytest.mark.parametrize(
    ("choice", "cost"),
    [
        ("armour", (4, 0, 8, 8)),
        ("hurt", (6, 1, 8, 8)),
        ("supplies", (6, 0, 6, 8)),
        ("deadline", (6, 0, 8, 6)),
    ],
)
def test_the_gm_picks_what_a_blow_costs(table, choice, cost):
    land(table, blow(table))
    with pytest.raises(Forbidden):
        table.choose(choice, by=player("bram"))

    table.choose(choice)

    assert (table.bram.armour, table.bram.hurt, table.state.supplies, table.state.deadline.die) == cost


def test_a_spare_serves_for_a_broken_item(table):
    table.set("wren", broken_items=["Longbow"])

    table.find_way("wren", set_action="Fight", faces=[8], against=7)

    assert table.state.way_found


def test_a_blow_may_be_narrated(table):
    land(table, blow(table))

    table.choose("narrated", text="His hat is gone.")

    assert table.last(BlowNarrated).text == "His hat is gone."


def test_a_broken_item_adds_no_step(table):
    land(table, blow(table, "wren"))
    table.choose("item", text="longbow")

    with pytest.raises(Refused, match="is broken"):
        table.find_way("wren", bring_in=["Longbow"])
    with pytest.raises(Refused, match="The roll is d6"):
        table.find_way("wren", set_action="Fight", faces=[8])


@pytest.mark.parametrize(
    ("choice", "cost"), [("confidence", (4, 0, 2)), ("hurt", (6, 1, 2)), ("resolve", (6, 0, 1))]
)
def test_the_player_picks_what_pressure_costs(table, choice, cost):
    land(table, pressure(table))

    table.choose(choice, by=player("bram"))

    assert (table.bram.confidence, table.bram.hurt, table.bram.resolve) == cost


@pytest.mark.parametrize(
    ("threat", "choice"),
    [
        (blow, "armour"),
        (blow, "item"),
        (blow, "supplies"),
        (blow, "deadline"),
        (pressure, "confidence"),
        (pressure, "resolve"),
    ],
)
def test_a_cost_that_cannot_be_paid_cannot_be_picked(threat, choice):
    table = LegTable(deadline=None)
    table.set("bram", armour=2, confidence=2, resolve=0)
    table.set(supplies=0)
    land(table, threat(table))

    with pytest.raises(Refused):
        table.choose(choice)


def test_having_all_pressure_answered_or_defended_gains_one_size_of_confidence(table):
    table.keep_watch("wren", telegraph=pressure(table), **WIN)
    assert table.bram.confidence == 6

    table.end_leg(against={pressure(table): 1})

    assert (table.bram.confidence, table.wren.confidence) == (8, 6)


def test_any_pressure_that_gets_through_denies_the_gain(table):
    table.keep_watch("wren", telegraph=pressure(table), **WIN)
    land(table, pressure(table, effect={"hurt": 1}))

    table.end_leg()

    assert table.bram.confidence == 6


def test_confidence_gains_stop_at_d12_and_blows_bring_none(table):
    table.set("bram", confidence=12)

    table.end_leg(against={pressure(table): 1, blow(table, "wren"): 1})

    assert (table.bram.confidence, table.wren.confidence) == (12, 6)


def test_defend_rolls_once_for_each_blow_and_pairs_them_to_stop_the_most(table):
    blows = [blow(table, effect={"hurt": 1}) for _ in range(3)]
    table.defend("bram")
    assert table.bram.actions == 0

    table.end_leg(armour={"bram": [5, 1, 3]}, against=dict(zip(blows, [2, 6, 5], strict=True)))

    assert (table.bram.hurt, table.bram.defending) == (1, False)


def test_no_pairing_stops_more():
    for faces, attacks in itertools.product(itertools.product((1, 2, 3), repeat=3), repeat=2):
        best = max(sum(map(int.__ge__, order, attacks)) for order in itertools.permutations(faces))

        assert len(_stopped(faces, dict(zip("abc", attacks, strict=True)))) == best


@pytest.mark.parametrize(("friends", "pulled"), [([], 3), (["isolde"], 2)])
def test_defending_pulls_one_sources_telegraphs_off_friends(table, friends, pulled):
    bandits, other = table.telegraph(BANDITS), blow(table, "isolde")

    table.defend("bram", source=table.state.telegraphs[bandits].source, friends=friends)

    assert (len(table.at("bram")), table.at("isolde")) == (pulled, [other])


def test_taking_a_friends_hit_is_free_and_undefended(table):
    table.take_hit("bram", telegraph=blow(table, "wren", die=2, effect={"hurt": 1}), by=player("bram"))
    assert table.bram.actions == 1

    table.end_leg()

    assert (table.bram.hurt, table.wren.hurt) == (1, 0)


def test_a_hit_is_taken_or_pulled_before_any_answer_to_it_is_rolled(table):
    hit = blow(table, "wren")
    table.keep_watch("wren", telegraph=hit, faces=[1], against=5)

    with pytest.raises(Refused, match="still open"):
        table.take_hit("bram", telegraph=hit)
    with pytest.raises(Refused, match="nothing to pull"):
        table.defend("bram", source=table.state.telegraphs[hit].source)


def test_an_effect_left_blank_states_nothing_so_the_blow_opens_a_decision(table):
    blow = table.telegraph(target="armour", aimed_at=["wren"], effect={"hurt": 0})

    table.end_leg(armour={"wren": [1]}, against={blow: 6})

    assert [decision.kind for decision in table.state.decisions] == ["blow"]


def test_a_pulled_telegraph_meets_the_defenders_dice_even_if_a_friend_had_taken_it(table):
    blow = table.telegraph(target="armour", aimed_at=["isolde"])
    table.take_hit("wren", telegraph=blow)
    table.defend("bram", source=table.state.telegraphs[blow].source)

    table.end_leg(armour={"bram": [4]}, against={blow: 4})

    assert table.state.decisions == ()
