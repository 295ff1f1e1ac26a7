"""Reading a hex's label, as narration prints it or as someone types it."""

import re
from functools import reduce

from domain.errors import Refused
from domain.land.grid import Hex, Lettering

LABEL_PATTERN = (
    r"^ *(?:([0-9]{2})([0-9]{2})|(-?[0-9]{1,6})[.,] ?(-?[0-9]{1,6})|([A-Za-z]{1,4})[-. ]?([0-9]{1,6})) *$"
)
_LABEL = re.compile(LABEL_PATTERN)


def hex_labelled(text: str, lettering: Lettering | None) -> Hex | None:
    """`0304`, `-03.04` and `3,4` on any map, and `B7` on one with letters. None for what is no label."""
    if not (found := _LABEL.fullmatch(text)):
        return None
    first, second = filter(None, found.groups())
    if not first.isalpha():
        return Hex(int(first), int(second))
    if lettering is None:
        raise Refused(f"{text} is no hex of this map, whose labels are like 0304.")
    return lettered_hex(first, int(second), lettering)


def lettered_hex(letters: str, number: int, lettering: Lettering) -> Hex:
    count = reduce(lambda before, letter: before * 26 + ord(letter) - ord("A") + 1, letters.upper(), 0)
    return Hex(count, number) if lettering.letters == "columns" else Hex(number, count)
