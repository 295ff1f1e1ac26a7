"""Reading images, fitting them to a grid, and cutting hexes out of them."""

import contextlib
import random
import struct
import zlib
from cmath import rect
from io import BytesIO

import msgspec
import pytest
from PIL import Image, PngImagePlugin

from api.images.cutting import cut_out
from api.images.decoding import decode_image
from api.images.sizing import Bounds
from domain.errors import Invalid, TooLarge
from domain.land.art import Anchor, Fit, fit_of
from domain.land.grid import Hex, Layout, disc
from tests.tours.worlds_art import file_of
from tests.world.drawings import STRAIGHT, anchors_of, art_in, drawing, is_true_to, shown_in

pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")

NOISE = Image.effect_noise((60, 40), 60).convert("RGB")


def fitted(anchors, layout=Layout.ODD_Q):
    return fit_of(layout, msgspec.convert(anchors, list[Anchor]))


def claiming(kind, width, height):
    """A small file whose header says that it is of this size. Decoding it would fail."""
    file = bytearray(file_of(NOISE, kind))
    if kind == "PNG":
        file[16:24] = struct.pack(">II", width, height)
        file[29:33] = struct.pack(">I", zlib.crc32(file[12:29]))
    elif kind == "JPEG":
        struct.pack_into(">HH", file, file.index(b"\xff\xc0") + 5, height, width)
    else:
        struct.pack_into("<HH", file, 26, width, height)
    return bytes(file)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("size", [(6_001, 6_000), (16_001, 10)])
def test_an_image_past_the_limit_is_refused_by_its_header_alone(kind, size):
    with pytest.raises(TooLarge, match="at most 36,000,000 pixels, and 16,000 on a side"):
        decode_image(claiming(kind, *size))


def test_an_image_at_the_limit_is_decoded():
    with pytest.raises(Invalid, match="truncated or damaged"):
        decode_image(claiming("PNG", 6_000, 6_000))


def test_a_jpeg_of_endless_scans_is_refused():
    file = file_of(NOISE, "JPEG", progressive=True)
    last_scan = file[file.rindex(b"\xff\xda") : -2]

    with pytest.raises(TooLarge, match="500 scans"):
        decode_image(file[:-2] + last_scan * 500 + file[-2:])


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_damaged_file_is_read_or_refused_and_a_truncated_one_refused(kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "A map"})
    file, rng = file_of(NOISE, kind, exif=exif), random.Random(1)
    with pytest.raises(Invalid, match="truncated or damaged"):
        decode_image(file[: len(file) * 2 // 3])
    for _ in range(200):
        damaged = bytearray(file)
        damaged[rng.randrange(-80, 200)] = rng.randrange(256)
        with contextlib.suppress(Invalid, TooLarge):
            assert decode_image(bytes(damaged)).mode == "RGB"


@pytest.mark.parametrize("file", [b"", b"<svg/>", file_of(NOISE, "GIF"), file_of(NOISE, "TIFF")], ids=len)
def test_no_other_format_is_read(file):
    with pytest.raises(Invalid, match="not a PNG, JPEG or WebP"):
        decode_image(file)


@pytest.mark.parametrize(
    ("mode", "kind", "colour", "grey"),
    [("LA", "PNG", (0, 0), 255), ("I;16", "PNG", 0x8000, 128), ("CMYK", "JPEG", (0, 0, 0, 255), 0)],
)
def test_any_kind_of_pixel_is_read_as_a_colour_over_white(mode, kind, colour, grey):
    assert decode_image(file_of(Image.new(mode, (8, 8), colour), kind)).getpixel((4, 4)) == (grey,) * 3


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize(
    ("fit", "hexes"),
    [
        (Fit(25 + 10j, rect(0.4, 0.1), rect(0.4, 0.1) * 1j), [Hex(0, 0), Hex(4, 3)]),
        (Fit(20 + 20j, 0.42, 0.02 + 0.33j), [Hex(0, 0), Hex(4, 0), Hex(1, 3)]),
    ],
    ids=["two turn it", "three stretch it"],
)
def test_anchors_put_each_hex_of_the_image_under_its_own(layout, fit, hexes):
    wanted = disc(layout, Hex(2, 2), 1)
    image = drawing(size=(120, 120), layout=layout, fit=fit)

    art = cut_out(image, layout, fitted(anchors_of(fit, layout, *hexes), layout), wanted)

    shown = shown_in(f"<svg>{art.element()}</svg>", layout)
    assert set(shown) == set(wanted)
    assert is_true_to(shown)


@pytest.mark.parametrize(
    ("places", "complaint"),
    [
        ([(1, 1, 0, 0), (1, 1, 90, 90)], "a hex of its own"),
        ([(1, 1, 50, 50), (1, 5, 50, 50)], "under 8 pixels"),
        ([(1, 1, 0, 0), (1, 90, 0, 300)], "under 8 pixels"),
        ([(1, 5, 0, 0), (1, 1, 0, 300)], "turn the image by 180 degrees"),
        ([(1, 1, 0, 0), (1, 2, 0, 70), (1, 5, 10, 280)], "on one line"),
        ([(1, 1, 300, 0), (1, 5, 300, 280), (5, 1, 60, 0)], "mirror"),
        ([(1, 1, 0, 0), (1, 5, 0, 100), (5, 1, 240, 0)], "squash"),
    ],
)
def test_anchors_that_cannot_work_are_refused(places, complaint):
    with pytest.raises(Invalid, match=complaint):
        fit_of(Layout.ODD_Q, [Anchor(Hex(col, row), x, y) for col, row, x, y in places])


@pytest.mark.parametrize("seed", range(12))
def test_twin_images_that_differ_in_every_pixel_of_the_fog_are_cut_alike(seed):
    rng = random.Random(seed)
    layout, right = rng.choice(list(Layout)), rect(rng.uniform(0.16, 0.5), rng.uniform(-0.3, 0.3))
    fit = Fit(complex(rng.uniform(0, 20), rng.uniform(0, 20)), right, right * 1j * rng.uniform(0.7, 1.3))
    known = {at for at in disc(layout, Hex(1, 1), 2) if rng.random() < 0.6}

    def twin(fog):
        return drawing(lambda at: (90, 140, 60) if at in known else fog, (80, 80), layout, fit)

    dark, light = twin((0, 0, 0)), twin((255, 255, 255))

    assert cut_out(dark, layout, fit, known) == cut_out(light, layout, fit, known) is not None


def test_a_large_window_is_scaled_down_and_still_shows_nothing_of_the_fog(monkeypatch):
    monkeypatch.setattr("api.images.cutting._BOUNDS", Bounds(pixels=900, side=4_000))
    known = set(disc(Layout.ODD_Q, Hex(2, 2), 2)) - {Hex(2, 2)}
    twins = (drawing(lambda at, fog=fog: (9, 9, 9) if at in known else (fog,) * 3) for fog in (0, 255))

    one, other = (cut_out(each, Layout.ODD_Q, STRAIGHT, known) for each in twins)

    assert one == other
    assert max(Image.open(BytesIO(art_in(one.element()))).size) < 35


def test_a_hex_off_the_image_has_no_art():
    assert cut_out(NOISE, Layout.ODD_Q, STRAIGHT, [Hex(0, 0), Hex(9, 9)]).hexes == {Hex(0, 0)}
    assert cut_out(NOISE, Layout.ODD_Q, STRAIGHT, [Hex(9, 9)]) is None


def test_a_small_image_in_endless_padding_is_refused():
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "JPEG")

    with pytest.raises(TooLarge, match="more pieces"):
        decode_image(file.getvalue()[:2] + b"\xff" * 1_000_000 + file.getvalue()[2:])


def test_a_png_whose_text_poses_as_its_transparency_is_refused():
    file, text = BytesIO(), PngImagePlugin.PngInfo()
    text.add_text("transparency", "none")
    Image.new("RGB", (8, 8)).save(file, "PNG", pnginfo=text)

    with pytest.raises(Invalid, match="damaged"):
        decode_image(file.getvalue())
