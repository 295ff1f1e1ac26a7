"""What a winning Study buys: a secret, a straight answer, or a truth."""

from collections.abc import Iterator

import msgspec

from domain.errors import Refused
from domain.events import Event
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import SettleDecision
from domain.journey.decisions import Settlement, propose_choice
from domain.journey.events import DecisionOpened
from domain.journey.state import Choice, Decision
from domain.legs.crew import MAX_LISTED, among
from domain.legs.events.rolls import NoSecretFound, QuestionAnswered, TruthsChanged
from domain.legs.reducer import LegPlay
from domain.legs.rules.harm import subject_of
from domain.legs.rules.secrets import next_secret, reveal
from domain.legs.state import LegJourney
from domain.values import MAX_NAME, Name

_FINDINGS = (Choice("secret", "The next secret"), Choice("question", "A straight answer"))
_TRUTH = Choice("truth", "A truth")
_REPLIES = (Choice("answer", "Write the answer"), Choice("aloud", "Answer aloud"))
_WORDS = {"question": "The question", "truth": "The truth", "answer": "The answer"}


def open_study(play: LegPlay, character: str) -> Event:
    is_scholar = among(play.state.characters[character].archetypes, "Scholar")
    decision = Decision(
        id=play.dice.new_id("finding"),
        leg=play.state.leg,
        kind="study",
        owner=character,
        prompt="What does the Study turn up?",
        choices=(*_FINDINGS, _TRUTH) if is_scholar else _FINDINGS,
        subject=character,
    )
    return DecisionOpened(decision)


def _check(journey: LegJourney, decision: Decision, command: SettleDecision) -> None:
    if command.choice in _WORDS and not command.text.strip():
        raise Refused(f"{_WORDS[command.choice]} is missing; write it.")
    if command.choice == "truth":
        try:
            msgspec.convert(command.text, Name)
        except msgspec.ValidationError:
            raise Refused(f"Rolls name a truth, so keep it to one line of {MAX_NAME} characters.") from None
        if among(journey.truths, command.text):
            raise Refused("The crew has that truth already; introduce another, or pick something else.")
        if len(journey.truths) >= MAX_LISTED:
            raise Refused(f"The crew has {MAX_LISTED} truths, which is the most; pick something else.")


def _take_finding(play: LegPlay, decision: Decision, command: SettleDecision) -> Iterator[Event]:
    journey, student = play.state, subject_of(play.state, decision).id
    if command.choice == "secret":
        secret = next_secret(journey)
        yield reveal(journey, secret, "studied") if secret else NoSecretFound(student)
    elif command.choice == "question":
        question = Decision(
            id=play.dice.new_id("question"),
            leg=journey.leg,
            kind="question",
            owner=None,
            prompt=command.text,
            choices=_REPLIES,
            subject=student,
        )
        yield DecisionOpened(question)
    else:
        yield TruthsChanged(journey.truths, (*journey.truths, command.text), "action")


def _answer(play: LegPlay, decision: Decision, command: SettleDecision) -> Iterator[Event]:
    yield QuestionAnswered(subject_of(play.state, decision).id, decision.prompt, command.text)


def _propose(journey: LegJourney, decision: Decision, choice: Choice) -> Proposal:
    if choice.value not in _WORDS:
        return propose_choice(decision, choice)
    ask = Ask(field="text", label=_WORDS[choice.value], kind="text", required=True)
    return propose_choice(decision, choice, ask, text="…")


STUDY = Settlement(_take_finding, _check, _propose)
QUESTION = Settlement(_answer, _check, _propose)
