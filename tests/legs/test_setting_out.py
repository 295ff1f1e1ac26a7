"""Plans, sheets, party resources, comings and goings, and journeys that continue or are told."""

import pytest

from domain.errors import Refused
from domain.threats import Condition
from tests.legs.table import FOLLOWER, WIN, LegTable, names
from tests.support.table import player

CART = {"name": "Cart", "kind": "cart", "users": ["bram"]}
ONE_STAGE = {"stages": [{"name": "The Ford"}], "knows_the_way": True}


def test_stages_clear_in_order_and_the_last_is_arrival():
    table, seen = LegTable(knows_the_way=True), []

    while table.state.status == "underway":
        seen.append(table.where)
        table.end_leg()

    assert seen == ["The Ford", "The Fells", "The Long Bog"]
    assert (table.state.status, table.state.leg) == ("arrived", 3)


@pytest.mark.parametrize(
    ("plan", "supplies"),
    [
        ({}, 8),
        ({"packing": "hurried"}, 6),
        ({"resources": [CART]}, 10),
        ({"resources": [{"name": "Dobbin", "kind": "mule"}], "packing": "hurried"}, 10),
        ({"resources": [{"name": "Mare", "kind": "horse"}]}, 8),
        ({"supplies": 4}, 4),
    ],
)
def test_supplies_starts_by_how_the_crew_packed(plan, supplies):
    assert LegTable(**plan).state.supplies == supplies


def test_a_deadline_is_optional_and_a_d8_unless_given(table):
    assert table.state.deadline.die == 8
    assert LegTable(deadline={"sentence": "It sails.", "die": 4}).state.deadline.die == 4
    with pytest.raises(Refused, match="no deadline"):
        LegTable(deadline=None).slow_deadline("wren")


def test_a_name_alone_makes_a_sheet():
    ash = LegTable(characters=["ash"]).ash

    assert (ash.aura, ash.resolve, ash.confidence, ash.armour, ash.hurt) == (5, 2, 6, 2, 0)


def test_aura_and_confidence_do_not_reset_between_legs(table):
    table.set("wren", aura=1, confidence=10)

    table.end_leg()

    assert (table.wren.aura, table.wren.confidence) == (1, 10)


def test_aura_fills_on_arrival():
    table = LegTable(**ONE_STAGE)
    table.set("wren", aura=1)

    table.end_leg()

    assert table.wren.aura == 5


def test_the_marching_order_says_who_is_last(table):
    table.set_marching_order(order=["isolde", "bram"], by=player("wren"))

    follower = table.telegraph(FOLLOWER)

    assert table.state.marching_order == ("isolde", "bram", "wren")
    assert table.at("wren") == [follower]


def test_a_party_resource_counts_only_for_whoever_is_using_it():
    table = LegTable(resources=[CART])
    with pytest.raises(Refused, match="only those who are using it"):
        table.find_way("wren", bring_in=["cart"])

    table.use_resource("wren", resource="Cart", by=player("wren"))
    table.find_way("wren", bring_in=["cart"], faces=[3])

    assert table.wren.aura == 4


def test_a_cart_is_left_behind_on_reaching_a_roadless_stage_and_supplies_stays():
    table = LegTable(resources=[CART], stages=[{"name": "The Road"}, {"name": "The Moor", "roadless": True}])
    table.find_way("wren", **WIN)
    table.feed_crew("isolde", **WIN)

    table.end_leg()

    assert table.state.supplies == 10
    with pytest.raises(Refused, match="left behind"):
        table.find_way("bram", bring_in=["Cart"])


@pytest.mark.parametrize(
    ("plan", "refusal"),
    [
        ({"stages": []}, "but not both"),
        ({"told": {"days": 1}}, "but not both"),
        ({"resources": [CART, CART]}, "a name of its own"),
        ({"resources": [CART | {"users": ["ash"]}]}, "not on this journey"),
        ({"secrets": ["x"] * 100, "stages": [{"name": "A", "secrets": ["y"]}]}, "at most 100 facts"),
    ],
)
def test_a_plan_that_cannot_be_played_is_refused(plan, refusal):
    with pytest.raises(Refused, match=refusal):
        LegTable(**plan)


def test_a_journey_that_needs_no_play_is_recorded_as_told():
    table = LegTable(stages=[], told={"days": 3, "weather": "drizzle", "narration": "Nothing troubles them."})

    assert table.state.status == "arrived"
    assert table.narration[-1] == "The journey takes 3 days. The weather: drizzle. Nothing troubles them."


def test_a_journey_starts_from_how_the_last_one_left_the_crew():
    first = LegTable(resources=[CART], **ONE_STAGE)
    first.set("wren", resolve=0, hurt=2, rations=1, confidence=12)
    first.afflict("wren", "Lame", 8)
    first.set_marching_order(order=["isolde"])
    first.leave("bram")
    first.end_leg()
    first.set("wren", aura=0)

    second = LegTable(first.views, characters=None)

    wren = second.wren
    assert (wren.resolve, wren.hurt, wren.rations, wren.conditions) == (0, 2, 1, (Condition("Lame", 8),))
    assert (wren.aura, wren.confidence) == (5, 6)
    assert second.state.marching_order == ("isolde", "wren")
    assert (names(second.state.resources), second.state.supplies) == (["Cart"], 10)


def test_several_may_use_a_party_resource_and_each_stops_on_their_own():
    table = LegTable(resources=[{"name": "Skiff", "kind": "boat", "users": ["bram"]}])

    table.use_resource("wren", resource="Skiff")
    assert table.state.resources[0].users == ("bram", "wren")
    table.use_resource("bram", resource="Skiff", using=False)
    assert table.state.resources[0].users == ("wren",)


def test_a_cart_is_left_behind_when_the_gm_makes_the_current_stage_roadless():
    table = LegTable(resources=[CART])

    table.change_stage(stage=table.stage_id("The Fells"), roadless=True)
    assert not table.state.resources[0].left_behind
    table.change_stage(stage=table.stage_id("The Ford"), roadless=True)
    assert table.state.resources[0].left_behind
