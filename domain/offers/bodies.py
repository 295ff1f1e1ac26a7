"""A command as JSON, whose fields asks name by dotted paths."""

from typing import Any

import msgspec

from domain.journey.commands import Command


def body_of(command: Command) -> dict[str, object]:
    """By way of JSON, so that its tuples become lists, which can be changed."""
    return msgspec.json.decode(msgspec.json.encode(command), type=dict[str, object])


def put(holder: Any, field: str, value: object) -> None:
    *path, last = (int(key) if key.isdigit() else key for key in field.split("."))
    for key in path:
        if isinstance(key, str) and not holder.get(key):
            holder[key] = {}
        holder = holder[key]
    holder[last] = value
