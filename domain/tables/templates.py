"""The words of a row: text, and brackets that are rolled. A backslash makes a bracket or a bar plain."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

MAX_NESTING = 20

_SPECIAL = re.compile(r"[\\\[\]|]")
_TOKEN = re.compile(r"(\\[\\\[\]|]|[\[\]|])")
_DICE = re.compile(r"[-+(\s]*(?:(?:min|max)\s*\([-+(\s]*|[0-9]+\s*[-+*x,]\s*)*[0-9]*d[0-9%]", re.IGNORECASE)


class Bracket(NamedTuple):
    """With several `options` it picks one. A single one is dice or a table's name, once it is filled in."""

    options: list["Template"]

    @property
    def name(self) -> str | None:
        """What it says, if that needs no roll."""
        first, *others = self.options
        words = [part for part in first if isinstance(part, str)]
        return None if others or len(words) < len(first) else "".join(words)


Template: TypeAlias = list[str | Bracket]


def escaped(text: str) -> str:
    """A template that says just this."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def looks_like_dice(words: str) -> bool:
    return _DICE.match(words) is not None


def template_of(text: str) -> Template:
    """Any text is one: a bracket without its partner, or too deep, is plain."""
    whole: Template = []
    open_brackets, current = list[Bracket](), whole
    tokens = _TOKEN.split(text)
    paired = _paired(tokens)
    for index, token in enumerate(tokens):
        if index in paired and token == "[":
            current.append(bracket := Bracket([[]]))
            open_brackets.append(bracket)
        elif index in paired:
            open_brackets.pop()
        elif token == "|" and open_brackets:
            open_brackets[-1].options.append([])
        elif token:
            current.append(token[-1] if index % 2 else token)
        current = open_brackets[-1].options[-1] if open_brackets else whole
    return whole


def _paired(tokens: list[str]) -> set[int]:
    paired, opened = set[int](), list[int]()
    for index in range(1, len(tokens), 2):
        if tokens[index] == "[":
            opened.append(index)
        elif tokens[index] == "]" and opened:
            start = opened.pop()
            if len(opened) < MAX_NESTING:
                paired |= {start, index}
    return paired


def names_in(template: Template, *, sure: bool = True) -> Iterator[tuple[str, bool]]:
    """What its brackets name, with whether each is `sure` to be rolled."""
    for bracket in template:
        if isinstance(bracket, str):
            continue
        if (name := bracket.name) is not None:
            yield name, sure
        else:
            for option in bracket.options:
                yield from names_in(option, sure=sure and len(bracket.options) == 1)
