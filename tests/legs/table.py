"""A leg journey at a table that speaks as the API does: `table.find_way("wren", faces=[6], against=1)`."""

import msgspec

from domain.legs.crew import LegSheet, SetAction
from domain.legs.plan import LegPlan
from domain.legs.ruleset import GAME as LEGS
from domain.people import Recruit
from tests.support.table import GM, Table, as_sent

RIVER, FOG, FOLLOWER, TOLL, WEATHER, SHOE, BANDITS, WATCHER = range(1, 9)
WIN = {"faces": [2], "against": 1}
MISS = {"faces": [1], "against": 2, "accept_miss": True}

MOVE = SetAction("Move", ("Pathfinder", "read the land"))
FIGHT = SetAction("Fight", ("Pathfinder", "shoot straight", "Longbow"))
WREN = LegSheet(archetypes=("Hunter",), set_actions=(MOVE, FIGHT), items=("Longbow",), rations=2)
BRAM = LegSheet(set_actions=(SetAction("Lift", steps=3),), purses=1, armour=6)
ISOLDE = LegSheet(archetypes=("Scholar",), set_actions=(SetAction("Study", steps=4),))
RECRUITS = (
    Recruit("wren", "Wren", sheet=WREN),
    Recruit("bram", "Bram", sheet=BRAM),
    Recruit("isolde", "Isolde", sheet=ISOLDE),
    Recruit("ash", "Ash"),
)
PLAN = {
    "name": "Reach the abbey",
    "characters": ["wren", "bram", "isolde"],
    "challenge": 4,
    "stages": [{"name": "The Ford"}, {"name": "The Fells"}, {"name": "The Long Bog"}],
    "deadline": {"sentence": "The riders get there first."},
}


def a_plan(**changes):
    return msgspec.convert(PLAN | changes, LegPlan)


class LegTable(Table):
    def __init__(self, earlier=None, seed=0, **plan):
        super().__init__(LEGS, RECRUITS, seed=seed)
        self.start(a_plan(**plan), earlier)

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        if name in self.state.characters:
            return self.state.characters[name]
        return lambda *character, by=GM, **body: self.send(self.command(name, *character, **body), by)

    def _keep(self, play):
        """Every event must survive storage, which holds it to its schema: a cause, a real die, an id."""
        events = super()._keep(play)
        assert list(map(as_sent, events)) == events
        return events

    def command(self, name, character=None, /, **body):
        body |= {"character": character} if character else {}
        return msgspec.convert(body, LEGS.rule(name.replace("_", "-")).command)

    def set(self, character=None, **values):
        for field, value in values.items():
            self.adjust(character, field=field, value=value)

    def afflict(self, character, name, die, field="condition"):
        self.adjust(character, field=field, key=name, value=die)

    def telegraph(self, row=None, **threat):
        """Places a row of the road table, or a threat, and returns the first telegraph's id."""
        before = len(self.state.telegraphs)
        if row:
            self.pick_from_road_table(row=row)
        else:
            self.place_telegraph(threat={"text": "Trouble", "die": 6} | threat)
        return list(self.state.telegraphs)[before]

    def at(self, character):
        return [each.id for each in self.state.telegraphs.values() if each.character == character]

    def stage_id(self, name):
        return next(stage.id for stage in self.state.ahead if stage.name == name)

    def choose(self, choice, by=GM, **more):
        return self.settle_decision(decision=self.state.decisions[-1].id, choice=choice, by=by, **more)

    def study(self, character, choice, **more):
        self.set(character, actions=1)
        self.study_road(character, **WIN)
        return self.choose(choice, **more)

    @property
    def choices(self):
        return [choice.value for choice in self.state.decisions[-1].choices]

    @property
    def where(self):
        return self.state.stage.name

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    def count(self, kind):
        return sum(isinstance(event, kind) for event in self.events)


def names(things):
    return [thing.name for thing in things]
