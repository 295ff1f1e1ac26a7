"""Reading a hex's label, as narration prints it or as someone types it."""

import re
from functools import reduce

from domain.land.grid import Hex, Lettering

_NUMBERED = re.compile(r"(\d\d)(\d\d)|(-?\d{1,6})[.,] ?(-?\d{1,6})", re.ASCII)
_LETTERED = re.compile(r"([A-Za-z]{1,5})[-. ]?(\d{1,6})", re.ASCII)


def hex_labelled(text: str, lettering: Lettering | None) -> Hex | None:
    """`0304`, `-03.04` and `3,4` on any map, and `B7` on one with letters."""
    if found := _NUMBERED.fullmatch(text.strip()):
        return Hex(int(found[1] or found[3]), int(found[2] or found[4]))
    if lettering and (found := _LETTERED.fullmatch(text.strip())):
        return lettered_hex(found[1], int(found[2]), lettering)
    return None


def lettered_hex(letters: str, number: int, lettering: Lettering) -> Hex:
    count = reduce(lambda before, letter: before * 26 + ord(letter) - ord("A") + 1, letters.upper(), 0)
    return Hex(count, number) if lettering.letters == "columns" else Hex(number, count)
