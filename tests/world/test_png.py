"""Pictures as PNG: of a journey, of a world and of an uploaded map."""

from io import BytesIO
from itertools import product

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageColor

from api.images import rendering
from domain.errors import Invalid
from domain.land.chart import Chart, ChartHex, ChartPoint, Knowledge, PartyMark, PictureFrame, chart_of
from domain.land.framing import framed
from domain.land.glyphs import LOOKS
from domain.land.grid import Hex, Layout, disc
from domain.land.maps import build_map
from domain.land.picture import draw
from domain.land.tiles import Tile
from tests.support.scenes import assert_problem
from tests.tours.hexes import at
from tests.tours.worlds_art import file_of
from tests.world.drawings import colour_of, drawing
from tests.world.test_art import KNOWN, LAND, illustrated, plains

PNG = {"format": "png"}


def png_from(client, path="map/picture", **query):
    reply = client.request("GET", path, params=PNG | query)
    assert (reply.status_code, reply.headers["content-type"]) == (200, "image/png")
    return reply.content


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")


def rendered(*hexes):
    return opened(rendering.render_png("".join(draw(Chart(Layout.ODD_Q, hexes)))))


def named(name):
    return ChartHex(Hex(0, 0), "plains", points=(ChartPoint(name, Knowledge.KNOWN),))


def test_an_uploaded_map_is_drawn_for_its_gm_alone(gm):
    path = f"maps/{plains(gm)}/picture"

    picture = opened(png_from(gm, path))

    assert max(picture.getcolors(10**6))[1] == ImageColor.getrgb(LOOKS["plains"].fill)
    assert_problem(gm.admit("Ana").request("GET", path, params=PNG), 403)
    assert_problem(gm.request("GET", path, params={"format": "gif"}), 422, "png")


def test_twins_that_differ_only_in_secrets_give_a_player_the_same_png(service):
    other = drawing(lambda each: colour_of(each) if each in KNOWN else (255, 0, 0), size=(190, 140))
    gms = [service.admin.create_campaign("A twin") for _ in range(2)]
    worlds = illustrated(gms[0]), illustrated(gms[1], file_of(other), LAND | {Hex(6, 3)})
    worlds[1].send("paint-point", hex=at(1, 1), name="The lich's tomb", visibility="secret")
    seen = []
    for gm, world in zip(gms, worlds, strict=True):
        player = gm.admit("Ana", gm.add_character("Wren")).token
        journey = gm.set_out({"rules": "hexes", "name": "Out", "world": world.id, "start": at(1, 1)})
        seen.append([png_from(each.holding(player), art=True) for each in (journey, world)])

    assert seen[0] == seen[1]
    assert png_from(journey.holding(gm.admit("Onlooker", role="spectator").token), art=True) == seen[1][0]
    assert png_from(world, art=True, view="player") == seen[1][1]
    assert png_from(worlds[0], art=True) != png_from(worlds[1], art=True)
    assert png_from(world, view="player") != seen[1][1], "the art is drawn"


def test_accented_greek_and_cyrillic_names_are_drawn_with_no_font_of_the_hosts():
    letters = "eéễłßωж"

    # A letter that a font lacks is drawn as one and the same box.
    assert len({rendered(named(letter)).tobytes() for letter in letters}) == len(letters)
    assert rendering._options("".join(draw(Chart(Layout.ODD_Q, (named(letters),)))))["skip_system_fonts"]


def test_text_is_left_off_if_it_is_too_small_to_read_or_there_is_too_much(monkeypatch):
    far = ChartHex(Hex(200, 0), "hills")
    assert rendered(named("Here"), far) == rendered(named("There"), far)

    monkeypatch.setattr(rendering, "_MOST_LETTERS", 10)
    assert rendered(named("Here")) == rendered(named("There"))


def test_a_name_cannot_have_a_file_drawn(tmp_path):
    file = tmp_path / "red.png"
    sly = named(f'</title></text><image href="{file}" width="40" height="40"/>')
    before = rendered(sly)

    Image.new("RGB", (4, 4), "red").save(file)

    assert ImageChops.difference(rendered(sly), before).getbbox() is None


@pytest.mark.parametrize("far", [Hex(60, 50), Hex(9_999, 0), Hex(0, 9_999)])
def test_a_png_is_scaled_down_to_four_million_pixels_and_four_thousand_on_a_side(far):
    width, height = rendered(named("Here"), ChartHex(far, "hills")).size

    assert (width - 1) * (height - 1) <= 4_000_000
    assert 2_000 < max(width, height) <= 4_000


def test_past_ten_thousand_hexes_a_png_is_of_those_near_the_party_or_else_the_middle():
    land = build_map(Layout.ODD_Q, {Hex(*each): Tile("plains") for each in product(range(101), repeat=2)})

    def shown(kind, **marks):
        _, chart = framed(PictureFrame(format=kind), lambda each: replace(chart_of(land, each), **marks))
        return {known.hex for known in chart.hexes}

    assert len(shown("svg")) == 101**2
    assert shown("png") == set(disc(Layout.ODD_Q, Hex(50, 50), 20))
    near = set(disc(Layout.ODD_Q, Hex(30, 70), 20))
    assert shown("png", position=Hex(30, 70)) == near
    assert shown("png", parties=(PartyMark("0", "Out", Hex(30, 70), ()),)) == near


def test_a_png_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(rendering, "_PATIENCE_SECONDS", 0)

    with pytest.raises(Invalid, match="give a smaller radius"):
        rendered(named("Here"))
