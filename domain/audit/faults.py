"""How a check of a log says what is wrong. `verify` hears every fault, and an import stops at the first."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from domain.errors import Invalid

# Hears a fault, as a clause.
Report = Callable[[str], None]


class Unsound(Invalid):
    """The message names the fault, as a clause."""


def refuse(fault: str) -> None:
    raise Unsound(fault) from None


@contextmanager
def reporting(report: Report, place: str) -> Iterator[None]:
    """Turns whatever goes wrong with a log into a fault at a place."""
    try:
        yield
    except Unsound as fault:
        report(f"{place}, {fault}")
    except Exception as error:
        # A fold trusts its events, so those that no rule made can fail in it in any way at all.
        report(f"{place}, the events cannot be replayed ({error!r:.200})")
