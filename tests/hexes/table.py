"""A hex journey in memory. Unless a test draws its own, the land is a plain of pointy-topped hexes."""

import msgspec

from domain.hexes.commands.gm import HexPlan
from domain.hexes.ruleset import GAME as HEXES
from domain.hexes.sheets import HexSheet
from domain.land.advice.charts import company_chart, gm_chart
from domain.land.grid import Direction, Hex, Layout
from domain.land.maps import build_map
from domain.land.tiles import Point, Tile
from domain.people import Recruit
from tests.support.table import GM, Table

HOME = Hex(0, 0)
EAST, WEST = Direction.EAST, Direction.WEST
PLAIN = {Hex(col, row): Tile("plains") for col in range(-4, 25) for row in range(-4, 5)}


def east(steps):
    return Hex(steps, 0)


def eastward(*tiles):
    """The hexes due east of home, each a tile or just a terrain."""
    return {east(n): Tile(tile) if isinstance(tile, str) else tile for n, tile in enumerate(tiles, start=1)}


def holding(*names):
    return Tile("plains", points=tuple(map(Point, names)))


def plain(land=None):
    """A hex given as None is left off the map."""
    tiles = PLAIN | (land or {})
    return build_map(Layout.ODD_R, {at: tile for at, tile in tiles.items() if tile})


def set_out(land=None, wren=None, bram=None, **plan):
    """Wren, Bram and Ash set out from home, with 5 endurance and, unless their sheet says, 9 rations."""
    sheets = {"Wren": wren or {}, "Bram": bram or {}, "Ash": {}}
    recruits = [
        Recruit(name.lower(), name, sheet=msgspec.convert({"inventory": {"rations": 9}, **sheet}, HexSheet))
        for name, sheet in sheets.items()
    ]
    return started((recruits, {"map": plain(land)}, planned(**{"start": HOME, **plan})))


def planned(**plan):
    return msgspec.convert(msgspec.to_builtins({"name": "The wild", "map": "map", **plan}), HexPlan)


def started(setup, seed=0, earlier=None):
    recruits, assets, plan = setup
    table = HexTable(HEXES, recruits, assets, seed)
    table.start(plan, earlier)
    return table


class HexTable(Table):
    def do(self, command, /, by=GM, **body):
        return self.send(msgspec.convert(msgspec.to_builtins(body), HEXES.rule(command).command), by)

    def march(self, *path, finish=False):
        return self.do("march", path=path, finish=finish)

    def act(self, activity, character="wren", by=GM, **details):
        return self.do("camp", by, activities=[{"activity": activity, "character": character, **details}])

    def finish(self):
        return self.do(self.state.action.kind, finish=True)

    def rest(self, **body):
        return self.do("rest", finish=True, **body)

    def next_day(self):
        day = self.state.leg
        while self.state.leg == day:
            self.finish() if self.state.action else self.rest()

    def choose(self, choice, by=GM):
        return self.do("settle-decision", by, decision=self.state.decisions[0].id, choice=choice)

    def adjust(self, field, value, **target):
        return self.do("adjust", field=field, value=value, **target)

    def continued(self, **plan):
        setup = (self.context.recruits.values(), self.context.assets, planned(continues="earlier", **plan))
        return started(setup, earlier=self.views)

    def __getitem__(self, character):
        return self.state.characters[character]

    @property
    def map(self):
        return self.context.assets[self.state.map]

    @property
    def known(self):
        return {each.hex: each for each in company_chart(self.public).hexes}

    @property
    def gm_chart(self):
        return gm_chart(self.state, self.map)

    @property
    def heard(self):
        """The public events, with their narration."""
        return [
            (event, line) for event, line in zip(self.events, self.narration, strict=True) if event.public
        ]


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]
