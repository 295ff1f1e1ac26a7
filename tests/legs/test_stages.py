"""A stage's own Challenge, and the text to read out on reaching it."""

import pytest

from domain.errors import Refused
from domain.legs.advice.forecast import Routine, forecast, forecast_draft
from domain.legs.advice.odds import attempt_prospect, plain_odds
from domain.legs.events.road import StageDescribed
from domain.legs.view import view
from tests.legs.table import LegTable, a_plan

MIST = "Mist lies on the tops."


def on_the_way(**fells):
    """The journey's Challenge is 4, and the crew walks."""
    stages = [{"name": "The Ford"}, {"name": "The Fells", **fells}, {"name": "The Long Bog"}]
    return LegTable(stages=stages, knows_the_way=True)


def test_a_stages_challenge_holds_there_and_the_journeys_holds_after_it():
    table, challenges = on_the_way(challenge=6), []
    for _ in range(3):
        challenges.append(view(table.public).challenge)
        table.end_leg()

    assert challenges == [4, 6, 4]


def test_the_way_rolls_the_stages_die_and_the_odds_say_so():
    table = on_the_way(challenge=6)
    table.end_leg()

    assert attempt_prospect(table.public, table.command("find_way", "wren")).odds == plain_odds(1, 12)
    table.find_way("wren", faces=[1], against=12)
    assert table.state.way_number == 12


def test_adjusting_the_challenge_at_a_stage_with_its_own_changes_only_that_stage():
    table = on_the_way(challenge=6)
    table.end_leg()

    table.set(challenge=5)

    assert (view(table.public).challenge, view(table.public).usual_challenge) == (5, 4)


def test_adjusting_the_challenge_elsewhere_leaves_stages_their_own():
    table = on_the_way(challenge=6)

    table.set(challenge=2)

    assert [table.public.challenge_at(stage) for stage in table.public.ahead] == [2, 6, 2]


def test_a_change_keeps_a_stages_challenge_unless_it_is_null():
    table = on_the_way(challenge=6)
    fells = table.stage_id("The Fells")

    table.change_stage(stage=fells, name="The Tops")
    assert table.public.ahead[1].challenge == 6
    table.change_stage(stage=fells, challenge=None)
    assert table.public.ahead[1].challenge is None


def test_the_forecast_takes_each_stage_at_its_own_challenge():
    stages = [{"name": "Moor", "challenge": challenge} for challenge in (2, 6, None, 6)]
    wins = [plain_odds(3, die).win for die in (4, 12, 8, 12)]
    at_once = wins[0] * wins[1] * wins[2] * wins[3]

    found = forecast_draft(a_plan(stages=stages), Routine(find=3))

    assert found.expected_leg == pytest.approx(sum(1 / win for win in wins))
    assert found.expected_leg == pytest.approx(sum(each.leg * each.chance for each in found.arrival))
    assert [each.chance for each in found.arrival[:2]] == pytest.approx([at_once, at_once * (4 - sum(wins))])


def test_a_stages_text_is_secret_until_it_is_reached_and_shown_while_the_crew_is_there():
    table = on_the_way(read_aloud=MIST)
    assert MIST in str(view(table.state))
    assert MIST not in str(table.public)

    table.end_leg()
    assert (view(table.public).read_aloud, table.state.stage_texts) == (MIST, {})
    assert f"The Fells: {MIST}" in table.narration
    table.end_leg()
    assert (view(table.public).read_aloud, table.count(StageDescribed)) == ("", 1)


def test_the_first_stages_text_is_read_on_setting_out():
    assert LegTable(stages=[{"name": "The Fells", "read_aloud": MIST}]).public.read_aloud == MIST


def test_a_hidden_stage_gives_away_neither_its_challenge_nor_its_text():
    one, other = on_the_way(hidden=True, challenge=6, read_aloud=MIST), on_the_way(hidden=True)

    assert (one.public, forecast(one.public, Routine())) == (other.public, forecast(other.public, Routine()))
    one.reveal_secret(secret=one.stage_id("The Fells"))
    assert MIST not in str(one.public)


def test_players_hear_nothing_when_only_the_text_of_a_stage_ahead_is_written():
    table = on_the_way()

    events = table.change_stage(stage=table.stage_id("The Fells"), name="The Fells", read_aloud=MIST)

    assert not any(event.public for event in events)


def test_new_text_for_the_current_stage_is_read_at_once_and_cannot_be_unsaid():
    table = on_the_way()
    ford = table.stage_id("The Ford")

    table.change_stage(stage=ford, read_aloud=MIST)
    table.change_stage(stage=ford, read_aloud=MIST, roadless=True)

    assert (table.public.read_aloud, table.count(StageDescribed)) == (MIST, 1)
    with pytest.raises(Refused, match="has been read out"):
        table.change_stage(stage=ford, read_aloud="")


def test_a_stages_text_moves_with_it_and_goes_with_it():
    table = on_the_way()
    table.add_stage(name="The Tarn", challenge=2, read_aloud=MIST)
    tarn = table.stage_id("The Tarn")

    table.change_stage(stage=tarn, after=table.stage_id("The Ford"))
    [offer] = (each for each in table.offers() if each.command == "change-stage")
    present = offer.asks[0].presents[tarn]
    assert (present["challenge"], present["read_aloud"]) == (2, MIST)
    table.remove_stage(stage=tarn)
    assert table.state.stage_texts == {}
