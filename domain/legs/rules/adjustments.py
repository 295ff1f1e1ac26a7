"""Every value that the GM can set by hand."""

import dataclasses
from collections.abc import Iterator, Sized
from typing import Annotated, get_args

from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.adjustments import Adjustable, Adjustments, Key, Target
from domain.journey.advice import Ask
from domain.journey.state import Choice
from domain.journey.wording import choices_of, name_choices
from domain.legs.crew import (
    MAX_LISTED,
    BareSteps,
    Lines,
    Names,
    PartyResource,
    ResourceKind,
    SetAction,
    named,
)
from domain.legs.events import crew, road, rolls
from domain.legs.rules.changes import bring_to, set_deadline, set_list, set_number
from domain.legs.rules.landing import set_supplies
from domain.legs.rules.scenes import require_aura_fits
from domain.legs.rules.stages import set_challenge
from domain.legs.state import Deadline, Flag, LegJourney, Standing
from domain.legs.steps import D8, D12, Clock
from domain.legs.wording import CHALLENGES, DICE, clock_choices
from domain.threats import Challenge, Condition, Size
from domain.values import Count, Line

_FLAGS: dict[Flag, str] = {
    "knows_the_way": "The crew knows the way",
    "easy_road": "The road is easy",
    "way_found": "The way is found this leg",
    "day_lost": "The day is lost",
    "fed": "The crew is fed this leg",
    "deadline_worked": "The deadline is worked this leg",
}


def _number_ask(label: str, choices: tuple[Choice, ...] = ()) -> Ask:
    return Ask(field="value", label=label, kind="number", choices=choices)


def _require_room(things: Sized, existing: object, what: str) -> None:
    if existing is None and len(things) >= MAX_LISTED:
        raise Refused(f"There are {MAX_LISTED} {what} already, which is the most; remove one first.")


def _number(kind: type[crew.NumberChanged]) -> Adjustable[LegJourney, int]:
    def check(journey: LegJourney, target: Target, value: int) -> None:
        if kind is crew.AuraChanged:
            require_aura_fits(journey.characters[target.character], value)

    def write(journey: LegJourney, target: Target, value: int) -> Iterator[Event]:
        member = journey.characters[target.character]
        yield set_number(kind, member, value, "adjusted")
        if kind is crew.MaxAuraChanged:
            yield from bring_to(crew.AuraChanged, member, min(member.aura, value), "adjusted")

    return Adjustable(
        kind.attribute,
        Size if kind.is_die else Count,
        _number_ask(f"{kind.title} die", DICE) if kind.is_die else _number_ask(kind.title),
        lambda journey, target: getattr(journey.characters[target.character], kind.attribute),
        write,
        check,
        of_character=True,
    )


def _list(field: crew.SheetList) -> Adjustable[LegJourney, tuple[str, ...]]:
    return Adjustable(
        field,
        Names,
        Ask(field="value", label=field.replace("_", " ").capitalize(), kind="texts"),
        lambda journey, target: getattr(journey.characters[target.character], field),
        lambda journey, at, value: [set_list(journey.characters[at.character], field, value, "adjusted")],
        of_character=True,
    )


def _condition(field: str, label: str, *, helps: bool) -> Adjustable[LegJourney, int]:
    def held(journey: LegJourney, target: Target) -> Condition | None:
        return named(journey.characters[target.character].conditions, target.key)

    def names(journey: LegJourney, character: str) -> tuple[Choice, ...]:
        conditions, usual = journey.characters[character].conditions, "Rested" if helps else "Soaked"
        own = [each.name for each in conditions if each.helps == helps]
        return name_choices(own if named(conditions, usual) else [*own, usual])

    def check(journey: LegJourney, target: Target, die: int) -> None:
        _require_room(journey.characters[target.character].conditions, held(journey, target), "conditions")

    def write(journey: LegJourney, target: Target, die: int) -> Iterator[Event]:
        after = Condition(target.key, die, helps) if die else None
        yield crew.CrewConditionChanged(target.character, held(journey, target), after, "adjusted")

    return Adjustable(
        field,
        Clock,
        _number_ask(label, clock_choices("None")),
        lambda journey, target: found.die if (found := held(journey, target)) else 0,
        write,
        check,
        of_character=True,
        key=Key("Condition", names),
    )


def _set_actions() -> Iterator[Adjustable[LegJourney, int | tuple[str, ...] | None]]:
    """A form for those with lines, and one for those with a bare count of steps."""

    def key(*, bare: bool) -> Key[LegJourney]:
        def names(journey: LegJourney, character: str) -> tuple[Choice, ...]:
            actions = journey.characters[character].set_actions
            usual = [name for name in ("Move", "Hunt", "Study") if not named(actions, name)]
            return name_choices([*(each.name for each in actions if bool(each.steps) == bare), *usual])

        return Key("Set action", names)

    def held(journey: LegJourney, target: Target) -> SetAction | None:
        return named(journey.characters[target.character].set_actions, target.key)

    def check(journey: LegJourney, target: Target, value: object) -> None:
        _require_room(journey.characters[target.character].set_actions, held(journey, target), "set actions")

    def write(journey: LegJourney, target: Target, value: int | tuple[str, ...] | None) -> Iterator[Event]:
        if isinstance(value, int):
            after: SetAction | None = SetAction(target.key, steps=value)
        else:
            after = None if value is None else SetAction(target.key, value)
        yield crew.SetActionChanged(target.character, held(journey, target), after, "adjusted")

    by_lines: Adjustable[LegJourney, int | tuple[str, ...] | None] = Adjustable(
        "set_action",
        BareSteps | Lines | None,
        Ask(field="value", label="A set action's lines", kind="texts", clearable=True),
        lambda journey, target: (found.steps or found.lines) if (found := held(journey, target)) else None,
        write,
        check,
        of_character=True,
        key=key(bare=False),
    )
    yield by_lines
    yield dataclasses.replace(by_lines, ask=_number_ask("A set action's steps"), key=key(bare=True))


def _resource() -> Adjustable[LegJourney, ResourceKind | None]:
    def write(journey: LegJourney, target: Target, kind: ResourceKind | None) -> Iterator[Event]:
        before = named(journey.resources, target.key)
        after = PartyResource(target.key, kind, before.users if before else ()) if kind else None
        yield crew.PartyResourceChanged(before, after, "adjusted")

    kinds = choices_of(get_args(ResourceKind))
    return Adjustable(
        "resource",
        ResourceKind | None,
        Ask(
            field="value",
            label="A party resource (no kind removes it)",
            kind="choice",
            choices=kinds,
            clearable=True,
        ),
        lambda journey, target: found.kind if (found := named(journey.resources, target.key)) else None,
        write,
        lambda journey, at, _: _require_room(
            journey.resources, named(journey.resources, at.key), "resources"
        ),
        key=Key(
            "Name", lambda journey, _: name_choices([each.name for each in journey.resources] or ["Horse"])
        ),
    )


def _flag(flag: Flag) -> Adjustable[LegJourney, bool]:
    return Adjustable(
        flag,
        bool,
        Ask(field="value", label=_FLAGS[flag], kind="flag"),
        lambda journey, _: getattr(journey, flag),
        lambda journey, _, value: [road.CrewFlagChanged(flag, getattr(journey, flag), value, "adjusted")],
    )


def _standing_number(of: Standing) -> Adjustable[LegJourney, int | None]:
    field = f"{of}_number"
    return Adjustable(
        field,
        Annotated[int, Meta(ge=1, le=D12)] | None,
        _number_ask(f"The {of}'s number this leg"),
        lambda journey, _: getattr(journey, field),
        lambda journey, _, value: [
            rolls.StandingNumberChanged(of, getattr(journey, field), value, "adjusted")
        ],
    )


def _require_deadline(journey: LegJourney, target: Target, die: int) -> None:
    if not journey.deadline:
        raise Refused("This journey has no deadline; to give it one, say what happens when it runs out.")


def _reword_deadline(journey: LegJourney, target: Target, sentence: str | None) -> Iterator[Event]:
    after = replace(journey.deadline or Deadline("", D8), sentence=sentence) if sentence else None
    yield road.DeadlineChanged(journey.deadline, after, "adjusted")


ADJUSTMENTS: Adjustments[LegJourney] = Adjustments(
    (
        Adjustable(
            "supplies",
            Clock,
            _number_ask("Supplies die", clock_choices("Out")),
            lambda journey, _: journey.supplies,
            lambda journey, _, die: set_supplies(journey, die, "adjusted"),
        ),
        Adjustable(
            "deadline",
            Clock,
            _number_ask("Deadline die", clock_choices("It has happened")),
            lambda journey, _: journey.deadline_die,
            lambda journey, _, die: set_deadline(journey, die, "adjusted"),
            _require_deadline,
        ),
        Adjustable(
            "deadline_sentence",
            Line | None,
            Ask(field="value", label="What happens when the deadline runs out", kind="text", clearable=True),
            lambda journey, _: journey.deadline.sentence if journey.deadline else None,
            _reword_deadline,
        ),
        Adjustable(
            "challenge",
            Challenge,
            _number_ask("The way's Challenge", CHALLENGES),
            lambda journey, _: journey.way_challenge,
            lambda journey, _, value: [set_challenge(journey, value)],
        ),
        Adjustable(
            "truths",
            Names,
            Ask(field="value", label="The crew's truths", kind="texts"),
            lambda journey, _: journey.truths,
            lambda journey, _, new: [
                rolls.TruthsChanged(journey.truths, tuple(dict.fromkeys(new)), "adjusted")
            ],
        ),
        _resource(),
        *map(_flag, _FLAGS),
        *map(_standing_number, get_args(Standing)),
        *map(_number, crew.NUMBERS),
        *map(_list, get_args(crew.SheetList)),
        _condition("condition", "A condition against them", helps=False),
        _condition("helpful_condition", "A condition for them", helps=True),
        *_set_actions(),
    )
)
