"""What stops an amendment. Each cause is reported once, with the later commands that fail because of it."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from domain.errors import Refused
from domain.events import Event
from domain.journey.state import Decision
from domain.journey.wording import counted
from domain.offers.listing import Offer
from domain.timeline.commits import Call
from domain.values import Id, Value

Kind = Literal["illegal", "die_changed", "die_needed", "number_changed", "choice_needed", "rules_changed"]

# How many of the commands lately left out are tried as the cause of the next one's failure.
_SUSPECTS = 16


class Conflict(Value, kw_only=True):
    """Something that stops a command from being played again as it was."""

    commit: Annotated[
        Id,
        Meta(description="What to name in its resolution: `new` for the first edit, then `new-2` and so on."),
    ]
    leg: int
    call: Call
    kind: Kind
    detail: str
    narration: Annotated[
        tuple[str, ...], Meta(description="The command as it was told; for a choice, as it now goes.")
    ] = ()
    purpose: Annotated[str | None, Meta(description="The roll's key in a resolution's `faces`.")] = None
    sides: Annotated[tuple[int, ...], Meta(description="The dice that the roll now takes.")] = ()
    decision: Annotated[Decision | None, Meta(description="The choice that is needed.")] = None
    offers: Annotated[
        tuple[Offer, ...], Meta(description="Ways to make it. One's `body` goes in a resolution's `choices`.")
    ] = ()
    blocks: Annotated[
        tuple[Id, ...], Meta(description="Later commits that cannot be played while this stands.")
    ] = ()


class Conflicted(Refused):
    """An amendment with conflicts still to settle."""

    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        super().__init__(f"{counted(len(conflicts), 'conflict')} to settle, the first: {conflicts[0].detail}")
        self.conflicts = tuple(conflicts)


class Snag(Value):
    """A conflict, short of whose it is."""

    kind: Kind
    detail: str
    purpose: str | None = None
    sides: tuple[int, ...] = ()


@dataclass
class _Root:
    """It has no `conflict` if its command has been dropped, or its die is only waiting to be rolled."""

    conflict: Conflict | None
    blocks: list[str] = field(default_factory=list)


class Conflicts:
    """Those found so far, in order.

    Past a die or choice that is still to come, the replay goes on with a stand-in. A refusal or a choice
    beyond it may be the stand-in's doing, so none is reported yet, lest the GM drop a command for nothing.
    """

    def __init__(self, on_first: Callable[[], None]) -> None:
        self._on_first = on_first
        self._roots: list[_Root] = []
        self._causes: dict[str, _Root] = {}
        self._left_out: deque[tuple[Sequence[Event], _Root]] = deque(maxlen=_SUSPECTS)
        self._guess: _Root | None = None
        self._choice_guessed = False

    def found(self) -> list[Conflict]:
        return [replace(root.conflict, blocks=tuple(root.blocks)) for root in self._roots if root.conflict]

    def add(self, conflict: Conflict) -> None:
        """For a command that is played all the same."""
        if not self._choice_guessed:
            root = self._report(conflict)
            if conflict.purpose:
                self._guess = self._guess or root

    def note_stand_in(self) -> None:
        self._guess = self._guess or _Root(None)

    @property
    def guessing(self) -> bool:
        return self._guess is not None

    def add_choices(self, conflicts: Iterable[Conflict]) -> None:
        """All that one command waits for."""
        if self._guess is None:
            self._guess, *_ = map(self._report, conflicts)
        self._choice_guessed = True

    def add_refusal(
        self,
        conflict: Conflict,
        *,
        cause: str,
        events: Sequence[Event],
        mended_by: Callable[[Sequence[Event]], bool],
        dropped: bool,
    ) -> None:
        """`events` are the command's in the record. `mended_by` says if some would have made it legal.

        It follows from an earlier refusal if it fails for want of that command, or for the same `cause`.
        Once that one is dropped, those that it blocked are each a question of their own.
        """
        if self._guess:
            self._guess.blocks += [] if dropped else [conflict.commit]
            return
        alike = self._causes.get(cause)
        suspects = (
            root for missed, root in reversed(self._left_out) if root is not alike and mended_by(missed)
        )
        root = next(suspects, alike)
        if dropped:
            root = root or _Root(None)
        elif root and root.conflict:
            root.blocks.append(conflict.commit)
        else:
            own = self._report(conflict)
            root = root or own
        self._causes.setdefault(cause, root)
        self._left_out.append((events, root))

    def _report(self, conflict: Conflict) -> _Root:
        if not self._roots:
            self._on_first()
        self._roots.append(_Root(conflict))
        return self._roots[-1]
