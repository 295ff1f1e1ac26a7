"""The service's dice and ids, from the system's secure generator, and its clock."""

import secrets
from datetime import UTC, datetime

from domain.timeline.commits import CommitBuilder

_ID_DIGITS = 20
_IDS_AT_ONCE = 256

_minted: list[str] = []


def throw(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def mint() -> str:
    """Drawn in bulk, since a command takes several and each draw is a system call."""
    while True:
        try:
            return _minted.pop()
        except IndexError:
            digits = secrets.token_hex(_ID_DIGITS * _IDS_AT_ONCE // 2)
            _minted.extend([digits[at : at + _ID_DIGITS] for at in range(0, len(digits), _ID_DIGITS)])


def builder_after(position: int, public_position: int) -> CommitBuilder:
    return CommitBuilder(position, public_position, datetime.now(UTC), mint, stamp=int(mint()[:15], 16))
