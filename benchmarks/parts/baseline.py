"""Cairnway beside FastAPI and `eventsourcing`, in turn, on one database server."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks import peer, replay
from benchmarks.bench import Bench, progress, refusals
from benchmarks.load import Caller, Sample, load
from benchmarks.report import Row, Table, at_least, at_most
from benchmarks.seeding import ENDLESS, GAMES, grow, readers, seat, stored_events
from tests.support.services import Service, new_database

_CONNECTIONS = 32
_REPLAYED_EVENTS = 5_000
_BASELINE = "baseline"
# Many and short, since a shared host changes speed from one second to the next.
_ROUNDS = 15

# By side: the baseline, or one of the games.
Runs = dict[str, list[Sample]]


def run(bench: Bench) -> Iterator[Table]:
    campaigns = bench.pick(peer.STREAMS, 40)
    with bench.serve() as service, peer.serve_peer(new_database(bench.postgres)) as baseline:
        progress(f"Seating {campaigns} campaigns for each game")
        tables = {game: [seat(service, begin) for _ in range(campaigns)] for game, begin in GAMES.items()}
        callers = {game: [table.caller for table in tables[game]] for game in GAMES}
        callers = {_BASELINE: baseline.commands(campaigns), **callers}
        events = {side: _warm_up(service, each, bench.pick(2, 0.5)) for side, each in callers.items()}
        events[_BASELINE] = peer.EVENTS_A_COMMAND

        busy = _interleave(bench, "commands", callers, _CONNECTIONS, 1.5)
        alone = _interleave(bench, "commands", callers, 1, 0.5)
        reading = {_BASELINE: baseline.reads(campaigns), **{game: readers(tables[game]) for game in GAMES}}
        reads = _interleave(bench, "reads", reading, _CONNECTIONS, 0.5)
        replays = _replays(bench, service, baseline)

    rates, p99s, p50s = _medians(busy, _rate), _medians(busy, _ms(99)), _medians(alone, _ms(50))
    yield Table(
        "Beside the baseline",
        ("", "Cairnway", "Baseline", "Ratio", "Target", ""),
        [
            *_compare("Commands a second", rates, at_least, 5),
            *_compare("p99 of a command under that load, ms", p99s, at_most, 0.25),
            *_compare("p50 of a command on one connection, ms", p50s, at_most, 0.7),
            *_compare("State reads a second", _medians(reads, _rate), at_least, 3),
            *_compare("Cold replay, events a second", replays, at_least, 3),
        ],
        [
            f"One worker each, {campaigns} campaigns, {_CONNECTIONS} connections, and the same generator. "
            f"Each figure is the median of {len(busy[_BASELINE])}, taken in turn. "
            f"A replay reads, decodes and folds {_REPLAYED_EVENTS:,} events from the database.",
            refusals(sample for runs in (busy, alone, reads) for side in runs.values() for sample in side),
        ],
    )
    yield _workloads(events, busy, reads)


def _warm_up(service: Service, callers: list[Caller], seconds: float) -> float:
    """Gives the events that Cairnway stored for each command."""
    before = stored_events(service)
    commands = len(load(callers, _CONNECTIONS, seconds).times)
    return (stored_events(service) - before) / commands


def _interleave(
    bench: Bench, what: str, sides: dict[str, list[Caller]], connections: int, seconds: float
) -> Runs:
    runs: Runs = defaultdict(list)
    for _ in range(bench.pick(_ROUNDS, 1)):
        for side, callers in sides.items():
            runs[side].append(sample := load(callers, connections, seconds))
            progress(f"{side}: {sample.rate:,.0f} {what} a second on {connections}")
    return runs


def _replays(bench: Bench, service: Service, baseline: peer.Peer) -> dict[str, float]:
    tables = {game: seat(service, begin) for game, begin in ENDLESS.items()}
    grow(tables.values(), _REPLAYED_EVENTS)
    rates = defaultdict(list)
    for _ in range(bench.pick(_ROUNDS, 1)):
        rates[_BASELINE].append(baseline.replay())
        for game, table in tables.items():
            rates[game].append(replay.events_a_second(service.database_url, game, table.party))
    return {side: median(each) for side, each in rates.items()}


def _rate(sample: Sample) -> float:
    return sample.rate


def _ms(rank: float) -> Callable[[Sample], float]:
    return lambda sample: sample.ms(rank)


def _medians(runs: Runs, measure: Callable[[Sample], float]) -> dict[str, float]:
    return {side: median(map(measure, samples)) for side, samples in runs.items()}


def _compare(
    title: str, figures: dict[str, float], judge: Callable[[float, float], Row], target: float
) -> list[Row]:
    theirs = figures[_BASELINE]
    return [(f"{title}: {g}", figures[g], theirs, *judge(figures[g] / theirs, target)) for g in GAMES]


def _workloads(events: dict[str, float], busy: Runs, reads: Runs) -> Table:
    rows = [
        (side, events[side], busy[side][-1].reply_size, reads[side][-1].reply_size)
        for side in (*GAMES, _BASELINE)
    ]
    note = "The baseline has no rules, stored tokens, idempotency keys or live feed."
    header = ("", "Events a command", "A command's reply, bytes", "A state, bytes")
    return Table("What each side was asked", header, rows, [note])
