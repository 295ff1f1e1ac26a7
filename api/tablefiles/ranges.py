"""Ranges as people write them, and the dice that go with them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from api.mapfiles.report import quoted
from api.tablefiles.drafts import DASHES, Drafts, Entry
from domain.dice import MAX_SIDES
from domain.errors import Invalid
from domain.tables.notation import BadNotation, parse

# The end of a range such as "12+", until the dice are known.
_OPEN = 10**12
_LONGEST = 40
_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20, 100)

_PLAIN = str.maketrans(dict.fromkeys(DASHES + "~", "-") | {"≤": "<=", "≥": ">=", "%": "", "'": ""})
_NUMBER = r"([-+]?[0-9]{1,10})(?:\.0+)?"
_CLOSED = re.compile(rf"{_NUMBER}(?:(?:--?|to|\.\.\.?|…){_NUMBER})?[.):]?")
_LISTED = re.compile(r"[0-9]{1,10}(?:(?:,|/|or|,or|&)[0-9]{1,10})+")
_UPWARDS = re.compile(rf"(>=?){_NUMBER}|(){_NUMBER}(?:\+|(?:or|and)(?:more|higher|above|over|up|greater))")
_DOWNWARDS = re.compile(rf"(<=?|upto){_NUMBER}|(){_NUMBER}(?:-|(?:or|and)(?:less|lower|below|under|fewer))")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DATE = re.compile(
    rf"\d\d?[-. ]+{_MONTH}\.?(?:[- ]\d+)?|{_MONTH}[- ]\d\d?|(?:\d\d?[/.]){{2}}\d{{2,4}}|\d{{4}}-\d\d-\d\d.*",
    re.IGNORECASE,
)
_DIE = r"[0-9]{0,3}d(?:[0-9]{1,7}|%)(?:[kd][hl][0-9]?)?"
_DICE = re.compile(rf"(?<!\w){_DIE}(?: ?[-+x*] ?(?:{_DIE}|[0-9]{{1,4}})){{0,5}}(?![^\W_])", re.IGNORECASE)


def range_in(cell: str) -> range | None:
    """`00` is 100, also in `97-00`."""
    return _range_in(cell) if len(cell) <= _LONGEST else None


@lru_cache(maxsize=4_096)
def _range_in(cell: str) -> range | None:
    text = "".join(cell.lower().translate(_PLAIN).split())
    if found := _CLOSED.fullmatch(text):
        first, last = found[1], found[2] or found[1]
        low, high = int(first), int(last)
        if high == 0 and (low > 0 or (not found[2] and last.startswith("00"))):
            high = 10 ** max(len(last), len(str(low)))
        return range(low if found[2] else high, high + 1)
    if _LISTED.fullmatch(text):
        numbers = [int(each) for each in re.findall(r"[0-9]+", text)]
        span = range(numbers[0], numbers[0] + len(numbers))
        return span if numbers == list(span) else None
    if found := _UPWARDS.fullmatch(text):
        return range(int(found[2] or found[4]) + (found[1] == ">"), _OPEN)
    if found := _DOWNWARDS.fullmatch(text):
        return range(-_OPEN, int(found[2] or found[4]) + (found[1] != "<"))
    return None


def is_date(cell: str) -> bool:
    return _DATE.fullmatch(cell) is not None


def refuse_date(cell: str, line: int) -> None:
    if is_date(cell):
        raise Invalid(
            f"Line {line}: {quoted(cell)} is a date, which a spreadsheet has made of a range such as 1-2."
            " Format that column as text, and type the range again."
        )


def dice_in(heading: str) -> str | None:
    found = _DICE.search(heading[:200])
    return found[0].lower().replace(" ", "") if found and can_roll(found[0]) else None


def can_roll(dice: str) -> bool:
    try:
        return bool(parse(dice).sides)
    except BadNotation:
        return False


def follow_on(spans: Sequence[range]) -> bool:
    """Whether each starts where the last ended, as the totals of some dice do. A d66 has 21 after 16."""
    return all(
        after.start == before.stop or (before.stop % 10 == 7 and after.start == before.stop + 4)
        for before, after in pairwise(spans)
    )


def mostly_follow_on(spans: Sequence[range]) -> bool:
    """As the ranges of a table with a few mistakes do."""
    return sum(map(follow_on, pairwise(spans))) >= max(1, len(spans) // 2)


def add_ranged(
    drafts: Drafts,
    name: str,
    line: int,
    dice: str | None,
    rows: Sequence[tuple[range, Entry]],
    about: str = "",
) -> None:
    """Without `dice`, it takes those in the name if they fit, or else works them out."""
    spans = _with_last_zero([span for span, _ in rows])
    ends = sorted({end for span in spans for end in (span.start, span.stop - 1) if abs(end) < _OPEN - 1})
    if not rows or _is_flat(dice, spans, ends):
        ordered = sorted(zip(spans, rows, strict=True), key=lambda each: each[0].start)
        drafts.weighted(name, line, [(len(span), entry) for span, (_, entry) in ordered], about)
        return
    if dice is None and (named := dice_in(name)) and parse(named).bounds == (ends[0], ends[-1]):
        dice = named
    elif dice is None:
        dice = _dice_for(ends, rows[-1][1].line)
        drafts.remarks.add("assumed", line, name, f"No dice are named, so it rolls {dice}.")
    elif ends[0] == 0 and parse(dice).bounds == (1, ends[-1] + 1):
        dice = f"{dice}-1"
        drafts.remarks.add("assumed", line, name, f"Its rows count from 0, so it rolls {dice}.")
    least, most = parse(dice).bounds
    closed = [(_closed(span, least, most), entry) for span, (_, entry) in zip(spans, rows, strict=True)]
    drafts.ranged(name, line, dice, closed, about)


def _closed(span: range, least: int, most: int) -> range:
    if span.stop == _OPEN:
        return range(span.start, max(span.start, most) + 1)
    return range(min(span.stop - 1, least), span.stop) if span.start == -_OPEN else span


def _with_last_zero(spans: list[range]) -> list[range]:
    """A d10 shows 0 for 10, and a spreadsheet turns 00 into 0."""
    top, is_signed = max((span.stop for span in spans), default=0), any(span.start < 0 for span in spans)
    if top in (10, 100, 1_000) and not is_signed:
        return [*spans[:1], *(range(top, top + 1) if span == range(1) else span for span in spans[1:])]
    return spans


def _is_flat(dice: str | None, spans: Sequence[range], ends: Sequence[int]) -> bool:
    """Rows from 1 to 66 want a die of 66 sides, which only weights can give."""
    if ends[0] != 1 or ends[-1] not in (66, 666) or dice not in (None, f"d{ends[-1]}", f"1d{ends[-1]}"):
        return False
    ordered = sorted(spans, key=lambda span: span.start)
    return all(ordered) and sum(map(len, ordered)) == ends[-1] and follow_on(ordered)


def _dice_for(ends: Sequence[int], line: int) -> str:
    least, most = ends[0], ends[-1]
    for digits in ("d66", "d666"):
        if least == parse(digits).bounds[0] and set(ends) <= set(parse(digits).totals) and most > 2 * least:
            return digits
    if 1 < least <= 6 and most % least == 0 and most // least in _USUAL_SIDES:
        return f"{least}d{most // least}"
    # Rows that end at a usual die's last face have only lost their first.
    start = 1 if least > 1 and most in _USUAL_SIDES else least
    dice = f"d{most - start + 1}{f'{start - 1:+}' if start != 1 else ''}"
    if not can_roll(dice):
        raise Invalid(f"Line {line}: the ranges span more than the {MAX_SIDES:,} sides that a die may have.")
    return dice
