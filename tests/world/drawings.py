"""Images for the tests of art, and reading it back out of a picture."""

import re
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

from PIL import Image

from domain.land.art import Fit, centre_of
from domain.land.grid import Hex, Layout, disc

STRAIGHT = Fit(20 + 20j, 0.4, 0.4j)
NEAR = [Hex(col, row) for col in range(-4, 12) for row in range(-4, 12)]


def colour_of(at):
    return 40 + at.col % 4 * 60, 40 + at.row % 4 * 60, 128


def hexes_under(size, layout, fit):
    """For each pixel, the hex whose centre is nearest to its own."""
    right, down = fit.right, fit.down
    area = right.real * down.imag - right.imag * down.real
    centres = {at: centre_of(layout, at) for at in NEAR}
    at, around = Hex(0, 0), {at: [each for each in disc(layout, at, 1) if each in centres] for at in NEAR}
    for y in range(size[1]):
        for x in range(size[0]):
            step = complex(x + 0.5, y + 0.5) - fit.origin
            point = complex((step.conjugate() * down).imag, (right.conjugate() * step).imag) / area
            at = min(around[at] if x else NEAR, key=lambda each: abs(centres[each] - point))
            yield at


def drawing(shade=colour_of, size=(150, 130), layout=Layout.ODD_Q, fit=STRAIGHT):
    """`shade` gives each pixel's colour, from its hex."""
    pixels = bytes(level for at in hexes_under(size, layout, fit) for level in shade(at))
    return Image.frombytes("RGB", size, pixels)


def anchors_of(fit, layout, *hexes):
    pixels = (fit.pixel(centre_of(layout, at)) for at in hexes)
    return [
        {"hex": {"col": at.col, "row": at.row}, "x": pixel.real, "y": pixel.imag}
        for at, pixel in zip(hexes, pixels, strict=True)
    ]


def art_in(picture):
    """The file that an SVG has under its grid."""
    return b64decode(re.search(r'href="data:image/webp;base64,([^"]*)"', picture)[1])


def shown_in(picture, layout=Layout.ODD_Q):
    """The colour of the art at the centre of each hex that has any."""
    element = ElementTree.fromstring(picture).find("*[@data-mark='art']")
    if element is None:
        return {}
    image = Image.open(BytesIO(art_in(picture))).convert("RGBA")
    left, top, width, height = (float(element.get(name)) for name in ("x", "y", "width", "height"))
    shown = {}
    for at in NEAR:
        centre = centre_of(layout, at)
        x, y = (centre.real - left) / width * image.width, (centre.imag - top) / height * image.height
        if 0 <= x < image.width and 0 <= y < image.height and (pixel := image.getpixel((x, y)))[3]:
            shown[at] = pixel[:3]
    return shown


def is_true_to(shown):
    """Whether each hex has its own colour, give or take the compression."""
    return all(
        abs(got - wanted) < 20
        for at, colour in shown.items()
        for got, wanted in zip(colour, colour_of(at), strict=True)
    )
