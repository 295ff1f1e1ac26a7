"""Asking a player for what a check's result left open."""

from collections.abc import Iterable

from domain.events import Event
from domain.hexes.reducer import HexPlay
from domain.journey.events import DecisionOpened
from domain.journey.state import Choice, Decision


def open_decision(
    play: HexPlay, owner: str, kind: str, prompt: str, choices: Iterable[Choice], subject: str | None = None
) -> Event:
    decision = Decision(
        id=play.dice.new_id(f"{kind} of {owner} for {subject or 'the company'}"),
        leg=play.state.leg,
        kind=kind,
        owner=owner,
        prompt=prompt,
        choices=tuple(choices),
        subject=subject,
    )
    return DecisionOpened(decision)
