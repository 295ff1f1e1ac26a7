"""Dice and ids: the only things that a command draws from outside the game."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from domain.errors import Forbidden, Refused
from domain.values import EVEN_IN_STORAGE, Id, Value

MAX_DICE = 100
MAX_SIDES = 1_000_000

Face = Annotated[int, Meta(ge=1, le=100, extra=EVEN_IN_STORAGE)]
Faces = Annotated[tuple[Face, ...], Meta(min_length=1, max_length=MAX_DICE)]
# Notation and tables take any die, where the games' own rolls stop at a d100.
AnyFace = Annotated[int, Meta(ge=1, le=MAX_SIDES, extra=EVEN_IN_STORAGE)]
AnyFaces = Annotated[tuple[AnyFace, ...], Meta(min_length=1, max_length=MAX_DICE)]
Source = Annotated[
    Literal["service", "reported"],
    Meta(description="`service`: the system's secure generator. `reported`: physical or VTT dice."),
]
V = TypeVar("V", bound=Value)


class Die(Value):
    """One die, as it fell."""

    sides: AnyFace
    face: AnyFace


class Roll(Value):
    """Dice thrown together."""

    id: Id
    dice: tuple[Die, ...]
    source: Source

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple(die.sides for die in self.dice)


class Draws(Value, omit_defaults=True):
    """What one command drew, by purpose, so that an amendment can play it again with the same."""

    rolls: dict[str, Roll] = {}
    ids: dict[str, Id] = {}
    copies: dict[str, str] = {}
    editions: dict[str, int] = {}


def no_throw(sides: int) -> int:
    raise AssertionError("nothing is to be rolled here")


def _no_mint() -> str:
    raise AssertionError("no id is to be made here")


class Dice:
    """Gives one command its dice and ids, and remembers them in `drawn`.

    A purpose names a draw within its command, whatever was drawn before it: "roll", "armour of <id>".
    """

    def __init__(
        self,
        throw: Callable[[int], int] = no_throw,
        mint: Callable[[], str] = _no_mint,
        *,
        may_report: bool = False,
    ) -> None:
        self.drawn = Draws()
        self._throw = throw
        self._mint = mint
        self._may_report = may_report

    def roll(self, purpose: str, sides: Sequence[int], reported: Sequence[int] | None = None) -> Roll:
        assert purpose not in self.drawn.rolls, f"two rolls for {purpose}"
        roll = self.drawn.rolls[purpose] = self._roll(purpose, tuple(sides), reported)
        return roll

    def new_id(self, purpose: str) -> str:
        assert purpose not in self.drawn.ids, f"two ids for {purpose}"
        minted = self.drawn.ids[purpose] = self._new_id(purpose)
        return minted

    def copy(self, purpose: str, value: V) -> V:
        """Takes in something from the campaign that may be edited later, such as a sheet."""
        self.drawn.copies[purpose] = msgspec.json.encode(value).decode()
        return value

    def edition(self, use: str, latest: int) -> int:
        """Which edition of the campaign's tables the command reads, for one use that it has for them."""
        self.drawn.editions[use] = latest
        return latest

    def meet(self, purpose: str, number: int) -> None:
        """Notes that the command is up against a number that already stands, and so does not roll for it."""

    def refuse_report(self, purpose: str, said: object, why: str) -> None:
        """For faces that the command reports, and has no roll for."""
        raise Refused(why)

    def take_report(self, purpose: str, said: object) -> None:
        """For a result that the command reports, in place of any dice."""
        self.allow_report()

    def allow_report(self) -> None:
        """Refuses unless this caller may say what was rolled."""
        if not self._may_report:
            raise Forbidden("This campaign does not take your reported rolls; leave them out and it rolls.")

    def _new_id(self, purpose: str) -> str:
        return self._mint()

    def _roll(self, purpose: str, sides: tuple[int, ...], reported: Sequence[int] | None) -> Roll:
        if reported is None:
            return Roll(self._mint(), tuple(Die(size, self._throw(size)) for size in sides), "service")
        self.allow_report()
        require_fit(sides, reported)
        return Roll(self._mint(), tuple(map(Die, sides, reported)), "reported")


def require_fit(sides: Sequence[int], faces: Sequence[int]) -> None:
    if not fits(sides, faces):
        shown = ", ".join(map(str, faces))
        raise Refused(f"The roll is {dice_text(sides)}, which cannot show {shown}; give each die's face.")


def fits(sides: Sequence[int], faces: Sequence[int]) -> bool:
    return len(faces) == len(sides) and all(face <= size for size, face in zip(sides, faces, strict=True))


def dice_text(sides: Sequence[int]) -> str:
    return "+".join(f"d{size}" for size in sides)
