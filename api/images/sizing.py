"""How large an image that the service makes may be."""

from math import sqrt

from domain.values import Value


class Bounds(Value, kw_only=True):
    """The most pixels in all, and along one side."""

    pixels: int
    side: int

    def scale_for(self, size: complex, wanted: float) -> float:
        return min(wanted, sqrt(self.pixels / size.real / size.imag), self.side / max(size.real, size.imag))
