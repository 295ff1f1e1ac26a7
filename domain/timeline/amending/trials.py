"""Trying one command on a state, and telling the amendment's doing from a change in the rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import astuple, replace

from domain.dice import Draws
from domain.errors import Forbidden, Invalid, Refused, Rejected, Unreadable
from domain.events import Event
from domain.journey.commands import Command
from domain.journey.events import DiceEvent
from domain.journey.narration import name_of
from domain.journey.play import Context, NarratedEvent, Play, Views
from domain.journey.ruleset import Rule, RuleSet
from domain.journey.state import J
from domain.journey.world import WorldMark
from domain.people import Actor
from domain.timeline.amending.conflicts import Snag
from domain.timeline.amending.dice import FreshDice, ReplayDice
from domain.timeline.amending.requests import UNRESOLVED, Resolution
from domain.timeline.amending.script import Cue, Recorded
from domain.timeline.commits import Call

# A fold trusts its events, and fails in these ways on a state that they were not made for.
_MISFITS = (LookupError, ValueError, Refused)

_RULES_CHANGED = Snag(
    "rules_changed", "The rules have changed since it was played, and the amendment changes it too."
)


@dataclass(slots=True)
class Trial(Generic[J]):
    """What a command would come to. One that is refused leaves `views` as they were."""

    views: Views[J]
    narrated: Sequence[NarratedEvent] = ()
    refusal: Rejected | None = None
    draws: Draws = field(default_factory=Draws)
    snags: Sequence[Snag] = ()
    renumbered: dict[str, int] = field(default_factory=dict)
    stood_in: bool = False
    said: dict[str, object] = field(default_factory=dict)

    @property
    def outcome(self) -> list[tuple[Event, str]] | str:
        return str(self.refusal) if self.refusal else [(each.event, each.narration) for each in self.narrated]


@dataclass
class Trials(Generic[J]):
    """`may_report` is whether the campaign takes the GM's reported dice. `numbers` is as in `ReplayDice`.

    `world` is what the command at hand was first decided against, and so is tried against.
    """

    game: RuleSet[J, Any]
    context: Context
    gm: Actor
    fresh: FreshDice
    may_report: bool
    numbers: dict[str, int] = field(default_factory=dict)
    world: WorldMark | None = None

    def play(self, cue: Cue, resolution: Resolution, views: Views[J], actor: Actor) -> Trial[J]:
        dice = ReplayDice(cue, resolution, self.fresh, self.numbers, may_report=self.may_report)
        play = Play(self.game.reducer, views, dice, self.context.as_of(self.world))
        try:
            self.game.run(play, *self._read(cue.call), actor)
        except Forbidden as refusal:
            if actor.is_gm:
                raise  # Reported dice, which no resolution can allow.
            return Trial(views, refusal=refusal)
        except Refused as refusal:
            return Trial(views, refusal=refusal)
        snags = [_named(snag, play) for snag in dice.snags]
        return Trial(
            play.views,
            play.narrated,
            None,
            dice.with_unused(),
            snags,
            dice.renumbered,
            dice.stood_in,
            dice.said,
        )

    def play_again(
        self, cue: Cue, resolution: Resolution, views: Views[J], record: "Unamended[J]"
    ) -> Trial[J]:
        """A command that comes out differently is also tried as if nothing had been amended.

        If that gives what was recorded, the difference is the amendment's. If not, the rules have changed
        since: the record is kept unless the amendment bears on this command too, which is a conflict.
        """
        was = cue.was
        if was is None:
            return self.play(cue, resolution, views, self.gm)
        as_it_was = replace(cue, call=was.details.call, edited=False, spare={}) if cue.edited else cue
        if cue.edited:
            cue = self._with_old_dice(cue, as_it_was, views, record.views)
        now = self.play(cue, resolution, views, self.gm if cue.edited else was.details.author)
        if was.details.call.command != cue.call.command or now.outcome == was.outcome:
            return now
        then = self.play(as_it_was, resolution, record.views, was.details.author)
        if then.refusal and not was.details.author.is_gm:
            # Whether it was theirs to send was settled at the time.
            then = self.play(as_it_was, resolution, record.views, self.gm)
            now = self.play(cue, resolution, views, self.gm)
        if then.outcome == was.outcome:
            return now
        recorded = self.game.reducer.evolve_views(record.views, was.commit.events)
        if now.outcome == then.outcome and not (cue.edited and now.refusal):
            kept = self._as_recorded(was, views, record.views)
            if kept and _differ_alike(then.views.gm, recorded.gm, now.views.gm, kept.views.gm):
                return kept
        if not (now.refusal or resolution.accept or (not then.refusal and then.views == recorded)):
            now.snags = [*now.snags, _RULES_CHANGED]
        return now

    def refusal_of(self, call: Call, state: J, actor: Actor, after: Sequence[Event] = ()) -> Exception | None:
        """Why a command could not be sent, if these events came first."""
        try:
            rule, command = self._read(call)
            then = self.context.as_of(self.world).situated(self.game.reducer.evolve(state, after))
            rule.admit(then, command, actor)
        except (*_MISFITS, Forbidden) as refusal:
            return refusal
        return None

    def _read(self, call: Call) -> tuple[Rule[J, Any], Command]:
        try:
            return self.game.rule(call.command), call.decoded(self.game)
        except (Invalid, Unreadable) as error:
            # An imported command might not read.
            raise Refused(str(error)) from None

    def _with_old_dice(self, cue: Cue, as_it_was: Cue, views: Views[J], unamended: Views[J]) -> Cue:
        """An edit's roll keeps its faces if it changes hands, from "check of Wren" to "check of Bram"."""
        cue = replace(cue, said=self.play(as_it_was, UNRESOLVED, unamended, self.gm).said)
        needed = self.play(replace(cue, was=None), UNRESOLVED, views, self.gm).draws.rolls
        unused = {purpose: roll for purpose, roll in cue.draws.rolls.items() if purpose not in needed}
        handed = {}
        for purpose in (purpose for purpose in needed if purpose not in cue.draws.rolls):
            if old := next((old for old in unused if old.split(" of ")[0] == purpose.split(" of ")[0]), None):
                handed[purpose] = unused.pop(old)
        return replace(cue, spare={**handed, **cue.spare})

    def _as_recorded(self, was: Recorded, views: Views[J], unamended: Views[J]) -> Trial[J] | None:
        with suppress(*_MISFITS):
            after = self.game.reducer.evolve_views(views, was.commit.events)
            return Trial(
                after, was.narrated(legs_later=views.gm.leg - unamended.gm.leg), draws=was.details.draws
            )
        return None


class Unamended(Generic[J]):
    """The journey as the record has it, command by command. It is folded only when someone looks."""

    def __init__(self, game: RuleSet[J, Any], views: Views[J]) -> None:
        self._reducer = game.reducer
        self._views = views
        self._unfolded: list[Event] = []

    def advance(self, events: Sequence[Event]) -> None:
        self._unfolded += events

    @property
    def views(self) -> Views[J]:
        self._views, self._unfolded = self._reducer.evolve_views(self._views, self._unfolded), []
        return self._views


def _named(snag: Snag, play: Play[J]) -> Snag:
    """A die's snag, led by which roll it is. The world's die is against whoever rolled last."""
    if snag.purpose is None:
        return snag
    name, rolls = None, (each.event for each in play.narrated if isinstance(each.event, DiceEvent))
    for roll in rolls:
        name = name_of(play.state, roll.character) if roll.character else name
        if roll.throw == play.dice.drawn.rolls[snag.purpose].id:
            whose = f", {'for' if roll.character else 'against'} {name}," if name else ""
            return replace(snag, detail=f"{roll.label}{whose} {snag.detail}")
    return replace(snag, detail=f"It {snag.detail}")


def _differ_alike(one: object, other: object, third: object, fourth: object) -> bool:
    """Whether the second pair differs just where the first does, and by the same values."""
    values = (one, other, third, fourth)
    if one == other:
        return third == fourth
    structs = [astuple(each) for each in values if isinstance(each, Struct) and type(each) is type(one)]
    if len(structs) == len(values):
        return all(map(_differ_alike, *structs))
    tables = [each for each in values if isinstance(each, dict)]
    if len(tables) == len(values):
        return all(_differ_alike(*(each.get(key) for each in tables)) for key in set().union(*tables))
    return (one, other) == (third, fourth)
