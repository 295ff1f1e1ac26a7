"""What a world's picture has beside its land."""

from xml.etree import ElementTree

from domain.land.chart import Chart, ChartHex, MapWindow, PartyMark, PinMark, Rumour
from domain.land.grid import Hex, Layout, disc
from domain.land.picture import draw

LAYOUT, HERE, FAR = Layout.EVEN_Q, Hex(3, 3), Hex(90, 90)


def drawn(*hexes, window=None, **marks):
    return ElementTree.fromstring(
        "".join(draw(Chart(LAYOUT, hexes, **marks), of_world=window or MapWindow()))
    )


def fog_of(picture):
    return {
        Hex(int(each.get("data-col")), int(each.get("data-row"))) for each in picture.findall("*[@data-fog]")
    }


def marks_of(picture):
    return [each.get("data-mark") for each in picture.findall(".//*[@data-mark]")]


def test_seen_entered_and_rumoured_hexes_are_marked_apart():
    hexes = (
        ChartHex(HERE, "hills"),
        ChartHex(HERE, "hills", entered=True),
        ChartHex(HERE, rumour=Rumour("hills")),
    )

    assert [marks_of(drawn(each)) for each in hexes] == [[], ["entered"], ["rumoured"]]


def test_fog_lies_around_what_is_known_or_pinned_within_the_window():
    known, pins = ChartHex(HERE, "hills"), (PinMark("pin", FAR, "Smoke", "Pat"),)
    around = set(disc(LAYOUT, HERE, 1)) - {HERE}

    assert fog_of(drawn(known, pins=pins)) == around | set(disc(LAYOUT, FAR, 1))
    assert fog_of(drawn(known, pins=pins, window=MapWindow(col=3, row=3, radius=9))) == around


def test_an_empty_chart_has_fog_to_pick_wherever_it_is_looked_at():
    assert fog_of(drawn(window=MapWindow(col=90, row=90, radius=2))) == set(disc(LAYOUT, FAR, 2))


def test_a_lost_party_is_named_where_it_believes_that_it_is_and_where_it_is():
    picture = drawn(parties=(PartyMark("journey", "<b>&", HERE, (HERE,), true_hex=FAR),))

    names = [picture.findtext(f".//*[@data-mark='{mark}']/{{*}}text") for mark in ("party", "true-position")]
    assert names == ["<b>&", "<b>&"]
    assert {HERE, FAR} <= fog_of(picture)
