"""One path that several games answer, each with its own parameters and reply."""

import pytest

from domain.clashes import Clash
from domain.errors import Refused
from domain.shared_queries import SharedQuery
from domain.values import Value


class Near(Value):
    col: int


class Far(Value):
    col: int
    by_sea: bool = False


class Strict(Value):
    col: int
    row: int


class Lettered(Value):
    col: str


class Walk(Value, tag="walking"):
    pass


class Voyage(Value, tag="sailing"):
    pass


def answer(params, reply):
    def answered(params: params) -> reply: ...

    return answered


def shared(params=Far, reply=Voyage):
    return SharedQuery({"walking": answer(Near, Walk), "sailing": answer(params, reply)})


def test_each_game_gets_its_own_parameters_and_the_reply_is_either():
    query = shared()
    asked = query.hints["params"]

    assert query.params_of("walking", asked(col=1)) == Near(1)
    assert query.params_of("sailing", asked(col=1, by_sea=True)) == Far(1, by_sea=True)
    assert query.hints["return"] == Walk | Voyage


def test_another_games_parameter_is_refused_and_not_ignored():
    query = shared()

    with pytest.raises(Refused, match="walking rules takes no by_sea"):
        query.params_of("walking", query.hints["params"](col=1, by_sea=True))


@pytest.mark.parametrize(
    ("differing", "saying"),
    [
        ({"params": Strict}, "row needs a default"),
        ({"params": Lettered}, "Two parameters are called col"),
        ({"reply": Near}, 'needs tag="sailing"'),
    ],
)
def test_answers_that_cannot_share_a_path_clash(differing, saying):
    with pytest.raises(Clash, match=saying):
        shared(**differing)
