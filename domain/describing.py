"""What a type takes, in words: "a whole number from 0 to 99"."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from msgspec import inspect

from domain.values import IN_WORDS


@cache
def type_info(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def describe(kind: object) -> str:
    """That a field may also be null goes without saying."""
    return _in_words(type_info(kind))


def joined(words: Iterable[str], conjunction: str) -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def either(words: Iterable[object]) -> str:
    return joined(dict.fromkeys(map(str, words)), "or")


def one_of(choices: Iterable[object]) -> str:
    listed = list(choices)
    return f"one of {either(listed)}" if len(listed) > 1 else f"to be {listed[0]}"


def _in_words(info: inspect.Type) -> str:
    match info:
        case inspect.Metadata():
            return (info.extra or {}).get(IN_WORDS) or _in_words(info.type)
        case inspect.UnionType():
            kinds = (_in_words(each) for each in info.types if not isinstance(each, inspect.NoneType))
            return ", or ".join(dict.fromkeys(kinds))
        case inspect.LiteralType():
            return one_of(info.values)
        case inspect.EnumType():
            return one_of(each.value for each in info.cls)
        case inspect.CollectionType():
            return f"a list{_size(info, 'item')}"
        case inspect.DictType():
            return f"an object{_size(info, 'field')}, in which each name is {_in_words(info.key_type)}"
        case inspect.StructType():
            return "an object"
    return _scalar_in_words(info)


def _scalar_in_words(info: inspect.Type) -> str:
    match info:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(multiple_of=int(step), ge=int(least), le=int(most)) if most <= 12 * step:
            return one_of(number for number in range(least, most + 1) if number % step == 0)
        case inspect.IntType():
            return f"a whole number{_bounds(info)}"
        case inspect.FloatType():
            return f"a number{_bounds(info)}"
        case inspect.StrType():
            return f"text{_size(info, 'character')}{' in the documented form' if info.pattern else ''}"
    return "a value of the documented kind"


def _bounds(info: inspect.IntType | inspect.FloatType) -> str:
    limits = {"of at least": info.ge, "above": info.gt, "of at most": info.le, "below": info.lt}
    words = [f" {bound} {limit:,}" for bound, limit in limits.items() if limit is not None]
    if info.ge is not None and info.le is not None:
        words = [f" from {info.ge:,} to {info.le:,}"]
    return " and".join(words) + (f" that divides by {info.multiple_of}" if info.multiple_of else "")


def _size(info: inspect.CollectionType | inspect.DictType | inspect.StrType, unit: str) -> str:
    least, most = info.min_length, info.max_length
    if not least and most is None:
        return ""
    amount = (
        f"at least {least:,}" if most is None else f"{least:,} to {most:,}" if least else f"at most {most:,}"
    )
    return f" of {amount} {unit}{'' if (most or least) == 1 else 's'}"


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
