"""`python -m benchmarks`."""

import time
from importlib import import_module

import click

from benchmarks.bench import Bench, progress
from tests.support.services import throwaway_postgres

PARTS = (
    "baseline",
    "requests",
    "scale",
    "recent",
    "history",
    "maps",
    "tables",
    "viewing",
    "worlds",
    "travel",
    "crawl",
    "advice",
    "bots",
    "wide",
    "live",
    "webhooks",
    "tenants",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--quick", is_flag=True, help="Small sizes and short loads, to see that it all runs.")
def main(parts: tuple[str, ...], quick: bool) -> None:
    """Measure the parts named, or all of them, on a PostgreSQL of its own, and print Markdown tables.

    It needs the `bench` dependency group (`uv sync --group bench`), and `viewing` needs Chromium.
    """
    with throwaway_postgres() as postgres:
        bench = Bench(postgres, quick)
        bench.require_durability()
        click.echo(bench.machine())
        for part in dict.fromkeys(parts or PARTS):
            started = time.monotonic()
            for table in import_module(f"benchmarks.parts.{part}").run(bench):
                click.echo(table)
            progress(f"{part} took {time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
