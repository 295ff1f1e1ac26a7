"""A leg journey as a story: the stages reached, the troubles met, and what the crew learned."""

from collections.abc import Iterator
from itertools import pairwise

from domain.events import Event
from domain.journey.events import DecisionClosed, DecisionOpened, DiceRolled
from domain.journey.narration import name_of
from domain.journey.story import Storyteller, Thing, affliction
from domain.journey.wording import counted, listed, sentence
from domain.legs.crew import PartyResource
from domain.legs.events import crew, road, rolls, telegraphs
from domain.legs.state import LegJourney
from domain.legs.threats import HUNGER, ROAD_TABLE
from domain.threats import Condition

_COUNTED: dict[type[Event], Thing] = {
    crew.HurtChanged: Thing("a Hurt", "Hurts", "took", "healed"),
    crew.RationsCarriedChanged: Thing("a ration", "rations", fewer="used"),
    crew.PursesChanged: Thing("a purse", "purses", fewer="spent"),
    crew.ResolveChanged: Thing("some Resolve", fewer="spent"),
    crew.ArmourChanged: Thing("some armour"),
}
_SUPPLIES = Thing("supplies", more="added to their", fewer="ate into their")
# Most of any record, so they are passed over first.
_MECHANICS = {
    DiceRolled,
    DecisionOpened,
    DecisionClosed,
    crew.ActionsChanged,
    crew.AuraChanged,
    rolls.StandingNumberChanged,
    rolls.RollLeftOpen,
    rolls.RollClosed,
}
_OURS = {threat.text for threat in (*ROAD_TABLE, HUNGER)}
# From best to worst. A trouble at several characters is told by the worst that it did.
_FATES = (("got past", "overcame"), ("faced",), ("suffered", "were beset by", "fell foul of"))
_STOPPED, _STANDING, _LANDED = range(3)


class LegStoryteller(Storyteller[LegJourney]):
    def __init__(self, journey: LegJourney) -> None:
        super().__init__(journey)
        way = (*journey.behind, *journey.ahead[:1])
        self._next = {stage.id: following.name for stage, following in pairwise(way)}
        self._texts: dict[str, str] = {}
        self._fates: dict[str, int] = {}
        self._tried = False
        self._stuck = False

    def recall(self, event: Event) -> None:
        if isinstance(event, telegraphs.TelegraphPlaced):
            self._texts[event.telegraph.id] = event.telegraph.text
        elif isinstance(event, telegraphs.TelegraphChanged):
            self._texts[event.after.id] = event.after.text
        elif isinstance(event, rolls.RollJudged):
            self._tried |= event.purpose == "find_way"
        elif isinstance(event, road.CrewFlagChanged):
            self._tried |= event.flag == "day_lost"

    def tell(self, event: Event, narration: str) -> Iterator[str]:
        if type(event) in _MECHANICS:
            return
        self._follow(event)
        self._count(event)
        if isinstance(event, road.StageCleared):
            yield from self._troubles()
        if line := self._line(event) or self._learned(event) or self.shared_line(event):
            yield line

    def end_leg(self) -> Iterator[str]:
        yield from self._troubles()
        if self._tried and self._stuck:
            yield self.vary("They got no further.", "The way eluded them.", "They made no headway.")
        self._texts, self._tried, self._stuck = {}, False, False

    def _follow(self, event: Event) -> None:
        self.recall(event)
        match event:
            case telegraphs.TelegraphPlaced():
                self._fates[event.telegraph.id] = _STANDING
            case telegraphs.TelegraphStopped():
                self._fates[event.telegraph] = _STOPPED
            case telegraphs.TelegraphLanded():
                self._fates[event.telegraph] = _LANDED
            case telegraphs.TelegraphWithdrawn():
                self._fates.pop(event.telegraph, None)
            case road.LegEnded() | road.StageCleared():
                self._stuck = isinstance(event, road.LegEnded)

    def _troubles(self) -> Iterator[str]:
        worst: dict[str, int] = {}
        for telegraph, fate in self._fates.items():
            text = self._texts.get(telegraph, "trouble")
            worst[text] = max(fate, worst.get(text, fate))
        self._fates = {}
        met = ([_within(text) for text in worst if worst[text] == fate] for fate in range(len(_FATES)))
        told = [
            f"{self.vary(*verbs)} {listed(texts)}" for verbs, texts in zip(_FATES, met, strict=True) if texts
        ]
        if told:
            yield sentence(f"They {', but '.join(told[:2])}{''.join(f', and {last}' for last in told[2:])}")

    def _line(self, event: Event) -> str | None:
        match event:
            case road.CrewSetOut():
                start = (*self.journey.behind, *self.journey.ahead)[:1]
                by = f" by way of {start[0].name}" if start else ""
                return sentence(f"{listed(member.name for member in event.crew)} set out{by}")
            case road.JourneyTold():
                told = event.telling
                parts = (f"It took {counted(told.days, 'day')}", told.weather, told.narration)
                return " ".join(sentence(part) for part in parts if part)
            case road.StageCleared() if event.stage in self._next:
                went = self.vary("They reached", "They pressed on to", "The way led to")
                return sentence(f"{went} {self._next[event.stage]}")
            case road.CrewArrived():
                return "At last they arrived."
            case road.SceneBegan() | road.StageDescribed() | telegraphs.BlowNarrated() if event.text:
                return sentence(event.text)
            case road.DeadlineHappened():
                return f"Time ran out: {sentence(event.sentence)}"
            case road.SuppliesChanged() if event.before and not event.after:
                return "The food ran out."
            case crew.CrewMemberJoined():
                return f"{event.member.name} joined them."
            case crew.ActionImprovised():
                return f"{name_of(self.journey, event.character)}: {sentence(event.text)}"
        return None

    def _learned(self, event: Event) -> str | None:
        match event:
            case road.FactRevealed():
                return f"They learned: {sentence(event.text)}"
            case road.StageShown() if event.cause == "studied":
                return sentence(f"They learned of {event.stage.name}")
            case rolls.QuestionAnswered() if event.answer:
                return f"They asked: {sentence(event.question)} {sentence(event.answer)}"
            case rolls.TruthsChanged() if new := [each for each in event.after if each not in event.before]:
                return f"It proved true: {' '.join(map(sentence, new))}"
        return None

    def _count(self, event: Event) -> None:
        match event:
            case crew.NumberChanged() if type(event) in _COUNTED:
                self.count(event.character, _COUNTED[type(event)], event.after - event.before)
            case road.SuppliesChanged():
                self.count(None, _SUPPLIES, event.after - event.before)
            case crew.SheetListChanged() if event.field in ("items", "titles"):
                self.swap(event.character, map(Thing, event.before), map(Thing, event.after))
            case crew.CrewConditionChanged():
                self.swap(event.character, _condition(event.before), _condition(event.after))
            case crew.PartyResourceChanged():
                self.swap(None, _resource(event.before), _resource(event.after))


def _within(text: str) -> str:
    """As it reads in the middle of a sentence. Any other capital may be a name's."""
    return text[0].lower() + text[1:] if text in _OURS or text.startswith(("A ", "An ", "The ")) else text


def _condition(condition: Condition | None) -> list[Thing]:
    return [affliction(condition.name)] if condition else []


def _resource(resource: PartyResource | None) -> list[Thing]:
    return [Thing(resource.name)] if resource and not resource.left_behind else []
