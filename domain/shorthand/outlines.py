"""Where in a type of body there can be shorthand."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from msgspec import inspect

from domain.describing import type_info
from domain.land.grid import Direction, Hex
from domain.timeline.commits import Call
from domain.values import NAMES_A_CHARACTER

Meaning = Literal["hex", "direction", "character"]

# More items than a body can hold.
_MANY = 2**30


@dataclass(slots=True)
class Outline:
    """One place in a body: what a text there may mean, and the places within it that lead to any."""

    meanings: set[Meaning] = field(default_factory=set)
    fields: dict[str, "Outline"] = field(default_factory=dict)
    keys: "Outline | None" = None
    items: "Outline | None" = None
    longest: int = 0
    # Then its `body` has the outline of the command that it names.
    is_call: bool = False


@cache
def outline_of(kind: Any) -> Outline | None:
    return _outlined(None, type_info(kind), ())


def _outlined(outline: Outline | None, info: inspect.Type, within: tuple[type, ...]) -> Outline | None:
    """Adds to `outline`, since the members of a union share their place."""
    outline = outline or Outline()
    match info:
        case inspect.Metadata() if NAMES_A_CHARACTER in (info.extra_json_schema or {}):
            outline.meanings.add("character")
        case inspect.Metadata():
            _outlined(outline, info.type, within)
        case inspect.UnionType():
            for each in info.types:
                _outlined(outline, each, within)
        case inspect.EnumType() if info.cls is Direction:
            outline.meanings.add("direction")
        case inspect.CollectionType():
            _add_items(outline, info.item_type, info.max_length, within)
        case inspect.DictType():
            outline.keys = _outlined(outline.keys, info.key_type, within)
            _add_items(outline, info.value_type, info.max_length, within)
        case inspect.StructType() if info.cls not in within:
            _add_struct(outline, info, (*within, info.cls))
    return outline if outline != Outline(longest=outline.longest) else None


def _add_items(outline: Outline, info: inspect.Type, longest: int | None, within: tuple[type, ...]) -> None:
    outline.items = _outlined(outline.items, info, within)
    outline.longest = max(outline.longest, longest or _MANY)


def _add_struct(outline: Outline, info: inspect.StructType, within: tuple[type, ...]) -> None:
    if info.cls is Hex:
        outline.meanings.add("hex")
    outline.is_call |= info.cls is Call
    for each in info.fields:
        if inner := _outlined(outline.fields.get(each.encode_name), each.type, within):
            outline.fields[each.encode_name] = inner
