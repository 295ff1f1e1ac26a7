"""A line for chat for each event of a leg journey."""

from domain.journey.narration import name_of, shared_narration
from domain.journey.options import options_line
from domain.journey.wording import counted, listed, sentence
from domain.legs.events import crew, road, rolls, telegraphs
from domain.legs.events.causes import LegCause
from domain.legs.state import Flag, LegJourney, Stage, find_stage
from domain.legs.wording import ACTION_NAMES, telegraph_text

NARRATION = shared_narration(LegJourney)
_say = NARRATION.on

_BECAUSE: dict[LegCause, str] = {
    "adjusted": ", by the GM's hand",
    "arrived": " on arrival",
    "boost": " for +2 on a die",
    "bought_action": " for another action",
    "bought_off": " to buy off trouble",
    "brought_in": " for what they bring in",
    "fed": " with fresh food",
    "leg_ended": " as the leg ends",
    "reroll": " for a reroll",
    "scene": " after the scene",
    "tie_taken": " to take the tie",
    "took_breath": " as they take a breath",
    "top_face": " for a top face",
    "withstood_pressure": " for standing up to pressure",
}
_FLAGS: dict[Flag, tuple[str, str]] = {
    "knows_the_way": ("The crew no longer knows the way.", "The crew knows the way."),
    "easy_road": ("The road is no longer easy.", "The road is easy."),
    "way_found": ("The way is not found after all.", "The way is found."),
    "day_lost": ("The day is not lost after all.", "The day is lost: no stage clears this leg."),
    "fed": ("The crew is not fed after all.", "The crew is fed."),
    "deadline_worked": ("The deadline is not held after all.", "The deadline will not step down this leg."),
}
_RESULTS = {"win": "beats", "tie": "only ties", "lose": "falls short of"}
_ENDINGS = {
    "answered": "is answered",
    "defended": "does not get through",
    "bought_off": "is bought off",
    "driven_off": "is driven off",
    "unanswered": "lands unanswered",
    "answer_missed": "lands after a missed answer",
    "defence_beaten": "gets through",
    "undefended": "lands undefended",
    "adjusted": "is withdrawn",
    "food": "is lifted by food",
    "target_gone": "has nobody left to land on",
}
_DISCARDS = {
    "adjusted": "The GM discards a secret",
    "placed": "A prepared telegraph comes into play",
    "cannot_apply": "A prepared telegraph is discarded",
    "stage_gone": "A prepared telegraph is discarded with its stage",
}


def _moves(before: int, after: int, cause: LegCause, *, die: bool = True) -> str:
    d, because = "d" if die else "", _BECAUSE.get(cause, "")
    if before == after:
        return f"stays at {d}{after}" if after or not die else "is still out"
    if die and not after:
        return f"runs out{because}"
    start = f" from {d}{before}" if before or not die else ""
    return f"{'rises' if after > before else 'drops'}{start} to {d}{after}{because}"


def _actions(count: int) -> str:
    return counted(count, "action") if count else "no actions"


def _stage_text(stage: Stage) -> str:
    notes = ["pushing back"] * stage.pushing_back + ["roadless"] * stage.roadless
    notes += [f"Challenge {stage.challenge}"] if stage.challenge else []
    return f"{stage.name} ({', '.join(notes)})" if notes else stage.name


def _place(journey: LegJourney, follows: str | None) -> str:
    return f"after {find_stage(journey, follows).name}" if follows else "right in front of the crew"


@_say(road.CrewSetOut)
def _(journey: LegJourney, event: road.CrewSetOut) -> str:
    who = listed(member.name for member in event.crew)
    verb = "sets" if len(event.crew) == 1 else "set"
    line = f"{sentence(event.name)} {who} {verb} out, with Supplies at d{event.supplies}."
    if event.stages:
        line += f" Ahead lies {_stage_text(event.stages[0])}."
    if event.deadline:
        line += f" If the deadline's d{event.deadline.die} runs out: {sentence(event.deadline.sentence)}"
    return line


@_say(road.JourneyTold)
def _(journey: LegJourney, event: road.JourneyTold) -> str:
    told = event.telling
    days = f"The journey takes {counted(told.days, 'day')}"
    parts = (days, told.weather and f"The weather: {told.weather}", told.narration)
    return " ".join(sentence(part) for part in parts if part)


@_say(road.StageShown)
def _(journey: LegJourney, event: road.StageShown) -> str:
    return f"The way runs through {_stage_text(event.stage)}, {_place(journey, event.follows)}."


@_say(road.StageHidden)
def _(journey: LegJourney, event: road.StageHidden) -> str:
    return f"Unknown to the crew, {_stage_text(event.stage)} lies {_place(journey, event.follows)}."


def _stage_changed(journey: LegJourney, event: road.StageChanged | road.HiddenStageChanged) -> str:
    if event.after is None:
        return f"{event.before.name} is taken from its place on the way."
    if event.after == event.before:
        return f"{event.before.name} stays as it is."
    return f"{_stage_text(event.before)} is now {_stage_text(event.after)}."


@_say(road.StageTextWritten)
def _(journey: LegJourney, event: road.StageTextWritten) -> str:
    return f"To read out at {find_stage(journey, event.stage).name}: {sentence(event.text or 'nothing')}"


@_say(road.LegOptionsChanged)
def _(journey: LegJourney, event: road.LegOptionsChanged) -> str:
    resized = [f"the road table has {counted(event.road_table_size, 'row')}"]
    return options_line(
        event.before, event.after, *resized * (event.road_table_size != journey.road_table_size)
    )


@_say(road.RoadTableChanged)
def _(journey: LegJourney, event: road.RoadTableChanged) -> str:
    if isinstance(event.rows, str):
        return "The road table is now one of the campaign's."
    return f"The road table is now {listed((row.text for row in event.rows or ()), none='the usual one')}."


@_say(road.DeadlineChanged)
def _(journey: LegJourney, event: road.DeadlineChanged) -> str:
    if event.after is None:
        return "There is no deadline."
    if event.before is None or event.before.sentence != event.after.sentence:
        return f"The deadline is now this: {sentence(event.after.sentence)}"
    return f"The deadline {_moves(event.before.die, event.after.die, event.cause)}."


@_say(road.SecretDiscarded)
def _(journey: LegJourney, event: road.SecretDiscarded) -> str:
    texts = {each.id: each.text for each in journey.facts} | {p.id: p.threat.text for p in journey.prepared}
    why = f", since {event.obstacle}" if event.obstacle else ""
    return f"{_DISCARDS[event.cause]}{why}: {sentence(texts[event.discarded])}"


@_say(road.StageCleared)
def _(journey: LegJourney, event: road.StageCleared) -> str:
    stage = find_stage(journey, event.stage).name
    return f"The crew {'walks' if event.cause == 'walked' else 'finds its way through'} {stage}."


_say(road.StageChanged)(_stage_changed)
_say(road.HiddenStageChanged)(_stage_changed)
_say(road.StageDescribed)(lambda journey, event: f"{find_stage(journey, event.stage).name}: {event.text}")
_say(road.FactHidden)(lambda _, event: f"Unknown to the crew: {sentence(event.fact.text)}")
_say(road.FactRevealed)(lambda _, event: f"The crew learns something of the road: {sentence(event.text)}")
_say(road.SuppliesChanged)(lambda _, event: f"Supplies {_moves(event.before, event.after, event.cause)}.")
_say(road.DeadlineHappened)(lambda _, event: f"Time is up. {sentence(event.sentence)}")
_say(road.ChallengeChanged)(lambda _, event: f"The way is now Challenge {event.after}.")
_say(road.CrewFlagChanged)(lambda _, event: _FLAGS[event.flag][event.after])
_say(road.LegEnded)(lambda _, event: f"Leg {event.number} ends.")
_say(road.LegOpened)(lambda journey, event: f"Leg {event.number} opens at {journey.ahead[0].name}.")
_say(road.CrewArrived)(lambda journey, _: f"The crew arrives, on leg {journey.leg}.")
_say(road.SceneBegan)(lambda _, event: f"The journey pauses for a scene. {event.text}".rstrip())
_say(road.SceneEnded)(lambda _, event: "The scene is over, and the journey resumes.")


@_say(*crew.NUMBERS)
def _(journey: LegJourney, event: crew.NumberChanged) -> str:
    name = name_of(journey, event.character)
    if isinstance(event, crew.ActionsChanged):
        if event.cause == "action":
            return f"{name} acts, and has {_actions(event.after)} left."
        return f"{name} has {_actions(event.after)} left."
    if isinstance(event, crew.RationsCarriedChanged | crew.PursesChanged):
        return f"{name}'s count of {event.title} {_moves(event.before, event.after, event.cause, die=False)}."
    return f"{name}'s {event.title} {_moves(event.before, event.after, event.cause, die=event.is_die)}."


@_say(crew.SheetListChanged)
def _(journey: LegJourney, event: crew.SheetListChanged) -> str:
    return f"{name_of(journey, event.character)}'s {event.field.replace('_', ' ')}: {listed(event.after)}."


@_say(crew.SetActionChanged)
def _(journey: LegJourney, event: crew.SetActionChanged) -> str:
    name = name_of(journey, event.character)
    if event.after:
        return f"{name}'s set action {event.after.name} is {'rewritten' if event.before else 'new'}."
    return f"{name} loses the set action {event.before.name}." if event.before else f"{name} is unchanged."


@_say(crew.CrewConditionChanged)
def _(journey: LegJourney, event: crew.CrewConditionChanged) -> str:
    name = name_of(journey, event.character)
    if after := event.after:
        return f"{name} has {after.name} at d{after.die}, {'for' if after.helps else 'against'} them."
    return f"{name} no longer has {event.before.name}." if event.before else f"{name} is unchanged."


@_say(crew.HelpOffered)
def _(journey: LegJourney, event: crew.HelpOffered) -> str:
    return f"{name_of(journey, event.character)} offers to help {name_of(journey, event.offer.to)}."


@_say(crew.HelpEnded)
def _(journey: LegJourney, event: crew.HelpEnded) -> str:
    return f"{name_of(journey, event.character)}'s offer is {'taken up' if event.taken_up else 'withdrawn'}."


@_say(crew.MarchingOrderChanged)
def _(journey: LegJourney, event: crew.MarchingOrderChanged) -> str:
    return f"The marching order, from the front: {listed(name_of(journey, who) for who in event.after)}."


@_say(crew.PartyResourceChanged)
def _(journey: LegJourney, event: crew.PartyResourceChanged) -> str:
    if event.after is None:
        return f"The crew no longer has {event.before.name}." if event.before else "The crew is unchanged."
    if event.after.left_behind:
        return f"{event.after.name} cannot leave the road, and is left behind."
    users = listed((name_of(journey, who) for who in event.after.users), none="nobody")
    return f"The crew has {event.after.name}, used by {users}."


_say(crew.CrewMemberJoined)(lambda _, event: f"{event.member.name} joins the crew.")
_say(crew.ActionHeld)(lambda journey, event: f"{name_of(journey, event.character)} holds an action.")
_say(crew.DefenceDeclared)(lambda journey, event: f"{name_of(journey, event.character)} defends.")
_say(crew.ActionImprovised)(
    lambda journey, event: f"{name_of(journey, event.character)} improvises: {sentence(event.text)}"
)


@_say(rolls.StandingNumberChanged)
def _(journey: LegJourney, event: rolls.StandingNumberChanged) -> str:
    if event.after is None:
        return f"The {event.of}'s die will be rolled afresh."
    return f"The {event.of}'s {event.after} stands for this leg."


@_say(rolls.RollJudged)
def _(journey: LegJourney, event: rolls.RollJudged) -> str:
    action, name = ACTION_NAMES[event.purpose], name_of(journey, event.character)
    if event.result == "win" and event.best == event.against:
        return f"{action}: {name} takes the tie at {event.best}."
    return f"{action}: {name}'s {event.best} {_RESULTS[event.result]} {event.against}."


@_say(rolls.QuestionAnswered)
def _(journey: LegJourney, event: rolls.QuestionAnswered) -> str:
    asked = f"{name_of(journey, event.character)} asks: {sentence(event.question)}"
    return f"{asked} The GM answers: {sentence(event.answer)}" if event.answer else f"{asked} The GM answers."


@_say(rolls.TruthsChanged)
def _(journey: LegJourney, event: rolls.TruthsChanged) -> str:
    if event.cause == "adjusted":
        return f"The crew's truths: {listed(event.after)}."
    return f"A new truth, for the whole crew: {sentence(event.after[-1])}"


_say(rolls.RollLeftOpen)(lambda journey, event: f"{name_of(journey, event.character)}'s roll stays open.")
_say(rolls.RollClosed)(lambda journey, event: f"{name_of(journey, event.character)}'s roll closes.")
_say(rolls.NoSecretFound)(
    lambda journey, event: f"{name_of(journey, event.character)} is sure that the road hides nothing more."
)


@_say(telegraphs.RoadTableRead)
def _(journey: LegJourney, event: telegraphs.RoadTableRead) -> str:
    which = f"Row {event.row} of the road table" if event.row else "The road table"
    row = f"{which}: {sentence(event.text) or 'nothing.'}"
    return f"{row} It cannot apply: {event.obstacle}." if event.obstacle else row


@_say(telegraphs.TelegraphChanged)
def _(journey: LegJourney, event: telegraphs.TelegraphChanged) -> str:
    before = telegraph_text(journey, event.before)
    if event.cause == "adjusted":
        return f"{before} becomes {telegraph_text(journey, event.after)}."
    name = name_of(journey, event.after.character)
    return f"{name} {'takes on' if event.cause == 'taken' else 'draws off'} {before}."


def _telegraph_ended(
    journey: LegJourney,
    event: telegraphs.TelegraphStopped | telegraphs.TelegraphLanded | telegraphs.TelegraphWithdrawn,
) -> str:
    return f"{telegraph_text(journey, journey.telegraphs[event.telegraph])} {_ENDINGS[event.cause]}."


@_say(telegraphs.FollowerShakenOff)
def _(journey: LegJourney, event: telegraphs.FollowerShakenOff) -> str:
    threat = next(follower.threat for follower in journey.followers if follower.source == event.source)
    return f"{threat.text} is gone for good."


@_say(telegraphs.TelegraphPrepared)
def _(journey: LegJourney, event: telegraphs.TelegraphPrepared) -> str:
    return f"{event.prepared.threat.text} is ready for {find_stage(journey, event.prepared.stage).name}."


@_say(telegraphs.BlowNarrated)
def _(journey: LegJourney, event: telegraphs.BlowNarrated) -> str:
    return event.text or f"The GM tells what the blow costs {name_of(journey, event.character)}."


_say(telegraphs.TelegraphStopped)(_telegraph_ended)
_say(telegraphs.TelegraphLanded)(_telegraph_ended)
_say(telegraphs.TelegraphWithdrawn)(_telegraph_ended)
_say(telegraphs.TelegraphPlaced)(
    lambda journey, event: f"Coming: {telegraph_text(journey, event.telegraph)}."
)
_say(telegraphs.FollowerAppeared)(
    lambda _, event: f"{event.follower.threat.text} will be back every leg, until someone beats it."
)
_say(telegraphs.BudgetExceeded)(
    lambda _, event: f"This leg's telegraphs cost {event.spent} steps, over the budget of {event.budget}."
)
