"""The contract between a rule set and the service that runs it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from domain.describing import either
from domain.dice import Roll
from domain.errors import Forbidden, Refused
from domain.events import Event
from domain.journey.advice import Consequence, Proposal, Prospect, Waiting
from domain.journey.commands import Command, Plan, Ruling
from domain.journey.events import ReasonGiven
from domain.journey.homecoming import Homecoming
from domain.journey.play import Context, Play, Reducer, Views
from domain.journey.queries import Queries
from domain.journey.setting_out import entering, party_for
from domain.journey.state import (
    UNDERWAY,
    J,
    Journey,
    JourneyView,
    Status,
    find_character,
    present,
)
from domain.journey.story import Storyteller
from domain.journey.travel.hooks import TravelHooks
from domain.journey.travel.weathering import keep_weather
from domain.journey.world import Place
from domain.people import Actor, Recruit, Sheet

C = TypeVar("C", bound=Command)
P = TypeVar("P", bound=Plan)

# Plain JSON values, by name.
Shown = dict[str, object]


def anything_goes(journey: Journey, command: Command, actor: Actor) -> None:
    """The check of a command that only its role and the journey's status can refuse."""


@dataclass(frozen=True, slots=True)
class Rule(Generic[J, C]):
    """One command: who may send it and when, what refuses it, and what it does.

    `check` sees only the sender's own view, so that a refusal tells no secret, and offers ask it too.
    `decide` sees everything. For a player's command it refuses nothing but reported dice: a hidden fact
    gives an outcome. `preview` says what it would cost, from the sender's own view. `spell_out` fills in
    what a default such as "the latest" means now, so that the stored command means the same in an amendment.
    """

    name: str
    command: type[C]
    decide: Callable[[Play[J], C], Iterable[Event]]
    check: Callable[[J, C, Actor], None] = anything_goes
    gm_only: bool = False
    during: frozenset[Status] = UNDERWAY
    prospect: Callable[[J, C], Prospect | None] | None = None
    preview: Callable[[J, C], Iterable[Consequence]] | None = None
    spell_out: Callable[[J, C], C] | None = None

    def permits(self, actor: Actor) -> bool:
        return actor.is_gm or (actor.role == "player" and not self.gm_only)

    def admit(self, journey: J, command: C, actor: Actor) -> None:
        if not self.permits(actor):
            raise Forbidden(f"A {actor.role} may not do that; ask the GM.")
        if journey.status not in self.during:
            raise Refused(_why_not_now(journey.status))
        self.check(journey, command, actor)

    def run(self, play: Play[J], command: C, actor: Actor) -> None:
        self.admit(play.state if actor.is_gm else play.context.situated(play.views.public), command, actor)
        play.record(self.decide(play, command))
        if isinstance(command, Ruling) and command.reason:
            play.record((ReasonGiven(command.reason),))


def _why_not_now(status: Status) -> str:
    if status == "underway":
        return "The journey is under way, and that is for when it is paused."
    if status == "paused":
        return "The journey is paused, so that must wait until the GM resumes it."
    return f"The journey is over ({status}); the GM can undo its end."


def require_player_of(journey: Journey, character: str, actor: Actor) -> None:
    name = find_character(journey.characters, character).name
    if not actor.plays(character):
        raise Forbidden(f"Only {name}'s player or the GM may act for {name}.")


def require_member(journey: Journey, actor: Actor, deed: str) -> None:
    """What binds the whole party is for those who bear its cost."""
    if not actor.is_gm and not any(actor.plays(each.id) for each in present(journey.characters)):
        raise Forbidden(f"Only the GM, or the player of a character who is with the others, may {deed}.")


def _no_assets(source: object) -> tuple[str, ...]:
    return ()


def _no_map(journey: Journey, context: Context, place: Place | None) -> Iterable[Proposal]:
    return ()


def _nothing_to_resume(play: object) -> Iterable[Event]:
    return ()


def _no_rolls_met(commands: Iterable[Sequence[Event]]) -> Iterable[Mapping[str, Roll]]:
    return ({} for _ in commands)


def _nothing_more(one: Journey, other: Journey, context: Context) -> tuple[Shown, Shown]:
    return {}, {}


@dataclass(frozen=True)
class RuleSet(Generic[J, P]):
    """A game. Its events are the keys of `reducer.narration`.

    `set_out` gets the party and, if the plan continues a journey, that journey's last state. `assets`
    and `plan_assets` name the uploads that a state or a plan needs in its `Context`. `propose`, `waiting` and
    `outlook` read one audience's state and nothing else. `propose_at` adds what can be done to one place on
    the map, or by default to the party's, and whatever else needs the `Context`.

    `compare` gives what each of two states shows outside its view, such as a map, wherever they may differ.
    In a game where one roll serves a whole leg, `rolls_met` gives each command's by purpose, and
    `leg_ending` names the command that ends a leg, so that an amendment can keep those rolls in place.

    `travel` is what checks and weather can do in it, and `resume` finishes what a check's encounter held up.

    `prospect_type` adds fields of the game's own to a prospect, each with a default for the other games.
    `place` orders the games in the API's document.
    """

    name: str
    sheet: type[Sheet]
    plan: type[P]
    view_type: type[JourneyView]
    reducer: Reducer[J]
    rules: Sequence[Rule[J, Any]]
    set_out: Callable[[Play[J], P, Sequence[Recruit], Views[J] | None], Iterable[Event]]
    view: Callable[[J], JourneyView]
    propose: Callable[[J, Mapping[str, Recruit]], Iterable[Proposal]]
    waiting: Callable[[J], Iterable[Waiting]]
    outlook: Callable[[J], Iterable[Consequence]]
    leg_word: str = "leg"
    propose_at: Callable[[J, Context, Place | None], Iterable[Proposal]] = _no_map
    assets: Callable[[J], Iterable[str]] = _no_assets
    plan_assets: Callable[[P], Iterable[str]] = _no_assets
    compare: Callable[[J, J, Context], tuple[Shown, Shown]] = _nothing_more
    rolls_met: Callable[[Iterable[Sequence[Event]]], Iterable[Mapping[str, Roll]]] = _no_rolls_met
    leg_ending: str | None = None
    queries: Queries | None = None
    prospect_type: type[Prospect] = Prospect
    homecoming: Homecoming[J] = field(default_factory=Homecoming)
    travel: TravelHooks[J] = field(default_factory=TravelHooks)
    resume: Callable[[Play[J]], Iterable[Event]] = _nothing_to_resume
    storyteller: Callable[[J], Storyteller[J]] = Storyteller
    place: int = 100

    @cached_property
    def rule_for(self) -> Mapping[type[Command], Rule[J, Any]]:
        return {rule.command: rule for rule in self.rules}

    def rule(self, name: str) -> Rule[J, Any]:
        if name not in self._by_name:
            known = either(sorted(self._by_name))
            raise Refused(f"A journey under the {self.name} rules has no {name} command; use {known}.")
        return self._by_name[name]

    def shown(self, journey: J) -> JourneyView:
        """The game's own view, with what the kernel keeps."""
        view = self.view(journey)
        if journey.stay is None and not journey.results:
            return view
        return replace(view, weather=journey.weather, results=journey.results, stopped_by=journey.stopped_by)

    def run(self, play: Play[J], rule: Rule[J, C], command: C, actor: Actor) -> None:
        before = play.state
        rule.run(play, command, actor)
        if before.stopped_by and not play.state.stopped_by:
            play.record(self.resume(play))
        if before.stay:
            play.record(keep_weather(self.travel, play, before))
            play.record(self.homecoming.after_command(play, before, self.sheet))

    def start(self, play: Play[J], plan: P, earlier: Views[J] | None = None, journey: str = "") -> None:
        """In a world it needs the new journey's id."""
        world, blank = play.context.world, play.state
        party = party_for(plan, play.context, earlier.gm if earlier else None)
        if world and earlier:
            # The world has them as their last journey left them, which may be a later one.
            earlier = Views(replace(earlier.gm, characters={}), replace(earlier.public, characters={}))
        events = iter(self.set_out(play, plan, party, earlier))
        if world:
            play.record([*islice(events, 1), entering(world, journey, plan, party)])
            play.narrated[0] = replace(play.narrated[0], where=play.narrated[1].where)
        elif plan.date:
            raise Refused("Only a journey in a world has a date.")
        play.record(events)
        play.record(self.homecoming.after_command(play, blank, self.sheet))

    @cached_property
    def _by_name(self) -> Mapping[str, Rule[J, Any]]:
        return {rule.name: rule for rule in self.rules}
