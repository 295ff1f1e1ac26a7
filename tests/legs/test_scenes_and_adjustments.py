"""Scenes, and the GM's hand on any value."""

import pytest
from msgspec.structs import replace

from domain.errors import Forbidden, Refused
from domain.journey.events import ReasonGiven
from domain.legs.crew import PartyResource, SetAction
from domain.legs.events.road import DeadlineChanged, DeadlineHappened, SuppliesChanged
from domain.legs.state import Deadline
from domain.threats import Condition
from tests.legs.table import FOG, WIN, LegTable
from tests.support.table import player


def test_a_scene_freezes_play_mid_leg_but_not_notes_or_adjustments(table):
    fog = table.telegraph(FOG)
    table.find_way("wren", **WIN)
    table.pause_for_scene(text="Wolves at the ford")

    table.note(text="Steel is drawn.", by=player("bram")), table.set("bram", hurt=1)
    for frozen in (lambda: table.feed_crew("bram"), table.end_leg):
        with pytest.raises(Refused, match="paused"):
            frozen()
    table.resume_after_scene()

    assert (list(table.state.telegraphs), table.state.way_found, table.wren.actions) == ([fog], True, 0)


def test_resuming_takes_what_the_scene_left_and_sets_everyones_confidence_to_d6(table):
    table.set("wren", confidence=12), table.set("bram", confidence=2, aura=3)
    table.afflict("wren", "Soaked", 4)
    table.pause_for_scene()
    left = {"aura": 0, "resolve": 1, "hurt": 2, "armour": 4, "items": [], "conditions": [{"name": "Bitten"}]}

    table.resume_after_scene(characters={"wren": left}, supplies=4, deadline=0)

    wren = table.wren
    assert (wren.aura, wren.resolve, wren.hurt, wren.armour, wren.items) == (0, 1, 2, 4, ())
    assert (wren.conditions, wren.rations) == ((Condition("Bitten"),), 2)
    assert (wren.confidence, table.bram.confidence, table.bram.aura) == (6, 6, 3)
    assert (table.state.supplies, table.count(DeadlineHappened)) == (4, 1)


def test_an_adjustment_says_its_cause_and_keeps_its_reason_for_the_gm(table):
    events = table.adjust(field="supplies", value=12, reason="A kind farmer.")

    assert events == [SuppliesChanged(8, 12, "adjusted"), ReasonGiven("A kind farmer.")]


def test_a_player_never_edits_numbers(table):
    with pytest.raises(Forbidden):
        table.adjust("wren", field="aura", value=5, by=player("wren"))


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(
            (flag, True)
            for flag in ("knows_the_way", "easy_road", "way_found", "day_lost", "fed", "deadline_worked")
        ),
        *(
            ("challenge", 6),
            ("supplies", 0),
            ("way_number", 3),
            ("deadline_number", 3),
            ("truths", ("a ford",)),
        ),
    ],
)
def test_the_gm_sets_any_value_of_the_journey(table, field, value):
    table.set(**{field: value})

    assert getattr(table.public, field) == value


def test_the_gm_sets_any_value_of_a_character(table):
    values = dict.fromkeys(["actions", "max_aura", "aura", "resolve", "confidence", "armour", "hurt"], 10)
    values |= dict.fromkeys(["rations", "purses"], 7)
    values |= dict.fromkeys(["titles", "archetypes", "items", "broken_items"], ("New",))

    table.set("wren", **values)

    assert {field: getattr(table.wren, field) for field in values} == values


def test_aura_never_passes_its_maximum(table):
    table.set("wren", max_aura=2)

    assert table.wren.aura == 2
    with pytest.raises(Refused, match="at most 2 Aura"):
        table.set("wren", aura=3)


def test_the_gm_rewrites_set_actions_and_party_resources(table):
    table.adjust("bram", field="set_action", key="Swim", value=["Strong"])
    table.adjust("bram", field="set_action", key="Climb", value=2)
    table.adjust("bram", field="set_action", key="lift", value=None)
    table.adjust(field="resource", key="Skiff", value="boat")

    assert table.bram.set_actions == (SetAction("Swim", ("Strong",)), SetAction("Climb", steps=2))
    assert table.state.resources == (PartyResource("Skiff", "boat"),)


def test_the_gm_gives_a_journey_a_deadline_and_takes_it_away():
    table = LegTable(deadline=None)

    table.set(deadline_sentence="It sails.", deadline=4)
    assert table.state.deadline == Deadline("It sails.", 4)
    table.set(deadline_sentence=None)
    assert table.state.deadline is None


@pytest.mark.parametrize(("field", "value"), [("supplies", 7), ("challenge", 1), ("fed", 1), ("luck", 1)])
def test_a_value_that_does_not_fit_its_field_is_refused(table, field, value):
    with pytest.raises(Refused, match=f"(?i){field}"):
        table.set(**{field: value})


@pytest.mark.parametrize(("supplies", "hungry"), [(0, 3), (8, 0)])
def test_supplies_that_a_scene_or_the_gm_restores_lift_hunger(supplies, hungry):
    after_scene, adjusted = LegTable(supplies=2), LegTable(supplies=2)
    after_scene.end_leg(), adjusted.end_leg()

    after_scene.pause_for_scene(), after_scene.resume_after_scene(supplies=supplies)
    adjusted.set(supplies=supplies)

    assert len(after_scene.state.telegraphs) == len(adjusted.state.telegraphs) == hungry


def test_whatever_a_scenes_report_leaves_out_is_unchanged(table):
    before = table.state
    table.pause_for_scene()

    table.resume_after_scene(characters={"wren": {"broken_items": ["Shield"]}})

    assert table.wren == replace(before.characters["wren"], broken_items=("Shield",))
    assert (table.state.supplies, table.state.deadline) == (before.supplies, before.deadline)


def test_rewording_the_deadline_keeps_its_die_and_records_what_it_was(table):
    table.set(deadline=4)

    table.set(deadline_sentence="It sails.")

    before, after = Deadline("The riders get there first.", 4), Deadline("It sails.", 4)
    assert table.last(DeadlineChanged) == DeadlineChanged(before, after, "adjusted")
