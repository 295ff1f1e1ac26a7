"""The choices that an amendment opens: the GM's answers to them, and the conflict that asks for one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic

from domain.journey.commands import SettleDecision
from domain.journey.decisions import SETTLE_DECISION
from domain.journey.events import DecisionOpened
from domain.journey.narration import decision_line
from domain.journey.play import NarratedEvent
from domain.journey.state import Decision, J
from domain.offers.listing import Menu, OfferFilter
from domain.timeline.amending.conflicts import Conflict
from domain.timeline.amending.requests import Resolution
from domain.timeline.amending.script import Cue, Recorded, Script, derived_id
from domain.timeline.amending.trials import Trials
from domain.timeline.commits import Commit, call_of
from domain.values import Value


class _Opener(Value):
    """The command that last opened a decision. A reroll that misses opens the same one again."""

    cue: Cue
    narrated: Sequence[NarratedEvent]


class Choices(Generic[J]):
    """An answer is played as soon as it can be, which is when its owner would have given it.

    It is given in the resolution of the command that opened the choice, and the last one given counts.
    """

    def __init__(
        self, trials: Trials[J], resolutions: Mapping[str, Resolution], script: Script, start: J
    ) -> None:
        self._trials = trials
        self._answered = script.answered
        self._answers = {
            (commit, answer.decision): answer
            for commit, each in resolutions.items()
            for answer in each.choices
        }
        self._openers = _openers_among(script.earlier(), start.decisions)
        self._first_chance: dict[str, J] = {}
        self._note_chances(start)

    def note(self, cue: Cue, narrated: Sequence[NarratedEvent], after: J) -> None:
        for each in narrated if after.decisions else ():
            if isinstance(each.event, DecisionOpened):
                self._openers[each.event.decision.id] = _Opener(cue, narrated)
                self._first_chance.pop(each.event.decision.id, None)
        self._note_chances(after)

    def can_be_made(self, journey: J) -> bool:
        """Not while the journey is paused, for one, nor in a game that has no decisions."""
        rule = self._trials.game.rule_for.get(SettleDecision)
        return rule is not None and journey.status in rule.during

    def next_answer(self, journey: J) -> tuple[Decision, Cue] | None:
        for decision in journey.decisions if self._answers and self.can_be_made(journey) else ():
            if answer := self._answers.pop((self._openers[decision.id].cue.key, decision.id), None):
                return decision, self._cue(answer)
        return None

    def stand_ins(self, decision: Decision) -> Iterator[Cue]:
        for choice in decision.choices:
            yield self._cue(SettleDecision(decision=decision.id, choice=choice.value))

    def conflict(self, decision: Decision, trouble: str = "") -> Conflict:
        opener, journey, trials = self._openers[decision.id], self._first_chance[decision.id], self._trials
        # They are for a resolution, so their ids are of no journey.
        menu = Menu(trials.game, "", journey, trials.gm, trials.context)
        found = menu.offers(OfferFilter(group=("decision",), legal=True), may_report=trials.may_report)
        return Conflict(
            commit=opener.cue.key,
            leg=decision.leg,
            call=opener.cue.call,
            kind="choice_needed",
            detail=f"{decision_line(journey, decision)} {trouble}".rstrip(),
            narration=tuple(each.narration for each in opener.narrated),
            decision=decision,
            offers=tuple(each for each in found if each.body["decision"] == decision.id),
        )

    def _note_chances(self, journey: J) -> None:
        for decision in journey.decisions if self.can_be_made(journey) else ():
            self._first_chance.setdefault(decision.id, journey)

    def _cue(self, answer: SettleDecision) -> Cue:
        opener = self._openers[answer.decision].cue.origin
        origin = derived_id(opener, answer.decision, self._answered[answer.decision], answer.choice)
        return Cue(key=origin, origin=origin, call=call_of(SETTLE_DECISION, answer), edited=True)


def _openers_among(latest_first: Iterator[Commit], decisions: Sequence[Decision]) -> dict[str, _Opener]:
    openers: dict[str, _Opener] = {}
    wanted = {decision.id for decision in decisions}
    while wanted and (commit := next(latest_first, None)):
        opened = wanted & {event.decision.id for event in commit.events if isinstance(event, DecisionOpened)}
        if opened:
            was = Recorded(commit, commit.details(), {})
            openers |= dict.fromkeys(opened, _Opener(was.cue(), was.narrated()))
            wanted -= opened
    return openers
