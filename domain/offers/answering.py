"""An offer's command, with the answers to its asks filled in."""

from collections.abc import Mapping

from domain.decoding import decode
from domain.errors import Invalid
from domain.journey.advice import Ask, Proposal
from domain.journey.commands import Command
from domain.leaves import as_object
from domain.offers.bodies import put
from domain.shorthand.expanding import written_out
from domain.shorthand.vocabulary import Vocabulary
from domain.validation import Fault, PathPart, field_part, not_among
from domain.values import MAX_NAME


def answered(proposal: Proposal, answers: Mapping[str, object], vocabulary: Vocabulary) -> Command:
    """`answers` are by each ask's `field`."""
    _require_what_is_asked({ask.field: ask for ask in proposal.asks}, answers)
    body, kind = as_object(proposal.command), type(proposal.command)
    given = [(ask, answers[ask.field]) for ask in proposal.asks if ask.field in answers]
    for ask, answer in given:
        # The body's values are those of the thing that was picked at first.
        for field, present in _presents_of(ask, answer).items():
            if field in body:
                body[field] = present
    for ask, answer in given:
        put(body, ask.field, answer)
    for ask, answer in given:
        if ask.clears and not answer:
            put(body, ask.clears, None)
    command: Command = decode(written_out(body, kind, vocabulary), kind)
    return command


def _require_what_is_asked(asks: Mapping[str, Ask], answers: Mapping[str, object]) -> None:
    faults = [
        *(
            Fault((PathPart(name[:MAX_NAME], f'"{name[:MAX_NAME]}"'),), not_among(asks))
            for name in answers.keys() - asks.keys()
        ),
        *(
            Fault((field_part(name),), "is missing, and this offer asks for it")
            for name, ask in asks.items()
            if ask.required and name not in answers
        ),
    ]
    if faults:
        raise Invalid(faults[0].sentence("The body"), faults[0].pointer)


def _presents_of(ask: Ask, answer: object) -> Mapping[str, object]:
    """Names are typed by people, so their case does not matter."""
    picked = str(answer)
    return ask.presents.get(picked) or next(
        (values for name, values in ask.presents.items() if name.casefold() == picked.casefold()), {}
    )
