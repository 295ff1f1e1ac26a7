"""How the game's things are put in words, for narration, prompts and offers alike."""

from domain.journey.narration import name_of
from domain.journey.state import Choice
from domain.legs.state import LegJourney, Purpose
from domain.legs.steps import D2, D12, GONE, die_of
from domain.legs.threats import Telegraph

ACTION_NAMES: dict[Purpose, str] = {
    "find_way": "Find the way",
    "feed_crew": "Feed the crew",
    "study_road": "Study the road",
    "slow_deadline": "Slow the deadline",
    "keep_watch": "Keep watch",
    "drive_off": "Drive them off",
    "break_condition": "Break a condition",
    "improvise": "Improvise",
}
_STAKES = {"way": "the way", "supplies": "Supplies", "deadline": "the deadline"}


def telegraph_text(journey: LegJourney, telegraph: Telegraph) -> str:
    """Such as "Thick fog (d8 at the way)"."""
    at = _STAKES.get(telegraph.target)
    at = at or f"{name_of(journey, telegraph.character)}'s {telegraph.target.capitalize()}"
    return f"{telegraph.text} (d{telegraph.die} at {at})"


DICE = tuple(Choice(str(sides), f"d{sides}") for sides in range(D2, D12 + 1, 2))
CHALLENGES = tuple(Choice(str(steps), f"{steps} (d{die_of(steps)})") for steps in range(2, 7))


def clock_choices(gone: str) -> tuple[Choice, ...]:
    """`gone` is what to call a die that has run out."""
    return (Choice(str(GONE), gone), *DICE)
