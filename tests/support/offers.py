"""Holding a game to its offers."""

import copy

import msgspec
import pytest
from msgspec.structs import replace

from domain.errors import Refused
from domain.offers.bodies import put


def assert_offers_are_true(table, offers, actor):
    for offer in offers:
        if offer.legal:
            _fork(table).take(offer, actor)
        else:
            with pytest.raises(Refused) as refusal:
                _fork(table).take(offer, actor)
            assert str(refusal.value) == offer.reason


def _fork(table):
    twin = copy.copy(table)
    twin.events, twin.narration = [], []
    return twin


def filled_in(rng, offer):
    """The offer with some of its form filled in, sensibly or not."""
    body = msgspec.json.decode(msgspec.json.encode(offer.body))
    for ask in offer.asks:
        if rng.random() < 0.4:
            put(body, ask.field, _answer(rng, ask))
    return replace(offer, body=body)


def _answer(rng, ask):
    if ask.kind == "flag":
        return rng.random() < 0.5
    if ask.kind == "hex":
        return {"col": rng.choice([-1, 0, 1, 2, 5, 999_999]), "row": rng.randint(-3, 1)}
    words = [choice.value for choice in ask.choices] or ["Soaked"]
    one = rng.randint(1, 4) if ask.kind.startswith("number") else rng.choice(words)
    return [one] * rng.randint(1, 2) if ask.kind.endswith("s") else one
