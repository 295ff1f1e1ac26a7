"""The recent past reads no more of a long journey than of a short one."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from domain.audit.recap import Recap
from domain.audit.search import search
from domain.journey.commands import Note
from domain.timeline import checkpoints
from domain.timeline.amending.requests import Amendment
from domain.timeline.commits import call_of
from domain.timeline.moments import point_at
from domain.timeline.record import TooMuchToHold
from domain.timeline.undo import Redo, Undo
from tests.timeline.journal import Journal


def test_a_journey_keeps_few_checkpoints_and_they_lie_wider_further_back():
    kept = {checkpoints.slot_for(events - 1, events): events for events in range(1, 100_001)}
    del kept[None]

    places = sorted(kept.values())
    assert len(places) <= 20
    assert all(later - earlier <= max(100_000 - later, 128) for earlier, later in pairwise(places))


def of_many_legs(legs):
    journal = Journal("legs")
    ending, feeding = (journal.game.rule(name).command for name in ("end-leg", "adjust"))
    while journal.state.leg < legs:
        for command in (*[Note(text="Rain.")] * 10, feeding(field="supplies", value=12), ending()):
            journal.send(command)
        if journal.state.leg % 5 == 0:
            journal.revise(Undo())
            journal.revise(Redo())
    return journal


def amend_the_last_note(journal):
    commit = next(each for each in reversed(journal.record) if each.details().call.command == "note")
    journal.rehearse(
        Amendment(action="replace", commit=commit.details().id, call=call_of("note", Note(text="Sun.")))
    )


QUESTIONS = {
    "a past leg": lambda journal: point_at(
        journal.read(gm=False), "leg", leg=journal.state.leg - 1, position=None
    ),
    "its recap": lambda journal: list(
        Recap(journal.game, journal.public, journal.read(gm=False)).whole(journal.state.leg - 1)
    ),
    "its events": lambda journal: list(search(journal.read(), 0, journal.state.leg - 1)),
    "an undo": lambda journal: journal.rehearse(Undo()),
    "an undo to a leg": lambda journal: journal.rehearse(Undo(to_leg=journal.state.leg - 1)),
    "an amendment": amend_the_last_note,
}


@pytest.fixture(scope="module")
def long_journey():
    return of_many_legs(152)


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_the_recent_past_reads_a_bounded_part_of_a_long_record(long_journey, ask):
    long_journey.commits_read = 0

    ask(long_journey)

    assert 0 < long_journey.commits_read < 300 < len(long_journey.record) / 5


def test_a_revision_that_would_hold_too_much_of_the_record_is_refused(long_journey, monkeypatch):
    monkeypatch.setattr(long_journey, "record", [replace(each, size=2**20) for each in long_journey.record])

    with pytest.raises(TooMuchToHold, match="64 MiB"):
        long_journey.rehearse(Undo(to_leg=1))
    assert long_journey.rehearse(Undo()).fork.old


def test_neither_earlier_amendments_nor_what_was_undone_are_read_again():
    journal = of_many_legs(40)
    for _ in range(60):
        journal.send(Note(text="Rain."))
        journal.revise(Amendment(action="remove", commit=journal.record[-1].details().id))
    journal.revise(Undo(to_leg=2))
    journal.send(Note(text="Rain."))
    journal.commits_read = 0
    amend_the_last_note(journal)
    assert journal.commits_read < 60

    journal = of_many_legs(4)
    for _ in range(1_000):
        journal.send(Note(text="Rain."))
    journal.revise(Undo(to_leg=2))
    journal.commits_read = 0
    list(search(journal.read(), 0, None, undone=False))
    assert journal.commits_read < 100
