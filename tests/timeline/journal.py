"""A table that keeps its record, so that its past can be changed."""

import random
from datetime import UTC, datetime

import msgspec

from domain.audit.soundness import of_journey
from domain.games import GAMES
from domain.timeline.amending.conflicts import Conflicted
from domain.timeline.amending.dice import FreshDice
from domain.timeline.checkpoints import checkpoint_of, slot_for
from domain.timeline.commits import CommitBuilder, call_of, seen_by
from domain.timeline.projection import NO_COUNTERS, Projection, advance
from domain.timeline.record import Bookmark, Record
from domain.timeline.revising import Past
from domain.timeline.standing import events_of
from tests.support.depth import first
from tests.support.setups import SETUPS
from tests.support.table import GM, Table
from tests.timeline.oracle import standing, views_of

_EVERYDAY = (
    *("end-leg", "find-way", "feed-crew", "study-road", "slow-deadline", "keep-watch", "buy-action"),
    *("march", "camp", "rest", "settle-decision"),
    *("travel", "travel-to", "take-activity", "force-march", "end-part", "end-day"),
)
# A crawl's seed also picks its procedure.
GAMES_AND_SEEDS = [variant for rules in SETUPS for variant in first(2, [(rules, seed) for seed in range(6)])]


class Journal(Table):
    def __init__(self, rules, seed=0, setup=None):
        self.choices = random.Random(seed)
        recruits, assets, self.plan = setup or SETUPS[rules].random_setup(self.choices, seed)
        super().__init__(GAMES[rules], recruits, assets, seed)
        self.record = []
        self.held = {}
        self.checkpoints = {}
        self.commits_read = 0
        self.projection = Projection(self.views, NO_COUNTERS)
        self._head = (0, 0)
        self._call, self._sender = call_of("set-out", self.plan), GM
        self.start(self.plan)

    def send(self, command, by=GM):
        self._call, self._sender = call_of(self.game.rule_for[type(command)].name, command), by
        return super().send(command, by)

    def play(self, steps):
        """Random legal commands but for calling the journey off; half of the time, everyday ones."""
        for _ in range(steps):
            legal = [each for each in self.offers() if each.legal and each.command != "end-journey"]
            names = sorted({each.command for each in legal})
            everyday = [name for name in _EVERYDAY if name in names]
            name = self.choices.choice(self.choices.choice([names, everyday or names]))
            self.take(self.choices.choice([each for each in legal if each.command == name]))

    def rehearse(self, change):
        """A dry run."""
        return self._past().revise(change, GM, self._builder(), FreshDice(self.held))

    def revise(self, change):
        builder, fresh = self._builder(), FreshDice(self.held, lambda sides: self.random.randint(1, sides))
        revised = self._past().revise(change, GM, builder, fresh)
        self.held = self.held | fresh.thrown
        if revised.conflicts:
            raise Conflicted(revised.conflicts)
        assert not revised.provisional
        self._append(builder)
        self.views = revised.projection.views
        self.projection = revised.projection
        self.checkpoints |= revised.checkpoints
        # As JSON, so that order counts too.
        assert msgspec.json.encode(self.views) == msgspec.json.encode(
            views_of(self.game.reducer, self.record)
        )
        assert revised.projection == self.examined()
        return revised

    def examined(self):
        """The projection as `verify` and an import make it, or the fault that they would find."""
        return of_journey(self.game, self.record, self.context.assets).run().projection

    def read(self, *, gm=True):
        return Record(self.game.reducer, self, self.projection.counters, gm)

    def page(self, window):
        """With the next two, what a `Record` asks of its store."""
        found = [
            commit
            for commit in self.record
            if (window.gm or commit.published)
            and window.after < (position := commit.position_for(gm=window.gm)) <= window.until
            and (window.only is None or position in window.only)
        ]
        page = (found[::-1] if window.backwards else found)[: window.limit]
        self.commits_read += len(page)
        return page

    def bookmarks(self):
        return [Bookmark(slot, each.tips, each.views.gm.leg) for slot, each in self.checkpoints.items()]

    def checkpoint(self, bookmark):
        return self.checkpoints[bookmark.slot]

    def _past(self):
        return Past(self.game, self.context, self.read())

    def standing(self):
        return standing(self.record)

    def players_record(self):
        return seen_by(self.record, gm=False)

    def players_fold(self):
        return self.game.reducer.evolve(self.game.reducer.blank, events_of(standing(self.players_record())))

    def command_of(self, commit):
        call = commit.details().call
        return msgspec.json.decode(call.body, type=self.game.rule(call.command).command)

    def _builder(self):
        return CommitBuilder(*self._head, datetime.now(UTC), lambda: next(self._ids))

    def _append(self, builder):
        self.record = [*self.record, *builder.commits]
        self._head = (builder.position, builder.public_position)

    def _keep(self, play):
        builder = self._builder()
        builder.write("journey", self._sender, self._call, play.narrated, play.dice.drawn)
        self._append(builder)
        before = self.projection
        self.projection = Projection(play.views, advance(before.counters, builder.commits))
        if slot := slot_for(before.standing, self.projection.standing):
            self.checkpoints[slot] = checkpoint_of(self.projection)
        return super()._keep(play)
