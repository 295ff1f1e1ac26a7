import pytest

from domain.errors import Invalid
from domain.land.grid import Hex, Layout
from tests.mapfiles.files import points, read, remarks, terrains, wxx


def feature(x, y, name="", level="WORLD"):
    location = f"<location viewLevel='{level}' x='{x}' y='{y}'/>"
    label = f"<label>{location}{name}</label>"
    return f"<features><feature type='Classic/Ruins'>{location}{label}</feature></features>"


@pytest.mark.parametrize(("orientation", "layout"), [("COLUMNS", Layout.ODD_Q), ("ROWS", Layout.ODD_R)])
def test_each_tilerow_is_a_column(orientation, layout):
    reading = read(wxx(orientation=orientation), "worldographer")

    assert terrains(reading) == {"0000": "swamp", "0001": "water", "0100": "hills", "0101": "swamp"}
    assert reading.map.layout == layout


def test_features_and_labels_become_points_in_the_hex_under_them():
    label = "<labels><label><location viewLevel='WORLD' x='150' y='560'/>The Deep</label></labels>"

    columns = read(wxx(after=feature(375, 430, "Ash &amp; Elm") + label), "worldographer")
    rows = read(wxx(orientation="ROWS", after=feature(430, 375)), "worldographer")

    assert points(columns) == {"0100": ["Ash & Elm"], "0001": ["The Deep"]}
    assert points(rows) == {"0001": ["Ruins"]}


def test_hexes_keep_the_numbers_printed_on_the_map():
    numbering = "<gridandnumbering numberFirstCol='1' numberFirstRow='1'/>"

    reading = read(wxx(before=numbering, after=feature(375, 300)), "worldographer")

    assert reading.map.layout == Layout.EVEN_Q
    assert reading.map.get(Hex(2, 1)).terrain == "hills"
    assert points(reading) == {"0201": ["Ruins"]}


@pytest.mark.parametrize("word", ["Classic/Flat Swamp", "flat swamp", "swamp"])
def test_a_legend_may_name_a_terrain_in_whole_or_in_part(word):
    assert terrains(read(wxx(), "worldographer", legend={word: "caves"}))["0000"] == "caves"


@pytest.mark.parametrize(
    ("extra", "remark"),
    [
        ("<shapes><shape/></shapes>", "roads and rivers, were not imported"),
        (feature(150, 150, level="KINGDOM"), "another view level"),
        (feature(9000, 150), "off the map"),
    ],
)
def test_what_is_left_out_is_reported(extra, remark):
    assert remark in remarks(read(wxx(after=extra), "worldographer"))


BROKEN = {
    "gzip": wxx()[:-20],
    "Line 5: .* not in the terrainmap": wxx(columns=("1 7", "1 1")),
    "Line 9: this column has 1 tiles": wxx(columns=("1 1", "1")),
    "Line 4: there are 1 columns": wxx(columns=("1 1",)),
    "Line 2: hexOrientation": wxx(orientation="SQUARE"),
    "Line 13: the XML is broken": wxx(after="<labels>"),
    "Line 13: <feature> needs a number for x": wxx(after=feature("NaN", 0)),
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_file_says_where(message):
    with pytest.raises(Invalid, match=message):
        read(BROKEN[message], "worldographer")
