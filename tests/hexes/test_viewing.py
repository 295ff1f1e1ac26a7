"""A map from afar, any part of it from near, and the GM's picture of what players know."""

from xml.etree import ElementTree

import pytest

from domain.land.grid import Hex, Layout, disc
from tests.tours.hexes import MAP, at


@pytest.fixture
def land(gm):
    gm.add_character("Wren")
    return gm.post("maps", MAP)["id"]


@pytest.fixture
def journey(gm, land):
    return gm.set_out({"rules": "hexes", "name": "Out", "map": land, "start": at(1, 2)})


@pytest.fixture
def player(gm, journey):
    return gm.admit("Pat").journey(journey.id)


def charted(chart):
    return {Hex(**each["hex"]): each for each in chart["hexes"]}


def from_afar(overview):
    return {
        Hex(strip["col"], strip["row"] + down): overview["swatches"][index]
        for strip in overview["strips"]
        for down, index in enumerate(strip["swatches"])
    }


def ground(hexes):
    return {place: (each.get("terrain"), each.get("hidden", False)) for place, each in hexes.items()}


def drawn(journey):
    """The hexes that the GM's picture does not fade, and those that it marks as the players' mistakes."""
    svg = ElementTree.fromstring(journey.get("map/picture"))
    groups = svg.findall("*[@data-col]")
    places = {
        each.get("transform"): Hex(int(each.get("data-col")), int(each.get("data-row"))) for each in groups
    }
    clear = {
        places[each.get("transform")] for each in groups if not {"opacity", "data-fog"} & each.attrib.keys()
    }
    return clear, {places[each.get("transform")] for each in svg.iterfind(".//*[@data-mark='mistake']")}


def test_an_overview_has_the_hexes_of_the_callers_map(gm, land, journey, player):
    journey.send("march", path=[at(2, 2)])
    for place in at(4, 1), at(4, 7), at(-9, 0):
        journey.send("paint-hexes", hex=place, terrain="lava")

    for caller in journey, player:
        assert ground(from_afar(caller.get("map/overview"))) == ground(charted(caller.get("map")))
    bare = from_afar(gm.get(f"maps/{land}/overview"))
    assert ground(bare) == ground(charted(gm.get(f"maps/{land}/hexes")))
    dotted = {place for place, each in bare.items() if "dot" in each}
    assert dotted == {Hex(1, 1), Hex(2, 1), Hex(2, 2), Hex(3, 2)}


def test_a_window_can_be_about_any_hex(gm, land, journey):
    window = set(disc(Layout.ODD_Q, Hex(4, 2), 1))

    for caller, path in (journey, "map"), (gm, f"maps/{land}/hexes"):
        part, whole = caller.get(path, col=4, row=2, radius=1), charted(caller.get(path))

        assert charted(part) == {place: whole[place] for place in window}
        assert (part["cropped_to"], part["centre"]) == (1, at(4, 2))


def test_secrets_change_nothing_that_a_player_sees_from_afar_or_from_near(journey, player):
    def seen():
        windows = [player.get(path, col=4, row=2, radius=3) for path in ("map", "map/picture")]
        return [player.get("map/overview"), *windows]

    journey.send("spread-rumour", hex=at(4, 2), point="A tower")
    before = seen()
    journey.send("paint-point", hex=at(4, 2), name="A tower", description="It is real.")
    journey.send("paint-hexes", hex=at(40, 40), terrain="lava")
    journey.send("set-destination", hex=at(5, 3), secret=True)
    journey.send("get-lost", turn=1)

    assert seen() == before


def test_the_gms_picture_marks_what_players_have_wrong_and_not_what_they_lack(journey):
    journey.send("reveal-hexes", hex=at(3, 2), also=[at(4, 2)], show=["terrain"])
    journey.send("spread-rumour", hex=at(3, 2), point="Heron Mill")
    assert drawn(journey) == ({Hex(1, 2), Hex(3, 2), Hex(4, 2)}, set())

    journey.send("paint-hexes", hex=at(4, 2), terrain="hills")
    journey.send("spread-rumour", hex=at(3, 2), point="Heron Mill", description="It burned down.")
    journey.send("spread-rumour", hex=at(5, 1), point="A tower")
    journey.send("spread-rumour", hex=at(5, 2), terrain="desert")

    assert drawn(journey)[1] == {Hex(4, 2), Hex(3, 2), Hex(5, 1), Hex(5, 2)}
    untrue = {place: each.get("false_rumours") for place, each in charted(journey.get("map")).items()}
    assert (untrue[Hex(5, 1)], untrue[Hex(3, 2)]) == (["A tower"], None)


def test_the_gms_picture_goes_by_where_a_lost_company_has_drawn(journey, player):
    journey.send("get-lost", turn=1)
    journey.send("march", path=["northeast"])

    assert journey.get()["secrets"]["true_position"] == at(2, 3)
    assert drawn(journey) == (charted(player.get("map")).keys(), {Hex(2, 2)})


def test_the_gms_picture_fades_a_road_until_players_have_it(journey):
    def roads_faded():
        groups = ElementTree.fromstring(journey.get("map/picture")).iterfind(
            ".//*[@stroke-linecap='butt']/.."
        )
        return ["opacity" in each.attrib for each in groups]

    journey.send("reveal-hexes", hex=at(2, 1), radius=1, show=["terrain"])
    assert roads_faded() == [True] * 3

    journey.send("reveal-hexes", hex=at(2, 1), show=["roads"])
    assert roads_faded() == [True, False, True]
