"""Options that change amid random play, and the past that is then revised."""

import msgspec
import pytest

from domain.timeline.amending.requests import Amendment
from domain.timeline.undo import Undo
from tests.timeline.journal import Journal

ROWS = [{"text": text, "die": 6, "target": "way"} for text in ("Wolves", "Mud")]
CHANGES = {
    "legs": ("change-leg-options", {"days_per_leg": 2.5, "deadline_needs_win": True, "road_table": ROWS}),
    "hexes": ("change-hex-options", {"sight": 2, "travel_points": 3, "terrain": {"forest": 1, "glass": 2}}),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", CHANGES)
def test_a_change_of_options_amends_with_itself_to_the_same_and_undoes_whole(rules, seed):
    journal, (name, options) = Journal(rules, seed), CHANGES[rules]
    journal.play(2)
    before, command = journal.views, msgspec.convert({"options": options}, journal.game.rule(name).command)
    journal.send(command)
    journal.revise(Undo())
    assert journal.views == before

    journal.send(command)
    sent = journal.record[-1].details()
    journal.play(15)
    after = journal.views
    journal.revise(Amendment(action="replace", commit=sent.id, call=sent.call))

    assert journal.views == after
    assert "road_table=(" not in str(journal.public)
