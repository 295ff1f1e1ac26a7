"""The GM's hand on any value. Each game lists its fields, and records the change with its own events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

import msgspec

from domain.decoding import decode
from domain.errors import Invalid, Refused
from domain.events import Event
from domain.journey.advice import MORE, Ask, Proposal
from domain.journey.commands import Adjust, AnyValue, Ruling
from domain.journey.play import Play
from domain.journey.ruleset import Rule
from domain.journey.state import ALWAYS, Choice, J, Journey, find_character
from domain.people import Actor
from domain.values import Value

V = TypeVar("V")


class Target(Value):
    """Which value of a field is meant. Each part is empty where the field has no use for it."""

    character: str = ""
    key: str = ""


@dataclass(frozen=True)
class Key(Generic[J]):
    """How one of a field's many values is picked. `choices` are for a character, where it is theirs."""

    label: str
    choices: Callable[[J, str], Sequence[Choice]]


def _any_value(journey: Journey, target: Target, value: object) -> None:
    """The check of a field that takes any value of its type."""


@dataclass(frozen=True)
class Adjustable(Generic[J, V]):
    """One field. `takes` is the annotation that a value must fit, and `ask` how a form asks for one.

    A field of many values has a `key`. A field may be listed once for each of its forms, and one with no
    `ask` is not proposed.
    """

    field: str
    takes: object
    ask: Ask | None
    read: Callable[[J, Target], V]
    write: Callable[[J, Target, V], Iterable[Event]]
    check: Callable[[J, Target, V], None] = _any_value
    of_character: bool = False
    key: Key[J] | None = None

    @property
    def name(self) -> str:
        return self.field.replace("_", " ")

    def proposal(self, journey: J, ask: Ask, character: str | None) -> Proposal:
        """The value as it stands; of many, the first."""
        whose, key, asks = character or "", None, [ask, ASK_REASON]
        if self.key:
            keys = tuple(self.key.choices(journey, whose))
            presents = {
                each.value: {ask.field: msgspec.to_builtins(self.read(journey, Target(whose, each.value)))}
                for each in keys
            }
            key = keys[0].value
            asks.insert(
                0, Ask(field="key", label=self.key.label, kind="text", choices=keys, presents=presents)
            )
        value = self.read(journey, Target(whose, key or ""))
        command = Adjust(field=self.field, character=character, key=key, value=cast("AnyValue", value))
        return Proposal(command=command, label=ask.label, character=character, edits=True, asks=tuple(asks))

    def value(self, command: Adjust) -> V:
        try:
            value: V = decode(msgspec.json.encode(command.value), self.takes, whole=self.name)
        except Invalid as error:
            raise Refused(str(error)) from None
        return value


@dataclass(frozen=True)
class Adjustments(Generic[J]):
    """All that the GM can set in a rule set."""

    fields: Sequence[Adjustable[J, Any]]

    @property
    def rule(self) -> Rule[J, Adjust]:
        return Rule("adjust", Adjust, self.adjust, self.check, gm_only=True, during=ALWAYS)

    def check(self, journey: J, command: Adjust, actor: Actor) -> None:
        field = self._field(command.field)
        if field.of_character != (command.character is not None):
            raise Refused(
                f"{field.name.capitalize()} {'needs a' if field.of_character else 'takes no'} character."
            )
        if (field.key is None) != (command.key is None):
            raise Refused(f"{field.name.capitalize()} {'needs a' if field.key else 'takes no'} key.")
        if command.character is not None:
            find_character(journey.characters, command.character)
        field.check(journey, _target(command), field.value(command))

    def adjust(self, play: Play[J], command: Adjust) -> Iterable[Event]:
        field = self._field(command.field)
        return field.write(play.state, _target(command), field.value(command))

    def proposals(self, journey: J) -> Iterator[Proposal]:
        """Each value, proposed as it stands."""
        for field in self.fields:
            for character in journey.characters if field.of_character else [None]:
                if field.ask and (not field.key or field.key.choices(journey, character or "")):
                    yield field.proposal(journey, field.ask, character)

    def _field(self, name: str) -> Adjustable[J, Any]:
        if name not in self._by_name:
            raise Refused(f"{name} cannot be adjusted; pick one of {', '.join(self._by_name)}.")
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Adjustable[J, Any]]:
        return {field.field: field for field in self.fields}


ASK_REASON = Ask(field="reason", label="Reason (only the GM sees it)", kind="text", group=MORE)


def ruling(command: Ruling, label: str, *asks: Ask, edits: bool = False) -> Proposal:
    """The proposal of an override, which also asks for its reason."""
    return Proposal(command=command, label=label, edits=edits, asks=(*asks, ASK_REASON))


def _target(command: Adjust) -> Target:
    return Target(command.character or "", command.key or "")
