"""Playing an amendment's script through, to see what it comes to. Nothing is written here."""

from collections.abc import Sequence
from typing import Generic

import msgspec
from msgspec.structs import asdict, replace

from domain.errors import Forbidden
from domain.journey.events import DecisionClosed
from domain.journey.play import Views
from domain.journey.state import ChoiceOwed, Decision, J
from domain.journey.world import WorldMark
from domain.people import Actor
from domain.timeline.amending.choices import Choices
from domain.timeline.amending.conflicts import Conflict, Conflicts, Snag
from domain.timeline.amending.requests import UNRESOLVED, Amendment, Resolution
from domain.timeline.amending.script import Cue, Script
from domain.timeline.amending.trials import Trial, Trials, Unamended
from domain.timeline.amending.writing import Rehearsed, Take


class Rehearsal(Generic[J]):
    """A journey played again from an amendment. `lapsing` are choices that open, and are passed by."""

    def __init__(self, trials: Trials[J], script: Script, amendment: Amendment, start: Views[J]) -> None:
        self.views = start
        # Past a conflict the replay is guesswork, which no die should be thrown for.
        self.conflicts = Conflicts(on_first=trials.fresh.stop_throwing)
        self.lapsing: list[Conflict] = []
        self._trials = trials
        self._script = script
        self._amendment = amendment
        self._resolutions = amendment.resolutions_by_commit()
        self._unresolved = replace(UNRESOLVED, roll_fresh=amendment.roll_fresh)
        self._choices = Choices(trials, self._resolutions, script, self.views.gm)
        self._record = Unamended(trials.game, self.views)
        self._in_step = True
        self._takes: list[Take] = []
        self._dropped: list[str] = []

    def run(self) -> Rehearsed:
        self._trials.world = self._script.kept[-1].details().world
        self._play_answers()
        for cue, world in zip(self._script.cues, self._worlds_met(), strict=True):
            self._trials.world = world
            if self._in_step and not (cue.edited or cue.removed or self._resolution(cue).drop):
                self._keep(cue)
            else:
                self._amend(cue)
            self._play_answers()
        return Rehearsed(self._amendment, self._script, self._takes, tuple(self._dropped))

    def _worlds_met(self) -> list[WorldMark | None]:
        """A new command meets the world as the next one did, or as it is now."""
        worlds = [self._trials.context.mark]
        for cue in reversed(self._script.cues):
            worlds.append(cue.was.details.world if cue.was else worlds[-1])
        return worlds[:0:-1]

    def _keep(self, cue: Cue) -> None:
        """The journey is just as it was when this was played, so the rules have nothing to add."""
        assert cue.was, "only an edit is new"
        self._record.advance(cue.recorded)
        self._take(cue, Trial(self._record.views, cue.was.narrated(), draws=cue.draws))

    def _amend(self, cue: Cue) -> None:
        if self._resolution(cue).drop:
            self._drop(cue)
        elif not cue.removed:
            self._play(cue)
        self._record.advance(cue.recorded)
        self._in_step = (cue.edited or cue.removed) and _are_alike(self.views, self._record.views)

    def _play(self, cue: Cue) -> None:
        resolution = self._resolution(cue)
        trial = self._trials.play_again(cue, resolution, self.views, self._record)
        while (owed := self._owed_before(cue, trial)) and self._ask(owed):
            trial = self._trials.play_again(cue, resolution, self.views, self._record)
        if trial.refusal:
            self._leave_out(cue, trial.refusal)
            return
        if self._choices.can_be_made(self.views.gm) and not self.conflicts.guessing:
            self.lapsing += map(self._choices.conflict, self._newly_closed(cue, trial, chosen=False))
        self._take(cue, trial)

    def _owed_before(self, cue: Cue, trial: Trial[J]) -> Sequence[Decision]:
        """The choices that a command waits for, or would now make for their owners by force."""
        if not self._choices.can_be_made(self.views.gm):
            return ()
        if isinstance(trial.refusal, ChoiceOwed):
            return trial.refusal.decisions
        return () if cue.edited else self._newly_closed(cue, trial, chosen=True)

    def _newly_closed(self, cue: Cue, trial: Trial[J], *, chosen: bool) -> list[Decision]:
        """Open decisions that it settles, or lets lapse, and did not close in the record."""
        if not self.views.gm.decisions:
            return []
        was = {event.decision for event in cue.recorded if isinstance(event, DecisionClosed)}
        closings = (each.event for each in trial.narrated if isinstance(each.event, DecisionClosed))
        now = {event.decision for event in closings if bool(event.choice) == chosen}
        return [decision for decision in self.views.gm.decisions if decision.id in now - was]

    def _drop(self, cue: Cue) -> None:
        self._dropped.append(cue.key)
        if refusal := self._trials.refusal_of(cue.call, self.views.gm, self._trials.gm):
            self._leave_out(cue, refusal, dropped=True)

    def _take(self, cue: Cue, trial: Trial[J]) -> None:
        for snag in trial.snags:
            self.conflicts.add(self._conflict(cue, snag))
        self._takes.append(Take(cue, trial.narrated, trial.draws, self._sender(cue), self._trials.world))
        self._trials.numbers |= trial.renumbered
        if trial.stood_in:
            self.conflicts.note_stand_in()
        self.views = trial.views
        self._choices.note(cue, trial.narrated, self.views.gm)

    def _leave_out(self, cue: Cue, refusal: Exception, *, dropped: bool = False) -> None:
        state, trials = self.views.gm, self._trials
        self.conflicts.add_refusal(
            self._conflict(cue, Snag("illegal", str(refusal))),
            cause=str(refusal) if state.status == "underway" else state.status,
            events=cue.recorded,
            mended_by=lambda missed: not trials.refusal_of(cue.call, state, trials.gm, missed),
            dropped=dropped,
        )

    def _play_answers(self) -> None:
        while answer := self._choices.next_answer(self.views.gm):
            decision, cue = answer
            if self._resolution(cue).drop:
                continue
            self._in_step = False
            trial = self._trials.play(cue, self._resolution(cue), self.views, self._trials.gm)
            if trial.refusal:
                self._ask([decision], str(trial.refusal))
            else:
                self._take(cue, trial)

    def _ask(self, decisions: Sequence[Decision], trouble: str = "") -> bool:
        """Reports choices, and stands the first legal answer in for each. False if none has one."""
        self.conflicts.add_choices(self._choices.conflict(each, trouble) for each in decisions)
        before = self.views
        for decision in decisions:
            for cue in self._choices.stand_ins(decision):
                trial = self._trials.play(cue, UNRESOLVED, self.views, self._trials.gm)
                if not trial.refusal:
                    self.views = trial.views
                    self._choices.note(cue, trial.narrated, self.views.gm)
                    break
        return self.views is not before

    def _resolution(self, cue: Cue) -> Resolution:
        given = self._resolutions.get(cue.key)
        return given.plus(self._unresolved) if given else self._unresolved

    def _sender(self, cue: Cue) -> Actor | None:
        """A corrected command stays its sender's, unless it has become one that is never theirs to send."""
        sender = cue.was.details.author if cue.was else None
        refusal = sender and cue.edited and self._trials.refusal_of(cue.call, self.views.gm, sender)
        return None if isinstance(refusal, Forbidden) else sender

    def _conflict(self, cue: Cue, snag: Snag) -> Conflict:
        lines = cue.was.details.narration if cue.was else ()
        return Conflict(commit=cue.key, leg=self.views.gm.leg, call=cue.call, narration=lines, **asdict(snag))


def _are_alike(one: Views[J], other: Views[J]) -> bool:
    """As JSON too, since the order of characters and telegraphs counts."""
    return one == other and msgspec.json.encode(one) == msgspec.json.encode(other)
