"""Reading JSON that the service itself stored. A request's limits do not apply to it."""

from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import asdict, fields

from domain.validation import decoder_for
from domain.values import EVEN_IN_STORAGE

_originals: dict[type, type] = {}


def decode_stored(data: bytes | str | msgspec.Raw, kind: object) -> Any:
    """Raises `msgspec.DecodeError` only if the data has the wrong shape.

    Requests, events and states share their types, and msgspec holds a type to its limits wherever it is
    read. So what is past one is read as a twin of its type that has none, and then built as the real thing.
    """
    try:
        return decoder_for(kind).decode(data)
    except msgspec.ValidationError:
        return _from_twins(decoder_for(without_limits(kind)).decode(data))


def without_limits(kind: Any) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return (
            kind
            if any(each.extra == EVEN_IN_STORAGE for each in arguments[1:])
            else without_limits(arguments[0])
        )
    if origin in (Union, UnionType):
        return reduce(or_, map(without_limits, arguments))
    if isinstance(struct := origin or kind, type) and issubclass(struct, Struct):
        return _twin(kind, struct)
    return kind if origin in (None, Literal) else origin[tuple(map(without_limits, arguments))]


@cache
def _twin(kind: Any, struct: type[Struct]) -> type:
    """`kind` is `struct` with its type arguments, if it takes any."""
    config = struct.__struct_config__
    twin = msgspec.defstruct(
        struct.__name__,
        [
            (field.name, without_limits(field.type), msgspec.NODEFAULT if field.required else UNSET)
            for field in fields(kind)
        ],
        kw_only=True,
        rename={field.name: field.encode_name for field in fields(kind)},
        tag=config.tag,
        tag_field=config.tag_field,
        array_like=config.array_like,
        forbid_unknown_fields=config.forbid_unknown_fields,
    )
    _originals[twin] = struct
    return twin


def _from_twins(value: Any) -> Any:
    if original := _originals.get(type(value)):
        return original(
            **{name: _from_twins(each) for name, each in asdict(value).items() if each is not UNSET}
        )
    if isinstance(value, dict):
        return {key: _from_twins(each) for key, each in value.items()}
    return type(value)(map(_from_twins, value)) if type(value) in (tuple, list) else value
