"""An image under the grid: where it lies, and the part of it that a picture shows."""

from collections.abc import Callable, Sequence
from math import atan2, degrees
from typing import Annotated, cast

from msgspec import Meta

from domain.errors import Invalid
from domain.journey.play import Context
from domain.land.chart import Chart
from domain.land.grid import Hex, Layout, pixel_centre
from domain.land.svg import RADIUS
from domain.values import EVEN_IN_STORAGE, Id, Value

MAX_SIDE = 16_000
# Among a context's assets: the `Illustrator`, if a picture is to have art.
ILLUSTRATOR = "illustrator"

_SMALLEST_HEX = 8  # Pixels, from corner to corner.
_MOST_TURN = 30  # Degrees.
_MOST_SQUASH = 2

Pixels = Annotated[float, Meta(ge=0, le=MAX_SIDE, extra=EVEN_IN_STORAGE)]


class Anchor(Value):
    """A hex, and where its centre is in an image that has been turned upright."""

    hex: Hex
    x: Annotated[Pixels, Meta(description="Pixels from the left edge.")]
    y: Annotated[Pixels, Meta(description="Pixels from the top edge.")]


Anchors = Annotated[tuple[Anchor, ...], Meta(min_length=2, max_length=3, extra=EVEN_IN_STORAGE)]


class Art(Value):
    """One of the campaign's images, as it lies under a world's grid."""

    image: Id
    anchors: Anchors


class ImageSize(Value):
    """In pixels, once the image is upright."""

    width: int
    height: int

    def holds(self, point: complex) -> bool:
        return 0 <= point.real <= self.width and 0 <= point.imag <= self.height


def image_asset(image: str) -> str:
    """An image's key among assets, which no map can have."""
    return f"image {image}"


def centre_of(layout: Layout, at: Hex) -> complex:
    """In a picture. A point is `x + yj`, so that one product both scales and turns it."""
    return complex(*pixel_centre(layout, at, RADIUS))


class Fit(Value):
    """From a picture to an image: where its origin falls, and what a step right and a step down come to."""

    origin: complex
    right: complex
    down: complex

    def pixel(self, point: complex) -> complex:
        return self.origin + self.right * point.real + self.down * point.imag

    def scales(self) -> tuple[float, float]:
        """The least and the most pixels that a step in any direction comes to. Negative if mirrored."""
        even, uneven = abs(self.right - self.down * 1j) / 2, abs(self.right + self.down * 1j) / 2
        return even - uneven, even + uneven

    def turn(self) -> float:
        even = self.right - self.down * 1j
        return abs(degrees(atan2(even.imag, even.real)))


def fit_of(layout: Layout, anchors: Sequence[Anchor]) -> Fit:
    """Two anchors move, scale and turn an image. A third also stretches it."""
    if len({anchor.hex for anchor in anchors}) < len(anchors):
        raise _wrong("Each anchor needs a hex of its own; pick them far apart.")
    start, *points = (centre_of(layout, anchor.hex) for anchor in anchors)
    first, *pixels = (complex(anchor.x, anchor.y) for anchor in anchors)
    steps = [(point - start, pixel - first) for point, pixel in zip(points, pixels, strict=True)]
    if len(steps) == 1:
        steps.append((steps[0][0] * 1j, steps[0][1] * 1j))
    (one, one_drawn), (other, other_drawn) = steps
    area = one.real * other.imag - one.imag * other.real
    if abs(area) < RADIUS**2:
        raise _wrong("The three hexes lie on one line; pick the third well off it.")
    right = (one_drawn * other.imag - other_drawn * one.imag) / area
    down = (other_drawn * one.real - one_drawn * other.real) / area
    return _checked(Fit(first - right * start.real - down * start.imag, right, down))


def _checked(fit: Fit) -> Fit:
    """Art that is far out of place would show players the wrong land, and it is nearly always a slip."""
    least, most = fit.scales()
    if most > least * _MOST_SQUASH:
        raise _wrong("Those anchors would mirror the image, or squash it by over half; check their hexes.")
    if least * 2 * RADIUS < _SMALLEST_HEX:
        raise _wrong(f"Those anchors make a hex under {_SMALLEST_HEX} pixels across; check their hexes.")
    if fit.turn() > _MOST_TURN:
        raise _wrong(
            f"Those anchors would turn the image by {fit.turn():.0f} degrees, and the most is {_MOST_TURN}; "
            "check their hexes, or upload it the right way up."
        )
    return fit


def _wrong(detail: str) -> Invalid:
    return Invalid(detail, "/anchors")


class Underlay(Value):
    """The art of some hexes, cut out: a `data:` URL, and where it goes in a picture."""

    hexes: frozenset[Hex]
    url: str
    corner: complex
    size: complex

    def element(self) -> str:
        corner, size = self.corner, self.size
        return (
            f'<image data-mark="art" x="{corner.real:.1f}" y="{corner.imag:.1f}" width="{size.real:.1f}"'
            f' height="{size.imag:.1f}" preserveAspectRatio="none" pointer-events="none"'
            f' href="{self.url}"/>\n'
        )


Illustrator = Callable[[Chart], Underlay | None]


def illustrator_in(context: Context) -> Illustrator | None:
    return cast("Illustrator | None", context.assets.get(ILLUSTRATOR))
