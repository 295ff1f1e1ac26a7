"""Reading JSON that someone sent, strictly: no unknown fields, and no "3" for 3."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from domain.errors import Invalid, Unreadable
from domain.validation import HOLDS_NUL, Fault, PathPart, decoder_for, field_part, find_fault, item_part

_LONGEST_EXPLAINED = 4 * 2**20


def decode(
    data: bytes | msgspec.Raw, kind: object, *, whole: str = "The body", within: Sequence[PathPart] = ()
) -> Any:
    """`whole` is what a refusal calls `data`, and `within` is the way to it in a larger body."""
    try:
        value = _decode(data, kind)
        if not isinstance(value, Fault) and rb"\u0000" in bytes(data):
            value = next(_nuls(msgspec.to_builtins(value, builtin_types=[msgspec.Raw]), ()), value)
    except msgspec.ValidationError:
        value = Fault((), "has a number that is too large")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        place = f", at byte {byte:,}" if (byte := breaking_point(error)) is not None else ""
        raise Unreadable(f"{whole} is not JSON in UTF-8: {how_it_breaks(error)}{place}.") from None
    if isinstance(value, Fault):
        fault = value.within(within)
        raise Invalid(fault.sentence(whole), fault.pointer)
    return value


def has_field(data: bytes, name: str) -> bool:
    """False too for what is no JSON object."""
    try:
        return name in decoder_for(dict[str, msgspec.Raw]).decode(data)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return False


def breaking_point(error: Exception) -> int | None:
    """The byte at which some text stops being JSON, where msgspec says."""
    found = re.search(r" \(byte (\d+)\)$", str(error))
    return int(found[1]) if found else None


def how_it_breaks(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    # msgspec gives no place for either of these.
    return (
        "it is cut short, or has a broken character" if breaking_point(error) is None else "it is malformed"
    )


def why_unreadable(data: bytes | str | msgspec.Raw, kind: object) -> str:
    """A sentence about part of a file that msgspec has refused. A huge one is not looked into."""
    if len(data) > _LONGEST_EXPLAINED:
        return "It is not in the documented form."
    try:
        return find_fault(msgspec.json.decode(data), kind).sentence("It")
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return "It is not JSON that can be read."


def _decode(data: bytes | msgspec.Raw, kind: object) -> Any:
    decoder = decoder_for(kind)
    try:
        return decoder.decode(data)
    except msgspec.ValidationError as error:
        # To JSON Schema 8.0 is an integer, and a language with one type of number may write it so.
        plain, met_a_float = _whole_numbers.decode(data), "got `float`" in str(error)
    try:
        value = decoder.decode(msgspec.json.encode(plain))
    except msgspec.ValidationError:
        return find_fault(plain, kind)
    # If no number was at fault, then it was a repeated field's earlier value, which `plain` has lost.
    return value if met_a_float else Fault((), "gives a field twice")


def _number(text: str) -> int | float:
    """1e308 stays as it is, since its digits would make a body fifty times as long."""
    number = float(text)
    if math.isinf(number):
        raise ValueError("Number out of range")
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


_whole_numbers = msgspec.json.Decoder(float_hook=_number)


def _nuls(value: object, path: tuple[PathPart, ...]) -> Iterator[Fault]:
    if isinstance(value, str) and "\0" in value:
        yield Fault(path, HOLDS_NUL)
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _nuls(key, path)
            yield from _nuls(each, (*path, field_part(key)))
    elif isinstance(value, list | tuple):
        for index, each in enumerate(value):
            yield from _nuls(each, (*path, item_part(index)))
