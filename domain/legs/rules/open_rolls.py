"""A roll once it is thrown: judged, left open for what can be bought, and closed."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.dice import Roll
from domain.errors import Refused
from domain.events import Event
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import SettleDecision
from domain.journey.decisions import Settlement, propose_choice
from domain.journey.events import DecisionClosed, DecisionOpened, rolled
from domain.journey.state import Choice, Decision
from domain.journey.wording import listed
from domain.legs.crew import CrewMember
from domain.legs.events.crew import AuraChanged, ResolveChanged
from domain.legs.events.rolls import RollClosed, RollJudged, RollLeftOpen
from domain.legs.reducer import LegPlay
from domain.legs.rules.changes import bring_to, shift
from domain.legs.rules.outcomes import miss, win
from domain.legs.state import ActionRoll, Contest, LegJourney
from domain.legs.steps import Result, judge
from domain.legs.wording import ACTION_NAMES

_ACCEPT = Choice("accept", "Accept the miss")


def refund_aura(journey: LegJourney, character: str, thrown: Roll) -> Iterator[Event]:
    if journey.options.top_face_refunds_aura:
        member, top_faces = journey.characters[character], sum(d.face == d.sides for d in thrown.dice)
        yield from bring_to(AuraChanged, member, min(member.max_aura, member.aura + top_faces), "top_face")


def resolve_roll(
    play: LegPlay, roll: ActionRoll, *, decision: str | None = None, accept_miss: bool = False
) -> Iterator[Event]:
    """What has won takes effect at once. The rest stays open while anything can be bought."""
    for contest in roll.contests:
        result = judge(roll.best(contest), contest.against)
        yield _judged(roll, contest, result)
        if result == "win":
            yield from win(play, roll, contest)
            roll = _without(roll, contest)
    yield from _carry_on(play, roll, decision, accept_miss=accept_miss)


def close_as_it_stands(play: LegPlay, decision: str) -> Iterator[Event]:
    yield DecisionClosed(decision)
    yield from _carry_on(play, play.state.open_rolls[decision], decision, accept_miss=True)


def drop_moot_answers(play: LegPlay) -> Iterator[Event]:
    """An open answer lapses when what it answers has been taken away."""
    for decision, roll in play.state.open_rolls.items():
        live = tuple(c for c in roll.contests if c.telegraph is None or c.telegraph in play.state.telegraphs)
        if roll.purpose == "drive_off" and not play.state.from_source(roll.subject):
            live = ()
        if live != roll.contests:
            yield DecisionClosed(decision)
            yield from _carry_on(play, replace(roll, contests=live), decision)


def dice_in_play(roll: ActionRoll, choice: str = "") -> list[int]:
    """The dice that a choice is about: the one that it numbers, or else all that have not won."""
    number = choice.rpartition("-")[2]
    return [int(number) - 1] if number.isdigit() else sorted(d for c in roll.contests for d in c.dice)


def _carry_on(
    play: LegPlay, roll: ActionRoll, decision: str | None, *, accept_miss: bool = False
) -> Iterator[Event]:
    member = play.state.characters[roll.character]
    if roll.contests and not accept_miss and (purchases := tuple(_purchases(member, roll))):
        decision = decision or play.dice.new_id("open roll")
        yield RollLeftOpen(member.id, decision, roll)
        yield DecisionOpened(_decision(play.state, decision, roll, purchases))
        return
    if decision:
        yield RollClosed(member.id, decision)
    if roll.contests:
        yield from miss(play, roll)


def _decision(journey: LegJourney, decision: str, roll: ActionRoll, purchases: Sequence[Choice]) -> Decision:
    scores = listed(f"{roll.best(contest)} against {contest.against}" for contest in roll.contests)
    return Decision(
        id=decision,
        leg=journey.leg,
        kind="roll",
        owner=roll.character,
        prompt=f"{ACTION_NAMES[roll.purpose]} stands at {scores}. Pay to change it?",
        choices=(_ACCEPT, *purchases),
        subject=roll.character,
    )


def _purchases(member: CrewMember, roll: ActionRoll) -> Iterator[Choice]:
    dice = dice_in_play(roll)
    if member.aura:
        ties = [max(c.dice, key=roll.score) for c in roll.contests if roll.best(c) == c.against]
        yield from _for_each(roll, ties, "take-tie", "Take the tie with {}, for 1 Aura")
    if member.resolve:
        if len(dice) > 1:
            yield Choice("reroll", "Reroll all the dice, for 1 Resolve")
        yield from _for_each(roll, dice, "reroll", "Reroll {}, for 1 Resolve")
    if member.aura and member.archetypes:
        plain = [die for die in dice if die not in roll.boosted]
        yield from _for_each(roll, plain, "boost", "Add 2 to {}, for 1 Aura, if their archetype allows")


def _for_each(roll: ActionRoll, dice: Sequence[int], verb: str, label: str) -> Iterator[Choice]:
    """A choice for each of these dice, numbered from 1 wherever the bare verb could mean another."""
    alone = len(roll.contests if verb == "take-tie" else dice_in_play(roll)) == 1
    for die in dice:
        which = f"the d{roll.dice[die].sides}" if alone else f"die {die + 1} (the d{roll.dice[die].sides})"
        yield Choice(verb if alone else f"{verb}-{die + 1}", label.format(which))


def _check(journey: LegJourney, decision: Decision, command: SettleDecision) -> None:
    member = journey.characters[journey.open_rolls[decision.id].character]
    if command.choice.startswith("reroll"):
        if not member.resolve:
            raise Refused(f"{member.name} has no Resolve left for a reroll.")
    elif command.faces:
        raise Refused("Only a reroll takes faces; leave them out.")
    elif command.choice != _ACCEPT.value and not member.aura:
        raise Refused(f"{member.name} has no Aura left to pay with.")


def _carry_out(play: LegPlay, decision: Decision, command: SettleDecision) -> Iterator[Event]:
    roll = play.state.open_rolls[decision.id]
    member, dice = play.state.characters[roll.character], dice_in_play(roll, command.choice)
    if command.choice.startswith("reroll"):
        yield shift(ResolveChanged, member, -1, "reroll")
        yield from _reroll(play, decision.id, dice, command.faces)
    elif command.choice.startswith("boost"):
        yield shift(AuraChanged, member, -1, "boost")
        yield from resolve_roll(play, replace(roll, boosted=(*roll.boosted, *dice)), decision=decision.id)
    elif command.choice.startswith("take-tie"):
        tied = next(contest for contest in roll.contests if dice[0] in contest.dice)
        yield shift(AuraChanged, member, -1, "tie_taken")
        yield _judged(roll, tied, "win")
        yield from win(play, roll, tied)
        yield from _carry_on(play, _without(roll, tied), decision.id)
    else:
        yield from _carry_on(play, roll, decision.id, accept_miss=True)


def _reroll(
    play: LegPlay, decision: str, dice: Sequence[int], faces: Sequence[int] | None
) -> Iterator[Event]:
    roll = play.state.open_rolls[decision]
    thrown = play.dice.roll("reroll", [roll.dice[die].sides for die in dice], faces)
    label = f"{ACTION_NAMES[roll.purpose]}, again"
    yield rolled(thrown, label, roll.character)
    yield from refund_aura(play.state, roll.character, thrown)
    fresh = dict(zip(dice, thrown.dice, strict=True))
    roll = replace(
        roll,
        dice=tuple(fresh.get(number, die) for number, die in enumerate(roll.dice)),
        boosted=tuple(die for die in roll.boosted if die not in fresh),
    )
    yield from resolve_roll(play, roll, decision=decision)


def _judged(roll: ActionRoll, contest: Contest, result: Result) -> Event:
    return RollJudged(
        character=roll.character,
        purpose=roll.purpose,
        telegraph=contest.telegraph,
        best=roll.best(contest),
        against=contest.against,
        result=result,
    )


def _without(roll: ActionRoll, contest: Contest) -> ActionRoll:
    return replace(roll, contests=tuple(other for other in roll.contests if other != contest))


def _propose(journey: LegJourney, decision: Decision, choice: Choice) -> Proposal:
    if not choice.value.startswith("reroll"):
        return propose_choice(decision, choice)
    return propose_choice(decision, choice, Ask(field="faces", label="Faces", kind="numbers", reports=True))


OPEN_ROLL = Settlement(_carry_out, _check, _propose)
