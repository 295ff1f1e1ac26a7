"""Plain lists: a result on each line, with or without its range in front."""

import re
from collections.abc import Sequence

from api.tablefiles.drafts import DASHES, Drafts, Entry
from api.tablefiles.grids import entry_of
from api.tablefiles.ranges import add_ranged, dice_in, mostly_follow_on, range_in

Lines = Sequence[tuple[int, str]]

MARKER = re.compile(r"(?:[-*+•]|[0-9]{1,6}[.)])\s+")
NUMBERED = re.compile(
    rf"([0-9]{{1,7}}(?: ?[{DASHES}] ?[0-9]{{1,7}}|\+)?)[.):]?(?:\s+[{DASHES}])?\s+(.*)", re.DOTALL
)


def read_list(drafts: Drafts, title: str, lines: Lines) -> None:
    """Above numbered lines there may be a name, with its dice, and a description after `###`."""
    found = [NUMBERED.fullmatch(text) for _, text in lines[:3]]
    first = next((index for index, each in enumerate(found) if each), 0)
    whole, wrapped = _unwrapped(lines[first:])
    above, rows = [text for _, text in lines[:first]], _ranged(whole) if len(wrapped) < len(whole) else []
    if not rows:
        _read_evenly(drafts, title, lines)
        return
    heading = above.pop(0) if above and not above[0].startswith("###") else ""
    dice = dice_in(heading)
    name = heading[len(dice) :] if dice and heading.lower().startswith(dice) else heading
    about = "\n".join(text.removeprefix("###").strip() for text in above)
    name = drafts.name_for(name.strip("#: ") or title)
    for line in wrapped:
        drafts.remarks.add("assumed", line, name, "It has no number, so it goes on with the row above.")
    add_ranged(drafts, name, lines[0][0], dice, rows, about)


def _unwrapped(lines: Lines) -> tuple[Lines, list[int]]:
    """Text that is copied from a page keeps its line breaks. With the lines that were joined on."""
    rows, wrapped = list[tuple[int, list[str]]](), list[int]()
    for line, text in lines:
        if rows and not NUMBERED.fullmatch(text):
            wrapped.append(line)
            rows[-1][1].append(text)
        else:
            rows.append((line, [text]))
    return [(line, " ".join(parts)) for line, parts in rows], wrapped


def _read_evenly(drafts: Drafts, title: str, lines: Lines) -> None:
    line, first = lines[0]
    if first.startswith("# "):
        title, lines = first[2:], lines[1:]
    name = drafts.name_for(title)
    drafts.remarks.add("assumed", line, name, "Each line of the list is a row, as likely as any other.")
    drafts.weighted(name, line, [(1, entry_of(at, _without_marker(text))) for at, text in lines])


def _without_marker(text: str) -> str:
    return text[marker.end() :] if (marker := MARKER.match(text)) else text


def _ranged(lines: Lines) -> list[tuple[range, Entry]]:
    """Empty unless the numbers are a roll's, which those of "3 goblins" and "2 wolves" are not."""
    rows = [
        (span, entry_of(line, each[2]))
        for line, text in lines
        if (each := NUMBERED.fullmatch(text)) and (span := range_in(each[1])) is not None
    ]
    return rows if len(rows) == len(lines) and mostly_follow_on([span for span, _ in rows]) else []
