"""The leg's end, running out, and the deadline."""

import pytest

from domain.errors import Forbidden, Refused
from domain.journey.events import DiceRolled
from domain.legs.events.road import CrewFlagChanged, DeadlineHappened, StageCleared
from domain.threats import Condition
from tests.legs.table import FOG, MISS, RIVER, WATCHER, WIN, LegTable
from tests.support.table import player

LAST_STAGE = {"stages": [{"name": "The Gate"}], "knows_the_way": True}


@pytest.fixture
def hungry():
    table = LegTable(supplies=2, deadline=None)
    table.end_leg()
    return table


def hunger(table):
    return [
        (each.character, each.die, each.target) for each in table.state.telegraphs.values() if each.hunger
    ]


def test_only_the_gm_ends_a_leg_and_those_yet_to_act_never_block_it(table):
    with pytest.raises(Forbidden):
        table.end_leg(by=player("wren"))

    table.end_leg()

    assert (table.state.leg, table.state.supplies, table.state.deadline.die) == (2, 6, 6)


def test_a_leg_ends_in_order(table):
    table.afflict("bram", "Soaked", 4)
    blow = table.telegraph(target="armour", aimed_at=["bram"], effect={"hurt": 1})
    table.telegraph(WATCHER)
    table.keep_watch("isolde", telegraph=table.telegraph(RIVER), faces=[1], against=5)
    table.find_way("wren", **WIN)

    events = table.end_leg(armour={"bram": [1]}, against={blow: 6})

    assert [event.__struct_config__.tag for event in events] == [
        "leg_ended",
        *("decision_closed", "roll_closed", "telegraph_landed", "supplies_changed"),
        *("telegraph_landed", "deadline_changed"),
        *("dice_rolled", "dice_rolled", "telegraph_landed", "hurt_changed"),
        "stage_cleared",
        *("supplies_changed", "deadline_changed", "crew_condition_changed"),
        "leg_opened",
    ]


def test_an_open_tie_closes_as_a_miss_at_the_legs_end():
    table = LegTable(knows_the_way=True)
    table.keep_watch("wren", telegraph=table.telegraph(FOG), faces=[1], against=1)

    table.end_leg()

    assert (table.where, table.state.decisions) == ("The Ford", ())


def test_conditions_shrink_a_size_each_leg_and_are_gone_past_d2(table):
    table.afflict("wren", "Soaked", 2)
    table.afflict("wren", "Rested", 6, "helpful_condition")

    table.end_leg()

    assert table.wren.conditions == (Condition("Rested", 4, helps=True),)


def test_a_condition_gained_from_a_beaten_defence_waits_a_leg(table):
    effect = {"condition": {"name": "Chilled", "die": 4}}
    table.keep_watch(
        "bram", telegraph=table.telegraph(target="armour", aimed_at=["bram"], effect=effect), **MISS
    )
    sleet = table.telegraph(target="armour", aimed_at=["wren"], effect=effect)

    table.end_leg(against={sleet: 6})

    assert (table.wren.conditions[0].die, table.bram.conditions[0].die) == (4, 2)


def test_arrival_on_the_deadlines_last_leg_beats_it_because_no_clock_steps():
    table = LegTable(deadline={"sentence": "It sails.", "die": 2}, supplies=2, **LAST_STAGE)

    table.end_leg()

    assert (table.state.status, table.state.deadline.die, table.state.supplies) == ("arrived", 2, 2)


def test_open_decisions_can_be_settled_after_arrival_but_play_is_over():
    table = LegTable(**LAST_STAGE)
    table.end_leg(against={table.telegraph(target="armour", aimed_at=["wren"]): 6})
    with pytest.raises(Refused, match="clocks stopped"):
        table.choose("deadline")

    table.choose("hurt")

    assert table.wren.hurt == 1
    with pytest.raises(Refused, match="is over"):
        table.find_way("wren")


def test_a_decision_from_an_earlier_leg_refuses_the_next_ending_by_name(table):
    table.study_road("isolde", **WIN)
    table.end_leg()

    with pytest.raises(Refused, match="Isolde: What does the Study turn up"):
        table.end_leg()


def test_forcing_the_end_takes_the_first_legal_choice_of_each(table):
    blows = [table.telegraph(target="armour", aimed_at=[who]) for who in ("wren", "bram")]
    table.end_leg(armour={"bram": [1]}, against=dict.fromkeys(blows, 6))

    table.end_leg(force=True)

    assert [(each.armour, each.hurt) for each in (table.wren, table.bram)] == [(2, 1), (4, 0)]


def test_each_leg_that_opens_with_supplies_out_has_hunger_at_everyones_confidence(hungry):
    everyone = [(who, 6, "confidence") for who in ("wren", "bram", "isolde")]
    assert (hungry.state.supplies, hunger(hungry)) == (0, everyone)

    hungry.end_leg()

    assert hunger(hungry) == everyone


def test_only_food_answers_hunger(hungry):
    (pang,) = hungry.at("bram")

    with pytest.raises(Refused, match="Only food"):
        hungry.keep_watch("wren", telegraph=pang)
    with pytest.raises(Refused, match="never hunger"):
        hungry.take_hit("wren", telegraph=pang)


def test_a_feed_while_out_lifts_hunger_sets_supplies_to_d2_and_gains_no_confidence(hungry):
    hungry.feed_crew("wren", **WIN)

    hungry.end_leg()

    assert (hunger(hungry), hungry.state.supplies, hungry.wren.confidence) == ([], 2, 6)


def test_a_drop_after_that_feed_stands(hungry):
    hungry.telegraph(RIVER)
    hungry.feed_crew("wren", **WIN)

    hungry.end_leg()

    assert (hungry.state.supplies, len(hunger(hungry))) == (0, 3)


def test_rations_lift_hunger_but_the_legs_step_empties_supplies_again(hungry):
    hungry.cross_off_rations("wren")
    assert (hungry.state.supplies, hunger(hungry)) == (2, [])

    hungry.end_leg()

    assert (hungry.state.supplies, len(hunger(hungry))) == (0, 3)


def test_the_deadline_happens_once_cannot_be_worked_again_and_the_journey_goes_on(table):
    table.set(deadline=2)

    table.end_leg(), table.end_leg()

    assert (table.count(DeadlineHappened), table.state.status) == (1, "underway")
    assert "Time is up. The riders get there first." in table.narration
    with pytest.raises(Refused, match="has happened"):
        table.slow_deadline("wren")


def test_a_slow_bought_after_the_deadline_has_happened_is_too_late(table):
    table.set(deadline=2)
    watcher = table.telegraph(WATCHER)
    table.slow_deadline("wren", faces=[1], against=1)
    table.keep_watch("bram", telegraph=watcher, **MISS)

    table.choose("take-tie")

    assert table.state.deadline.die == 0


def test_a_condition_from_an_answer_that_closes_at_the_legs_end_does_not_wait(table):
    sleet = table.telegraph(target="confidence", aimed_at=["wren"], effect={"condition": {"name": "Chilled"}})
    table.keep_watch("wren", telegraph=sleet, faces=[1], against=5)

    table.end_leg()

    assert [condition.die for condition in table.wren.conditions] == [4]


def test_the_record_says_who_defended_and_whether_a_stage_was_found_or_walked():
    table = LegTable(knows_the_way=True)
    table.find_way("wren", **WIN), table.telegraph(target="armour", aimed_at=["bram"])

    table.end_leg(), table.end_leg(force=True)

    assert CrewFlagChanged("way_found", before=False, after=True, cause="action") in table.events
    assert [e.character for e in table.events if isinstance(e, DiceRolled) and e.label == "Armour"] == [
        "bram"
    ]
    assert [event.cause for event in table.events if isinstance(event, StageCleared)] == ["found", "walked"]
