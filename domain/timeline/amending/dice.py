"""The dice and ids of a command that is played again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from domain.dice import Dice, Die, Draws, Roll, Source, V, dice_text, fits, require_fit
from domain.stored import decode_stored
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

    def standing(self, key: str) -> tuple[int, ...] | None:
        return self.held.get(key) or self.thrown.get(key)

    def roll(self, key: str, sides: Sequence[int]) -> tuple[int, ...] | None:
        if self.throw:
            self.thrown[key] = tuple(map(self.throw, sides))
        return self.thrown.get(key)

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
        self.said: dict[str, object] = {}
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
        kept, drawn = self._kept, self.drawn
        return Draws(unused | drawn.rolls, kept.ids | drawn.ids, drawn.copies, kept.editions | drawn.editions)

    def copy(self, purpose: str, value: V) -> V:
        kept = None if self._cue.edited else self._kept.copies.get(purpose)
        return super().copy(purpose, decode_stored(kept, type(value)) if kept else value)

    def edition(self, use: str, latest: int) -> int:
        return super().edition(use, self._kept.editions.get(use, latest))

    def meet(self, purpose: str, number: int) -> None:
        met = self._cue.met.get(purpose)
        if met and number != (expected := self._numbers.get(met.id, met.faces[0])):
            self.renumbered[met.id] = number
            if not self._resolution.accept:
                detail = f"It met the {purpose}'s {expected}, and is now in a leg where {number} stands."
                self.snags.append(Snag("number_changed", detail))

    def take_report(self, purpose: str, said: object) -> None:
        if self._is_news(purpose, said):
            self.allow_report()

    def refuse_report(self, purpose: str, said: object, why: str) -> None:
        """An old report that an amendment has made needless is passed over."""
        if self._is_news(purpose, said):
            super().refuse_report(purpose, said, why)

    def _is_news(self, purpose: str, said: object) -> bool:
        self.said[purpose] = said
        return self._cue.edited and self._cue.said.get(purpose) != said

    def _new_id(self, purpose: str) -> str:
        return self._kept.ids.get(purpose) or derived_id(self._cue.origin, purpose)

    def _roll(self, purpose: str, sides: tuple[int, ...], reported: Sequence[int] | None) -> Roll:
        met, spare = self._cue.met.get(purpose), self._cue.spare.get(purpose)
        kept = met or (spare if spare and spare.sides == sides else self._kept.rolls.get(purpose))
        if reported is not None and self._overrules(kept, purpose, sides, tuple(reported)):
            roll = self._report(purpose, sides, reported)
        else:
            roll = kept if kept and kept.sides == sides else self._lacking(purpose, sides, reported, kept)
        if met:
            self.renumbered[met.id] = roll.faces[0]
        return roll

    def _overrules(
        self, kept: Roll | None, purpose: str, sides: tuple[int, ...], faces: tuple[int, ...]
    ) -> bool:
        """A stored call still has the faces that an earlier amendment set aside, and they stay set aside."""
        is_news = self._is_news(purpose, faces)
        if kept is None:
            return is_news
        return (self._cue.edited and kept.sides != sides) if kept.faces == faces else is_news

    def _lacking(
        self, purpose: str, sides: tuple[int, ...], reported: Sequence[int] | None, kept: Roll | None
    ) -> Roll:
        key, given = derived_id(self._cue.origin, purpose, sides), self._resolution.faces.get(purpose)
        if held := self._fresh.standing(key):
            return self._showing(purpose, sides, held, "service")
        if given and fits(sides, given):
            return self._report(purpose, sides, given)
        # A face read off a d6 is no fair roll of a d8, so an old report serves only for a roll that is new.
        if kept is None and reported is not None and self._may_report and fits(sides, reported):
            return self._report(purpose, sides, reported)
        if not self._resolution.roll_fresh:
            self.snags.append(_snag(purpose, sides, kept, given))
        elif thrown := self._fresh.roll(key, sides):
            return self._showing(purpose, sides, thrown, "service")
        self.stood_in = True
        return self._showing(purpose, sides, tuple((size + 1) // 2 for size in sides), "service")

    def _report(self, purpose: str, sides: tuple[int, ...], faces: Sequence[int]) -> Roll:
        self.allow_report()
        require_fit(sides, faces)
        return self._showing(purpose, sides, tuple(faces), "reported")

    def _showing(self, purpose: str, sides: tuple[int, ...], faces: tuple[int, ...], source: Source) -> Roll:
        throw = derived_id(self._cue.origin, purpose, sides, faces, source)
        return Roll(throw, tuple(map(Die, sides, faces)), source)


def _snag(purpose: str, sides: tuple[int, ...], kept: Roll | None, given: Sequence[int] | None) -> Snag:
    misfit = f" That cannot show {list(given)}." if given else ""
    if kept is None:
        return Snag("die_needed", f"now needs {dice_text(sides)}, never rolled.{misfit}", purpose, sides)
    detail = f"rolled {dice_text(kept.sides)}, and now takes {dice_text(sides)}.{misfit}"
    return Snag("die_changed", detail, purpose, sides)
