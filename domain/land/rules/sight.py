"""How the company comes to know the map.

All of it passes through `Sketch`, which draws each fact where the company believes it to be and, while
it is lost, secretly notes where it belongs. So a lost company's public events are those of any company
that met the same things.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from domain.events import Event
from domain.journey.play import Play
from domain.land.events import ChartingCause, HexesCharted, MapMisdrawn, TerrainCostLearned
from domain.land.grid import Hex, disc
from domain.land.ground import Land
from domain.land.knowledge import KnownHex, Stroke, entered, rechecked, with_terrain
from domain.land.state import L, LandJourney

_HEXES_IN_AN_EVENT = 1_000


class Sketch:
    """What is about to be added to the company's map."""

    def __init__(self, journey: LandJourney) -> None:
        self._journey = journey
        self._drawn: dict[Hex, KnownHex] = {}
        self._correct: dict[Hex, KnownHex] = {}

    def draw(self, believed: Hex, true: Hex, stroke: Stroke, seeming: Stroke | None = None) -> None:
        """`seeming` is what a lost company draws, where that is not what it should."""
        journey = self._journey
        self._drawn[believed] = (seeming or stroke)(self._drawn.get(believed) or journey.knows(believed))
        if journey.astray:
            self._correct.setdefault(believed, journey.should_know(believed))
            self._correct[true] = stroke(self._correct.get(true) or journey.should_know(true))

    def stand(self, land: Land, believed: Hex, true: Hex) -> None:
        """Draws all that shows from within a hex, with its obvious points of interest."""
        if tile := land.tile(true):
            if self._journey.stay:  # Others may have been here since, and left it otherwise.
                self.draw(believed, true, partial(rechecked, tile))
            self.draw(believed, true, partial(entered, tile, land.has_water(true, tile)))

    def gaze(self, land: Land, believed: Hex, true: Hex) -> None:
        """Draws a hex from within, and the terrain as far as the company sees."""
        self.stand(land, believed, true)
        if reach := self._journey.sight:
            layout = self._journey.layout
            around = disc(layout, believed, reach)
            truly_around = around if true == believed else disc(layout, true, reach)
            for drawn, seen in zip(around[1:], truly_around[1:], strict=True):
                if tile := land.tile(seen):
                    self.draw(drawn, seen, partial(with_terrain, tile))

    def charted(self) -> tuple[KnownHex, ...]:
        """With whatever it had only from a shared chart, since it has now seen that for itself."""
        own = self._journey.known
        return tuple(known for at, known in self._drawn.items() if known != (own.get(at) or KnownHex(at)))

    def aftermath(self) -> Iterator[Event]:
        """What follows the public event that carries `charted`."""
        journey = self._journey
        yield from learn_costs(journey, self._drawn.values())
        if journey.astray:
            noted = journey.astray.corrections
            if corrections := tuple(known for at, known in self._correct.items() if known != noted.get(at)):
                yield MapMisdrawn(corrections)


def learn_costs(journey: LandJourney, hexes: Iterable[KnownHex]) -> Iterator[Event]:
    """Players are told a terrain's cost when it first reaches their map."""
    for terrain in dict.fromkeys(known.terrain for known in hexes):
        if terrain is not None and terrain not in journey.costs:
            yield TerrainCostLearned(terrain, None, journey.cost_of(terrain), "met")


def look_around(play: Play[L]) -> Iterator[Event]:
    sketch = view_of(play.state, play.state.land(play.context))
    yield from chart_hexes(sketch.charted(), "seen")
    yield from sketch.aftermath()


def view_of(journey: LandJourney, land: Land) -> Sketch:
    sketch = Sketch(journey)
    sketch.gaze(land, journey.position, journey.true_position)
    return sketch


def chart_hexes(hexes: tuple[KnownHex, ...], cause: ChartingCause) -> Iterator[Event]:
    return (HexesCharted(hexes[part], cause) for part in in_parts(len(hexes)))


def in_parts(count: int) -> Iterator[slice]:
    """Keeps each event small enough for a page of history or a stream."""
    return (slice(start, start + _HEXES_IN_AN_EVENT) for start in range(0, count, _HEXES_IN_AN_EVENT))
