"""How all games put lists, counts and choices in words."""

from collections.abc import Collection, Iterable

from domain.describing import joined
from domain.journey.events import DiceEvent, DiceRolled
from domain.journey.state import Choice, Traveller


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def listed(words: Iterable[str], *, none: str = "none") -> str:
    return joined(list(words) or [none], "and")


def sentence(text: str) -> str:
    """Someone's own words, with a full stop unless they ended them."""
    text = text.strip()
    return text if not text or text.endswith((".", "!", "?", "…", '"', "”")) else f"{text}."


def choices_of(values: Iterable[str]) -> tuple[Choice, ...]:
    """Each labelled with itself: `used_up` as "Used up"."""
    return tuple(Choice(value, value.replace("_", " ").capitalize()) for value in values)


def character_choices(characters: Iterable[Traveller]) -> tuple[Choice, ...]:
    return tuple(Choice(character.id, character.name) for character in characters)


def name_choices(names: Iterable[str]) -> tuple[Choice, ...]:
    """Names that people typed, as they are."""
    return tuple(Choice(name, name) for name in dict.fromkeys(names))


def usual_and_own(usual: Collection[str], own: Iterable[str]) -> tuple[Choice, ...]:
    """The rules' own names, and then those that people typed."""
    return choices_of(usual) + name_choices(name for name in own if name not in usual)


def number_choices(numbers: Iterable[int]) -> tuple[Choice, ...]:
    return name_choices(map(str, numbers))


def faces_text(event: DiceEvent) -> str:
    shown = ", ".join(f"{die.face} on a d{die.sides}" for die in event.dice)
    if not isinstance(event, DiceRolled):
        return shown
    shown += f", {event.modifier:+}" if event.modifier else ""
    return shown + (" (house rule)" if event.house_rule else "")
