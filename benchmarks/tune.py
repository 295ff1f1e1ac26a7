"""`python -m benchmarks.tune`: one load on Cairnway alone, for a profiler to watch."""

import os
import shlex
import subprocess

import click

from benchmarks.bench import Bench, cpu_seconds, progress, refusals
from benchmarks.load import Caller, load
from benchmarks.seeding import GAMES, readers, seat
from tests.support.services import throwaway_postgres


@click.command(context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--reads", is_flag=True, help="Read states instead of sending commands.")
@click.option("--seconds", default=10.0, type=click.FloatRange(0.1, 600))
@click.option("--connections", default=32, type=click.IntRange(1, 200))
@click.option("--campaigns", default=200, type=click.IntRange(1))
@click.option("--attach", help="A command to start with the load, such as 'py-spy record -d 10 -p {pid}'.")
def main(
    game: str, reads: bool, seconds: float, connections: int, campaigns: int, attach: str | None
) -> None:
    """Run one load, and print its rate and the processor time that each request cost."""
    with throwaway_postgres() as postgres, Bench(postgres, quick=False).serve() as service:
        pid = service.process.pid
        tables = [seat(service, GAMES[game]) for _ in range(max(campaigns, connections))]
        callers = [table.caller for table in tables]
        load(callers, connections, seconds=1)
        progress(f"The load starts now. The server's pid is {pid}.")
        profiler = attach and subprocess.Popen(shlex.split(attach.replace("{pid}", str(pid))))
        _measure(pid, readers(tables) if reads else callers, connections, seconds)
        if profiler:
            profiler.wait()


def _measure(pid: int, callers: list[Caller], connections: int, seconds: float) -> None:
    before = {"server": (pid, cpu_seconds(pid)), "generator": (os.getpid(), cpu_seconds(os.getpid()))}
    sample = load(callers, connections, seconds)
    click.echo(f"{sample.rate:,.0f} a second, p50 {sample.ms(50):.2f} ms, p99 {sample.ms(99):.2f} ms")
    for name, (process, used) in before.items():
        click.echo(
            f"The {name} used {(cpu_seconds(process) - used) / len(sample.times) * 1e6:.0f} µs for each"
        )
    click.echo(refusals([sample]))


if __name__ == "__main__":
    main()
