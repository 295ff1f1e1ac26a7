"""What is refused, with its reason, and the limits that keep a journey's state small."""

import pytest

from domain.errors import Forbidden, Refused
from domain.land.grid import Layout, disc
from domain.land.rules import painting, revealing
from tests.hexes.table import EAST, HOME, WEST, east, holding, set_out
from tests.support.table import player

OFF_MAP, TOO_FAR = east(99), east(10_000)


def doing(activity, **details):
    return {"activities": [{"activity": activity, "character": "wren", **details}]}


def eating(*meals):
    return {"meals": [{"character": "wren", **meal} for meal in meals], "finish": True}


@pytest.mark.parametrize(
    ("command", "body", "why"),
    [
        ("camp", doing("help", ally="wren"), "help themselves"),
        ("camp", doing("bolster", ally="bram", more_allies=["bram"]), "each ally once"),
        ("camp", doing("rest_early", ration_of="bram"), "has no ration"),
        ("camp", doing("rest_early", ration="kept", faces=[6]), "not both"),
        ("rest", {"watch": ["nobody"]}, "not on this journey"),
        ("rest", {"meals": [{"character": "wren"}]}, "when the rest finishes"),
        ("rest", eating({}, {}), "eats once"),
        ("rest", eating({"character": "nobody"}), "not on this journey"),
        ("rest", eating({"ration": "kept", "faces": [6]}), "not both"),
        ("abandon-rest", {}, "not resting"),
        ("pass-item", {"character": "wren", "to": "wren", "item": "rations"}, "has it already"),
        ("move-company", {"hex": OFF_MAP}, "not on the map"),
        ("set-destination", {"hex": OFF_MAP}, "not on the map"),
        ("paint-hexes", {"hex": HOME}, "Say what to paint"),
        ("paint-hexes", {"hex": OFF_MAP, "river": True}, "not on the map"),
        ("paint-hexes", {"hex": TOO_FAR, "terrain": "hills"}, "No map reaches"),
        ("paint-road", {"hex": east(24), "path": [EAST, EAST]}, "not on the map"),
        ("reveal-hexes", {"hex": OFF_MAP}, "not on the map"),
        ("reveal-hexes", {"hex": HOME, "point": "Lair"}, "No point of interest"),
        ("spread-rumour", {"hex": HOME}, "Say what is rumoured"),
        ("spread-rumour", {"hex": TOO_FAR, "point": "Gold"}, "No map reaches"),
        ("spread-rumour", {"hex": HOME, "roads": ["north"]}, "no north side"),
        ("set-project", {"character": "wren", "name": "Spear", "drop": True}, "no project"),
        ("adjust", {"field": "travel_points", "value": 3}, "begin one first"),
        ("adjust", {"field": "activity_spent", "character": "wren", "value": True}, "spends an activity"),
        ("adjust", {"field": "activity_spent", "character": "wren", "value": False}, "has not spent"),
    ],
)
def test_a_command_that_makes_no_sense_is_refused_with_its_reason(command, body, why):
    with pytest.raises(Refused, match=why):
        set_out(bram={"inventory": {}}).do(command, **body)


@pytest.mark.parametrize("action", ["march", "camp", "rest"])
def test_an_action_cannot_begin_twice_or_during_another(table, action):
    table.do(action)

    with pytest.raises(Refused, match="already begun"):
        table.do(action)
    with pytest.raises(Refused, match="still going on"):
        table.do("camp" if action == "march" else "march")


@pytest.mark.parametrize(
    ("command", "body"),
    [
        ("pass-item", {"character": "bram", "to": "wren", "item": "Rope"}),
        ("adjust", {"field": "item", "character": "wren", "key": "Rope", "value": 1}),
        ("set-project", {"character": "wren", "name": "Rope"}),
        ("camp", doing("craft", project="Rope")),
        ("camp", doing("alchemy", project="Tonic")),
    ],
)
def test_a_character_carries_fifty_kinds_of_thing_beside_the_staples(command, body):
    pack = {"alchemy_set": 1, "ingredients": 1, "materials": 1, "other": {f"Gem {n}": 1 for n in range(50)}}
    wren = {"inventory": pack, "projects": [{"name": "Tonic", "trade": "alchemy"}]}
    table = set_out(wren=wren, bram={"inventory": {"other": {"Rope": 1}}})
    (
        table.adjust("item", 2, character="wren", key="Gem 0"),
        table.adjust("item", 2, character="wren", key="rations"),
    )

    with pytest.raises(Refused, match="50 kinds"):
        table.do(command, **body)


def test_a_character_has_at_most_twelve_projects_fifty_skills_and_9999_of_a_thing():
    projects, skills = [{"name": f"Plan {n}"} for n in range(12)], {f"art {n}": 1 for n in range(50)}
    table = set_out(wren={"projects": projects, "skills": skills, "inventory": {"rations": 9_998}})
    table.do("set-project", character="wren", name="Plan 0", target=3)
    table.adjust("skill", 2, character="wren", key="art 0")
    table.do("pass-item", character="bram", to="wren", item="rations")

    with pytest.raises(Refused, match="12 projects"):
        table.do("set-project", character="wren", name="Spear")
    with pytest.raises(Refused, match="50 skills"):
        table.adjust("skill", 2, character="wren", key="music")
    with pytest.raises(Refused, match="at most 9,999"):
        table.do("pass-item", character="bram", to="wren", item="rations")


@pytest.mark.parametrize(("command", "field"), [("paint-point", "name"), ("spread-rumour", "point")])
def test_a_hex_holds_32_points_and_as_many_rumoured_ones(table, command, field):
    for number in range(32):
        table.do(command, hex=HOME, **{field: f"Cairn {number}"})

    with pytest.raises(Refused, match="32"):
        table.do(command, hex=HOME, **{field: "Another"})


@pytest.mark.parametrize(
    ("command", "body"), [("paint-hexes", {"wood": "yes"}), ("reveal-hexes", {"show": ["points"]})]
)
def test_one_command_touches_at_most_500_points(command, body):
    table = set_out(dict.fromkeys(disc(Layout.ODD_R, HOME, 2), holding(*map(str, range(32)))))

    with pytest.raises(Refused, match="over 500"):
        table.do(command, hex=HOME, radius=2, **body)


def test_only_so_many_hexes_are_repainted_though_each_may_be_painted_again(table, monkeypatch):
    monkeypatch.setattr(painting, "MAX_HEXES", 7)
    for terrain in ("hills", "swamp"):
        table.do("paint-hexes", hex=HOME, radius=1, terrain=terrain)

    with pytest.raises(Refused, match="At most 7 hexes"):
        table.do("paint-hexes", hex=OFF_MAP, terrain="hills")


def test_a_company_that_has_misdrawn_too_much_needs_its_bearings_before_it_is_shown_more(table, monkeypatch):
    monkeypatch.setattr(revealing, "MAX_MISDRAWN", 2)
    table.do("get-lost", turn=1), table.march(WEST)

    with pytest.raises(Refused, match="bearings first"):
        table.do("reveal-hexes", hex=east(5))
    table.do("give-bearings"), table.do("reveal-hexes", hex=east(5))

    assert east(5) in table.known


def test_the_companys_map_holds_only_so_many_hexes(table, monkeypatch):
    monkeypatch.setattr(revealing, "MAX_CHARTED", 7)
    table.do("reveal-hexes", hex=HOME, radius=1)

    with pytest.raises(Refused, match="holds 7 hexes"):
        table.do("reveal-hexes", hex=east(5))


def test_only_so_many_unmet_terrains_have_a_cost(table, monkeypatch):
    monkeypatch.setattr("domain.land.rules.costs.MAX_TERRAINS", 1)
    for terrain in ("glass", "glass", "hills"):
        table.adjust("terrain_cost", 4, key=terrain)

    with pytest.raises(Refused, match="at most 1 terrains"):
        table.adjust("terrain_cost", 4, key="lava")


@pytest.mark.parametrize("command", ["march", "camp", "rest", "abandon-rest"])
@pytest.mark.parametrize("characters", [(), ("stranger",), ("bram",), ("ash",)])
def test_only_the_gm_and_the_players_of_those_with_it_act_for_the_company(table, command, characters):
    table.do("sit-out", character="bram"), table.do("leave", character="ash")
    if command == "abandon-rest":
        table.do("rest")

    with pytest.raises(Forbidden, match="with the others"):
        table.do(command, player(*characters))

    assert command not in [offer.command for offer in table.offers(player(*characters))]
    assert table.do(command, player("wren"))
