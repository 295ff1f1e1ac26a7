"""Amending a journey that was played before a rule was fixed."""

import pytest

from domain.hexes.commands.company import March
from domain.hexes.rules import march
from domain.journey.commands import Adjust, Note
from domain.land.commands import PaintHexes
from domain.legs.commands.crew import CrossOffRations
from domain.legs.commands.gm import EndLeg, WriteSecret
from domain.legs.events.crew import HurtChanged
from domain.legs.rules import ending
from domain.people import Recruit
from domain.timeline.amending.conflicts import Conflicted
from domain.timeline.amending.requests import Amendment, Resolution
from domain.timeline.commits import call_of
from tests.hexes.table import EAST, HOME, east, plain, planned
from tests.legs.table import RECRUITS, a_plan
from tests.support.table import player
from tests.timeline.journal import Journal


@pytest.fixture
def journal(monkeypatch):
    """Three legs under a rule that spared Supplies its step. Today's would take it from d4 to out."""
    journal = Journal("legs", setup=(RECRUITS, {}, a_plan(supplies=4, deadline=None)))
    journal.send(Note(text="The abot is a wolf.", secret=True))
    journal.send(WriteSecret(text="The pass is wached."))
    with monkeypatch.context() as earlier:
        earlier.setattr(ending, "drop_supplies", lambda *_: ())
        for _ in range(3):
            journal.send(EndLeg())
    return journal


def amendment(journal, action, index, command, **more):
    call = call_of(journal.game.rule_for[type(command)].name, command)
    return Amendment(action=action, commit=journal.standing()[index].details().id, call=call, **more)


@pytest.mark.parametrize(
    ("action", "index", "command"),
    [
        ("replace", 1, Note(text="The abbot is a wolf.", secret=True)),
        ("replace", 2, WriteSecret(text="The pass is watched.")),
        ("replace", 3, EndLeg()),
    ],
)
def test_correcting_a_secret_leaves_every_later_leg_as_it_was_recorded(journal, action, index, command):
    before = journal.players_record()

    journal.revise(amendment(journal, action, index, command))

    assert (journal.state.supplies, journal.players_record()) == (4, before)


def test_a_change_to_something_else_leaves_what_the_old_rule_did(journal):
    journal.revise(amendment(journal, "insert_after", 1, Adjust(field="hurt", character="wren", value=2)))

    assert (journal.state.supplies, journal.state.leg, journal.state.characters["wren"].hurt) == (4, 4, 2)


def test_a_change_that_bears_on_the_changed_rule_is_a_conflict_until_todays_rule_is_accepted(journal):
    def eating(*resolutions):
        return amendment(
            journal, "insert_before", 5, CrossOffRations(character="wren"), resolutions=resolutions
        )

    with pytest.raises(Conflicted) as refused:
        journal.revise(eating())

    [conflict] = refused.value.conflicts
    assert (conflict.kind, conflict.leg) == ("rules_changed", 3)
    journal.revise(eating(Resolution(commit=conflict.commit, accept=True)))
    assert [each.after for each in journal.standing()[-1].events if hasattr(each, "after")] == [4]


def test_the_record_is_not_kept_where_the_old_rule_touched_what_the_amendment_changes(monkeypatch):
    journal = Journal("legs", setup=(RECRUITS, {}, a_plan(deadline=None)))
    with monkeypatch.context() as earlier:
        earlier.setattr(ending, "_shrink_conditions", lambda *_: [HurtChanged("wren", 0, 1, "leg_ended")])
        journal.send(EndLeg())

    with pytest.raises(Conflicted, match="rules have changed"):
        journal.revise(
            amendment(journal, "insert_before", 1, Adjust(field="hurt", character="wren", value=3))
        )


def test_a_march_by_someone_who_may_no_longer_send_one_is_played_again_like_any_other(monkeypatch):
    journal = Journal("hexes", setup=([Recruit("wren", "Wren")], {"map": plain()}, planned(start=HOME)))
    with monkeypatch.context() as earlier:
        earlier.setattr(march, "require_member", lambda *_: None)
        journal.send(March(path=(EAST,)), by=player())

    journal.revise(amendment(journal, "insert_before", 1, PaintHexes(hex=east(1), terrain="forest")))

    assert (journal.state.points_left, journal.standing()[-1].details().author) == (4, player())
