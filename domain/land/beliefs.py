"""The GM's chart, set against the players' own."""

from msgspec.structs import replace

from domain.land.chart import Chart, ChartHex, Knowledge, Rumour
from domain.land.grid import Hex


class Beliefs:
    """What the players' map says of each hex. Without their map, a chart is taken at its word."""

    def __init__(self, players: Chart | None) -> None:
        self._theirs = {each.hex: each for each in players.hexes} if players else None

    def about(self, true: ChartHex) -> ChartHex:
        return true if self._theirs is None else self._theirs.get(true.hex) or ChartHex(true.hex)

    def marked(self, true: ChartHex) -> ChartHex:
        """The GM's chart credits a lost company with what it has really seen. This goes by what it drew."""
        if self._theirs is None:
            return true
        theirs = self.about(true)
        told = {point.name: point.knowledge for point in theirs.points}
        points = tuple(replace(each, knowledge=told.get(each.name, Knowledge.HIDDEN)) for each in true.points)
        return replace(true, hidden=bool(true.terrain) and not theirs.terrain, points=points)

    def mistakes(self, chart: Chart) -> list[Hex]:
        """Hexes beyond the land's edge count too, since a lost company may have drawn there."""
        theirs = self._theirs or {}
        truth = {each.hex: each for each in chart.hexes if each.hex in theirs}
        return [at for at, said in theirs.items() if _is_mistaken(truth.get(at) or ChartHex(at), said)]


def _is_mistaken(true: ChartHex, theirs: ChartHex) -> bool:
    """Whether their map, rumours included, says anything that is not so. Saying less is no mistake."""
    real = {(each.name, each.description) for each in true.points if each.name not in true.false_rumours}
    real |= {(name, "") for name, _ in real}
    return (
        _contradicts(theirs, true)
        or _contradicts(theirs.rumour or Rumour(), true)
        or (theirs.river and not true.river)
        or (theirs.ford and not true.ford)
        or (theirs.cliff and not true.cliff)
        or (theirs.blocked and not theirs.terrain and bool(true.terrain))
        or any((point.name, point.description) not in real for point in theirs.points)
    )


def _contradicts(said: ChartHex | Rumour, true: ChartHex) -> bool:
    facts = (said.terrain, true.terrain), (said.water, true.water), (said.wood, true.wood)
    return any(word not in (None, fact) for word, fact in facts) or not set(said.roads) <= set(true.roads)
