"""Why a value does not fit its type, as a sentence for people and a pointer for programs.

msgspec alone judges what fits. This only asks it about ever smaller parts, and reads none of its messages.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from itertools import islice, repeat
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec
from msgspec import inspect

from domain.describing import describe, either, one_of, type_info
from domain.values import ID_TYPES, MAX_NAME, Value

# PostgreSQL cannot store one.
HOLDS_NUL = "cannot hold a NUL character"


class PathPart(Value):
    """One key or index on the way into a value. Its `words` never quote an id."""

    key: str
    words: str
    in_collection: bool = False


class Fault(Value):
    """`complaint` follows the field's name, as in "needs true or false"."""

    path: tuple[PathPart, ...]
    complaint: str

    @property
    def pointer(self) -> str:
        return "".join("/" + part.key.replace("~", "~0").replace("/", "~1") for part in self.path)

    def within(self, path: Iterable[PathPart]) -> "Fault":
        return Fault((*path, *self.path), self.complaint)

    def sentence(self, whole: str) -> str:
        """`whole` names the value, in case no part of it is at fault."""
        names: list[str] = []
        for part in self.path:
            names.append(f"{part.words} of {names.pop()}" if part.in_collection and names else part.words)
        *around, subject = [name for name in names if name] or [whole]
        place = f" (in {', '.join(around)})" if around else ""
        return f"{subject[:1].upper()}{subject[1:]} {self.complaint}{place}."


def field_part(name: str) -> PathPart:
    words = (word.upper() if word in ("gm", "vtt") else word for word in name[:MAX_NAME].split("_"))
    return PathPart(name[:MAX_NAME], " ".join(words))


def item_part(index: int) -> PathPart:
    return PathPart(str(index), f"item {index + 1}", in_collection=True)


def not_among(known: Collection[str]) -> str:
    return f"is not known here; {f'use {either(known)}' if known else 'this takes none'}"


@cache
def decoder_for(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def find_fault(value: object, kind: object, *, strict: bool = True) -> Fault:
    """For plain JSON values that msgspec has refused as a `kind`. Unless `strict`, "3" may stand for 3."""
    if isinstance(value, str) and "\0" in value:
        return Fault((), HOLDS_NUL)
    structs = [each for each in _members(kind) if isinstance(each, type) and issubclass(each, msgspec.Struct)]
    if structs and isinstance(value, dict):
        struct = _pick(structs, value)
        if isinstance(struct, Fault):
            return struct
        if fault := _wrong_field(struct, value):
            return fault
        children = _fields_of(struct, value)
    else:
        children = _items_of(kind, value)
    for part, child, child_kind in children:
        if not _fits(child, child_kind, strict=strict):
            return find_fault(child, child_kind, strict=strict).within((part,))
    return Fault((), f"needs {describe(kind)}")


_Child = tuple[PathPart, object, object]


def _fits(value: object, kind: object, *, strict: bool) -> bool:
    try:
        if strict:
            decoder_for(kind).decode(msgspec.json.encode(value))
        else:
            msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _members(kind: object) -> Iterator[Any]:
    if get_origin(kind) is Annotated:
        yield from _members(get_args(kind)[0])
    elif get_origin(kind) in (Union, UnionType):
        for each in get_args(kind):
            yield from _members(each)
    else:
        yield kind


def _pick(structs: list[type[msgspec.Struct]], value: dict[str, object]) -> type[msgspec.Struct] | Fault:
    """The struct that a value's tag names. A lone one needs no tag."""
    tag_field = structs[0].__struct_config__.tag_field
    if tag_field is None or (len(structs) == 1 and tag_field not in value):
        return structs[0]
    for struct in structs:
        if struct.__struct_config__.tag == value.get(tag_field):
            return struct
    return Fault((field_part(tag_field),), f"needs {one_of(each.__struct_config__.tag for each in structs)}")


def _wrong_field(struct: type[msgspec.Struct], value: dict[str, object]) -> Fault | None:
    config, fields = struct.__struct_config__, _fields(struct)
    for name in value if config.forbid_unknown_fields else ():
        if name not in fields and name != config.tag_field:
            return Fault((PathPart(name[:MAX_NAME], f'"{name[:MAX_NAME]}"'),), not_among(fields))
    for name, field in fields.items():
        if field.required and name not in value:
            return Fault((field_part(name),), f"is missing, and needs {describe(field.type)}")
    return None


def _fields_of(struct: type[msgspec.Struct], value: dict[str, object]) -> Iterator[_Child]:
    fields = _fields(struct)
    return ((field_part(name), each, fields[name].type) for name, each in value.items() if name in fields)


def _items_of(kind: object, value: object) -> Iterator[_Child]:
    """No further than one past a collection's limit, so that a huge one is refused quickly."""
    if not isinstance(value, list | dict):
        return
    most = _longest(type_info(kind), len(value)) + 1
    for member in _members(kind):
        origin, inner = get_origin(member), get_args(member)
        if isinstance(value, dict) and origin is dict:
            for key, each in islice(value.items(), most):
                by_id = inner[0] in ID_TYPES
                yield PathPart(key[:MAX_NAME], "an entry" if by_id else key[:MAX_NAME], by_id), each, inner[1]
        elif isinstance(value, list) and origin in (list, tuple):
            kinds = repeat(inner[0]) if origin is list or ... in inner else inner
            yield from zip(map(item_part, range(most)), value, kinds, strict=False)


def _longest(info: inspect.Type, otherwise: int) -> int:
    match info:
        case inspect.Metadata():
            return _longest(info.type, otherwise)
        case inspect.UnionType():
            return min(_longest(each, otherwise) for each in info.types)
        case inspect.CollectionType() | inspect.DictType() if info.max_length is not None:
            return info.max_length
    return otherwise


@cache
def _fields(struct: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(struct)}
