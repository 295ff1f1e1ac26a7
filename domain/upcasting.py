"""How stored events evolve: a commit notes the version that wrote it, and upcasters bring it up to date."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

import msgspec

# Changes one event, as plain JSON, in place. It may give it another `type`, but not another audience.
Upcaster = Callable[[dict[str, Any]], None]


class Upcasters:
    """Events begin at version 1, and are written at the highest version that any upcaster leads to."""

    def __init__(self) -> None:
        self.version = 1
        self._steps: defaultdict[int, dict[str, Upcaster]] = defaultdict(dict)

    def to(self, version: int, tag: str) -> Callable[[Upcaster], Upcaster]:
        def register(upcaster: Upcaster) -> Upcaster:
            self._steps[version][tag] = upcaster
            self.version = max(self.version, version)
            return upcaster

        return register

    def upcast(self, stored: bytes, version: int) -> bytes:
        """A commit's events as today's version would have written them."""
        if version > self.version:
            raise msgspec.DecodeError(f"Its events are of version {version}, from a newer Cairnway")
        for later in range(version + 1, self.version + 1):
            steps = self._steps[later]
            if any(tag.encode() in stored for tag in steps):
                stored = _changed(stored, steps)
        return stored


def _changed(stored: bytes, steps: dict[str, Upcaster]) -> bytes:
    events = msgspec.json.decode(stored, type=list[dict[str, Any]])
    try:
        for event in events:
            if upcaster := steps.get(event["type"]):
                upcaster(event)
    except (LookupError, TypeError, AttributeError) as error:
        raise msgspec.DecodeError("An event is not in the form of its version") from error
    return msgspec.json.encode(events)


UPCASTERS = Upcasters()
