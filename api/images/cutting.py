"""Cutting hexes out of an image, so that nothing of the rest of it is in the result.

Every sample is one pixel of the image, never a blend. Those outside the hexes are dropped, and only then are
the others blended and compressed.
"""

from base64 import b64encode
from cmath import rect
from collections.abc import Collection, Iterable
from io import BytesIO
from math import ceil, cos, radians

from PIL import Image, ImageDraw

from api.images.sizing import Bounds
from domain.land.art import Fit, ImageSize, Underlay, centre_of
from domain.land.grid import Hex, Layout, is_flat_topped, neighbours
from domain.land.svg import RADIUS
from domain.values import Value

WEBP = "image/webp"

_BOUNDS = Bounds(pixels=2_000_000, side=4_000)
_SAMPLES = 2  # Along each side of a pixel of the result.


class _Frame(Value):
    """The part of a picture that is sampled. `step` is from one sample to the next."""

    corner: complex
    step: float
    size: tuple[int, int]


def cut_out(image: Image.Image, layout: Layout, fit: Fit, wanted: Collection[Hex]) -> Underlay | None:
    """Of the hexes whose centres are on the image."""
    size = ImageSize(*image.size)
    hexes = frozenset(at for at in wanted if size.holds(fit.pixel(centre_of(layout, at))))
    if not hexes:
        return None
    least, most = fit.scales()
    frame = _frame([centre_of(layout, at) for at in hexes], most)
    # A pixel of the image may straddle an edge, and an edge is drawn only to the nearest sample.
    mask = _mask(frame, layout, hexes, margin=1 / least + 2 * frame.step)
    kept = Image.new("RGB", frame.size)
    kept.paste(_samples(image, fit, frame), mask=mask)
    # What was dropped is black, so the colours are already weighted by how much of each pixel is kept.
    blended = Image.merge("RGBa", (*kept.reduce(_SAMPLES).split(), mask.reduce(_SAMPLES)))
    url = f"data:{WEBP};base64,{b64encode(_encoded(blended.convert('RGBA'))).decode()}"
    return Underlay(hexes, url, frame.corner, complex(*frame.size) * frame.step)


def preview(image: Image.Image) -> bytes:
    """All of it, scaled down to fit a page."""
    scale = _BOUNDS.scale_for(complex(*image.size), 1)
    size = ceil(image.width * scale), ceil(image.height * scale)
    return _encoded(image.resize(size, reducing_gap=1.5))


def _frame(centres: Collection[complex], scale: float) -> _Frame:
    """It goes by the hexes alone, so it says nothing of how large the image is."""
    xs, ys = [each.real for each in centres], [each.imag for each in centres]
    corner = complex(min(xs) - RADIUS, min(ys) - RADIUS)
    size = complex(max(xs) + RADIUS, max(ys) + RADIUS) - corner
    scale = _BOUNDS.scale_for(size, scale)
    width, height = ceil(size.real * scale), ceil(size.imag * scale)
    return _Frame(corner, 1 / scale / _SAMPLES, (width * _SAMPLES, height * _SAMPLES))


def _samples(image: Image.Image, fit: Fit, frame: _Frame) -> Image.Image:
    right, down, origin = fit.right * frame.step, fit.down * frame.step, fit.pixel(frame.corner)
    matrix = (right.real, down.real, origin.real, right.imag, down.imag, origin.imag)
    return image.transform(
        frame.size, Image.Transform.AFFINE, matrix, Image.Resampling.NEAREST, fillcolor="white"
    )


def _mask(frame: _Frame, layout: Layout, hexes: frozenset[Hex], margin: float) -> Image.Image:
    """The hexes, less a margin wherever they meet any other."""
    mask = Image.new("L", frame.size)
    pen, first = ImageDraw.Draw(mask), 0 if is_flat_topped(layout) else 30

    def fill(places: Iterable[Hex], beyond: float, shade: int) -> None:
        radius = (RADIUS + beyond / cos(radians(30))) / frame.step
        corners = [rect(radius, radians(first + 60 * corner)) for corner in range(6)]
        for at in places:
            centre = (centre_of(layout, at) - frame.corner) / frame.step
            pen.polygon([(centre.real + each.real, centre.imag + each.imag) for each in corners], shade)

    # They overlap a little, so that no seam shows between them.
    fill(hexes, frame.step, 255)
    fill({beside for at in hexes for beside in neighbours(layout, at)} - hexes, margin, 0)
    return mask


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=80, method=0)
    return file.getvalue()
