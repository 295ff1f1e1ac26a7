"""A world's paint: every edit that was ever made to each hex, to be read as of any position in the log."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from operator import attrgetter

from domain.land.atlas import Atlas
from domain.land.edits import HexEdit
from domain.land.grid import Hex
from domain.values import Value

# For a commit's position, those at which it stopped standing, stood again, stopped again, and so on.
Flips = Mapping[int, tuple[int, ...]]


def stood(flips: Flips, commit: int, position: int) -> bool:
    """Whether a commit had been made, and stood, when the log was at a position."""
    return commit <= position and bisect_right(flips.get(commit, ()), position) % 2 == 0


class Layer(Value, array_like=True):
    """An edit lies over those made before the position `over`, even once an amendment has replayed it."""

    edit: HexEdit
    over: int
    stream: str = ""
    commit: int = 0


class HexLayers(Value, array_like=True):
    hex: Hex
    layers: tuple[Layer, ...]


def with_layers(atlas: Atlas[HexLayers], layers: Iterable[Layer]) -> Atlas[HexLayers]:
    grown: dict[Hex, HexLayers] = {}
    for layer in layers:
        at = layer.edit.hex
        under = grown.get(at) or atlas.get(at)
        grown[at] = HexLayers(at, (*under.layers, layer) if under else (layer,))
    return atlas.put(grown.values())


class SharedPaint(Value):
    """As of a position. A journey reads its `own` from its state, which an amendment may have changed."""

    layers: Atlas[HexLayers]
    flips: Flips
    position: int
    journey: str | None = None
    own: Atlas[HexLayers] = Atlas()

    def edits(self, at: Hex) -> list[HexEdit]:
        """Lowest first."""
        others, own = self.layers.get(at), self.own.get(at)
        if not (others or own):
            return []
        layers = [
            layer
            for layer in (others.layers if others else ())
            if layer.stream != self.journey and stood(self.flips, layer.commit, self.position)
        ]
        return [
            layer.edit for layer in sorted((*layers, *(own.layers if own else ())), key=attrgetter("over"))
        ]

    def hexes(self) -> list[Hex]:
        """At least all that have an edit."""
        return list(dict.fromkeys(each.hex for atlas in (self.layers, self.own) for each in atlas.entries()))
