"""A game played in memory, through the same calls that the service makes."""

import itertools
import random

import msgspec

from domain.dice import Dice
from domain.journey.play import Context, Play
from domain.offers.listing import Menu
from domain.offers.prospects import preview
from domain.people import Actor

GM = Actor("gm", "The GM", "gm")


def player(*characters):
    return Actor("player", "A player", "player", characters)


class Table:
    """`send` raises what the rules raise, and then nothing has changed."""

    def __init__(self, game, recruits, assets=None, seed=0):
        self.game = game
        self.context = Context({recruit.id: recruit for recruit in recruits}, assets or {})
        self.random = random.Random(seed)
        self.views = game.reducer.start
        self.events = []
        self.narration = []
        self._ids = (f"id{number}" for number in itertools.count(1))

    @property
    def state(self):
        return self.views.gm

    @property
    def public(self):
        return self.views.public

    def start(self, plan, earlier=None):
        play = self._play()
        self.game.start(play, as_sent(plan), earlier)
        return self._keep(play)

    def send(self, command, by=GM):
        play = self._play()
        self.game.run(play, self.game.rule_for[type(command)], as_sent(command), by)
        return self._keep(play)

    def offers(self, to=GM, at=None):
        return list(self.menu(to, at).offers(may_report=True))

    def menu(self, to=GM, at=None):
        return Menu(self.game, "journey", self.views.of(gm=to.is_gm), to, self.context, at)

    def preview(self, command, to=GM):
        return preview(self.game, self.views.of(gm=to.is_gm), command, to)

    def take(self, offer, by=GM):
        return self.send(self.offered(offer), by)

    def offered(self, offer):
        return msgspec.convert(offer.body, self.game.rule(offer.command).command)

    def replayed(self):
        """The views, folded afresh from the events as they would be stored."""
        return self.game.reducer.evolve_views(self.game.reducer.start, map(as_sent, self.events))

    def _play(self):
        dice = Dice(lambda sides: self.random.randint(1, sides), lambda: next(self._ids), may_report=True)
        return Play(self.game.reducer, self.views, dice, self.context)

    def _keep(self, play):
        events = [narrated.event for narrated in play.narrated]
        assert events, "an accepted command records at least one event"
        self.views = play.views
        self.events += events
        self.narration += [narrated.narration for narrated in play.narrated]
        return events


def as_sent(value):
    """Through JSON and back, so that every constraint is checked."""
    return msgspec.json.decode(msgspec.json.encode(value), type=type(value))
