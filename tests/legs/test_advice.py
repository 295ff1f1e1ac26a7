"""Odds, offers and the outlook."""

import icepool
import pytest

from domain.errors import Refused
from domain.journey.advice import Odds
from domain.journey.world_rules import WORLD_RULES
from domain.legs.advice.odds import plain_odds
from domain.legs.ruleset import GAME as LEGS
from domain.offers.prospects import prospect
from tests.legs.table import BANDITS, FOG, MISS, RIVER, WIN, LegTable
from tests.support.table import GM, player


def by_icepool(dice, against):
    best = icepool.highest(*map(icepool.d, dice)) if len(dice) > 1 else icepool.d(dice[0])
    margin = best - against
    return Odds(*(float(margin.probability(comparison, 0)) for comparison in (">", "==", "<")))


def prospect_of(table, name, character=None, **body):
    return prospect(LEGS, table.public, table.command(name, character, **body), GM)


def outlook(table, *, gm=False):
    return [each.kind for each in LEGS.outlook(table.views.of(gm=gm))]


@pytest.mark.parametrize("against", range(2, 13, 2))
def test_plain_odds_equal_icepools(against):
    for steps in range(1, 25):
        dice = [12] * (steps // 6) + [2 * (steps % 6)] * (steps % 6 > 0)

        assert plain_odds(steps, against) == by_icepool(dice, icepool.d(against))


def test_a_prospect_counts_the_combo_and_what_is_brought_in_and_what_one_more_aura_buys(table):
    bram = {"character": "bram", "set_action": "Lift"}

    found = prospect_of(table, "find_way", "wren", set_action="Move", bring_in=["a map"], joined_by=[bram])

    assert found.roll == "d12+d2 against the way's d8"
    assert (found.odds, found.with_one_more_aura) == (plain_odds(7, 8), plain_odds(8, 8))


def test_a_prospect_uses_reshaped_dice_and_the_standing_number(table):
    table.find_way("bram", faces=[1], against=3, accept_miss=True)

    found = prospect_of(table, "feed_crew", "wren", set_action="Fight", dice=[4, 4])

    assert (found.roll, found.odds) == ("d4+d4 against the way's 3", by_icepool([4, 4], 3))
    assert found.with_one_more_aura == by_icepool([6, 4], 3)


def test_no_more_aura_is_priced_once_it_is_all_spent(table):
    assert prospect_of(table, "find_way", "wren", bring_in=list("abcde")).with_one_more_aura is None


def test_a_split_watch_has_a_chance_for_each_telegraph(table):
    fog, river = table.telegraph(FOG), table.telegraph(RIVER)

    found = prospect_of(
        table, "keep_watch", "wren", telegraph=fog, also_at=[river], set_action="Fight", dice=[6, 2]
    )

    assert [each.chance for each in found.outcomes] == [plain_odds(3, 8).win, plain_odds(1, 8).win]


def test_the_odds_of_a_reroll_keep_the_other_dice(table):
    table.find_way("isolde", set_action="Study", dice=[4, 4], faces=[3, 1], against=3)
    decision = table.state.decisions[0].id

    assert prospect_of(table, "settle_decision", decision=decision, choice="reroll-2").odds == Odds(
        0.25, 0.75, 0
    )
    with pytest.raises(Refused, match="no odds"):
        prospect_of(table, "settle_decision", decision=decision, choice="accept")


def test_a_main_action_is_offered_even_when_spent_with_the_reason(table):
    table.find_way("wren", **MISS)

    feed = next(offer for offer in table.offers(player("wren")) if offer.command == "feed-crew")

    assert (feed.legal, feed.reason) == (False, "Wren has used their action; 1 Resolve buys another.")


def test_every_command_is_offered_to_the_gm_at_some_point():
    table = LegTable(secrets=["Cursed"], resources=[{"name": "Mare"}])
    table.telegraph(BANDITS), table.afflict("wren", "Soaked", 4), table.offer_help("bram", to="wren")
    table.study_road("wren", **WIN), table.sit_out("isolde")
    offered = {offer.command for offer in table.offers()}

    table.pause_for_scene()

    needs_more = {"roll-on-table", "set-weather", "veto-result", "reroll-result"}
    assert offered | {offer.command for offer in table.offers()} | needs_more == {
        rule.name for rule in LEGS.rules if rule not in WORLD_RULES
    }


def test_the_table_waits_for_choices_and_actions_and_then_for_the_gm(table):
    table.study_road("isolde", **WIN), table.hold_action("bram")
    assert [(each.character, each.actions_left) for each in LEGS.waiting(table.public)] == [
        ("isolde", 0),
        ("wren", 1),
    ]

    table.choose("secret"), table.defend("wren")

    assert [each.character for each in LEGS.waiting(table.public)] == [None]


def test_the_outlook_says_what_lands_what_steps_down_who_goes_hungry_and_what_is_unused():
    table = LegTable(supplies=6, characters=["wren"])
    table.telegraph(FOG), table.telegraph(RIVER), table.telegraph(BANDITS)

    assert outlook(table) == [
        *("telegraph_lands", "day_lost", "telegraph_lands", "supplies_step_down", "defence_rolled"),
        *("stage_not_cleared", "supplies_step_down", "deadline_steps_down", "hunger"),
        *("action_unused", "rations_unused"),
    ]


def test_a_players_outlook_expects_an_arrival_that_the_gm_knows_is_not_coming():
    table = LegTable(stages=[{"name": "The Ford"}, {"name": "The Gorge", "hidden": True}], knows_the_way=True)

    assert outlook(table) == ["stage_clears", "arrival"]
    assert outlook(table, gm=True)[:3] == ["stage_clears", "secret_revealed", "supplies_step_down"]


def test_the_outlook_knows_that_a_condition_from_a_taken_hit_waits_a_leg(table):
    hit = table.telegraph(target="armour", aimed_at=["bram"], effect={"condition": {"name": "Winded"}})
    table.take_hit("wren", telegraph=hit)

    foreseen = [each.text for each in LEGS.outlook(table.public) if each.kind == "condition_changes"]

    assert foreseen == ["Wren has Winded at d6, against them."]


def test_one_more_aura_buys_nothing_for_a_roll_that_is_held_up_at_one_step(table):
    table.afflict("wren", "Soaked", 6)

    found = prospect(LEGS, table.state, table.command("find_way", "wren", conditions=["Soaked"]), GM)

    assert found.with_one_more_aura == found.odds


def test_a_crowd_of_telegraphs_and_conditions_shares_a_few_offers_that_reach_them_all(table):
    for number in range(30):
        table.telegraph(target="armour", aimed_at="last", die=4 + number % 2 * 2, price="pack", challenge=3)
        table.afflict("bram", f"Ailment {number}", 4)

    offers = table.offers(player("wren"))

    expected = {"keep-watch": 2, "drive-off": 1, "buy-off": 1, "take-hit": 1, "break-condition": 1}
    for command, count in expected.items():
        which = [offer.asks[0].choices for offer in offers if offer.command == command]
        assert (len(which), sum(map(len, which))) == (count, 30)
