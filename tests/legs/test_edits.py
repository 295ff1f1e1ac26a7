"""What a change leaves out stays as it is, and what a threat names must be on the journey."""

import pytest

from domain.errors import Refused
from domain.legs.advice.forecast import Routine, forecast_draft
from domain.threats import Condition, StatedEffect
from tests.legs.table import LegTable, a_plan

CHILL = {"target": "armour", "aimed_at": ["wren"], "effect": {"condition": {"name": "Chilled", "die": 8}}}
OWN_TABLE = [{"text": text, "die": 6, "target": "way"} for text in ("A ghost", "The traitor's signal")]
HOUSE_RULES = {"deadline_needs_win": True, "steps_per_player": 3, "road_table": OWN_TABLE}


def finished(**plan):
    table = LegTable(**plan)
    table.end_journey()
    return table.views


@pytest.fixture
def fact(table):
    table.write_secret(text="The pass is wached.", stage=table.stage_id("The Fells"))
    return table.state.facts[0]


def test_rewriting_a_secret_keeps_it_tied_to_its_stage(table, fact):
    table.write_secret(secret=fact.id, text="The pass is watched.")

    assert [(each.text, each.stage) for each in table.state.facts] == [("The pass is watched.", fact.stage)]


def test_untying_a_secret_keeps_its_words(table, fact):
    table.write_secret(secret=fact.id, stage=None)

    assert [(each.text, each.stage) for each in table.state.facts] == [(fact.text, None)]


def test_a_new_secret_needs_words(table):
    with pytest.raises(Refused, match="Write what the new fact is"):
        table.write_secret()


@pytest.mark.parametrize(
    ("change", "effect"),
    [
        ({"hurt": 2}, StatedEffect(Condition("Chilled", 8), 2)),
        ({"condition": {"die": 4}}, StatedEffect(Condition("Chilled", 4))),
        ({"condition": {"name": "Frozen"}}, StatedEffect(Condition("Frozen", 8))),
        ({"condition": None, "hurt": 1}, StatedEffect(hurt=1)),
        (None, None),
    ],
)
def test_changing_part_of_a_telegraphs_effect_keeps_the_rest(table, change, effect):
    telegraph = table.telegraph(**CHILL)

    table.change_telegraph(telegraph=telegraph, effect=change)

    assert table.state.telegraphs[telegraph].effect == effect


def test_a_condition_that_a_telegraph_never_had_needs_a_name(table):
    with pytest.raises(Refused, match="Name is missing"):
        table.change_telegraph(telegraph=table.telegraph(target="armour"), effect={"condition": {"die": 4}})


@pytest.mark.parametrize(
    ("aim", "saying"),
    [
        ({"target": "way", "aimed_at": ["wren"]}, "Wolves names characters"),
        ({"target": "supplies", "aimed_at": ["wren"]}, "Wolves names characters"),
        ({"target": "armour", "aimed_at": ["wren", "stranger"]}, "Wolves is aimed at a character who is not"),
        ({"target": "armour", "aimed_at": ["ash"]}, "Wolves is aimed at a character who is not"),
    ],
)
@pytest.mark.parametrize(
    "write",
    [
        lambda table, threat: table.place_telegraph(threat=threat),
        lambda table, threat: table.prepare_telegraph(stage=table.stage_id("The Fells"), threat=threat),
        lambda _, threat: LegTable(stages=[{"name": "The Ford", "telegraphs": [threat]}]),
        lambda _, threat: LegTable(options={"road_table": [threat, *OWN_TABLE]}),
    ],
    ids=["placed", "prepared", "planned", "in the road table"],
)
def test_a_threat_names_only_characters_of_the_journey_that_it_can_strike(table, write, aim, saying):
    with pytest.raises(Refused, match=saying):
        write(table, {"text": "Wolves", "die": 6} | aim)


def test_a_journey_that_continues_another_keeps_its_road_table_and_house_rules():
    earlier = finished(options=HOUSE_RULES)

    assert LegTable(earlier).state.options == earlier.gm.options


def test_options_that_are_given_are_laid_over_those_carried_on_even_if_they_are_the_usual_ones():
    options = LegTable(finished(options=HOUSE_RULES), options={"steps_per_player": 5}).state.options

    assert (options.steps_per_player, options.deadline_needs_win, len(options.rows)) == (5, True, 2)


def test_a_null_road_table_goes_back_to_the_usual_one():
    state = LegTable(finished(options=HOUSE_RULES), options={"road_table": None}).state

    assert (state.options.road_table, state.road_table_size, state.options.steps_per_player) == (None, 8, 3)


def test_a_drafts_forecast_counts_the_options_that_it_would_carry_on():
    routine, strict = Routine(slow=1), {"deadline_needs_win": True}

    carried = forecast_draft(a_plan(), routine, finished(options=strict))

    assert carried == forecast_draft(a_plan(options=strict), routine) != forecast_draft(a_plan(), routine)


def test_a_draft_whose_threats_name_its_crew_can_be_forecast():
    threat = {"text": "Sleet", "die": 6} | CHILL
    plan = a_plan(stages=[{"name": "The Ford", "telegraphs": [threat]}], options={"road_table": [threat] * 2})

    assert forecast_draft(plan, Routine()) == forecast_draft(a_plan(stages=[{"name": "The Ford"}]), Routine())


def test_a_draft_with_a_threat_that_would_be_refused_has_no_forecast():
    threat = {"text": "Sleet", "die": 6, "target": "way", "effect": {"hurt": 1}}

    with pytest.raises(Refused, match="has an effect on a character"):
        forecast_draft(a_plan(stages=[{"name": "The Ford", "telegraphs": [threat]}]), Routine())
