"""Bolstering, and the choices that it leaves open."""

import pytest
from msgspec import ValidationError

from domain.errors import Forbidden, Refused
from domain.hexes.events.company import CheckMade
from domain.people import Recruit
from tests.hexes.table import of_type, set_out
from tests.support.table import player


@pytest.fixture
def table():
    return set_out(
        wren={"endurance": 2, "plights": ["Weary"]}, bram={"endurance": 2, "plights": ["Cold", "Sore"]}
    )


def spirits(table, who):
    return table[who].endurance, table[who].plights


@pytest.mark.parametrize(
    ("check", "after"),
    [
        ({"result": "failure", "sparks": 1}, (2, ("Weary",))),
        ({"result": "conflict", "effect": "restore_endurance"}, (3, ("Weary",))),
        ({"result": "conflict", "effect": "remove_plight"}, (2, ())),
        ({"result": "triumph"}, (3, ())),
    ],
)
def test_bolstering_removes_a_plight_or_restores_endurance_and_a_triumph_does_both(table, check, after):
    table.act("bolster", "ash", ally="wren", **check)

    assert (spirits(table, "wren"), table.state.decisions) == (after, ())


def test_nobody_bolsters_themselves(table):
    with pytest.raises(Refused, match="themselves"):
        table.act("bolster", ally="wren")


def test_an_effect_left_open_is_a_decision_for_the_bolsterers_player(table):
    table.act("bolster", "ash", ally="wren", result="conflict")
    with pytest.raises(Forbidden):
        table.choose("restore_endurance", by=player("wren"))

    table.choose("remove_plight:Weary", by=player("ash"))

    assert spirits(table, "wren") == (2, ())


def test_which_of_several_plights_goes_is_a_decision_unless_it_was_named(table):
    table.act("bolster", "ash", ally="bram", result="triumph")
    assert [choice.label for choice in table.state.decisions[0].choices] == ["Remove Cold", "Remove Sore"]

    table.act("bolster", "wren", ally="bram", result="conflict", plight="Sore")
    table.choose("remove_plight:Cold")

    assert spirits(table, "bram") == (3, ())


def test_each_spark_reaches_one_more_ally(table):
    table.act("bolster", "ash", ally="bram", result="conflict", sparks=1, effect="restore_endurance")

    assert (table["wren"].endurance, table["bram"].endurance, table.state.decisions) == (3, 3, ())


def test_whom_a_spark_reaches_is_a_decision_unless_they_were_named(table):
    table.context.recruits["kit"] = Recruit("kit", "Kit")
    table.do("join", character="kit")
    table.act("bolster", "ash", ally="kit", result="triumph", sparks=1)
    assert [choice.value for choice in table.state.decisions[0].choices] == ["wren", "bram", "no_one"]

    table.choose("wren")
    assert (spirits(table, "wren"), table.state.decisions) == ((3, ()), ())
    table.act("bolster", "kit", ally="ash", more_allies=["wren", "bram"], result="triumph", sparks=1)

    assert (table["wren"].endurance, table["bram"].endurance, table.state.decisions) == (4, 2, ())


def test_another_skill_needs_the_gms_leave(table):
    with pytest.raises(Forbidden):
        table.act("bolster", by=player("wren"), ally="bram", skill="Music")

    table.adjust("bolster_skill", "Music", character="wren")

    assert of_type(table.act("bolster", by=player("wren"), ally="bram"), CheckMade)[0].skill == "music"


def test_a_choice_outlasts_its_camp_but_comes_before_the_next_action(table):
    table.act("bolster", "ash", ally="wren", result="conflict"), table.finish()
    with pytest.raises(Refused, match="Ash has a choice"):
        table.rest()

    table.choose("restore_endurance"), table.rest()

    assert table["wren"].recoveries == 3


def test_a_choice_about_someone_who_leaves_lapses(table):
    table.act("bolster", "ash", ally="wren", result="conflict")

    table.do("leave", character="wren")

    assert table.state.decisions == ()


def test_a_plight_is_one_line_so_that_it_can_always_be_chosen():
    with pytest.raises(ValidationError):
        set_out(wren={"plights": ["Cold\n"]})


@pytest.fixture
def sparked(table):
    """Ash has a spark left, for Wren, Bram or Lark."""
    for name in ("Kit", "Lark"):
        table.context.recruits[name.lower()] = Recruit(name.lower(), name)
        table.do("join", character=name.lower())
    table.act("bolster", "ash", ally="kit", result="conflict", sparks=2, effect="restore_endurance")
    return table


def test_sparks_reach_each_ally_once_and_only_those_still_there(sparked):
    sparked.choose("wren"), sparked.do("sit-out", character="bram")

    assert [choice.value for choice in sparked.state.decisions[0].choices] == ["bram", "lark", "no_one"]
    with pytest.raises(Refused, match="not with the others"):
        sparked.choose("bram")


def test_sparks_that_are_declined_are_gone(sparked):
    sparked.choose("no_one"), sparked.finish(), sparked.march()

    assert (sparked["wren"].endurance, sparked["ash"].bolstering) == (2, None)


def test_each_ally_that_a_spark_reaches_is_a_decision_of_its_own(table):
    table.act("bolster", "ash", ally="wren", result="conflict", sparks=1)

    assert [decision.subject for decision in table.state.decisions] == ["wren", "bram"]
