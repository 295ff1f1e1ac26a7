"""Steps, the dice that they make, and who wins."""

from typing import Annotated, Literal

from msgspec import Meta

from domain.values import EVEN_IN_STORAGE

D2, D6, D8, D10, D12 = 2, 6, 8, 10, 12
GONE = 0
MAX_STEPS = 240

Clock = Annotated[
    int,
    Meta(
        ge=GONE,
        le=D12,
        multiple_of=2,
        extra=EVEN_IN_STORAGE,
        description="A die by its sides, or 0 once it has run out.",
    ),
]
Steps = Annotated[int, Meta(ge=1, le=MAX_STEPS, description="3 steps are a d6, and 7 are a d12 and a d2.")]
Result = Literal["win", "tie", "lose"]


def dice_for(steps: int) -> tuple[int, ...]:
    twelves, rest = divmod(steps, steps_in(D12))
    return (D12,) * twelves + ((die_of(rest),) if rest else ())


def die_of(steps: int) -> int:
    """The die of one to six steps, or of a Challenge."""
    return 2 * steps


def steps_in(die: int) -> int:
    return die // 2


def raised(die: int, sizes: int = 1) -> int:
    return min(D12, die + 2 * sizes)


def lowered(die: int, sizes: int = 1) -> int:
    return max(GONE, die - 2 * sizes)


def judge(best: int, against: int) -> Result:
    return "win" if best > against else "tie" if best == against else "lose"
