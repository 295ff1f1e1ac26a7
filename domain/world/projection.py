"""A world, as the fold of its own commits and its journeys', in the order of the log."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.events import Event
from domain.journey.play import Views
from domain.journey.world_events import CharactersDeparted
from domain.land.events import BearingsGiven, ChartShared, HexesCharted, HexesEdited
from domain.land.knowledge import KnownHex
from domain.land.layers import Layer, with_layers
from domain.timeline.commits import Commit, Details
from domain.timeline.events import Rewind
from domain.values import Value
from domain.world.chart import brought_home, redrawn, told, with_findings
from domain.world.events import NotePinned
from domain.world.ledger import Fact, Ledger, state_after
from domain.world.mentions import Mention, charted_by, mentioned
from domain.world.parts import Part, Retraced, Shared, Sketched
from domain.world.reducer import FOLD


class WorldProjection(Value):
    """`position` and `stamp` are its last commit's. The players' ledger has only what they were served."""

    ledgers: Views[Ledger] = Views(Ledger(), Ledger())
    position: int = 0
    stamp: int = 0

    def after(self, commits: Iterable[Commit]) -> "WorldProjection":
        projection = self
        for commit in commits:
            details, ledgers = commit.details(), projection.ledgers
            gm = _entered(ledgers.gm, commit, details, gm=True)
            public = (
                _entered(ledgers.public, commit, details, gm=False) if commit.published else ledgers.public
            )
            projection = WorldProjection(Views(gm, public), commit.position, commit.stamp)
        return projection


class _Entry(Value):
    """One commit, as an audience has it."""

    world: str
    stream: str
    position: int
    order: int
    events: Sequence[Event]


def _entered(ledger: Ledger, commit: Commit, details: Details, *, gm: bool) -> Ledger:
    assert details.world, "every commit of a world says so"
    shown, order = commit.with_metadata(details, gm=gm), details.world.of(gm=gm)
    events = [event for event, _ in shown]
    entry = _Entry(details.world.world, commit.stream, commit.position_for(gm=gm), order, events)
    if isinstance(events[0], Rewind):
        return _rewound(ledger, entry, events[0])
    part = ledger.parts.get(entry.stream) or Part(order)
    found = mentioned(shown, part.here, details.author.name, gm=gm)
    mentions = [Mention(entry.position, order, at, line) for at, line in found]
    if mentions:
        part = replace(part, here=mentions[-1].at, mentions=part.mentions.then(*mentions))
    if any(isinstance(event, CharactersDeparted) for event in events):
        part = replace(part, departed=max(order, part.departed))
    ledger = _with_facts(_with_part(ledger, entry, replace(part, latest=max(order, part.latest))), entry)
    return _with_paint(ledger, entry) if gm else _with_chart(ledger, entry)


def _with_part(ledger: Ledger, entry: _Entry, part: Part) -> Ledger:
    return replace(ledger, parts={**ledger.parts, entry.stream: part})


def _dated(ledger: Ledger, entry: _Entry) -> Ledger:
    part = ledger.parts[entry.stream]
    is_noted = part.dated.latest[-1:] == (entry.position,)
    return (
        ledger
        if is_noted
        else _with_part(ledger, entry, replace(part, dated=part.dated.then(entry.position)))
    )


def _with_facts(ledger: Ledger, entry: _Entry) -> Ledger:
    events = tuple([event for event in entry.events if type(event) in FOLD])
    if not events:
        return ledger
    fact = Fact(entry.position, entry.order, events)
    is_latest, last = fact.order >= ledger.last_fact, max(fact.order, ledger.last_fact)
    ledger = replace(_dated(ledger, entry), facts=ledger.facts.then(fact), last_fact=last)
    return _restated(ledger, entry.position, fact if is_latest else None)


def _restated(ledger: Ledger, position: int, latest: Fact | None = None) -> Ledger:
    state = state_after([latest], ledger.state) if latest else state_after(ledger.facts_at(position))
    maps = ledger.maps if state.map == ledger.state.map else (*ledger.maps, (position, state.map))
    return replace(ledger, state=state, changed=position, maps=maps)


def _with_paint(ledger: Ledger, entry: _Entry) -> Ledger:
    for event in entry.events:
        if ledger.layout is None and (isinstance(event, HexesEdited | NotePinned) or charted_by(event)):
            ledger = replace(ledger, layout=ledger.state.layout)
        if isinstance(event, HexesEdited):
            layers = (Layer(edit, event.over, entry.stream, entry.position) for edit in event.edits)
            ledger = replace(_dated(ledger, entry), layers=with_layers(ledger.layers, layers))
    return ledger


def _with_chart(ledger: Ledger, entry: _Entry) -> Ledger:
    part = before = ledger.parts[entry.stream]
    position, order = entry.position, entry.order
    if sketches := _sketches(entry):
        part = replace(part, sketches=part.sketches.then(*sketches))
    for event in entry.events:
        if isinstance(event, BearingsGiven):
            part = replace(part, retracings=(*part.retracings, Retraced(position, event)))
        elif isinstance(event, ChartShared):
            part = replace(part, sharings=(*part.sharings, Shared(position, order, event)))
    if part is before:
        return ledger
    ledger = _with_part(ledger, entry, part)
    if entry.stream == entry.world:
        findings = told(sketches[0])
    elif part.sharings is before.sharings or not (brought := brought_home(part)):
        return ledger
    elif brought.order < ledger.charted or before.standing(before.sharings):
        return _redrawn(ledger, entry, part.sketches)
    else:
        findings = brought
    return replace(ledger, chart=with_findings(ledger.chart, findings, position), charted=findings.order)


def _sketches(entry: _Entry) -> list[Sketched]:
    """A command's steps go together, and what it was told goes apart."""
    seen, told_of = list[KnownHex](), list[Sketched]()
    for event in entry.events:
        if isinstance(event, HexesCharted) and event.cause in ("revealed", "rumoured"):
            told_of.append(Sketched(entry.position, entry.order, event.charted, event.shown))
        else:
            seen += charted_by(event)
    return [*told_of, Sketched(entry.position, entry.order, tuple(seen))] if seen else told_of


def _redrawn(ledger: Ledger, entry: _Entry, sketches: Iterable[Sketched]) -> Ledger:
    hexes = (known.hex for sketch in sketches for known in sketch.hexes)
    chart = redrawn(ledger.chart, entry.world, ledger.parts, hexes, entry.position)
    return replace(ledger, chart=chart, charted=max(ledger.charted, entry.order))


def _rewound(ledger: Ledger, entry: _Entry, rewind: Rewind) -> Ledger:
    """Whatever stops standing is withdrawn from this position on, and nothing before it changes."""
    part = ledger.parts[entry.stream]
    active = part.active.after(rewind.back_to, rewind.restored, entry.position)

    def flips(commit: int) -> bool:
        return part.active.holds(commit) != active.holds(commit)

    flipped = {
        commit: (*ledger.flips.get(commit, ()), entry.position) for commit in part.dated if flips(commit)
    }
    ledger = _with_part(ledger, entry, replace(part, active=active, here=None))
    if flipped:
        ledger = replace(ledger, flips={**ledger.flips, **flipped})
    if flipped and any(fact.commit in flipped for fact in ledger.facts):
        ledger = _restated(ledger, entry.position)
    if entry.stream == entry.world:
        sketches = [sketch for sketch in part.sketches if flips(sketch.commit)]
    else:
        sketches = list(part.sketches) if any(flips(each.commit) for each in part.sharings) else []
    return _redrawn(ledger, entry, sketches) if sketches else ledger
