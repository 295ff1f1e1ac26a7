"""Rolling on a table, and on whatever its rows name."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from msgspec import Meta

from domain.dice import Dice, Roll
from domain.errors import Refused
from domain.tables.library import FiledTable, Library
from domain.tables.notation import BadNotation, parse
from domain.tables.table import Effect, Row, Table, name_key
from domain.tables.templates import Bracket, Template, looks_like_dice, template_of
from domain.threats import Threat
from domain.values import MAX_NOTES, Value

MAX_DEPTH = 20
MAX_ROLLS = 500
MAX_STEPS = 4_000
# Looking through so many rows, or filling in so many characters, counts as a step.
_STEP = 250
_SECRET = ("tell_gm", "lost")


class Runaway(Refused):
    """A roll that goes past a limit."""


class Thrown(Value):
    """Dice that a table asked for. They are `secret` if it was the GM's part that asked."""

    roll: Roll
    table: str
    secret: bool


class Drawn(Value, kw_only=True):
    """What a roll on a table came to. `row` counts from 1, and is 0 if the total fell in a gap."""

    total: int
    row: int
    text: str
    notes: str
    effect: Effect | None
    telegraphs: tuple[Threat, ...]
    thrown: tuple[Thrown, ...]
    steps: Annotated[int, Meta(description=f"Its rows, brackets and dice, of the {MAX_STEPS:,} allowed.")]

    @property
    def is_secret(self) -> bool:
        return self.effect in _SECRET

    @property
    def is_quiet(self) -> bool:
        return not (self.text or self.notes or self.telegraphs or self.effect)


class Drawing:
    """One roll on one table. Reported `faces` serve its dice in order, and the service rolls the rest.

    All of the players' part is rolled before any of the GM's, so that it never depends on that.
    """

    def __init__(
        self, library: Library, root: FiledTable, dice: Dice, purpose: str, faces: Sequence[int] | None = None
    ) -> None:
        self._library, self._root, self._dice, self._purpose = library, root, dice, purpose
        self._reported, self._faces = faces, deque(faces or ())
        self._thrown: list[Thrown] = []
        self._asked = Counter[str]()
        self._met: list[tuple[FiledTable, Row, int]] = []
        self._secret = False
        self._steps = self._length = 0

    def roll(self) -> Drawn:
        total, numbers = self._rows_for(self._root.table, self._purpose)
        return self._read(total, numbers)

    def pick(self, row: int) -> Drawn:
        return self._read(row, [row - 1])

    def _read(self, total: int, numbers: Sequence[int]) -> Drawn:
        text = self._words_of(self._root, numbers, depth=0)
        shown = [row for _, row, _ in self._met]
        self._secret = True
        # The list grows as it is read, since notes roll on tables too.
        notes = [self._filled(template_of(row.notes), filed, depth) for filed, row, depth in self._met]
        if self._faces:
            why = f"{self._root.table.name} did not roll that many dice; give one face for each die."
            self._dice.refuse_report(f"{self._purpose}, spare faces", self._reported, why)
        return Drawn(
            total=total,
            row=numbers[0] + 1 if numbers else 0,
            text=text.strip(),
            notes="\n".join(filter(None, map(str.strip, notes))),
            effect=_effect_of(shown),
            telegraphs=tuple(row.telegraph for row in shown if row.telegraph),
            thrown=tuple(self._thrown),
            steps=self._steps,
        )

    def _rows_for(self, table: Table, purpose: str) -> tuple[int, list[int]]:
        """The total, and the index of every row that it falls on."""
        self._spend(len(table.rows) // _STEP)
        if table.dice is None:
            ends = list(accumulate([row.weight for row in table.rows]))
            (face,) = self._throw(purpose, (ends[-1],), table)
            return face, [bisect_left(ends, face)]
        term = parse(table.dice)
        total, rows = term.total(iter(self._throw(purpose, term.sides, table))), table.rows
        # Most rows have one number, and making a range for each would be most of a large table's roll.
        likely = [at for at, row in enumerate(rows) if row.low == total or row.high is not None]
        hit = [at for at in likely if total in rows[at].totals]
        # The first sets the effect, so one that comes to nothing must not silence another.
        return total, sorted(hit, key=lambda at: rows[at].effect == "nothing" or not rows[at].text)

    def _words_of(self, filed: FiledTable, numbers: Sequence[int], depth: int) -> str:
        words = []
        for row in (filed.table.rows[number] for number in numbers):
            self._spend(1 + (len(row.text) + len(row.notes)) // _STEP)
            self._met.append((filed, row, depth))
            words.append(self._filled(template_of(row.text), filed, depth))
        return "\n".join(filter(None, words))

    def _filled(self, template: Template, filed: FiledTable, depth: int) -> str:
        return "".join(
            [
                self._said(part) if isinstance(part, str) else self._rolled(part, filed, depth + 1)
                for part in template
            ]
        )

    def _rolled(self, bracket: Bracket, filed: FiledTable, depth: int) -> str:
        self._spend(1)
        if depth > MAX_DEPTH:
            raise self._runaway(f"it reaches {filed.table.name} through more than {MAX_DEPTH} brackets")
        if len(options := bracket.options) > 1:
            (face,) = self._throw(self._next("pick"), (len(options),), filed.table)
            return self._filled(options[face - 1], filed, depth)
        name = self._filled(options[0], filed, depth)
        if other := self._library.named(name, filed.source):
            table = other.table
            is_fixed = len(table.rows) == 1 and table.dice is None
            return self._words_of(
                other, [0] if is_fixed else self._rows_for(table, self._next(other.id))[1], depth
            )
        # What inner brackets have rolled may be reckoned with, as in "[[1d6]x10]".
        is_sum = looks_like_dice(name) or bracket.name is None
        return (is_sum and self._total_of(name, filed.table)) or f"[{name}]"

    def _total_of(self, words: str, table: Table) -> str | None:
        try:
            term = parse(words)
        except BadNotation:
            return None
        faces = self._throw(self._next(name_key(words)), term.sides, table) if term.sides else ()
        return str(term.total(iter(faces)))

    def _next(self, what: str) -> str:
        """A purpose that stays the same when an amendment changes what else is rolled."""
        self._asked[what] += 1
        return f"{self._purpose}, {what} {self._asked[what]}"

    def _throw(self, purpose: str, sides: Sequence[int], table: Table) -> tuple[int, ...]:
        self._spend(len(sides))
        if len(self._thrown) >= MAX_ROLLS:
            raise self._runaway(f"it takes more than {MAX_ROLLS} rolls")
        reported = [self._faces.popleft() for _ in sides if self._faces]
        roll = self._dice.roll(purpose, sides, reported or None)
        self._thrown.append(Thrown(roll, table.name, self._secret))
        return roll.faces

    def _said(self, words: str) -> str:
        self._length += len(words)
        if self._length > 2 * MAX_NOTES:
            raise self._runaway(f"it comes to more than {2 * MAX_NOTES:,} characters")
        return words

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise self._runaway(f"it takes more than {MAX_STEPS:,} rows, brackets and dice")

    def _runaway(self, why: str) -> Runaway:
        return Runaway(f'The roll on "{self._root.table.name}" would not end: {why}. Have it roll on less.')


def _effect_of(rows: Sequence[Row]) -> Effect | None:
    """A row that only hands on to another table takes that one's. Loot that is "nothing" stops no ambush."""
    # Their words run together, so if one is for the GM alone, all are.
    if secret := next((row.effect for row in rows if row.effect in _SECRET), None):
        return secret
    for row in rows:
        parts = template_of(row.text.strip())
        if row.effect or len(parts) != 1 or isinstance(parts[0], str):
            return row.effect
    return None
