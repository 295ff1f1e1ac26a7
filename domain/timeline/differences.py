"""What anyone could see differently at two points of a journey, value by value, whatever the rule set."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Generic

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.journey.events import Noted, SecretNoted
from domain.journey.play import Context
from domain.journey.ruleset import RuleSet
from domain.journey.state import J
from domain.timeline.commits import Commit
from domain.timeline.standing import events_of
from domain.values import Value

_NOTES: dict[str, type[Noted | SecretNoted]] = {"notes": Noted, "secret_notes": SecretNoted}


class Difference(Value):
    """One value that differs. Null stands for what is absent.

    Beside the state's own paths there are `notes` and `secret_notes`, with those that only one side has. A
    game on a map adds `map/HEX`, `trail` from where the two part, and `terrain_costs`; and for the GM,
    `true_map/HEX` and `true_trail`.
    """

    path: Annotated[str, Meta(description="Keys from the state's root; in a list of things, their ids.")]
    label: Annotated[str, Meta(description='The same with names for ids, such as "Bram: aura".')]
    before: object
    after: object


class Moment(Value, Generic[J]):
    """A state, and commits that led to it: at least those that the one it is compared with lacks."""

    state: J
    path: Sequence[Commit]


def differences(
    game: RuleSet[J, Any], context: Context, before: Moment[J], after: Moment[J]
) -> list[Difference]:
    """In the state, in whatever else the game shows, and in the notes."""
    states = context.situated(before.state), context.situated(after.state)
    old, new = (
        msgspec.to_builtins(game.shown(state)) | more
        for state, more in zip(states, game.compare(*states, context), strict=True)
    )
    if world := context.world:
        old["date"], new["date"] = (world.date_text(state.day) for state in states)
    for name, kind in _NOTES.items():
        was, now = _notes(kind, before.path), _notes(kind, after.path)
        old[name], new[name] = tuple((was - now).elements()), tuple((now - was).elements())
    found = _compare(old, new, (), ())
    return [replace(each, label=game.leg_word) if each.path == "leg" else each for each in found]


def _notes(kind: type[Noted | SecretNoted], path: Sequence[Commit]) -> Counter[str]:
    return Counter(event.text for event in events_of(path) if isinstance(event, kind))


def parts(value: object) -> dict[str, object] | None:
    """An object's fields, or a list's things by id. None for a value with no named parts."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list | tuple) and all(isinstance(each, dict) and "id" in each for each in value):
        return {each["id"]: each for each in value}
    return None


def _compare(
    before: object, after: object, path: tuple[str, ...], words: tuple[str, ...]
) -> Iterator[Difference]:
    if before == after:
        return
    old, new = parts(before), parts(after)
    if old is None or new is None or old == new:
        yield Difference("/".join(path), ": ".join(words), before, after)
        return
    for key in {**old, **new}:
        name = None if isinstance(before, dict) else _name(new.get(key) or old.get(key))
        label = (*words[:-1], name) if name and path == ("characters",) else (*words, name or key)
        yield from _compare(old.get(key), new.get(key), (*path, key), label)


def _name(thing: object) -> str | None:
    names = (thing.get(key) for key in ("name", "prompt", "text")) if isinstance(thing, dict) else ()
    return next((name for name in names if isinstance(name, str)), None)
