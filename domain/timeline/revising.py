"""The one way in to changing a journey's past, in any game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from domain.dice import Dice
from domain.errors import Refused
from domain.journey.play import Context, S
from domain.journey.ruleset import RuleSet
from domain.journey.state import J
from domain.journey.world import WorldMark
from domain.people import Actor
from domain.timeline.amending.conflicts import Conflict
from domain.timeline.amending.dice import FreshDice
from domain.timeline.amending.rehearsal import Rehearsal
from domain.timeline.amending.requests import Amendment
from domain.timeline.amending.script import write_script
from domain.timeline.amending.trials import Trials
from domain.timeline.amending.writing import write_amendment
from domain.timeline.checkpoints import Checkpoint, Checkpointer
from domain.timeline.commits import CommitBuilder, call_of
from domain.timeline.projection import MAX_RECORDED, Projection, advance, require_room
from domain.timeline.record import Record
from domain.timeline.undo import Fork, Redo, Sequels, Undo, redo, undo

RevisionRequest = Undo | Redo | Amendment


@dataclass(frozen=True, slots=True)
class Revised(Generic[S]):
    """Only one with no conflicts, and that is not `provisional`, may be stored."""

    projection: Projection[S]
    fork: Fork
    checkpoints: Mapping[int, Checkpoint[S]]
    conflicts: Sequence[Conflict] = ()
    provisional: bool = False
    lapsing: Sequence[Conflict] = ()


def rewind(
    record: Record[S],
    change: Undo | Redo,
    author: Actor,
    builder: CommitBuilder,
    leg_word: str,
    sequels: Sequels,
    world: WorldMark | None,
) -> Revised[S]:
    """Of a journey's record, or a world's."""
    if isinstance(change, Undo):
        name, (narrated, fork) = "undo", undo(record, change, leg_word, sequels)
    else:
        name, (narrated, fork) = "redo", redo(record, change, leg_word, sequels)
    commit = builder.write(fork.old[0].stream, author, call_of(name, change), narrated, world=world)
    revised = replace(record, counters=advance(record.counters, (commit,)))
    checkpointer = Checkpointer(record.reducer)
    return Revised(revised.project(checkpointer), fork, checkpointer.due)


def _no_sequels(fork: Fork) -> tuple[str, ...]:
    return ()


@dataclass(frozen=True, slots=True)
class Past(Generic[J]):
    """A journey's record, as the GM has it, and the later journeys that drew on it.

    `takes_reports` is whether the campaign takes the GM's reported dice.
    """

    game: RuleSet[J, Any]
    context: Context
    record: Record[J]
    sequels: Sequels = _no_sequels
    takes_reports: bool = True

    def revise(
        self, change: RevisionRequest, author: Actor, builder: CommitBuilder, fresh: FreshDice
    ) -> Revised[J]:
        """Writes the change's commits with the builder."""
        if isinstance(change, Amendment):
            return self._amend(change, author, builder, fresh)
        return rewind(
            self.record, change, author, builder, self.game.leg_word, self.sequels, self.context.mark
        )

    def _amend(
        self, change: Amendment, author: Actor, builder: CommitBuilder, fresh: FreshDice
    ) -> Revised[J]:
        if any(resolution.faces for resolution in change.resolutions):
            Dice(may_report=self.takes_reports).allow_report()
        dropped = {resolution.commit for resolution in change.resolutions if resolution.drop}
        script = write_script(self.game, self.record, change.all_edits(), dropped)
        checkpointer = Checkpointer(self.game.reducer)
        start = self.record.fold(self.record.own.path.until(script.kept[-1].position), checkpointer)
        trials = Trials(self.game, self.context, author, fresh, self.takes_reports)
        rehearsal = Rehearsal(trials, script, change, start.views)
        rehearsed = rehearsal.run()
        sequels = self.sequels(Fork(script.replaced, rehearsed.unchanged()))
        write_amendment(builder, rehearsed, author, self.game.leg_word, sequels, self.context.mark)
        fork, conflicts = Fork(script.replaced, builder.commits[1:]), rehearsal.conflicts
        if not (conflicts.found() or conflicts.guessing):
            # Otherwise the commits lack whatever was stood in, and might not fold.
            checkpointer.fold(start, fork.new)
        end = start.followed_by(fork.new, rehearsal.views)
        projection = end.projection(advance(self.record.counters, builder.commits))
        require_room(self.record.counters, projection.counters, gm=True)
        if projection.recorded > MAX_RECORDED:
            raise Refused(
                f"With this amendment the record would pass {MAX_RECORDED:,} events; amend less far back."
            )
        return Revised(
            projection, fork, checkpointer.due, conflicts.found(), conflicts.guessing, rehearsal.lapsing
        )
