"""The choices that an amendment opens: the GM's answers to them, and the conflict that asks for one."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import Generic

from domain.journey.commands import SettleDecision
from domain.journey.decisions import SETTLE_DECISION
from domain.journey.events import DecisionOpened
from domain.journey.narration import decision_line
from domain.journey.offers import offers
from domain.journey.state import Decision, J
from domain.timeline.amending.conflicts import Conflict
from domain.timeline.amending.requests import Resolution
from domain.timeline.amending.script import Cue, derived_id
from domain.timeline.amending.trials import Trials
from domain.timeline.amending.writing import Take
from domain.timeline.commits import call_of


class Choices(Generic[J]):
    """An answer is played as soon as its decision is open, which is when its owner would have given it."""

    def __init__(self, trials: Trials[J], resolutions: Iterable[Resolution], seed: str, start: J) -> None:
        self._trials = trials
        self._seed = seed
        self._start = start
        self._openers: dict[str, tuple[Take, J]] = {}
        self._given: Counter[str] = Counter()
        self._answers: defaultdict[str, deque[SettleDecision]] = defaultdict(deque)
        for resolution in resolutions:
            for answer in resolution.choices:
                self._answers[answer.decision].append(answer)

    def note(self, take: Take, after: J) -> None:
        for each in take.told if after.decisions else ():
            if isinstance(each.event, DecisionOpened):
                self._openers[each.event.decision.id] = (take, after)

    def next_answer(self, journey: J) -> tuple[Decision, Cue] | None:
        """A decision may have several: one may be refused, and a reroll that misses opens it again."""
        for decision in filter(self.has_answer, journey.decisions):
            self._given[decision.id] += 1
            return decision, self._cue(self._answers[decision.id].popleft())
        return None

    def has_answer(self, decision: Decision) -> bool:
        return bool(self._answers.get(decision.id))

    def stand_ins(self, decision: Decision) -> Iterator[Cue]:
        for choice in decision.choices:
            yield self._cue(SettleDecision(decision=decision.id, choice=choice.value))

    def conflict(self, decision: Decision, blocked: Cue, trouble: str = "") -> Conflict:
        """It is the conflict of the command that opened the choice, if that is one of those played again."""
        opener, journey = self._openers.get(decision.id, (None, self._start))
        cue, trials = opener.cue if opener else blocked, self._trials
        found = offers(trials.game, journey, trials.gm, {}, may_report=trials.may_report)
        return Conflict(
            commit=cue.key,
            leg=decision.leg,
            call=cue.call,
            kind="choice_needed",
            detail=f"{decision_line(journey, decision)} {trouble}".rstrip(),
            narration=tuple(each.narration for each in opener.told) if opener else (),
            decision=decision,
            offers=tuple(each for each in found if each.legal and each.body.get("decision") == decision.id),
        )

    def _cue(self, answer: SettleDecision) -> Cue:
        origin = derived_id(self._seed, answer.decision, self._given[answer.decision])
        return Cue(key=answer.decision, origin=origin, call=call_of(SETTLE_DECISION, answer), edited=True)
