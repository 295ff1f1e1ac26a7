"""A crawl in memory, on a plain that runs east. Unless a test says otherwise, its dice bring nothing."""

import msgspec

from domain.crawl.advice.queries import get_route
from domain.crawl.commands import CrawlPlan
from domain.crawl.procedure.reading import preset_file
from domain.crawl.ruleset import GAME as CRAWL
from domain.crawl.sheets import CrawlSheet
from domain.dice import Dice, Die, Roll
from domain.journey.play import Play
from domain.land.advice.routes import RouteGoal
from domain.land.grid import Direction
from domain.land.tiles import Tile
from domain.people import Recruit
from tests.hexes.table import EAST, HOME, PLAIN, plain
from tests.support.table import GM, Table

SRD, OLD_SCHOOL, HEXPLORATION = "srd-5.2", "old-school", "hexploration"

# Every die of a roll shows this face. A roll is known by its rule's name, or by its whole label.
_QUIET = {
    "Navigation": 20,
    "Sense direction": 20,
    "Losing the way": 6,
    "Encounters": 1,
    "Random encounters": 1,
    "Wandering monsters": 6,
    "Forced march": 20,
}
_BARE = """
name = "Bare"
parts = [{ name = "day", moves = 100 }, { name = "night", night = true }]
[land]
terrain = [{ names = ["plains"], cost = 6, numbers = { luck = 4 } }, { names = ["forest"], cost = 9 }]
[movement]
divide_speed_by = 1
usual_speed = 24
[[counters]]
name = "food"
kind = "supply"
start = 3
[[counters]]
name = "marks"
most = 9
"""


def all_of(terrain, *, road=False):
    roads = (Direction.EAST, Direction.WEST) if road else ()
    return dict.fromkeys(PLAIN, Tile(terrain, roads=roads))


def edited(preset, *changes):
    """A preset's file, with each (old, new) replaced."""
    return _replaced(preset_file(preset).file, changes)


def bare(more="", *changes):
    """A procedure with 24 points a day, and no rules but those in `more`."""
    return _replaced(_BARE + more, changes)


def _replaced(text, changes):
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return {"file": text}


def crawl(procedure=SRD, land=None, wren=None, bram=None, earlier=None, **plan):
    """Wren and Bram set out from home."""
    sheets = {"Wren": wren or {}, "Bram": bram or {}}
    recruits = [
        Recruit(name.lower(), name, sheet=msgspec.convert(each, CrawlSheet)) for name, each in sheets.items()
    ]
    table = CrawlTable(CRAWL, recruits, {"map": plain(land)})
    body = {
        "name": "The wild",
        "map": "map",
        "start": None if earlier else HOME,
        "procedure": procedure,
        **plan,
    }
    table.start(msgspec.convert(msgspec.to_builtins(body), CrawlPlan), earlier)
    return table


class _Loaded(Dice):
    def __init__(self, table):
        super().__init__(
            lambda sides: table.random.randint(1, sides), lambda: next(table._ids), may_report=True
        )
        self._faces = table.faces

    def _roll(self, purpose, sides, reported):
        face = self._faces.get(purpose.partition(" #")[0])
        if face is None or reported:
            return super()._roll(purpose, sides, reported)
        return Roll(self._mint(), tuple(Die(size, min(face, size)) for size in sides), "service")


class CrawlTable(Table):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.faces = dict(_QUIET)

    def _play(self):
        return Play(self.game.reducer, self.views, _Loaded(self), self.context)

    def command(self, name, **body):
        return msgspec.convert(msgspec.to_builtins(body), CRAWL.rule(name).command)

    def do(self, name, /, by=GM, **body):
        return self.send(self.command(name, **body), by)

    def travel(self, steps=20, side=EAST):
        return self.do("travel", path=[side] * steps)

    def act(self, activity, character=None, **more):
        return self.do("take-activity", activity=activity, character=character, **more)

    def days(self, count=1, *, travelling=False):
        for _ in range(count):
            if travelling:
                self.travel(1, EAST if self.state.position == HOME else Direction.WEST)
            self.do("end-day")

    def set(self, counter, value, *characters):
        for who in characters or ("wren", "bram"):
            self.do("adjust", field="counter", character=who, key=counter, value=value)

    def count(self, counter, character="wren"):
        return self.state.characters[character].counters[counter]

    def offer(self, label, to=GM):
        return next(offer for offer in self.offers(to) if offer.label.startswith(label))

    def route(self, goal, *, gm=True):
        return get_route(self.views.of(gm=gm), self.context, RouteGoal(col=goal.col, row=goal.row))

    def says(self, name, /, **body):
        """The text of each consequence in a command's preview."""
        return [each.text for each in self.preview(self.command(name, **body))]

    @property
    def covered(self):
        """In the map's unit, counting the part of a hex that headway stands for."""
        made = self.state.headway
        hexes = self.state.trail.length - 1 + (made.points / made.cost if made else 0)
        return round(hexes * self.state.procedure.land.hex_size, 6)

    @property
    def heard(self):
        return [line for event, line in zip(self.events, self.narration, strict=True) if event.public]

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
