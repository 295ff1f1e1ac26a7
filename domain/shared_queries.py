"""One question that several games answer, each with its own parameters and its own reply."""

from collections.abc import Callable, Mapping
from typing import Any, get_type_hints

from msgspec import defstruct
from msgspec.structs import fields

from domain.clashes import Clash, by_name, named_in_full
from domain.describing import either
from domain.errors import Refused
from domain.games import union
from domain.values import Value

Hints = Mapping[str, Any]


class SharedQuery:
    """`answers` are by game. `hints` has the `params` and the `return` of them all, as one."""

    def __init__(self, answers: Mapping[str, Callable[..., object]]) -> None:
        self._answers = answers
        hints = {game: get_type_hints(answer) for game, answer in answers.items()}
        self._params: dict[str, type[Value]] = {game: each["params"] for game, each in hints.items()}
        replies = {game: each["return"] for game, each in hints.items()}
        self.hints: Hints = {
            "params": _merged(*dict.fromkeys(self._params.values())),
            "return": _any(replies),
        }

    def answer_of(self, game: str) -> Callable[..., object]:
        if game not in self._answers:
            raise Refused(
                f"That is for journeys under the {either(self._answers)} rules; this one is {game}."
            )
        return self._answers[game]

    def params_of(self, game: str, params: Value) -> Value:
        own = self._params[game]
        if type(params) is own:
            return params
        for field in fields(params):
            if field.name not in own.__struct_fields__ and getattr(params, field.name) != field.default:
                raise Refused(f"A journey under the {game} rules takes no {field.name} here; leave it out.")
        return own(**{name: getattr(params, name) for name in own.__struct_fields__})


def _merged(first: type[Value], *others: type[Value]) -> type:
    every = [field for kind in (first, *others) for field in fields(kind)]
    for kind in (first, *others):
        if lacking := {field.name for field in every if field.required} - set(kind.__struct_fields__):
            raise Clash(f"The parameter {min(lacking)} needs a default, as {named_in_full(kind)} lacks it.")
    merged = by_name("parameters", ((field.name, (field.type, field.default)) for field in every))
    if len(merged) == len(first.__struct_fields__):
        return first
    listed = [(name, kind, default) for name, (kind, default) in merged.items()]
    return defstruct(first.__name__, listed, bases=(Value,), kw_only=True)


def _any(replies: Mapping[str, Any]) -> object:
    if len(kinds := dict.fromkeys(replies.values())) > 1:
        for game, reply in replies.items():
            if not (
                isinstance(reply, type) and issubclass(reply, Value) and reply.__struct_config__.tag == game
            ):
                raise Clash(f'{named_in_full(reply)} needs tag="{game}", since other games reply otherwise.')
    return union(kinds)
