"""What games share in changing their options on the way: the offer, and the line for chat."""

from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter

from msgspec.structs import asdict, replace

from domain.journey.adjustments import ruling
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import Ruling
from domain.values import Value


def options_proposal(command: Ruling, options: Value, asks: Iterable[Ask], *more: Ask) -> Proposal:
    """The asks name fields of `options`, and get their present values. `more` are taken as they are."""
    filled = (
        replace(ask, field=f"options.{ask.field}", present=attrgetter(ask.field)(options)) for ask in asks
    )
    return ruling(command, "Change the options", *filled, *more, edits=True)


def options_line(before: Value, after: Value, *more: str) -> str:
    changes = "; ".join((*_changes(before, after), *more))
    return f"The options change: {changes}." if changes else "The options stay as they are."


def _changes(before: Value, after: Value) -> Iterator[str]:
    for field, new in asdict(after).items():
        old, name = getattr(before, field), field.replace("_", " ")
        if new == old:
            continue
        if isinstance(new, Value):
            whose = f"{name}'" if name.endswith("s") else f"{name}'s"
            yield from (f"the {whose} {change}" for change in _changes(old, new))
        elif isinstance(new, bool):
            yield f"{name} is {'on' if new else 'off'}"
        elif new is None:
            yield f"{name} is blocked"
        else:
            yield f"{name} is revised" if isinstance(new, Mapping) else f"{name} is {new:g}"
