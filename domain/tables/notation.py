"""Dice notation, such as `2d6+1`, `4d6kh3`, `3d6x10`, `d66` and `5d10>=8`.

sum     = product { ("+" | "-") product }
product = factor { ("*" | "x" | "/") factor }
factor  = ["+" | "-"] (dice | number | "(" sum ")" | ("min" | "max") "(" sum "," sum ")")
dice    = [number] "d" (number | "%") [("kh" | "kl" | "dh" | "dl") [number]] [comparison number]
"""

import re
from collections import deque
from functools import lru_cache, partial, reduce
from typing import Annotated

from msgspec import Meta

from domain.dice import MAX_DICE, MAX_SIDES
from domain.errors import Refused
from domain.tables.terms import COMPARISONS, Digits, Number, Pool, Term, combine
from domain.values import ShortName

MAX_LENGTH = 100
MAX_TOTAL = 10**9

Notation = Annotated[
    ShortName, Meta(description="Dice notation, such as `2d6+1`, `4d6kh3`, `3d6x10`, `d66` or `5d10>=8`.")
]

_TOKEN = re.compile(r"[0-9]+|min|max|[kd][hl]|[<>]=|\S")
_SPELLINGS = {"x": "*", "\N{MULTIPLICATION SIGN}": "*", "\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "k": "kh"}
_DIGIT_DICE = {66: (6, 6), 666: (6, 6, 6)}


class BadNotation(Refused):
    """Text that is no dice expression, or one past a limit."""


@lru_cache(maxsize=512)
def parse(text: str) -> Term:
    if len(text) > MAX_LENGTH:
        raise BadNotation(f"A dice expression is at most {MAX_LENGTH} characters long.")
    return _Parser(text).whole()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        # "cs" is how Foundry marks a count of successes.
        tokens = _TOKEN.findall(re.sub(r"cs(?=[<>=])", "", text.lower()))
        self._tokens = deque[str](_SPELLINGS.get(token, token) for token in tokens)

    def whole(self) -> Term:
        term = self._sum()
        if self._take("!"):
            raise self._refusal('"!" would explode dice, and these do not explode')
        if self._tokens:
            raise self._unexpected("+, -, x or the end")
        return term

    def _sum(self) -> Term:
        term = self._product()
        while operation := self._take("+", "-"):
            term = self._combined(operation, term, self._product())
        return term

    def _product(self) -> Term:
        term = self._factor()
        while operation := self._take("*", "/"):
            term = self._combined(operation, term, self._factor())
        return term

    def _factor(self) -> Term:
        if sign := self._take("+", "-"):
            return self._combined(sign, Number(0), self._factor())
        if function := self._take("min", "max"):
            self._expect("(")
            first = self._sum()
            self._expect(",")
            return self._closed(self._combined(function, first, self._sum()))
        if self._take("("):
            return self._closed(self._sum())
        count = self._number()
        if self._take("d"):
            return self._dice(1 if count is None else count)
        if count is None:
            raise self._unexpected("dice or a number")
        return Number(count)

    def _dice(self, count: int) -> Term:
        size = 100 if self._take("%") else self._required_number("the die's sides")
        if not 1 <= size <= MAX_SIDES:
            raise self._refusal(f"a die has 1 to {MAX_SIDES:,} sides")
        if not 1 <= count <= MAX_DICE:
            raise self._refusal(f"a roll has 1 to {MAX_DICE} dice")
        if size in _DIGIT_DICE:
            return reduce(partial(self._combined, "+"), list[Term]([Digits(_DIGIT_DICE[size])] * count))
        kept = self._kept(count)
        if comparison := self._take(*COMPARISONS):
            return Pool((size,) * count, kept, (comparison, self._required_number("the face to count")))
        return Pool((size,) * count, kept)

    def _kept(self, count: int) -> range:
        if not (which := self._take("kh", "kl", "dh", "dl")):
            return range(count)
        number = 1 if (given := self._number()) is None else given
        keeps = number if which.startswith("k") else count - number
        if not 1 <= keeps <= count:
            raise self._refusal(f"it must keep from 1 to {count} of those dice")
        return range(count - keeps, count) if which in ("kh", "dl") else range(keeps)

    def _combined(self, operation: str, left: Term, right: Term) -> Term:
        if operation == "/" and right.bounds[0] < 1:
            raise self._refusal("it could divide by less than 1")
        term = combine(operation, left, right)
        if len(term.sides) > MAX_DICE:
            raise self._refusal(f"a roll has at most {MAX_DICE} dice")
        self._require_small(max(map(abs, term.bounds)))
        return term

    def _closed(self, term: Term) -> Term:
        self._expect(")")
        return term

    def _take(self, *tokens: str) -> str | None:
        return self._tokens.popleft() if self._tokens and self._tokens[0] in tokens else None

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise self._unexpected(f'"{token}"')

    def _number(self) -> int | None:
        if not (self._tokens and self._tokens[0].isascii() and self._tokens[0].isdigit()):
            return None
        return self._require_small(int(self._tokens.popleft()))

    def _required_number(self, what: str) -> int:
        if (number := self._number()) is None:
            raise self._unexpected(what)
        return number

    def _require_small(self, number: int) -> int:
        if number > MAX_TOTAL:
            raise self._refusal(f"it could come to more than {MAX_TOTAL:,}")
        return number

    def _unexpected(self, wanted: str) -> BadNotation:
        found = f'"{self._tokens[0]}" stands' if self._tokens else "it ends"
        return self._refusal(f"{found} where {wanted} should be")

    def _refusal(self, why: str) -> BadNotation:
        return BadNotation(f'"{self._text}" cannot be rolled: {why}. Write dice such as 2d6+1 or 4d6kh3.')
