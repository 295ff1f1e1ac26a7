"""The part of a journey's map that lies within a radius of the company."""

import re

import pytest

from api.demo import hexes as demo
from domain.land.advice.charts import gm_chart
from domain.land.grid import Hex, Layout, disc
from domain.land.maps import HexMap, build_map
from domain.land.tiles import Tile
from tests.hexes.table import HOME, set_out


@pytest.fixture
def vale(gm):
    return gm.journey(demo.play(gm))


@pytest.fixture
def player(gm, vale):
    return gm.admit("Player").journey(vale.id)


def by_hex(chart):
    return {Hex(**each["hex"]): each for each in chart["hexes"]}


def near(chart, radius):
    centres = [Hex(**chart[mark]) for mark in ("position", "true_position") if mark in chart]
    return {at for centre in centres for at in disc(Layout(chart["layout"]), centre, radius)}


@pytest.mark.parametrize("radius", [0, 1, 2])
def test_a_window_is_the_callers_whole_map_cut_to_the_radius(vale, player, radius):
    vale.send("move-company", hex={"col": 9, "row": 2}, secret=True)

    for caller in (vale, player):
        whole, part = caller.get("map"), caller.get("map", radius=radius)
        picture, window = caller.get("map/picture", radius=radius), near(whole, radius)

        assert by_hex(part) == {at: each for at, each in by_hex(whole).items() if at in window}
        assert part | {"hexes": whole["hexes"]} == whole | {"cropped_to": radius}
        drawn = {
            Hex(int(col), int(row)) for col, row in re.findall(r'data-col="(.+?)" data-row="(.+?)"', picture)
        }
        assert by_hex(part).keys() <= drawn <= window
        assert "data-cropped" in picture
    assert Hex(9, 2) in by_hex(vale.get("map", radius=radius))


def test_a_window_that_leaves_nothing_out_is_the_whole_map(vale, player):
    assert player.get("map/picture", radius=25) == player.get("map/picture")
    assert by_hex(vale.get("map", radius=25)) == by_hex(vale.get("map"))
    assert "cropped_to" not in vale.get("map", radius=25)


def test_a_players_window_tells_neither_the_true_position_nor_the_size_of_the_map(vale, player):
    def windows():
        return [player.get(path, radius=radius) for path in ("map", "map/picture") for radius in (1, 25)]

    believed = player.get("map")["position"]
    vale.send("move-company", hex={"col": 2, "row": 3}, secret=True)
    before = windows()
    vale.send("paint-hexes", hex={"col": 90, "row": 90}, terrain="hills")

    assert windows() == before
    assert Hex(2, 3) in by_hex(player.get("map"))
    assert by_hex(player.get("map", radius=0)).keys() == {Hex(**believed)}
    assert "true" not in str(player.get("map", radius=0))
    assert vale.get("map", radius=25)["cropped_to"] == 25


@pytest.mark.parametrize("radius", [-1, 101])
def test_a_radius_past_its_limits_is_refused(vale, radius):
    assert vale.request("GET", "map", params={"radius": radius}).status_code == 422


def test_a_window_reads_no_more_of_a_large_map_than_of_a_small_one(monkeypatch):
    journey, read, tile_at = set_out({}).state, [], HexMap.with_text
    monkeypatch.setattr(
        HexMap, "with_text", lambda land, at, code: read.append(at) or tile_at(land, at, code)
    )

    def hexes_read(reach):
        read.clear()
        land = build_map(journey.layout, dict.fromkeys(disc(journey.layout, HOME, reach), Tile("plains")))
        assert len(gm_chart(journey, land, radius=2).hexes) == 19
        return len(read)

    assert 0 < hexes_read(5) == hexes_read(40)
