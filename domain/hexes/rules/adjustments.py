"""The values of a hex journey that the GM can set by hand."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.hexes.events import company, day
from domain.hexes.events.company import DayMark, Tally
from domain.hexes.options import TravelPoints
from domain.hexes.rules.changes import change_endurance, change_item, require_room, set_tally
from domain.hexes.rules.scouting import BENEFIT_CHOICES
from domain.hexes.sheets import (
    MAX_KINDS,
    SKILLS,
    STAPLES,
    Benefit,
    Companion,
    Modifier,
    Plights,
    item_named,
)
from domain.hexes.state import PARTS, HexJourney, PartOfDay
from domain.journey.adjustments import Adjustable, Adjustments, Key, Target, V
from domain.journey.advice import Ask
from domain.journey.state import Choice, ChoiceOwed, decisions_of
from domain.journey.wording import choices_of, usual_and_own
from domain.land.rules.costs import terrain_cost
from domain.values import Count, Name

_Kind = Literal["text", "texts", "number", "flag", "choice", "choices"]


def _value(label: str, kind: _Kind = "number", choices: tuple[Choice, ...] = ()) -> Ask:
    return Ask(field="value", label=label, kind=kind, choices=choices)


def _of_sheet(
    field: str,
    takes: object,
    ask: Ask,
    write: Callable[[Companion, V], Iterator[Event]],
    at_most: str | None = None,
) -> Adjustable[HexJourney, V]:
    def check(journey: HexJourney, target: Target, value: V) -> None:
        who = journey.characters[target.character]
        if at_most and value > getattr(who, at_most):
            raise Refused(
                f"{who.name} has at most {getattr(who, at_most)} {field}; raise their maximum first."
            )

    return Adjustable(
        field,
        takes,
        ask,
        read=lambda journey, target: getattr(journey.characters[target.character], field),
        write=lambda journey, target, value: write(journey.characters[target.character], value),
        check=check,
        of_character=True,
    )


def _tally(tally: Tally, at_most: str | None = None) -> Adjustable[HexJourney, int]:
    def write(who: Companion, value: int) -> Iterator[Event]:
        if tally == "max_endurance" and value < who.endurance:
            yield from _set_endurance(who, value)
        if tally == "max_vigor" and value < who.vigor:
            yield set_tally(who, "vigor", value, "adjusted")
        yield set_tally(who, tally, value, "adjusted")

    return _of_sheet(tally, Count, _value(tally.replace("_", " ").capitalize()), write, at_most)


def _mark(mark: DayMark, label: str) -> Adjustable[HexJourney, bool]:
    def write(who: Companion, value: bool) -> Iterator[Event]:
        yield company.RestMarkChanged(who.id, mark, getattr(who, mark), value, "adjusted")

    return _of_sheet(mark, bool, _value(label, "flag"), write)


def _set_endurance(who: Companion, value: int) -> Iterator[Event]:
    return change_endurance(who, value - who.endurance, "adjusted")


def _set_plights(who: Companion, value: tuple[str, ...]) -> Iterator[Event]:
    yield company.PlightsChanged(who.id, who.plights, tuple(dict.fromkeys(value)), "adjusted")


def _set_mount(who: Companion, value: str | None) -> Iterator[Event]:
    yield company.MountChanged(who.id, who.mount, value, "adjusted")


def _set_bolster_skill(who: Companion, value: str) -> Iterator[Event]:
    yield company.BolsterSkillChanged(who.id, who.bolster_skill, value.lower(), "adjusted")


def _skill(journey: HexJourney, target: Target) -> int:
    return journey.characters[target.character].skills.get(target.key.lower(), 0)


def _check_skill(journey: HexJourney, target: Target, value: int) -> None:
    who = journey.characters[target.character]
    if target.key.lower() not in who.skills and len(who.skills) >= MAX_KINDS:
        raise Refused(f"{who.name} already has {MAX_KINDS} skills; set one of those.")


def _set_skill(journey: HexJourney, target: Target, value: int) -> Iterator[Event]:
    before = _skill(journey, target)
    yield company.SkillModifierChanged(target.character, target.key.lower(), before, value, "adjusted")


def _item(journey: HexJourney, target: Target) -> int:
    return journey.characters[target.character].inventory.count(item_named(target.key))


def _check_item(journey: HexJourney, target: Target, value: int) -> None:
    require_room(journey.characters[target.character], item_named(target.key))


def _set_item(journey: HexJourney, target: Target, value: int) -> Iterator[Event]:
    who = journey.characters[target.character]
    yield change_item(who, item_named(target.key), value - _item(journey, target), "adjusted")


def _check_activity(journey: HexJourney, target: Target, value: bool) -> None:
    who = journey.characters[target.character]
    if value:
        raise Refused(
            f"Only doing something in camp spends an activity; this can only give {who.name} theirs back."
        )
    if who.activity is None:
        raise Refused(f"{who.name} has not spent an activity in this camp.")
    if owed := decisions_of(journey, who.id):
        raise ChoiceOwed(f"{who.name} has a choice left from that activity; settle it first.", owed)


def _check_marching(journey: HexJourney, target: Target, value: int) -> None:
    if not journey.doing("march"):
        raise Refused("Travel points belong to a march; begin one first.")


def _scouting(when: Literal["today", "tomorrow"]) -> Adjustable[HexJourney, tuple[Benefit, ...]]:
    def write(journey: HexJourney, target: Target, value: tuple[Benefit, ...]) -> Iterator[Event]:
        after = tuple(dict.fromkeys(value))
        yield day.ScoutingChanged(when=when, before=journey.scouted(when), after=after, cause="adjusted")

    ask = _value(f"Scouting's benefits {when}", "choices", BENEFIT_CHOICES)
    return Adjustable(f"scouted_{when}", tuple[Benefit, ...], ask, lambda j, _: j.scouted(when), write)


ADJUSTMENTS: Adjustments[HexJourney] = Adjustments(
    (
        _of_sheet("endurance", Count, _value("Endurance"), _set_endurance, at_most="max_endurance"),
        _tally("max_endurance"),
        _tally("vigor", at_most="max_vigor"),
        _tally("max_vigor"),
        _tally("recoveries"),
        _tally("rising_focus"),
        _of_sheet("plights", Plights, _value("Plights", "texts"), _set_plights),
        _of_sheet("mount", Name | None, replace(_value("Mount", "text"), clearable=True), _set_mount),
        _of_sheet("bolster_skill", Name, _value("Skill for bolstering", "text"), _set_bolster_skill),
        _mark("rested", "Has rested today"),
        _mark("rested_early", "Has rested early today"),
        Adjustable(
            "skill",
            Modifier,
            _value("Skill"),
            _skill,
            _set_skill,
            _check_skill,
            of_character=True,
            key=Key("Which", lambda journey, who: usual_and_own(SKILLS, journey.characters[who].skills)),
        ),
        Adjustable(
            "item",
            Count,
            _value("Items"),
            _item,
            _set_item,
            _check_item,
            of_character=True,
            key=Key(
                "Which", lambda journey, who: usual_and_own(STAPLES, journey.characters[who].inventory.other)
            ),
        ),
        Adjustable(
            "activity_spent",
            bool,
            None,
            read=lambda journey, target: False,
            write=lambda journey, target, value: [company.ActivityReturned(target.character)],
            check=_check_activity,
            of_character=True,
        ),
        Adjustable(
            "part",
            PartOfDay,
            _value("Part of the day", "choice", choices_of(PARTS)),
            read=lambda journey, _: journey.part,
            write=lambda journey, _, value: [day.PartOfDayChanged(journey.part, value, "adjusted")],
        ),
        Adjustable(
            "marches_today",
            Count,
            _value("Marches begun today"),
            read=lambda journey, _: journey.marches_today,
            write=lambda journey, _, value: [day.MarchCountChanged(journey.marches_today, value, "adjusted")],
        ),
        Adjustable(
            "travel_points",
            TravelPoints,
            _value("Travel points left"),
            read=lambda journey, _: max(journey.points_left, 1),
            write=lambda journey, _, value: [day.TravelPointsChanged(journey.points_left, value, "adjusted")],
            check=_check_marching,
        ),
        _scouting("today"),
        _scouting("tomorrow"),
        terrain_cost(HexJourney),
    )
)
