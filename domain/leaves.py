"""Nested JSON objects, taken one value at a time. People type some of the keys, so case does not count."""

from collections.abc import Iterator

import msgspec

from domain.values import Value

Path = tuple[str, ...]


def as_object(value: Value) -> dict[str, object]:
    """Without its tag."""
    fields = msgspec.json.decode(msgspec.json.encode(value), type=dict[str, object])
    fields.pop(value.__struct_config__.tag_field or "", None)
    return fields


def leaves(tree: dict[str, object], under: Path = ()) -> Iterator[tuple[Path, object]]:
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from leaves(value, (*under, key))
        else:
            yield (*under, key), value


def differing(one: dict[str, object], other: dict[str, object]) -> list[Path]:
    first, second = dict(leaves(one)), dict(leaves(other))
    return [path for path in first | second if first.get(path, ...) != second.get(path, ...)]


def with_value(tree: dict[str, object], path: Path, value: object) -> dict[str, object]:
    """`msgspec.UNSET` takes the value out."""
    key = next((key for key in tree if key.casefold() == path[0].casefold()), path[0])
    if path[1:]:
        inner = tree.get(key)
        value = with_value(inner if isinstance(inner, dict) else {}, path[1:], value)
    return {name: each for name, each in (tree | {key: value}).items() if each is not msgspec.UNSET}
