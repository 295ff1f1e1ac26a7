"""Hidden stages and facts, prepared telegraphs, Study, and the GM's edits to the way."""

import pytest

from domain.errors import Forbidden, Refused
from domain.legs.events.rolls import NoSecretFound, QuestionAnswered
from tests.legs.table import MISS, WIN, LegTable, names
from tests.support.table import player

FORD, FELLS = {"name": "The Ford"}, {"name": "The Fells"}
BRIDGE = {"name": "The Broken Bridge", "hidden": True}
WOLVES = {"text": "Wolves", "die": 6, "target": "armour", "aimed_at": "first"}


def walking(*stages, **plan):
    return LegTable(stages=list(stages), knows_the_way=True, **plan)


def test_a_hidden_stage_shows_when_the_one_before_clears_and_costs_a_leg():
    table = walking(FORD, BRIDGE, FELLS)
    assert names(table.public.ahead) == ["The Ford", "The Fells"]

    table.end_leg()

    assert names(table.public.ahead) == ["The Broken Bridge", "The Fells"]


def test_a_hidden_stage_denies_what_looked_like_arrival_and_the_clocks_step():
    table = walking(FORD, BRIDGE)

    table.end_leg()

    assert (table.public.status, table.public.supplies, table.public.deadline.die) == ("underway", 6, 6)


def test_a_hidden_first_stage_shows_on_setting_out():
    assert walking(BRIDGE, FORD).public.stage.name == "The Broken Bridge"


def test_a_tied_fact_is_revealed_on_reaching_its_stage():
    table = walking(FORD, FELLS | {"secrets": ["Watched"]})
    assert table.public.discoveries == ()

    table.end_leg()

    assert table.public.discoveries == ("Watched",)


def test_study_finds_secrets_in_the_roads_order_with_untied_facts_last_and_then_none():
    table = walking(
        FORD, FELLS | {"secrets": ["Watched"]}, BRIDGE | {"secrets": ["Trolls"]}, secrets=["Cursed"]
    )

    found = [table.study("wren", "secret")[-1] for _ in range(5)]

    assert [found[0].text, found[1].stage.name, found[2].text, found[3].text] == [
        "Watched",
        "The Broken Bridge",
        "Trolls",
        "Cursed",
    ]
    assert isinstance(found[4], NoSecretFound)


def test_unfound_secrets_stay_hidden_after_arrival():
    table = walking(FORD, secrets=["Cursed"])

    table.end_leg()

    assert (table.public.status, table.public.discoveries, len(table.state.facts)) == ("arrived", (), 1)


def test_the_gm_reveals_a_stage_without_giving_away_the_hidden_one_before_it():
    table = walking(FORD, BRIDGE, FELLS | {"hidden": True})

    (shown,) = table.reveal_secret(secret=table.stage_id("The Fells"))

    assert shown.follows == table.stage_id("The Ford")
    assert names(table.state.ahead) == ["The Ford", "The Broken Bridge", "The Fells"]


def test_a_missed_study_finds_nothing(table):
    table.study_road("isolde", **MISS)

    assert not table.state.decisions


def test_study_can_win_a_straight_answer_which_only_the_gm_gives(table):
    table.study("wren", "question", text="Where would they ambush us?")
    with pytest.raises(Forbidden):
        table.choose("answer", text="Nowhere.", by=player("wren"))

    table.choose("answer", text="At the cairn.")

    assert table.last(QuestionAnswered) == QuestionAnswered(
        "wren", "Where would they ambush us?", "At the cairn."
    )


def test_only_a_scholar_introduces_a_truth(table):
    with pytest.raises(Refused, match="pick secret or question"):
        table.study("wren", "truth", text="a drove road")


def test_a_truth_is_free_at_once_for_the_whole_crew_and_in_later_legs(table):
    table.study("isolde", "truth", text="a drove road")

    table.find_way("wren", truths=["a drove road"], faces=[3])
    table.end_leg()
    table.find_way("bram", truths=["a drove road"], faces=[3])

    assert (table.wren.aura, table.bram.aura) == (5, 5)


@pytest.mark.parametrize("text", ["", "two\nlines", "x" * 201])
def test_a_truth_is_one_short_line(table, text):
    with pytest.raises(Refused):
        table.study("isolde", "truth", text=text)


def test_a_prepared_telegraph_is_secret_until_a_leg_opens_on_its_stage():
    table = walking(FORD, FELLS | {"telegraphs": [WOLVES]})
    assert (table.public.prepared, table.public.telegraphs) == ((), {})

    table.end_leg()

    assert (len(table.at("wren")), table.state.prepared) == (1, ())


def test_the_gm_places_a_prepared_telegraph_early_or_discards_it(table):
    for _ in range(2):
        table.prepare_telegraph(stage=table.stage_id("The Fells"), threat=WOLVES)
    first, second = table.state.prepared

    table.reveal_secret(secret=first.id)
    table.discard_secret(secret=second.id)

    assert (len(table.public.telegraphs), table.state.prepared) == (1, ())


def test_a_prepared_telegraph_that_cannot_apply_is_dropped_in_secret():
    table = walking(FORD, FELLS | {"telegraphs": [WOLVES | {"target": "deadline"}]}, deadline=None)

    table.end_leg()

    assert (table.state.telegraphs, table.state.prepared) == ({}, ())
    assert table.narration[-1] == "A prepared telegraph is discarded, since no deadline is running: Wolves."


def test_the_gm_adds_moves_renames_and_removes_stages_ahead(table):
    table.add_stage(name="The Inn", after=table.stage_id("The Ford"))
    table.change_stage(
        stage=table.stage_id("The Fells"), name="The Tops", after=table.stage_id("The Long Bog")
    )
    table.remove_stage(stage=table.stage_id("The Long Bog"))

    assert names(table.public.ahead) == ["The Ford", "The Inn", "The Tops"]


def test_the_current_stage_is_neither_moved_nor_removed(table):
    with pytest.raises(Refused, match="The crew is on The Ford"):
        table.remove_stage(stage=table.stage_id("The Ford"))
    with pytest.raises(Refused, match="The crew is on The Ford"):
        table.change_stage(stage=table.stage_id("The Ford"), after=table.stage_id("The Fells"))


def test_a_stage_added_after_a_hidden_one_does_not_name_it():
    table = walking(FORD, BRIDGE)

    events = table.add_stage(name="The Inn")

    assert [event.follows for event in events if event.public] == [table.stage_id("The Ford")]
    assert names(table.state.ahead) == ["The Ford", "The Broken Bridge", "The Inn"]


def test_editing_secrets_tells_players_nothing(table):
    before = len(table.events)

    table.add_stage(name="The Gorge", hidden=True, reason="They are too quick.")
    gorge = table.stage_id("The Gorge")
    table.change_stage(stage=gorge, pushing_back=True, after=table.stage_id("The Ford"))
    table.write_secret(text="It floods.", stage=gorge)
    table.write_secret(text="It is dry.", stage=gorge, secret=table.state.facts[0].id)
    table.prepare_telegraph(stage=gorge, threat=WOLVES)
    table.remove_stage(stage=gorge)

    assert not any(event.public for event in table.events[before:])
    assert ([(fact.text, fact.stage) for fact in table.state.facts], table.state.prepared) == (
        [("It is dry.", None)],
        (),
    )


def test_a_study_is_not_wasted_on_a_truth_that_the_crew_has(table):
    table.study("isolde", "truth", text="A drove road")

    with pytest.raises(Refused, match="has that truth already"):
        table.study("isolde", "truth", text="a drove ROAD")

    assert table.choices == ["secret", "question", "truth"]


def test_a_new_stage_goes_last_with_its_flags_unless_the_gm_says_where(table):
    table.add_stage(name="The Scree", pushing_back=True, roadless=True)

    last = table.public.ahead[-1]
    assert (last.name, last.pushing_back, last.roadless) == ("The Scree", True, True)


def test_the_gm_rewrites_a_hidden_fact_and_ties_it_to_a_stage(table):
    table.write_secret(text="It floods."), table.write_secret(text="It is watched.")
    first = table.state.facts[0].id

    table.write_secret(secret=first, text="It is dry.", stage=table.stage_id("The Fells"))
    table.find_way("wren", **WIN), table.end_leg()

    assert table.public.discoveries == ("It is dry.",)
    assert [fact.text for fact in table.state.facts] == ["It is watched."]
