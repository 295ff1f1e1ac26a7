"""Filling in an offer's body, whose fields its asks name by dotted paths."""

from typing import Any


def put(holder: Any, field: str, value: object) -> None:
    *path, last = (int(key) if key.isdigit() else key for key in field.split("."))
    for key in path:
        if isinstance(key, str) and not holder.get(key):
            holder[key] = {}
        holder = holder[key]
    holder[last] = value
