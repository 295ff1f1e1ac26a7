"""Letting all who want the same thing at once share one load of it."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class SharedLoads(dict[K, "asyncio.Future[V]"]):
    """What has been loaded, or is being loaded. A load that fails is forgotten."""

    async def load(self, key: K, load: Callable[[], Coroutine[Any, Any, V]]) -> V:
        future = self.get(key) or self.setdefault(key, asyncio.create_task(load()))
        try:
            return await (future if future.done() else asyncio.shield(future))
        except Exception:
            if self.get(key) is future:
                del self[key]
            raise

    def put(self, key: K, value: V) -> None:
        """As the newest. It takes the place of a load that is under way."""
        self.pop(key, None)
        self[key] = asyncio.get_running_loop().create_future()
        self[key].set_result(value)

    def loaded(self, key: K) -> V | None:
        future = self.get(key)
        return future.result() if future and future.done() and not future.exception() else None
