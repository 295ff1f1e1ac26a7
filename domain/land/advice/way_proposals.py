"""What the GM might do about a company's way: encounters, and being lost."""

from collections.abc import Iterator

from domain.journey.adjustments import ruling
from domain.journey.advice import Ask, Proposal
from domain.journey.state import UNFINISHED
from domain.journey.wording import number_choices
from domain.land.commands import BeginEncounter, EndEncounter, GetLost, GiveBearings
from domain.land.state import LandJourney

_MEETS = Ask(field="text", label="What the company meets", kind="text")
_TURN = Ask(field="turn", label="Hexsides clockwise", kind="number", choices=number_choices(range(1, 6)))

# For the form of a game whose options have `crossings`.
CROSSING_ASKS = tuple(
    Ask(field=f"crossings.{field}", label=label, kind="number", clearable=blocks, group="Water and cliffs")
    for field, label, blocks in (
        ("river", "Extra to cross a river (empty blocks it)", True),
        ("cliff", "Extra to climb a cliff (empty blocks it)", True),
        ("boat", "Cost of a hex by boat", False),
    )
)


def way_proposals(journey: LandJourney) -> Iterator[Proposal]:
    if journey.status == "paused":
        yield Proposal(command=EndEncounter(), label="End the encounter")
    elif journey.status == "underway":
        yield Proposal(command=BeginEncounter(), label="Begin an encounter", asks=(_MEETS,))
    if journey.status in UNFINISHED:
        yield ruling(GetLost(turn=journey.truth.turn or 1), "Have the company get lost", _TURN)
    yield ruling(GiveBearings(), "Give the company its bearings")
