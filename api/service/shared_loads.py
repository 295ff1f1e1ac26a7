"""Letting all who want the same thing at once share one load of it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class SharedLoads(dict[K, "V | asyncio.Task[V]"]):
    """What has been loaded, or is being loaded. A load that fails is forgotten."""

    async def load(self, key: K, load: Callable[[], Coroutine[Any, Any, V]]) -> V:
        if key not in self:
            self[key] = asyncio.create_task(load())
        task = self[key]
        if not isinstance(task, asyncio.Task):
            return task
        try:
            value: V = await asyncio.shield(task)
        except Exception:
            if self.get(key) is task:
                del self[key]
            raise
        if self.get(key) is task:
            self[key] = value
        return value

    def put(self, key: K, value: V) -> None:
        """As the newest. It takes the place of a load that is under way."""
        self.pop(key, None)
        self[key] = value

    def loaded(self, key: K) -> V | None:
        found = self.get(key)
        return None if isinstance(found, asyncio.Task) else found
