"""Undo, redo and amendment over random play of every game."""

import contextlib

import pytest

from domain.errors import Refused
from domain.journey.commands import Note
from domain.timeline.amending.requests import Amendment
from domain.timeline.commits import call_of
from domain.timeline.undo import Redo, Undo
from tests.timeline.amender import amend_at_random
from tests.timeline.journal import GAMES_AND_SEEDS, Journal
from tests.timeline.oracle import standing, views_of


@pytest.fixture(params=GAMES_AND_SEEDS, ids=str)
def journal(request):
    played = Journal(*request.param)
    played.play(60)
    return played


def test_undo_to_a_leg_gives_the_state_as_that_leg_opened(journal):
    journal.send(Note(text="So that the last leg has something to undo."))
    openings, before = {}, None
    for count in range(1, len(journal.record) + 1):
        views = views_of(journal.game.reducer, journal.record[:count])
        # A command that opened a leg and played on is taken back whole.
        openings.setdefault(views.gm.leg, views if views.gm.is_opening else before)
        before = views

    for leg in sorted(openings, reverse=True):
        journal.revise(Undo(to_leg=leg))

        assert journal.views == openings[leg]
        journal.revise(Redo())


def test_undo_then_redo_changes_nothing(journal):
    amend_at_random(journal)
    journal.play(3)
    before = (journal.views, journal.standing(), standing(journal.players_record()))

    for change in [Undo()] * 6 + [Undo(to_leg=1)] + [Redo()] * 7:
        journal.revise(change)

    assert (journal.views, journal.standing(), standing(journal.players_record())) == before


def test_amending_a_command_with_itself_changes_nothing_and_players_hear_nothing(journal):
    amend_at_random(journal)
    before = (journal.views, journal.players_record())
    details = journal.choices.choice(journal.standing()[1:]).details()

    journal.revise(Amendment(action="replace", commit=details.id, call=details.call))

    assert (journal.views, journal.players_record()) == before


def test_an_inserted_note_changes_no_die_and_no_id(journal):
    before = journal.views, [commit.details().draws for commit in journal.standing()]
    opening = journal.record[0].details().id

    journal.revise(Amendment(action="insert_after", commit=opening, call=call_of("note", Note(text="Rain."))))

    draws = [commit.details().draws for commit in journal.standing()]
    assert (journal.views, [draws[0], *draws[2:]]) == before


def test_one_undo_takes_a_whole_amendment_back(journal):
    before = (journal.views, journal.standing(), standing(journal.players_record()))

    amend_at_random(journal)
    journal.revise(Undo())

    assert (journal.views, journal.standing(), standing(journal.players_record())) == before


def test_whatever_is_done_the_record_only_grows_and_players_can_fold_their_own(journal):
    moves = [
        lambda: journal.play(4),
        lambda: journal.revise(Undo()),
        lambda: journal.revise(Redo()),
        lambda: journal.revise(Undo(to_leg=journal.state.leg)),
        lambda: len(journal.standing()) > 1 and amend_at_random(journal),
    ]
    for _ in range(30):
        record = journal.record
        with contextlib.suppress(Refused):
            journal.choices.choice(moves)()

        assert journal.record[: len(record)] == record
        assert journal.players_fold() == journal.public
        positions = [
            at
            for each in journal.players_record()
            for at in range(each.first_position_for(gm=True), each.position + 1)
        ]
        assert positions == list(range(1, len(positions) + 1))
