"""A table that keeps its record, so that its past can be changed."""

import random
from datetime import UTC, datetime

import msgspec

from domain.audit.soundness import examine_journey
from domain.campaign import Campaign, Listing
from domain.games import GAMES
from domain.timeline.amending.conflicts import Conflicted
from domain.timeline.amending.dice import FreshDice
from domain.timeline.commits import CommitBuilder, call_of, seen_by
from domain.timeline.projection import project
from domain.timeline.revising import Past
from domain.timeline.standing import events_of, standing
from tests.support.setups import SETUPS
from tests.support.table import GM, Table

_EVERYDAY = (
    *("end-leg", "find-way", "feed-crew", "study-road", "slow-deadline", "keep-watch", "buy-action"),
    *("march", "camp", "rest", "settle-decision"),
)


class Journal(Table):
    def __init__(self, rules, seed=0, setup=None):
        self.choices = random.Random(seed)
        recruits, assets, self.plan = setup or SETUPS[rules].random_setup(self.choices)
        super().__init__(GAMES[rules], recruits, assets, seed)
        self.record = []
        self.held = {}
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
        # As JSON, so that order counts too.
        assert msgspec.json.encode(revised.projection) == msgspec.json.encode(
            project(self.game.reducer, self.record)
        )
        assert revised.projection == self.examined()
        return revised

    def examined(self):
        """The projection as `verify` and an import make it, or the fault that they would find."""
        campaign = Campaign(journeys={"journey": Listing(self.game.name, None)})
        return examine_journey(campaign, "journey", self.record, self.world.assets)

    def _past(self):
        checkpoint = project(self.game.reducer, self.record[: self.choices.randint(1, len(self.record))])
        return Past(
            self.game, self.world, self.record, project(self.game.reducer, self.record), (), checkpoint
        )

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
        return super()._keep(play)
