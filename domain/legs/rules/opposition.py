"""What each rolling action is up against."""

from collections.abc import Iterable

from domain.errors import Refused
from domain.journey.narration import name_of
from domain.journey.state import ChoiceOwed, find_decision, find_present
from domain.legs.commands import rolls
from domain.legs.crew import named
from domain.legs.state import LegJourney, Purpose, Standing, find_telegraph
from domain.legs.steps import die_of
from domain.legs.threats import Telegraph
from domain.values import Value

_AGAINST_THE_WAY: dict[type[rolls.Attempt], Purpose] = {
    rolls.FindWay: "find_way",
    rolls.FeedCrew: "feed_crew",
    rolls.StudyRoad: "study_road",
}


class Opponent(Value, kw_only=True):
    """A die to beat. `dice` are the roller's that go against it, and `number` is its own if that stands."""

    name: str
    sides: int
    dice: tuple[int, ...]
    reported: int | None
    standing: Standing | None = None
    number: int | None = None
    telegraph: str | None = None


class Opposition(Value):
    """All that a roll is for. `subject` and `condition` are as in `ActionRoll`."""

    purpose: Purpose
    opponents: tuple[Opponent, ...]
    subject: str | None = None
    condition: str = ""


def opposition(journey: LegJourney, attempt: rolls.Attempt, dice: int) -> Opposition:
    """Refuses a roll, of this many dice, at something that cannot be rolled against."""
    match attempt:
        case rolls.KeepWatch():
            return Opposition("keep_watch", _watched(journey, attempt, dice))
        case rolls.SlowDeadline():
            die, number = _running_deadline(journey), journey.deadline_number
            return Opposition("slow_deadline", _one(attempt, dice, "The deadline", die, "deadline", number))
        case rolls.DriveOff():
            telegraph = find_telegraph(journey, attempt.telegraph)
            if not telegraph.challenge:
                raise Refused(f"{telegraph.text} cannot be driven off; answer it instead.")
            require_unanswered(journey, journey.from_source(telegraph.source))
            band = _one(attempt, dice, telegraph.text, die_of(telegraph.challenge))
            return Opposition("drive_off", band, telegraph.source)
        case rolls.BreakCondition():
            sufferer = find_present(journey.characters, attempt.friend or attempt.character)
            held = named(sufferer.conditions, attempt.condition)
            if not held:
                raise Refused(f"{sufferer.name} has no condition called {attempt.condition}.")
            return Opposition(
                "break_condition", _one(attempt, dice, held.name, held.die), sufferer.id, held.name
            )
        case rolls.ImproviseRoll():
            return Opposition("improvise", _one(attempt, dice, "The opposition", attempt.opposing_die))
    way = _one(attempt, dice, "The way", die_of(journey.way_challenge), "way", journey.way_number)
    return Opposition(_AGAINST_THE_WAY[type(attempt)], way)


def _one(
    attempt: rolls.Attempt,
    dice: int,
    name: str,
    sides: int,
    of: Standing | None = None,
    number: int | None = None,
) -> tuple[Opponent]:
    """A single opponent, for all the dice."""
    every, face = tuple(range(dice)), attempt.against
    return (Opponent(name=name, sides=sides, dice=every, reported=face, standing=of, number=number),)


def open_answer(journey: LegJourney, telegraph: Telegraph) -> str | None:
    """The decision of a roll against it that is still open."""
    for decision, roll in journey.open_rolls.items():
        if roll.subject == telegraph.source or any(each.telegraph == telegraph.id for each in roll.contests):
            return decision
    return None


def require_unanswered(journey: LegJourney, telegraphs: Iterable[Telegraph]) -> None:
    """Nobody else may answer a telegraph while a roll against it is open."""
    for telegraph in telegraphs:
        if answer := open_answer(journey, telegraph):
            decision = find_decision(journey, answer)
            whose = f"{name_of(journey, decision.owner)}'s answer to {telegraph.text}"
            raise ChoiceOwed(f"{whose} is still open; wait until it closes.", [decision])


def _running_deadline(journey: LegJourney) -> int:
    if not journey.deadline:
        raise Refused("This journey has no deadline to slow.")
    if not journey.deadline.die:
        raise Refused("The deadline has happened, and cannot be worked again.")
    return journey.deadline.die


def _watched(journey: LegJourney, watch: rolls.KeepWatch, dice: int) -> tuple[Opponent, ...]:
    aims = [watch.telegraph, *watch.also_at]
    if len(aims) > dice:
        raise Refused(f"That aims {len(aims)} dice, and the roll has {dice}; reshare its steps into more.")
    aims += [watch.telegraph] * (dice - len(aims))
    telegraphs = [find_telegraph(journey, each) for each in dict.fromkeys(aims)]
    if any(telegraph.hunger for telegraph in telegraphs):
        raise Refused("Only food answers hunger: feed the crew, or cross off Rations.")
    require_unanswered(journey, telegraphs)
    faces = [watch.against, *(watch.against_others or [None] * (len(telegraphs) - 1))]
    if len(faces) != len(telegraphs):
        raise Refused(f"Give a face for each of the other telegraphs: {len(telegraphs) - 1} here.")
    return tuple(
        Opponent(
            name=telegraph.text,
            sides=telegraph.die,
            dice=tuple(die for die, aimed in enumerate(aims) if aimed == telegraph.id),
            reported=face,
            telegraph=telegraph.id,
        )
        for telegraph, face in zip(telegraphs, faces, strict=True)
    )
