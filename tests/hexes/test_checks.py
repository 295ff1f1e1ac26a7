"""Checks, the house rule, and sheets."""

import itertools

import pytest

from domain.dice import Dice
from domain.errors import Forbidden, Refused
from domain.hexes.commands.activities import ForageActivity, HelpActivity, RestEarlyActivity, TorchesActivity
from domain.hexes.commands.company import Camp
from domain.hexes.events.company import CheckMade, EnduranceRanOut, MealEaten
from domain.hexes.ruleset import GAME as HEXES
from domain.journey.events import DiceRolled
from domain.journey.play import Play
from domain.land.tiles import Tile
from domain.offers.prospects import prospect
from tests.hexes.table import HOME, of_type, set_out
from tests.support.table import GM, player


def test_the_table_may_report_any_result_with_sparks_even_on_a_failure(table):
    events = table.act("forage", result="failure", sparks=2)

    assert of_type(events, CheckMade) == [
        CheckMade(character="wren", skill="survival", result="failure", sparks=2, house_rule=False)
    ]
    assert not of_type(events, DiceRolled)


@pytest.mark.parametrize(
    ("faces", "result", "sparks"),
    [
        ([1, 4], "failure", 0),
        ([2, 2], "failure", 1),
        ([2, 4], "conflict", 0),
        ([4, 4], "conflict", 1),
        ([4, 5], "triumph", 0),
    ],
)
def test_the_house_rule_is_2d6_and_skill_against_7_and_10_with_a_spark_on_doubles(faces, result, sparks):
    (check,) = of_type(set_out(wren={"skills": {"Survival": 1}}).act("forage", faces=faces), CheckMade)

    assert (check.result, check.sparks, check.house_rule) == (result, sparks, True)


def test_an_unreported_check_is_rolled_by_the_service_and_labelled_a_house_rule(table):
    (roll,) = of_type(table.act("forage"), DiceRolled)

    assert ([die.sides for die in roll.dice], roll.source, roll.house_rule) == ([6, 6], "service", True)


@pytest.mark.parametrize(("faces", "caught"), [([3, 3], 0), ([3, 4], 1)])
def test_a_simple_check_passes_on_7(faces, caught):
    table = set_out({HOME: Tile("plains", river=True)})

    table.act("fish", faces=faces)

    assert table["wren"].inventory.crude_rations == caught


@pytest.mark.parametrize(("face", "left"), [(4, 8), (5, 9)])
def test_a_supply_check_feeds_either_way_and_uses_the_ration_up_on_1_to_4(table, face, left):
    table.rest(meals=[{"character": "wren", "faces": [face]}])

    assert (table["wren"].inventory.rations, table["wren"].endurance) == (left, 5)


def test_the_house_rules_numbers_are_options():
    rule = {"dice": 1, "sides": 20, "conflict": 11, "triumph": 18, "supply_sides": 8, "supply_used_up": 7}
    table = set_out(options={"house_rule": rule})

    assert of_type(table.act("forage", faces=[17]), CheckMade)[0].result == "conflict"
    assert of_type(table.act("rest_early", "bram", faces=[7]), MealEaten)[0].ration == "used_up"


@pytest.mark.parametrize(
    "report", [{"result": "triumph", "faces": [1, 1]}, {"sparks": 1}, {"faces": [7, 1]}, {"faces": [3]}]
)
def test_a_report_that_cannot_be_is_refused(table, report):
    with pytest.raises(Refused):
        table.act("forage", **report)


@pytest.mark.parametrize(
    "activity",
    [
        ForageActivity(character="wren", result="triumph"),
        TorchesActivity(character="wren", result="pass"),
        RestEarlyActivity(character="wren", ration="kept"),
    ],
)
def test_reporting_a_result_needs_the_same_leave_as_reporting_dice(activity):
    table = set_out({HOME: Tile("forest")})
    play = Play(HEXES.reducer, table.views, Dice(int, str, may_report=False), table.context)
    command = Camp(activities=(activity,))

    with pytest.raises(Forbidden):
        HEXES.rule("camp").run(play, command, player("wren"))


def test_the_odds_of_a_check_are_those_of_playing_out_every_throw():
    table = set_out(wren={"skills": {"survival": 1}})
    before, results = table.views, []
    odds = prospect(HEXES, table.state, Camp(activities=(ForageActivity(character="wren"),)), GM)

    for faces in itertools.product(range(1, 7), repeat=2):
        (check,) = of_type(table.act("forage", faces=faces), CheckMade)
        results.append(check.result + " with a spark" * check.sparks)
        table.views = before

    assert {each.label: each.chance for each in odds.outcomes} == {r: results.count(r) / 36 for r in results}
    assert odds.odds.win == 26 / 36


def test_items_pass_freely_between_characters():
    table = set_out(wren={"inventory": {"other": {"Rope": 2, "Spyglass": 1}}})

    table.do("pass-item", player("wren"), character="wren", to="bram", item="Rope", count=2)
    table.do("pass-item", player("wren"), character="wren", to="bram", item="spyglass")

    assert table["wren"].inventory.carried() == []
    assert (table["bram"].inventory.other, table["bram"].inventory.spyglass) == ({"Rope": 2}, 1)


def test_nobody_passes_what_they_lack_or_takes_from_another_player(table):
    with pytest.raises(Refused, match="has 9 of rations"):
        table.do("pass-item", character="wren", to="bram", item="rations", count=10)
    with pytest.raises(Forbidden):
        table.do("pass-item", player("bram"), character="wren", to="bram", item="rations")


def test_endurance_stops_at_0_which_is_flagged_to_the_gm_and_nothing_more():
    table = set_out(wren={"endurance": 1})

    table.act("hunt", result="failure"), table.finish(), table.act("hunt", result="failure")

    assert table["wren"].endurance == 0
    assert of_type(table.events, EnduranceRanOut) == [EnduranceRanOut("wren")]
    assert HEXES.view(table.state).secrets.exhausted == ("wren",)


def test_endurance_never_passes_its_maximum():
    table = set_out(wren={"endurance": 8})
    table.act("bolster", "bram", ally="wren", result="triumph")
    assert table["wren"].endurance == 5

    table.adjust("max_endurance", 3, character="wren")

    assert table["wren"].endurance == 3
    with pytest.raises(Refused, match="raise their maximum first"):
        table.adjust("endurance", 4, character="wren")


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("vigor", 2),
        ("max_vigor", 1),
        ("recoveries", 7),
        ("rising_focus", 3),
        ("plights", ("Weary",)),
        ("mount", "Ox"),
        ("rested", True),
    ],
)
def test_the_gm_can_set_any_value_on_a_sheet_and_a_player_cannot(table, field, value):
    with pytest.raises(Forbidden):
        table.do("adjust", player("wren"), field=field, value=value, character="wren")

    table.adjust(field, value, character="wren")

    assert getattr(table.public.characters["wren"], field) == value


@pytest.mark.parametrize("together", [True, False])
def test_the_odds_count_the_sparks_that_helpers_add(table, together):
    sent = [HelpActivity(character="bram", ally="wren"), ForageActivity(character="wren")]
    if not together:
        table.send(Camp(activities=(sent.pop(0),)))

    odds = prospect(HEXES, table.state, Camp(activities=tuple(sent)), GM)

    assert {each.label: round(each.chance * 36) for each in odds.outcomes} == {
        "failure": 12,
        "failure with a spark": 3,
        "conflict with a spark": 14,
        "conflict with 2 sparks": 1,
        "triumph with a spark": 4,
        "triumph with 2 sparks": 2,
    }


def test_simple_and_supply_checks_record_their_dice_as_the_house_rules():
    table = set_out({HOME: Tile("plains", river=True)})

    events = table.act("fish", faces=[4, 4]) + table.act("rest_early", "bram", faces=[5])

    assert [roll.house_rule for roll in of_type(events, DiceRolled)] == [True, True]
    assert of_type(events, CheckMade) == [
        CheckMade(character="wren", skill="survival", result="pass", sparks=0, house_rule=True)
    ]


@pytest.mark.parametrize(("ration", "left"), [("kept", 9), ("used_up", 8)])
def test_a_supply_check_made_at_the_table_rolls_nothing(table, ration, left):
    assert not of_type(table.act("rest_early", ration=ration), DiceRolled)
    assert table["wren"].inventory.rations == left
