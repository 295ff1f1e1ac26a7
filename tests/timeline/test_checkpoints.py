"""Reading from checkpoints gives what the whole record gives."""

import contextlib
from itertools import accumulate, takewhile

import pytest

from domain.audit.search import search
from domain.errors import Absent, Refused
from domain.timeline import checkpoints
from domain.timeline.commits import seen_by
from domain.timeline.moments import point_at
from domain.timeline.projection import NO_COUNTERS, Projection
from domain.timeline.record import catch_up
from domain.timeline.standing import events_of
from domain.timeline.undo import Redo, Undo
from tests.timeline.amender import amend_at_random
from tests.timeline.journal import GAMES_AND_SEEDS, Journal
from tests.timeline.oracle import standing


@pytest.fixture(scope="module", params=GAMES_AND_SEEDS, ids=str)
def tangled(request):
    """With checkpoints so close together that every kind of rewind falls beside one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(checkpoints, "EVERY", 8)
        patch.setattr("domain.audit.search._NEAR", 4)
        journal = Journal(*request.param)
        journal.play(50)
        moves = [
            *[lambda: journal.play(5)] * 2,
            *[lambda: journal.revise(Undo())] * 3,
            *[lambda: journal.revise(Redo())] * 2,
            lambda: journal.revise(Undo(to_leg=max(journal.state.leg - 1, 1))),
            lambda: len(journal.standing()) > 1 and amend_at_random(journal),
        ]
        for _ in range(50):
            with contextlib.suppress(Refused):
                journal.choices.choice(moves)()
        yield journal


def folded(journal, commits):
    return journal.game.reducer.evolve(journal.game.reducer.blank, events_of(commits))


@pytest.mark.parametrize("gm", [True, False])
def test_the_state_after_any_commit_is_the_fold_of_what_stood_then(tangled, gm):
    record = seen_by(tangled.record, gm=gm)
    stands_now = {commit.position for commit in standing(record)}
    for count in range(1, len(record) + 1, 3):
        path, position = standing(record[:count]), record[count - 1].position
        if gm or path[-1].position in stands_now:
            assert point_at(tangled.read(gm=gm), "leg", leg=None, position=position).state == folded(
                tangled, path
            )
        else:
            with pytest.raises(Absent, match="taken back"):
                point_at(tangled.read(gm=gm), "leg", leg=None, position=position)


@pytest.mark.parametrize("gm", [True, False])
def test_the_state_at_any_leg_is_the_fold_up_to_its_opening(tangled, gm):
    path, evolve = standing(seen_by(tangled.record, gm=gm)), tangled.game.reducer.evolve
    for leg in range(1, tangled.state.leg + 1):
        *before, opener = path[: sum(commit.leg < leg for commit in path) + 1]
        states = list(accumulate(([each] for each in opener.events), evolve, initial=folded(tangled, before)))
        until = list(
            takewhile(lambda state, leg=leg: (state.leg, not state.is_opening) <= (leg, False), states)
        )

        point = point_at(tangled.read(gm=gm), "leg", leg=leg, position=None)

        assert (point.state, point.version) == (until[-1], opener.position - len(states) + len(until))
        assert point.state.leg == leg


@pytest.mark.parametrize("gm", [True, False])
def test_a_search_for_a_leg_misses_none_of_its_events(tangled, gm):
    def events(leg):
        found = search(tangled.read(gm=gm), 0, leg)
        return [entry.envelope for read, commit in found for entry in read.entries(commit)]

    everything = events(None)
    for leg in {each.leg for each in everything}:
        assert [each for each in events(leg) if each.leg == leg] == [
            each for each in everything if each.leg == leg
        ]


def test_a_cold_load_gives_the_projection_that_play_kept(tangled):
    reducer = tangled.game.reducer

    loaded = catch_up(reducer, tangled, Projection(reducer.start, NO_COUNTERS), tangled.projection.position)

    assert loaded == tangled.projection


@pytest.mark.parametrize("gm", [True, False])
def test_a_search_for_what_is_not_undone_misses_none_of_it(tangled, gm, monkeypatch):
    monkeypatch.setattr("domain.audit.search._STEP", 2)

    def kept(undone):
        found = search(tangled.read(gm=gm), 0, None, undone)
        return [commit.position for read, commit in found if not read.undoing(commit)]

    assert kept(False) == kept(None)
