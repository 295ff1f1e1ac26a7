"""A travel procedure. Its file has the same fields, in TOML."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.crawl.procedure.deeds import ProcedureActivity, ProcedureRule, TravelRole
from domain.crawl.procedure.effects import Conditions
from domain.crawl.procedure.words import MAX_AMOUNT, Amount, Amounts, Positive, Shift, between, up_to
from domain.land.crossings import BoatCost, Crossings, Toll
from domain.land.tiles import MAX_TERRAIN_COST
from domain.values import Name, ShortName, Text, Value

_Cost = Annotated[int, between(1, MAX_TERRAIN_COST)]
_Percent = Annotated[int, between(0, 1_000)]


class DayPart(Value, kw_only=True):
    """One part of the day."""

    name: ShortName
    moves: Annotated[_Percent, Meta(description="Its share of a day's movement, in percent.")] = 0
    night: bool = False


class TerrainRow(Value, kw_only=True):
    """Some terrains that are alike."""

    names: Annotated[tuple[ShortName, ...], up_to(24, least=1)]
    cost: Annotated[_Cost | None, Meta(description="Points to enter it on foot. Null is impassable.")] = None
    road: Annotated[_Cost | None, Meta(description="Points by road, if that is fewer.")] = None
    top_pace: Annotated[ShortName | None, Meta(description="A road raises it a step.")] = None
    numbers: Annotated[Amounts, Meta(description="Targets, for checks to name.")] = {}


class Country(Value, kw_only=True):
    """The hexes. The first row is open ground, and stands in for whatever another row leaves out."""

    hex_size: Annotated[float, Meta(gt=0, le=MAX_AMOUNT)] = 6.0
    hex_unit: ShortName = "miles"
    sight: Annotated[int, between(0, 5), Meta(description="Rings of hexes whose terrain is seen.")] = 0
    river: Annotated[
        Toll | Literal["blocked"], Meta(description="Points to cross one, but by road or ford.")
    ] = 0
    cliff: Annotated[Toll | Literal["blocked"], Meta(description="Points to cross one, but by road.")] = 0
    boat: Annotated[BoatCost | None, Meta(description="Points for a hex; by default, open ground's.")] = None
    terrain: Annotated[tuple[TerrainRow, ...], up_to(48, least=1)]

    @property
    def open_ground(self) -> str:
        return self.terrain[0].names[0]

    @property
    def open_cost(self) -> int:
        return self.terrain[0].cost or 1

    @property
    def crossings(self) -> Crossings:
        river, cliff = (None if each == "blocked" else each for each in (self.river, self.cliff))
        return Crossings(river=river, cliff=cliff, boat=self.boat or self.open_cost)

    def row(self, terrain: str | None) -> TerrainRow:
        return next((row for row in self.terrain if terrain in row.names), self.terrain[0])

    def number(self, terrain: str | None, name: str) -> int:
        return self.row(terrain).numbers.get(name, self.terrain[0].numbers[name])


class TravelPace(Value, kw_only=True):
    """One pace, with its points for a day, and for an hour of forced march."""

    name: ShortName
    day: Positive
    hour: Amount = 0
    text: Text = ""


class SpeedBand(Value, kw_only=True):
    """The points for a day, from this speed up."""

    speed: Amount
    day: Amount


class Movement(Value, kw_only=True):
    """A day's points come from `paces`, or from the slowest speed by `divide_speed_by` or `speeds`."""

    unit: ShortName = "mile"
    units: ShortName = "miles"
    points_per_unit: Positive = 1
    leftover: Annotated[
        Literal["lost", "carried"], Meta(description="Carried, it goes towards the hex that was too dear.")
    ] = "carried"
    usual_speed: Positive = 30
    paces: Annotated[tuple[TravelPace, ...], up_to(8), Meta(description="From the slowest.")] = ()
    usual_pace: Annotated[ShortName | None, Meta(description="By default, the first.")] = None
    divide_speed_by: Positive | None = None
    speeds: Annotated[tuple[SpeedBand, ...], up_to(24)] = ()


class ForcedMarch(Value, kw_only=True):
    """More movement: `points`, a `percent`, or else the pace's `hour`. Rules set its price."""

    name: ShortName = "Force the march"
    text: Text = ""
    most: Annotated[int, between(1, 24), Meta(description="In a day.")] = 1
    points: Amount = 0
    percent: Annotated[_Percent, Meta(description="Of a day's movement.")] = 0
    when: Annotated[Conditions | None, Meta(description="They must hold for everyone.")] = None


class ProcedureCounter(Value, kw_only=True):
    """A number that each character keeps, from 0 to `most`."""

    name: ShortName
    text: Text = ""
    kind: Annotated[
        Literal["supply", "harm", "tally"], Meta(description="Travel stops when any harm goes up.")
    ] = "tally"
    start: Amount = 0
    most: Positive = MAX_AMOUNT
    warn_at: Annotated[
        Amount | None, Meta(description="Travel stops when a supply falls to this, or a tally rises to it.")
    ] = None
    halts_at: Annotated[Positive | None, Meta(description="Whoever has this many cannot move.")] = None
    to_checks: Annotated[Shift, Meta(description="For each point, to every check with a skill.")] = 0
    to_speed: Annotated[Shift, Meta(description="For each point.")] = 0

    def halts(self, count: int) -> bool:
        return self.halts_at is not None and count >= self.halts_at

    def is_alarming(self, before: int, after: int) -> bool:
        if self.kind == "harm" or self.warn_at is None:
            return self.kind == "harm" and after > before
        return after <= self.warn_at < before if self.kind == "supply" else before < self.warn_at <= after


class Procedure(Value, kw_only=True):
    """How one game's overland travel goes."""

    name: Name
    credit: Annotated[Text, Meta(description="Where its rules come from.")] = ""
    house_rules: Annotated[
        tuple[Text, ...], up_to(24), Meta(description="Beside those that its rules and activities name.")
    ] = ()
    target_word: Annotated[ShortName | None, Meta(description='Said before a target, such as "DC".')] = None
    parts: Annotated[tuple[DayPart, ...], up_to(8, least=1)]
    land: Country
    movement: Movement
    forced_march: ForcedMarch | None = None
    counters: Annotated[tuple[ProcedureCounter, ...], up_to(16)] = ()
    roles: Annotated[tuple[TravelRole, ...], up_to(12)] = ()
    activities: Annotated[tuple[ProcedureActivity, ...], up_to(16)] = ()
    rules: Annotated[tuple[ProcedureRule, ...], up_to(32), Meta(description="Applied in this order.")] = ()

    @property
    def skills(self) -> list[str]:
        """All that it reads from a sheet."""
        deeds = (*self.activities, *self.rules)
        checked = [deed.check.skill for deed in deeds if deed.check and deed.check.skill]
        conditions = (each.when for deed in deeds for each in (deed, *deed.every_effect()))
        compared = [skill for when in conditions if when for skill in (when.beyond | when.within).values()]
        return list(dict.fromkeys(map(str.lower, checked + compared)))
