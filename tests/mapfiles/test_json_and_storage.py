from random import Random

import msgspec
import pytest

from api.mapfiles import MapFile, write_json
from domain.errors import Invalid
from domain.land.grid import Direction, Hex, Layout, directions
from domain.land.maps import build_map
from domain.land.storage import decode_map, encode_map
from domain.land.tiles import Point, Tile
from tests.mapfiles.files import read, roads, terrains

SECRET = {"name": "Å", "notes": "A lich", "visibility": "secret"}


def random_map(layout):
    random = Random(layout.value)
    hexes = [
        {
            "col": col,
            "row": row,
            "terrain": random.choice(["hills", "lava", "wilds", "forest hills"]),
            "roads": random.sample(directions(layout), random.randint(0, 2)),
            "river": random.choice([False, True, [Direction.NORTHEAST]]),
            "water": random.choice([None, True, False]),
            "wood": random.choice([None, True, False]),
            "points": random.choice([[], [{"name": "Mill", "description": "Old\nand burnt"}, SECRET]]),
            "river_edges": random.sample(directions(layout), random.randint(0, 1)),
            "ford": random.random() < 0.3,
            "cliff": random.choice([False, True, [Direction.SOUTHWEST]]),
            "region": random.choice([None, "The Fells", "Mere"]),
            "notes": random.choice(["", "Wolves.\n\nMany."]),
            "line_names": random.choice([[], [{"kind": "road", "name": "The King's Way"}]]),
        }
        for col in range(-4, 4)
        for row in range(-4, 4)
        if random.random() < 0.8
    ]
    return read(
        {"layout": layout, "lettering": {"digits": 2}, "hexes": hexes}, "json", legend={"wilds": "salt marsh"}
    ).map


@pytest.mark.parametrize("layout", Layout)
def test_a_map_survives_being_written_out_and_being_stored(layout):
    hex_map = random_map(layout)

    assert read(write_json(hex_map), "json").map == hex_map
    assert len(msgspec.json.decode(write_json(hex_map), type=MapFile).hexes) == hex_map.hex_count
    assert decode_map(encode_map(hex_map)) == hex_map


def test_a_map_gives_back_each_tile_and_nothing_in_its_gaps():
    full = Tile(
        "lava", river=True, river_sides=(Direction.NORTH,), water=False, wood=True, points=(Point("A"),)
    )
    tiles = {Hex(0, -2): full, Hex(0, 3): Tile("hills"), Hex(1, 0): Tile("water"), Hex(1, 1): Tile("caves")}

    hex_map = build_map(Layout.ODD_Q, tiles)

    for at in (Hex(col, row) for col in range(-1, 3) for row in range(-4, 6)):
        assert hex_map.get(at) == tiles.get(at)


def test_a_key_is_read_as_it_is_written():
    hexes = [
        {"col": 1, "row": 1, "terrain": "hills", "notes": "Wolves", "region": "Fells", "points": [SECRET]},
        {"col": 1, "row": 2, "terrain": "hills", "cliff": ["north"], "river_edges": ["north"]},
    ]

    assert read({"hexes": hexes}, "json").map.get(Hex(1, 1)) == Tile(
        "hills",
        points=(Point(**SECRET),),
        notes="Wolves",
        region="Fells",
        river=True,
        river_edges=(Direction.SOUTH,),
        cliff=True,
        cliff_edges=(Direction.SOUTH,),
    )


def test_a_road_given_from_one_end_runs_both_ways():
    tiles = {Hex(0, 0): Tile("hills", roads=(Direction.SOUTH,)), Hex(0, 1): Tile("hills")}

    assert build_map(Layout.ODD_Q, tiles).get(Hex(0, 1)).roads == (Direction.NORTH,)


def test_the_requests_legend_overrides_the_files():
    hexes = [{"col": 0, "row": 0, "terrain": "a", "roads": ["south"]}, {"col": 0, "row": 1, "terrain": "b"}]

    reading = read({"legend": {"a": "hills", "b": "hills"}, "hexes": hexes}, "json", legend={"b": "caves"})

    assert terrains(reading) == {"0000": "hills", "0001": "caves"}
    assert roads(reading) == {"0000": "south", "0001": "north"}


BROKEN = {
    "it is malformed, on line 2": '{"hexes":\n[,]}',
    "Hex 1 of the list: .*terain": {"hexes": [{"col": 0, "row": 0, "terain": "hills"}]},
    "Hex 1 of the list: Terrain cannot hold a NUL": {"hexes": [{"col": 0, "row": 0, "terrain": "a\0"}]},
    "Hex 2 of the list: hex 0000 is given twice": {"hexes": [{"col": 0, "row": 0, "terrain": "hills"}] * 2},
    "nested too deeply": '{"hexes":' + "[" * 100_000,
    "one line of 1 to 200": {
        "hexes": [{"col": 1, "row": 1, "terrain": "plains", "points": [{"name": "Old\tMill"}]}]
    },
    "no hexes": {"hexes": []},
    "empty": "",
}


@pytest.mark.parametrize("message", BROKEN)
def test_broken_json_says_where(message):
    with pytest.raises(Invalid, match=message):
        read(BROKEN[message], "json")


@pytest.mark.parametrize(
    "lines",
    [
        b"",
        b'["column",0,[0,1],[0]]',
        b'["column",0,[1,0],[0,0]]',
        b'["column",0,[0],[131072]]',
        b'["column",0,[0],[268435456]]',
        b'["column",0,[40000],[0]]',
        b'["column",0,[0],[0]]\n["column",0,[1],[0]]',
        b'["column",0,[0],[0]]\n["points",0,0,[{"name":"\\u0000"}]]',
        b'["column",0,[0],[0]]\n["points",0,0,[{"name":"\xff"}]]',
        b'["column",0,[0],[0]]\n["points",0,0,[{"name":"A"},{"name":"A"}]]',
    ],
)
def test_a_damaged_stored_map_is_refused(lines):
    with pytest.raises(Invalid, match="damaged"):
        decode_map(b'{"layout":"odd-q","terrains":["hills"]}\n' + lines)


def test_a_ford_is_read_and_counted():
    reading = read({"hexes": [{"col": 1, "row": 1, "terrain": "hills", "river": True, "ford": True}]}, "json")

    assert (reading.map.get(Hex(1, 1)).ford, reading.report.ford_hexes) == (True, 1)
