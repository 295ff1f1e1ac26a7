"""The audit over random play of every game, with undo, redo and amendment."""

import contextlib
import random
from collections import Counter

import pytest

from domain.audit.search import search
from domain.audit.throws import throws
from domain.dice import Die
from domain.errors import Refused
from domain.journey.events import DiceEvent
from domain.timeline.commits import seen_by
from domain.timeline.standing import events_of, rewind_of
from domain.timeline.undo import Redo, Undo
from tests.timeline.amender import amend_at_random
from tests.timeline.journal import GAMES_AND_SEEDS, Journal
from tests.timeline.oracle import standing


class WatchedDice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.dice = []

    def randint(self, lowest, sides):
        self.dice.append(Die(sides, super().randint(lowest, sides)))
        return self.dice[-1].face


class WatchedJournal(Journal):
    """It notes each die that the service throws."""

    def __init__(self, rules, seed):
        super().__init__(rules, seed)
        self.random = WatchedDice(seed)
        self.random.dice += [
            die for event in self.events if isinstance(event, DiceEvent) for die in event.dice
        ]


@pytest.fixture(scope="module", params=GAMES_AND_SEEDS, ids=str)
def journal(request):
    played = WatchedJournal(*request.param)
    played.play(80)
    moves = [
        lambda: played.play(8),
        lambda: played.revise(Undo()),
        lambda: played.revise(Redo()),
        lambda: played.revise(Undo(to_leg=played.state.leg)),
        lambda: len(played.standing()) > 1 and amend_at_random(played),
    ]
    for _ in range(25):
        with contextlib.suppress(Refused):
            played.choices.choice(moves)()
    return played


@pytest.mark.parametrize("gm", [True, False])
def test_exactly_the_events_that_do_not_stand_name_what_took_them_back(journal, gm):
    stands = {commit.position for commit in standing(seen_by(journal.record, gm=gm))}

    for read, commit in search(journal.read(gm=gm), 0, None):
        undone = not (commit.position_for(gm=gm) in stands or rewind_of(commit))
        assert {entry.envelope.undone_by is not None for entry in read.entries(commit)} == {undone}


def test_each_die_that_was_thrown_counts_once_however_often_it_was_replayed(journal):
    found = throws(journal.read(gm=True))

    counted = Counter(die for throw in found if throw.roll.source == "service" for die in throw.roll.dice)
    thrown = Counter(journal.random.dice)
    assert counted <= thrown
    # A die may have been rolled for an amendment that, once settled, had no use for it.
    assert (thrown - counted).total() <= sum(map(len, journal.held.values()))
    kept = {event.throw for event in events_of(journal.standing()) if isinstance(event, DiceEvent)}
    assert sum(throw.stands for throw in found) == len(kept)
