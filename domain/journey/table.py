"""What a real table needs beside any book: notes, comings and goings, and calling it a day."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from msgspec.structs import replace

from domain.errors import Forbidden, Refused
from domain.events import Event
from domain.journey.adjustments import ASK_REASON
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import EndJourney, Join, Leave, Note, Rejoin, SitOut
from domain.journey.events import DecisionClosed, JourneyEnded, Noted, PresenceChanged, SecretNoted
from domain.journey.homecoming import require_at_home
from domain.journey.play import Play
from domain.journey.ruleset import Rule, require_player_of
from domain.journey.state import ALWAYS, UNFINISHED, J, Journey, decisions_of, find_character, find_present
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.listing import travel_rules
from domain.journey.world_rules import WORLD_RULES
from domain.people import MAX_CHARACTERS, Actor, Recruit

END_JOURNEY = "end-journey"


def _always_free(journey: Journey, character: str) -> None:
    """The check of a game in which sitting out escapes nothing."""


@dataclass(frozen=True, slots=True)
class TableRules(Generic[J]):
    """The shared rules, given what differs by game.

    `enlist` adds a newcomer. `excuse` clears away what would wait on someone about to go; any decisions
    that they still own then lapse. `require_free` refuses a player, but never the GM, who would escape
    something by sitting out.
    """

    enlist: Callable[[Play[J], Recruit], Iterable[Event]]
    excuse: Callable[[Play[J], str], Iterable[Event]]
    require_free: Callable[[J, str], None] = _always_free
    travel: TravelHooks[J] = field(default_factory=TravelHooks)

    @property
    def rules(self) -> tuple[Rule[J, Any], ...]:
        return (
            Rule("note", Note, self.note, _check_note, during=ALWAYS),
            Rule("join", Join, self.join, _check_join, gm_only=True, during=UNFINISHED),
            Rule("sit-out", SitOut, self.go, self.check_sit_out, during=UNFINISHED),
            Rule("rejoin", Rejoin, self.join, _check_rejoin, during=UNFINISHED),
            Rule("leave", Leave, self.go, _check_leave, gm_only=True, during=UNFINISHED),
            Rule(END_JOURNEY, EndJourney, self.end, gm_only=True, during=UNFINISHED),
            *WORLD_RULES,
            *travel_rules(self.travel),
        )

    def note(self, play: Play[J], command: Note) -> Iterator[Event]:
        yield SecretNoted(command.text) if command.secret else Noted(command.text)

    def join(self, play: Play[J], command: Join | Rejoin) -> Iterator[Event]:
        who, stay = command.character, play.state.stay
        if isinstance(command, Rejoin) or (who in play.state.characters and stay is None):
            yield PresenceChanged(who, "present")
            return
        recruit = play.context.recruit(who)
        if not command.even_if_away:
            require_at_home([recruit])
        named = play.dice.copy("name", replace(recruit, sheet=None))
        if stay and who in play.state.characters and stay.departures[who].is_still_of(named):
            yield PresenceChanged(who, "present")
        else:
            yield from self.enlist(play, replace(named, sheet=recruit.sheet))

    def check_sit_out(self, journey: J, command: SitOut, actor: Actor) -> None:
        require_player_of(journey, command.character, actor)
        find_present(journey.characters, command.character)
        if not actor.is_gm:
            self.require_free(journey, command.character)

    def go(self, play: Play[J], command: SitOut | Leave) -> Iterator[Event]:
        yield from self.excuse(play, command.character)
        yield from [DecisionClosed(each.id) for each in decisions_of(play.state, command.character)]
        yield PresenceChanged(command.character, "left" if isinstance(command, Leave) else "sitting_out")

    def end(self, play: Play[J], command: EndJourney) -> Iterator[Event]:
        yield JourneyEnded(command.abandoned)


def _check_note(journey: Journey, command: Note, actor: Actor) -> None:
    if command.secret and not actor.is_gm:
        raise Forbidden("Only the GM may write a secret note.")


def _check_join(journey: Journey, command: Join, actor: Actor) -> None:
    known = journey.characters.get(command.character)
    if known and known.presence != "left":
        raise Refused(f"{known.name} is already on this journey.")
    if not known and len(journey.characters) >= MAX_CHARACTERS:
        raise Refused(f"A journey holds at most {MAX_CHARACTERS} characters, counting those who left.")


def _check_rejoin(journey: Journey, command: Rejoin, actor: Actor) -> None:
    require_player_of(journey, command.character, actor)
    character = journey.characters[command.character]
    if character.presence != "sitting_out":
        raise Refused(f"{character.name} is not sitting out; only the GM brings back someone who left.")


def _check_leave(journey: Journey, command: Leave, actor: Actor) -> None:
    character = find_character(journey.characters, command.character)
    if character.presence == "left":
        raise Refused(f"{character.name} has already left.")


_ASK_NOTE = (Ask(field="text", label="Note", kind="text", required=True),)
_ASK_END = (Ask(field="abandoned", label="Abandon it", kind="flag"), ASK_REASON)


def table_proposals(journey: Journey, recruits: Mapping[str, Recruit]) -> Iterator[Proposal]:
    yield Proposal(command=Note(text="…"), label="Add a note", asks=_ASK_NOTE)
    yield Proposal(command=Note(text="…", secret=True), label="Add a secret note", asks=_ASK_NOTE)
    for who, character in journey.characters.items():
        if character.presence == "present":
            yield Proposal(command=SitOut(character=who), label="Sit out", character=who)
        elif character.presence == "sitting_out":
            yield Proposal(command=Rejoin(character=who), label="Rejoin", character=who)
        if character.presence != "left":
            yield Proposal(command=Leave(character=who), label="Leave", character=who, asks=(ASK_REASON,))
    for who, recruit in recruits.items():
        if who not in journey.characters or journey.characters[who].presence == "left":
            yield Proposal(
                command=Join(character=who, even_if_away=bool(recruit.away)),
                label=f"{recruit.name} joins",
                caution=f"{recruit.name} is on the road in {recruit.away}." if recruit.away else "",
                asks=(ASK_REASON,),
            )
    yield Proposal(command=EndJourney(), label="End the journey", asks=_ASK_END)
