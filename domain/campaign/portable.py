"""A plan for another campaign, where this one's ids and dates mean nothing."""

from functools import cache
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields

from domain.journey.commands import Plan
from domain.values import ID_TYPES, Value

# These make sense only beside a world.
_OF_A_WORLD = ("date", "even_if_away")


class Portable(Value):
    """`left_out` names the fields that are back at their defaults, at any depth."""

    plan: Plan
    left_out: tuple[str, ...]


def portable(plan: Plan) -> Portable:
    """It goes by the fields' types, so it holds for any game's plan."""
    left_out: list[str] = []
    return Portable(_without_ids(plan, left_out), tuple(dict.fromkeys(left_out)))


def _without_ids(value: Any, left_out: list[str]) -> Any:
    if isinstance(value, tuple):
        return tuple(_without_ids(each, left_out) for each in value)
    if not isinstance(value, Struct):
        return value
    kept, with_ids = {}, _fields_with_ids(type(value))
    for name in value.__struct_fields__:
        each = getattr(value, name)
        if _is_local(value, name, with_ids.get(name)):
            left_out.append(name)
        else:
            kept[name] = _without_ids(each, left_out)
    return type(value)(**kept)


def _is_local(owner: Struct, name: str, words: frozenset[str] | None) -> bool:
    value = getattr(owner, name)
    if not value:
        return False
    if words is None:
        return isinstance(owner, Plan) and name in _OF_A_WORLD
    if isinstance(value, tuple):
        return isinstance(value[0], str)
    return value not in words


@cache
def _fields_with_ids(struct: type[Struct]) -> dict[str, frozenset[str]]:
    """Each with the words that it takes in place of ids, such as "everyone"."""
    parts = {field.name: _parts(field.type) for field in fields(struct)}
    return {
        name: frozenset(each for each in its if isinstance(each, str))
        for name, its in parts.items()
        if any(each in ID_TYPES for each in its)
    }


def _parts(kind: object) -> list[object]:
    return [kind, *(part for each in get_args(kind) for part in _parts(each))]
