"""A line for chat for each shared event."""

from collections.abc import Iterable

from domain.events import Handlers
from domain.journey.events import (
    DecisionClosed,
    DecisionOpened,
    DiceEvent,
    DiceRolled,
    JourneyEnded,
    Noted,
    PresenceChanged,
    ReasonGiven,
    SecretDiceRolled,
    SecretNoted,
)
from domain.journey.state import Decision, J, Journey, find_decision
from domain.journey.travel.narration import narrate_travel
from domain.journey.wording import counted, faces_text, listed
from domain.journey.world_events import (
    CharactersCameHome,
    CharactersDeparted,
    RumourTold,
    TimePassed,
    WorldEntered,
)

_PRESENCE = {"present": "is back with the others", "sitting_out": "sits out", "left": "leaves the journey"}


def shared_narration(kind: type[J]) -> Handlers[J, str]:
    """The start of a rule set's narration. A line is written from its audience's state before the event."""
    narration = Handlers[J, str]()
    narration.on(DiceRolled, SecretDiceRolled)(_dice_rolled)
    narration.on(DecisionOpened)(_decision_opened)
    narration.on(DecisionClosed)(_decision_closed)
    narration.on(PresenceChanged)(_presence_changed)
    narration.on(Noted)(lambda _, event: event.text)
    narration.on(SecretNoted)(lambda _, event: event.text)
    narration.on(ReasonGiven)(lambda _, event: reason_line(event.reason))
    narration.on(JourneyEnded)(
        lambda _, event: f"The journey is {'abandoned' if event.abandoned else 'over'}."
    )
    narration.on(WorldEntered)(lambda _, event: "They take with them all that is known of the world.")
    narration.on(CharactersDeparted)(lambda j, event: f"On the road: {names_of(j, event.characters)}.")
    narration.on(CharactersCameHome)(_came_home)
    narration.on(TimePassed)(lambda _, event: f"After {counted(event.days, 'day')}, it is {event.until}.")
    narration.on(RumourTold)(rumour_line)
    narrate_travel(narration)
    return narration


def name_of(journey: Journey, character: str | None) -> str:
    """A character's name, or the GM's where there is no character."""
    return "The GM" if character is None else journey.characters[character].name


def names_of(journey: Journey, characters: Iterable[str]) -> str:
    return listed((name_of(journey, each) for each in characters), none="nobody")


def reason_line(reason: str) -> str:
    return f"The GM's reason: {reason}"


def rumour_line(state: object, event: RumourTold) -> str:
    return f"It is rumoured: {event.text}"


def decision_line(journey: Journey, decision: Decision) -> str:
    return f"{name_of(journey, decision.owner)} has a choice. {decision.prompt}"


def _dice_rolled(journey: Journey, event: DiceEvent) -> str:
    shown = faces_text(event)
    if event.character is None:
        return f"{event.label}: {shown}."
    return f"{event.label}: {name_of(journey, event.character)} rolls {shown}."


def _decision_opened(journey: Journey, event: DecisionOpened) -> str:
    return decision_line(journey, event.decision)


def _decision_closed(journey: Journey, event: DecisionClosed) -> str:
    owner = name_of(journey, find_decision(journey, event.decision).owner)
    return f"{owner} chooses: {event.choice.label}." if event.choice else f"{owner}'s choice lapses."


def _presence_changed(journey: Journey, event: PresenceChanged) -> str:
    return f"{name_of(journey, event.character)} {_PRESENCE[event.presence]}."


def _came_home(journey: Journey, event: CharactersCameHome) -> str:
    return f"Off the road, as they are now: {names_of(journey, (who.character for who in event.characters))}."
