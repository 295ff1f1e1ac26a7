"""The one way in to changing a journey's past, in any game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from domain.dice import Dice
from domain.errors import Refused
from domain.journey.play import World
from domain.journey.ruleset import RuleSet
from domain.journey.state import J
from domain.people import Actor
from domain.timeline.amending.conflicts import Conflict
from domain.timeline.amending.dice import FreshDice
from domain.timeline.amending.rehearsal import Rehearsal
from domain.timeline.amending.requests import Amendment
from domain.timeline.amending.script import write_script
from domain.timeline.amending.trials import Trials
from domain.timeline.amending.writing import write_amendment
from domain.timeline.commits import Commit, CommitBuilder, call_of
from domain.timeline.projection import (
    MAX_RECORDED,
    Projection,
    advance,
    catch_up,
    discount,
    project,
    require_room,
)
from domain.timeline.standing import events_of
from domain.timeline.undo import Fork, Redo, Undo, redo, undo

RevisionRequest = Undo | Redo | Amendment


@dataclass(frozen=True, slots=True)
class Revised(Generic[J]):
    """Only one with no conflicts, and that is not `provisional`, may be stored."""

    projection: Projection[J]
    fork: Fork
    conflicts: Sequence[Conflict] = ()
    provisional: bool = False
    lapsing: Sequence[Conflict] = ()
    from_checkpoint: bool = False


@dataclass(frozen=True, slots=True)
class Past(Generic[J]):
    """A journey's whole record, its projection, and the later journeys that started from it.

    `checkpoint` is an earlier projection, from which an undo that stays after it can be folded.
    `takes_reports` is whether the campaign takes the GM's reported dice.
    """

    game: RuleSet[J, Any]
    world: World
    record: Sequence[Commit]
    projection: Projection[J]
    sequels: tuple[str, ...] = ()
    checkpoint: Projection[J] | None = None
    takes_reports: bool = True

    def revise(
        self, change: RevisionRequest, author: Actor, builder: CommitBuilder, fresh: FreshDice
    ) -> Revised[J]:
        """Writes the change's commits with the builder."""
        if isinstance(change, Amendment):
            return self._amend(change, author, builder, fresh)
        if isinstance(change, Undo):
            name, (narrated, fork) = "undo", undo(self.record, change, self.game.leg_word, self.sequels)
        else:
            name, (narrated, fork) = "redo", redo(self.record, change, self.game.leg_word, self.sequels)
        commit = builder.write(self.record[0].stream, author, call_of(name, change), narrated)
        reducer, record, start = self.game.reducer, [*self.record, commit], self.checkpoint
        if start and (
            shortcut := catch_up(reducer, start, [c for c in record if c.position > start.position])
        ):
            return Revised(shortcut, fork, from_checkpoint=True)
        return Revised(project(reducer, record), fork)

    def _amend(
        self, change: Amendment, author: Actor, builder: CommitBuilder, fresh: FreshDice
    ) -> Revised[J]:
        if any(resolution.faces for resolution in change.resolutions):
            Dice(may_report=self.takes_reports).allow_report()
        dropped = {resolution.commit for resolution in change.resolutions if resolution.drop}
        script = write_script(self.game, self.record, change.all_edits(), dropped)
        rehearsal = Rehearsal(
            Trials(self.game, self.world, author, fresh, self.takes_reports), script, change
        )
        write_amendment(builder, rehearsal.run(), author, self.game.leg_word, self.sequels)
        fork, before = Fork(script.replaced, builder.commits[1:]), self.projection.counters
        counters = discount(advance(before, builder.commits), events_of(fork.old))
        require_room(before, counters, gm=True)
        projection = Projection(rehearsal.views, counters)
        if projection.recorded > MAX_RECORDED:
            raise Refused(
                f"With this amendment the record would pass {MAX_RECORDED:,} events; amend less far back."
            )
        conflicts = rehearsal.conflicts
        return Revised(projection, fork, conflicts.found(), conflicts.guessing, rehearsal.lapsing)
