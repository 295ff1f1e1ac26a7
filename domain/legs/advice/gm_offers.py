"""What the GM might do."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.journey.adjustments import ruling
from domain.journey.advice import MORE, Ask, Proposal, ask_which
from domain.journey.options import options_proposal
from domain.journey.rehearsal import rehearsal
from domain.journey.state import Choice, present
from domain.journey.wording import character_choices, name_choices, number_choices
from domain.legs.advice.crew_offers import telegraph_choices
from domain.legs.advice.road_offers import road_table_asks
from domain.legs.commands import gm
from domain.legs.plan import LegOptions
from domain.legs.reducer import REDUCER
from domain.legs.rules.defences import defences
from domain.legs.rules.ending import land_what_is_due, overdue
from domain.legs.rules.placing import obstacle
from domain.legs.rules.secrets import Secret, secrets_of
from domain.legs.state import Fact, LegJourney, PreparedTelegraph, Stage
from domain.legs.steps import D6
from domain.legs.threats import Telegraph
from domain.legs.wording import CHALLENGES, DICE, clock_choices, telegraph_text
from domain.patches import Patch
from domain.tables.library import Library
from domain.threats import StatedEffect, Threat

_BLANK = Threat(text="…", die=D6, target="way")
_TARGETS = (
    Choice("way", "The way"),
    Choice("supplies", "Supplies"),
    Choice("deadline", "The deadline"),
    Choice("armour", "Armour (a blow)"),
    Choice("confidence", "Confidence (pressure)"),
)
_SIZES = number_choices(range(1, 7))
_PRICES = (Choice("purse", "A purse of gold"), Choice("pack", "A pack"))
_STAGE_ASKS = (
    Ask(field="pushing_back", label="Pushing back", kind="flag"),
    Ask(field="roadless", label="Roadless", kind="flag"),
    Ask(field="challenge", label="Its own Challenge", kind="number", choices=CHALLENGES, clearable=True),
    Ask(field="read_aloud", label="To read out on reaching it", kind="text", long=True),
)
_OPTIONS = (
    Ask(field="top_face_refunds_aura", label="A top face restores Aura", kind="flag"),
    Ask(field="deadline_needs_win", label="Only a winning Slow spares the deadline", kind="flag"),
    Ask(field="steps_per_player", label="Steps a player", kind="number"),
)
_LEG_LENGTHS = (0.25, 0.5, 1, 2, 3, 4, 5, 6, 7, 10, 14, 30)
_ASK_FACT = Ask(field="text", label="The fact", kind="text", required=True)
_AFTERMATH = (
    Ask(field="aura", label="Aura", kind="number"),
    Ask(field="resolve", label="Resolve", kind="number"),
    Ask(field="hurt", label="Hurt", kind="number"),
    Ask(field="armour", label="Armour die", kind="number", choices=DICE),
    Ask(field="rations", label="Rations", kind="number"),
    Ask(field="purses", label="purses of gold", kind="number"),
    Ask(field="items", label="items", kind="texts"),
    Ask(field="broken_items", label="broken items", kind="texts"),
)


def leg_proposals(journey: LegJourney) -> Iterator[Proposal]:
    """For a journey that is under way."""
    reports = tuple(_defence_asks(journey))
    yield Proposal(command=gm.EndLeg(), label="End the leg", asks=reports)
    if overdue(journey):
        yield Proposal(command=gm.EndLeg(force=True), label="End the leg, forcing old choices", asks=reports)
    face = Ask(field="faces", label="Face rolled", kind="numbers", reports=True)
    yield Proposal(command=gm.RollOnRoadTable(), label="Roll on the road table", asks=(face,))
    for row, threat in enumerate(journey.options.rows, 1):
        if not obstacle(journey, threat):
            yield Proposal(command=gm.PickFromRoadTable(row=row), label=f"Telegraph: {threat.text}")
    yield Proposal(command=gm.PlaceTelegraph(threat=_BLANK), label="Write a telegraph", asks=_threat(journey))
    scene = Ask(field="text", label="The scene", kind="text")
    yield Proposal(command=gm.PauseForScene(), label="Pause for a scene", asks=(scene,))


def resume_proposal(journey: LegJourney) -> Proposal:
    asks = [_clock("supplies", "Supplies die", "Out", journey.supplies)]
    if journey.deadline:
        asks.append(_clock("deadline", "Deadline die", "It has happened", journey.deadline_die))
    asks += [
        replace(
            ask,
            field=f"characters.{member.id}.{ask.field}",
            label=f"{member.name}'s {ask.label}",
            group=member.name,
            present=getattr(member, ask.field),
        )
        for member in present(journey.characters)
        for ask in _AFTERMATH
    ]
    return Proposal(command=gm.ResumeAfterScene(), label="Resume the journey", asks=tuple(asks))


def _clock(field: str, label: str, gone: str, die: int) -> Ask:
    return Ask(field=field, label=label, kind="number", choices=clock_choices(gone), present=die)


def editing_proposals(journey: LegJourney) -> Iterator[Proposal]:
    """For a journey that is not over."""
    yield from _telegraph_edits(journey)
    yield from _stage_edits(journey)
    yield from _secret_edits(journey)


def options_edit(journey: LegJourney, library: Library) -> Proposal:
    lengths = name_choices(f"{days:g}" for days in sorted({*_LEG_LENGTHS, journey.options.days_per_leg}))
    days = Ask(field="days_per_leg", label="Days that a leg takes", kind="number", choices=lengths)
    asks = (*_OPTIONS, days) if journey.stay else _OPTIONS
    command = gm.ChangeLegOptions(options=Patch[LegOptions]())
    return options_proposal(command, journey.options, asks, *road_table_asks(journey.options, library))


def _telegraph_edits(journey: LegJourney) -> Iterator[Proposal]:
    if standing := telegraph_choices(journey, journey.telegraphs.values()):
        which, first = ask_which("telegraph", "Telegraph", standing), standing[0].value
        whom = _one_of("character", "At", character_choices(present(journey.characters)))
        yield ruling(gm.WithdrawTelegraph(telegraph=first), "Withdraw a telegraph", which)
        which = replace(
            which, presents={each.id: _as_it_stands(each) for each in journey.telegraphs.values()}
        )
        yield ruling(
            gm.ChangeTelegraph(telegraph=first), "Change a telegraph", which, *_danger(""), whom, edits=True
        )
    if followers := tuple(Choice(each.source, each.threat.text) for each in journey.followers):
        call_off = gm.WithdrawTelegraph(telegraph=followers[0].value)
        yield ruling(call_off, "Call off a follower", ask_which("telegraph", "Follower", followers))


def _as_it_stands(telegraph: Telegraph) -> dict[str, object]:
    effect = telegraph.effect or StatedEffect()
    return {
        **{field: getattr(telegraph, field) for field in ("text", "die", "target", "sizes", "character")},
        "effect.hurt": effect.hurt,
        "effect.condition.name": effect.condition and effect.condition.name,
        "effect.condition.die": effect.condition.die if effect.condition else D6,
    }


def _stage_as_it_stands(journey: LegJourney, stage: Stage) -> dict[str, object]:
    text = journey.read_aloud if stage == journey.stage else journey.stage_texts.get(stage.id, "")
    fields = ("name", "pushing_back", "roadless", "challenge")
    return {**{field: getattr(stage, field) for field in fields}, "read_aloud": text}


def _stage_edits(journey: LegJourney) -> Iterator[Proposal]:
    stages = _choices(journey.ahead)
    after, which = _one_of("after", "Put it after", stages), ask_which("stage", "Stage", stages)
    name = Ask(field="name", label="Name", kind="text", required=True)
    hidden = Ask(field="hidden", label="Hidden", kind="flag")
    yield ruling(gm.AddStage(name="…"), "Add a stage", name, after, *_STAGE_ASKS, hidden)
    presents = {stage.id: _stage_as_it_stands(journey, stage) for stage in journey.ahead}
    asks = (replace(which, presents=presents), replace(name, required=False), *_STAGE_ASKS)
    yield ruling(
        gm.ChangeStage(stage=stages[0].value),
        "Change a stage",
        *asks,
        replace(after, label="Move it after"),
        edits=True,
    )
    if later := stages[1:]:
        yield ruling(
            gm.RemoveStage(stage=later[0].value), "Remove a stage", ask_which("stage", "Stage", later)
        )
    prepare = gm.PrepareTelegraph(stage=stages[-1].value, threat=_BLANK)
    yield ruling(prepare, "Prepare a telegraph", which, *_threat(journey))


def _secret_edits(journey: LegJourney) -> Iterator[Proposal]:
    tied = replace(_one_of("stage", "Tied to", _choices(journey.ahead)), clearable=True)
    yield ruling(gm.WriteSecret(text="…"), "Hide a fact", _ASK_FACT, tied)
    if facts := _choices(journey.facts):
        which = replace(
            ask_which("secret", "Fact", facts),
            presents={fact.id: {"text": fact.text, "stage": fact.stage} for fact in journey.facts},
        )
        words = replace(_ASK_FACT, required=False)
        yield ruling(
            gm.WriteSecret(secret=facts[0].value), "Rewrite a hidden fact", which, words, tied, edits=True
        )
    if secrets := _choices(secrets_of(journey)):
        yield ruling(
            gm.RevealSecret(secret=secrets[0].value),
            "Reveal a secret",
            ask_which("secret", "Secret", secrets),
        )
    if loose := _choices((*journey.facts, *journey.prepared)):
        yield ruling(
            gm.DiscardSecret(secret=loose[0].value), "Discard a secret", ask_which("secret", "Secret", loose)
        )


def _defence_asks(journey: LegJourney) -> Iterator[Ask]:
    # Open answers land before any defence is rolled.
    play = rehearsal(REDUCER, journey)
    play.record(land_what_is_due(play))
    for defence in defences(play.state):
        member, kind = defence.member, defence.kind
        label = f"{member.name}'s {kind.capitalize()}"
        yield Ask(field=f"{kind}.{member.id}", label=label, kind="numbers", reports=True)
        for each in defence.telegraphs:
            yield Ask(
                field=f"against.{each.id}", label=telegraph_text(journey, each), kind="number", reports=True
            )


def _danger(path: str) -> tuple[Ask, ...]:
    condition = f"{path}effect.condition"
    rare = (
        Ask(field=f"{path}sizes", label="Sizes that a clock drops", kind="number", choices=_SIZES, present=1),
        Ask(field=f"{path}effect.hurt", label="Hurts that it deals", kind="number"),
        Ask(field=f"{condition}.name", label="Condition that it gives", kind="text", clears=condition),
        Ask(field=f"{condition}.die", label="That condition's die", kind="number", choices=DICE, present=D6),
    )
    return (
        Ask(field=f"{path}text", label="What is coming", kind="text", required=bool(path)),
        Ask(field=f"{path}die", label="Its die", kind="number", choices=DICE),
        _one_of(f"{path}target", "Target", _TARGETS),
        *(replace(ask, group=MORE) for ask in rare),
    )


def _threat(journey: LegJourney) -> tuple[Ask, ...]:
    crew = character_choices(present(journey.characters))
    return (
        *_danger("threat."),
        Ask(field="threat.aimed_at", label="At (everyone, if none is picked)", kind="choices", choices=crew),
        Ask(field="threat.returns", label="Returns each leg until answered", kind="flag"),
        Ask(field="threat.price", label="Bought off with", kind="choice", choices=_PRICES, group=MORE),
        Ask(
            field="threat.challenge",
            label="Challenge to drive it off",
            kind="number",
            choices=CHALLENGES,
            group=MORE,
        ),
    )


def _one_of(field: str, label: str, choices: tuple[Choice, ...]) -> Ask:
    return Ask(field=field, label=label, kind="choice", choices=choices)


def _choices(things: Iterable[Secret]) -> tuple[Choice, ...]:
    return tuple(Choice(thing.id, _label(thing)) for thing in things)


def _label(thing: Secret) -> str:
    match thing:
        case Stage():
            return f"{thing.name} (hidden)" if thing.hidden else thing.name
        case Fact():
            return thing.text
        case PreparedTelegraph():
            return f"{thing.threat.text} (prepared)"
