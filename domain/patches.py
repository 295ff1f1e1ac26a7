"""Changes that name some of a value's fields, and leave the rest as they are."""

from collections.abc import Mapping
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import UNSET, Meta, UnsetType

from domain.decoding import decode
from domain.errors import Invalid, Refused
from domain.values import Value

T = TypeVar("T")
V = TypeVar("V", bound=Value)

if TYPE_CHECKING:

    class Patch(Value, Generic[V]): ...

else:

    class Patch:
        """`Patch[Options]` is a struct like `Options` in which any field, at any depth, may be left out."""

        def __class_getitem__(cls, kind):
            return _patch_type(kind)


def patched(value: V, patch: "Patch[V] | None") -> V:
    """Objects and tables of names merge. Anything else that is given, a list or a null too, replaces."""
    if patch is None:
        return value
    merged = _merged(msgspec.to_builtins(value), msgspec.to_builtins(patch))
    try:
        result: V = decode(msgspec.json.encode(merged), type(value), whole="It")
    except Invalid as error:
        raise Refused(f"That change does not fit with what is there already. {error}") from None
    return result


def names(patch: "Patch[V]", field: str) -> bool:
    return getattr(patch, field) is not UNSET


def given(new: T | None, old: T) -> T:
    """For a command's field that is null where it is to stay as it is."""
    return old if new is None else new


def without(things: Mapping[str, T], key: str) -> dict[str, T]:
    return {other: thing for other, thing in things.items() if other != key}


def _merged(old: object, new: object) -> object:
    if isinstance(old, dict) and isinstance(new, dict):
        # A table's names are typed by people, and "survival" means the "Survival" that is there.
        named = {key.casefold() for key in new}
        kept = {key: each for key, each in old.items() if key in new or key.casefold() not in named}
        return kept | {key: _merged(old.get(key), each) for key, each in new.items()}
    return new


@cache
def _patch_type(kind: type[Value]) -> type:
    config = kind.__struct_config__
    return msgspec.defstruct(
        f"{kind.__name__}Patch",
        [(field.name, _field_type(field), UNSET) for field in msgspec.structs.fields(kind)],
        bases=(Value,),
        module=kind.__module__,
        namespace={"__doc__": f"Some fields of `{kind.__name__}`. Whatever is left out stays as it is."},
        kw_only=True,
        tag=config.tag,
        tag_field=config.tag_field,
    )


def _field_type(field: msgspec.structs.FieldInfo) -> object:
    """Its default is told in words, since a client that sent the schema's `default` would reset the field."""
    kind = _deepened(field.type)
    if isinstance(field.default, int):
        notes = [meta.description for meta in getattr(kind, "__metadata__", ()) if meta.description]
        usual = ("on" if field.default else "off") if isinstance(field.default, bool) else field.default
        kind = Annotated[kind, Meta(description=" ".join([*notes[-1:], f"At first it is {usual}."]))]
    return kind | UnsetType


def _deepened(kind: Any) -> Any:
    """An annotation, with patches in place of the structs that it names outright."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return Annotated[(_deepened(arguments[0]), *arguments[1:])]
    if origin in (Union, UnionType):
        return reduce(or_, map(_deepened, arguments))
    return _patch_type(kind) if isinstance(kind, type) and issubclass(kind, Value) else kind
