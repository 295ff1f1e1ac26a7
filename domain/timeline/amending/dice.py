"""The dice and ids of a command that is played again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from domain.dice import Dice, Die, Draws, Roll, Source, V, dice_text, fits, require_fit
from domain.timeline.amending.conflicts import Snag
from domain.timeline.amending.requests import Resolution
from domain.timeline.amending.script import Cue, derived_id


@dataclass
class FreshDice:
    """The dice that the service rolls for a journey's amendments. Each is thrown once, and then stands.

    `held` are from earlier tries, and `thrown` from this one. With no `throw`, it has only those.
    """

    held: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    throw: Callable[[int], int] | None = None
    thrown: dict[str, tuple[int, ...]] = field(default_factory=dict)

    def faces(self, key: str, sides: Sequence[int]) -> tuple[int, ...] | None:
        faces = self.held.get(key) or self.thrown.get(key)
        if faces is None and self.throw:
            faces = self.thrown[key] = tuple(map(self.throw, sides))
        return faces

    def stop_throwing(self) -> None:
        self.throw = None


class ReplayDice(Dice):
    """Gives a command what it drew before.

    Where that no longer serves, it gives what the GM supplied or allowed. Failing that it notes a snag and
    stands a middling face in. An edited command has its own word on the dice that it reports and on what it
    copies from the campaign.

    `numbers` says what each of the legs' old rolls has become, by its id, where an amendment changed it.
    Whoever met that roll follows it. `renumbered` is what this command adds to them.
    """

    def __init__(
        self,
        cue: Cue,
        resolution: Resolution,
        fresh: FreshDice,
        numbers: Mapping[str, int],
        *,
        may_report: bool,
    ) -> None:
        super().__init__(may_report=may_report)
        self.snags: list[Snag] = []
        self.renumbered: dict[str, int] = {}
        self.stood_in = False
        self._cue = cue
        self._kept = cue.draws
        self._resolution = resolution
        self._fresh = fresh
        self._numbers = numbers

    def with_unused(self) -> Draws:
        """What it drew before and no longer needs stays with it, in case a later amendment does."""
        used = {roll.id for roll in self.drawn.rolls.values()}
        unused = {purpose: roll for purpose, roll in self._kept.rolls.items() if roll.id not in used}
        return Draws(unused | self.drawn.rolls, self._kept.ids | self.drawn.ids, self.drawn.copies)

    def copy(self, purpose: str, value: V) -> V:
        kept = None if self._cue.edited else self._kept.copies.get(purpose)
        return super().copy(purpose, msgspec.json.decode(kept, type=type(value)) if kept else value)

    def meet(self, purpose: str, number: int) -> None:
        met = self._cue.met.get(purpose)
        if met and number != (expected := self._numbers.get(met.id, met.faces[0])):
            self.renumbered[met.id] = number
            if not self._resolution.accept:
                detail = f"It met the {purpose}'s {expected}, and is now in a leg where {number} stands."
                self.snags.append(Snag("number_changed", detail))

    def allow_report(self) -> None:
        """A report that was taken at the time is not asked again."""
        if self._cue.edited:
            super().allow_report()

    def refuse_report(self, why: str) -> None:
        """A report that the amendment has made needless is passed over."""
        if self._cue.edited:
            super().refuse_report(why)

    def _new_id(self, purpose: str) -> str:
        return self._kept.ids.get(purpose) or derived_id(self._cue.origin, purpose)

    def _roll(self, purpose: str, sides: tuple[int, ...], reported: Sequence[int] | None) -> Roll:
        met, spare = self._cue.met.get(purpose), self._cue.spare.get(purpose)
        kept = met or (spare if spare and spare.sides == sides else self._kept.rolls.get(purpose))
        roll = self._choose(purpose, sides, reported, kept)
        if met:
            self.renumbered[met.id] = roll.faces[0]
        return roll

    def _choose(
        self, purpose: str, sides: tuple[int, ...], reported: Sequence[int] | None, kept: Roll | None
    ) -> Roll:
        if reported is not None and self._cue.edited and _is_new_report(kept, sides, reported):
            return self._report(purpose, sides, reported)
        if kept and kept.sides == sides:
            return kept
        if given := self._resolution.faces.get(purpose):
            return self._report(purpose, sides, given)
        # A face read off a d6 is no fair roll of a d8, so an old report serves only for a roll that is new.
        if kept is None and reported is not None and self._may_report and fits(sides, reported):
            return self._report(purpose, sides, reported)
        if not self._resolution.roll_fresh:
            self.snags.append(_lacking(purpose, sides, kept))
        elif faces := self._fresh.faces(derived_id(self._cue.origin, purpose, sides), sides):
            return self._showing(purpose, sides, faces, "service")
        self.stood_in = True
        return self._showing(purpose, sides, tuple(map(_middling, sides)), "service")

    def _report(self, purpose: str, sides: tuple[int, ...], faces: Sequence[int]) -> Roll:
        super().allow_report()
        require_fit(sides, faces)
        return self._showing(purpose, sides, tuple(faces), "reported")

    def _showing(self, purpose: str, sides: tuple[int, ...], faces: tuple[int, ...], source: Source) -> Roll:
        throw = derived_id(self._cue.origin, purpose, sides, faces, source)
        return Roll(throw, tuple(map(Die, sides, faces)), source)


def _is_new_report(kept: Roll | None, sides: tuple[int, ...], reported: Sequence[int]) -> bool:
    return kept is None or (kept.sides, kept.faces) != (sides, tuple(reported))


def _middling(sides: int) -> int:
    return (sides + 1) // 2


def _lacking(purpose: str, sides: tuple[int, ...], kept: Roll | None) -> Snag:
    if kept is None:
        return Snag("die_needed", f"It now needs {dice_text(sides)}, never rolled.", purpose, sides)
    detail = f"It rolled {dice_text(kept.sides)}, and now takes {dice_text(sides)}."
    return Snag("die_changed", detail, purpose, sides)
