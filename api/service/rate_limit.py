"""Rate limits by token and by address, shared by an instance's workers with no round trip."""

import asyncio
import math
import mmap
import time
from ipaddress import IPv6Address, ip_address, ip_network
from pathlib import Path

from api.service.credentials import digest
from api.service.errors import Busy

# A caller's slot is the first five hex digits of their hash; one pair of callers in a million shares one.
_DIGITS = 5
_BYTES = 8 * 16**_DIGITS
_RULES = {
    "tokens": "A token may send {:g} requests a second",
    "strangers": "With no valid token, an address may send {:g} requests a second",
    "files": "For files, an address may send {:g} requests a second",
    "webhooks": "This campaign's webhooks have been added, tested or resumed too often",
}


class RateLimit:
    """The generic cell rate algorithm: a slot holds the time at which its allowance will be whole again.

    The allowance is `burst_seconds` of requests. Workers map one file and take no lock, so two requests in
    the same microsecond may count as one.
    """

    def __init__(
        self, per_second: float, shared: Path | None = None, *, name: str = "tokens", burst_seconds: float = 1
    ) -> None:
        self._refusal = f"{_RULES[name].format(per_second)}; wait, and send this again."
        self._step = 1 / per_second if per_second else 0
        self._burst = max(burst_seconds - self._step, 0) + 1e-6
        self._whole_at = memoryview(_map(shared / name) if shared else mmap.mmap(-1, _BYTES)).cast("d")

    def charge(self, caller_hash: str) -> None:
        if not self._step:
            return
        slot, now = _slot(caller_hash), time.monotonic()
        owed = max(self._whole_at[slot] - now, 0)
        if owed > self._burst:
            raise Busy(self._refusal, math.ceil(owed - self._burst))
        self._whole_at[slot] = now + owed + self._step

    def refund(self, caller_hash: str) -> None:
        self._whole_at[_slot(caller_hash)] -= self._step


class AddressLimits:
    """For requests with no valid token. Both follow from a token's rate, and are off when that is."""

    def __init__(self, per_second: float, shared: Path | None = None) -> None:
        self.strangers = RateLimit(per_second / 5, shared, name="strangers", burst_seconds=5)
        # The page is over a hundred files, and a whole table may open it from one address.
        self.files = RateLimit(per_second, shared, name="files", burst_seconds=20)
        # Addresses past their limit share one connection, to find out whether a token is valid after all.
        self.looking_up = asyncio.Lock()


def source_of(address: str) -> str:
    """A home has one IPv4 address, but a whole /64 of IPv6."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return digest(address)
    if isinstance(parsed, IPv6Address):
        return digest(str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False)))
    return digest(address)


def _slot(caller_hash: str) -> int:
    return int(caller_hash[:_DIGITS], 16)


def _map(path: Path) -> mmap.mmap:
    with path.open("a+b") as file:
        file.truncate(_BYTES)
        return mmap.mmap(file.fileno(), _BYTES)
