"""Whether the parts of a procedure fit each other."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from domain.crawl.procedure.deeds import COMPANY, EACH, ProcedureCheck, ProcedureDeed
from domain.crawl.procedure.effects import (
    Conditions,
    ConsumeEffect,
    CounterEffect,
    Effect,
    NoteEffect,
)
from domain.crawl.procedure.load import MAX_LOAD, daily_load
from domain.crawl.procedure.model import Procedure
from domain.crawl.procedure.words import Named
from domain.describing import either
from domain.land.ground import terrain_named
from domain.people import MAX_CHARACTERS
from domain.tables.notation import BadNotation, parse
from domain.tables.odds import cases
from domain.tables.table import name_key
from domain.validation import Fault, field_part, item_part

MAX_CASES = 5_000

Path = tuple[str | int, ...]
Flaws = Iterator[tuple[Path, str]]


def first_fault(procedure: Procedure) -> Fault | None:
    for path, complaint in _Review(procedure).flaws():
        parts = (item_part(part) if isinstance(part, int) else field_part(part) for part in path)
        return Fault(tuple(parts), complaint)
    return None


class _Review:
    def __init__(self, procedure: Procedure) -> None:
        self._procedure = procedure
        self._names = {
            "counter": _names(procedure.counters),
            "part of the day": _names(procedure.parts),
            "pace": _names(procedure.movement.paces),
            "role": _names(procedure.roles),
            "activity that takes no time": _names(each for each in procedure.activities if not each.takes),
            "terrain of the land": [name for row in procedure.land.terrain for name in row.names],
            "number of the first terrain": list(procedure.land.terrain[0].numbers),
        }

    def flaws(self) -> Flaws:
        procedure = self._procedure
        for field in ("parts", "counters", "activities"):
            yield from _repeats((field,), getattr(procedure, field))
        yield from _repeats(("roles",), procedure.roles, taken=(COMPANY, EACH))
        yield from _repeats(("rules",), procedure.rules, taken=_names(procedure.activities))
        yield from self._land()
        yield from self._movement()
        for index, counter in enumerate(procedure.counters):
            if counter.start > counter.most:
                yield ("counters", index, "start"), f"is above the counter's most, {counter.most}"
        for index, role in enumerate(procedure.roles):
            yield from self._known(("roles", index, "activity"), "activity that takes no time", role.activity)
        for index, activity in enumerate(procedure.activities):
            yield from self._deed(("activities", index), activity)
        yield from self._rules()

    def _land(self) -> Flaws:
        rows, seen = self._procedure.land.terrain, set[str]()
        if rows[0].cost is None:
            yield ("land", "terrain", 0), "is open ground, and needs a cost"
        for index, row in enumerate(rows):
            path = ("land", "terrain", index)
            if twice := seen.intersection(row.names):
                yield (*path, "names"), f'has "{min(twice)}", which an earlier row has'
            seen.update(row.names)
            yield from self._known((*path, "top_pace"), "pace", row.top_pace)
            yield from self._known((*path, "numbers"), "number of the first terrain", *row.numbers)

    def _movement(self) -> Flaws:
        procedure = self._procedure
        movement, forced = procedure.movement, procedure.forced_march
        if not any(part.moves for part in procedure.parts):
            yield ("parts",), "needs one with moves above 0, in which to travel"
        if sum(map(bool, (movement.paces, movement.divide_speed_by, movement.speeds))) != 1:
            yield ("movement",), "needs exactly one of paces, divide_speed_by and speeds"
        yield from _repeats(("movement", "paces"), movement.paces)
        yield from _rising(("movement", "paces"), "day", [pace.day for pace in movement.paces])
        yield from _rising(("movement", "speeds"), "speed", [band.speed for band in movement.speeds])
        yield from self._known(("movement", "usual_pace"), "pace", movement.usual_pace)
        if forced:
            yield from self._conditions(("forced_march", "when"), forced.when)
            is_hourly = bool(movement.paces) and all(pace.hour for pace in movement.paces)
            if (forced.points and forced.percent) or not (forced.points or forced.percent or is_hourly):
                yield ("forced_march",), "needs either points or a percent, unless every pace has an hour"

    def _rules(self) -> Flaws:
        rules = self._procedure.rules
        for index, rule in enumerate(rules):
            path = ("rules", index)
            yield from self._deed(path, rule)
            if rule.who not in (whom := (EACH, COMPANY, *self._names["role"])):
                yield (*path, "who"), f"needs {either(whom)}"
            if rule.daily and rule.check is None:
                yield (*path, "daily"), "is for a rule with a check; put any other at dawn or day_end"
        if (load := daily_load(self._procedure)) > MAX_LOAD:
            total = f"{load:,} dice and effects in a day for {MAX_CHARACTERS} characters"
            yield ("rules",), f"could come to {total}, and the most is {MAX_LOAD:,}; make them fewer or rarer"

    def _deed(self, path: Path, deed: ProcedureDeed) -> Flaws:
        yield from self._conditions((*path, "when"), deed.when)
        yield from self._effects(path, deed.effects)
        if deed.check:
            yield from self._check((*path, "check"), deed.check)
        if len(deed.bands) < 2 if deed.check else deed.bands:
            yield path, "needs both a check and two or more bands, or neither"
        for index, band in enumerate(deed.bands):
            if (band.margin is None) != (index == 0):
                yield (
                    (*path, "bands", index),
                    "needs a margin" if index else "is the lowest, and has no margin",
                )
            yield from self._effects((*path, "bands", index), band.effects)
        yield from _repeats((*path, "bands"), deed.bands)
        yield from _rising((*path, "bands"), "margin", [band.margin for band in deed.bands])

    def _check(self, path: Path, check: ProcedureCheck) -> Flaws:
        yield from _dice((*path, "dice"), check.dice, with_odds=True)
        if isinstance(check.target, str):
            yield from self._known((*path, "target"), "number of the first terrain", check.target)
        for index, shift in enumerate(check.shifts):
            yield from self._conditions((*path, "shifts", index, "when"), shift.when)
            yield from _dice((*path, "shifts", index, "dice"), shift.dice, with_odds=True)

    def _effects(self, owner: Path, effects: Iterable[Effect]) -> Flaws:
        for index, effect in enumerate(effects):
            path = (*owner, "effects", index)
            yield from self._conditions((*path, "when"), effect.when)
            if isinstance(effect, CounterEffect):
                yield from self._known((*path, "counter"), "counter", effect.counter)
            if isinstance(effect, ConsumeEffect):
                yield from self._known((*path, "streak"), "counter", effect.streak)
            yield from _dice((*path, "dice" if isinstance(effect, NoteEffect) else "by"), effect.thrown)

    def _conditions(self, path: Path, when: Conditions | None) -> Flaws:
        if when:
            yield from self._known(
                (*path, "terrain"), "terrain of the land", *map(terrain_named, when.terrain)
            )
            yield from self._known((*path, "parts"), "part of the day", *when.parts)
            yield from self._known((*path, "pace"), "pace", *when.pace)
            yield from self._known((*path, "roles"), "role", *when.roles)
            for field in ("at_least", "at_most", "beyond", "within"):
                yield from self._known((*path, field), "counter", *getattr(when, field))

    def _known(self, path: Path, kind: str, *names: str | None) -> Flaws:
        known = self._names[kind]
        for name in names:
            if name is not None and name not in known:
                others = f"use {either(known)}" if known else "the file has none"
                yield path, f'names "{name}", which is no {kind}; {others}'


def _names(things: Iterable[Named]) -> list[str]:
    return [thing.name for thing in things]


def _repeats(path: Path, things: Iterable[Named], taken: Collection[str] = ()) -> Flaws:
    seen = set(map(name_key, taken))
    for index, thing in enumerate(things):
        if name_key(thing.name) in seen:
            yield (*path, index, "name"), f'is "{thing.name}", which is taken; give it its own'
        seen.add(name_key(thing.name))


def _rising(path: Path, field: str, numbers: Sequence[int | None]) -> Flaws:
    for index, (before, number) in enumerate(pairwise(numbers), 1):
        if before is not None and number is not None and number <= before:
            yield (*path, index, field), f"must be above the one before it, {before}"


def _dice(path: Path, notation: str | None, *, with_odds: bool = False) -> Flaws:
    if notation is None:
        return
    try:
        term = parse(notation)
    except BadNotation as error:
        yield path, f"is wrong: {str(error).removesuffix('.')}"
        return
    if not term.sides:
        yield path, "has no dice; write some, such as 2d6, or a number without quotes"
    elif with_odds and cases(term) > MAX_CASES:
        yield path, "has too many dice for exact odds; 10d6, 5d10 and 3d20 are about the most"
