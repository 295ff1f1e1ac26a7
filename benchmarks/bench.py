"""What every part starts from: one PostgreSQL server, and how thorough to be."""

import os
import platform
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import psutil
import psycopg

from benchmarks.load import Sample
from benchmarks.report import Table
from tests.support.services import CAIRNWAY, Service, new_database

T = TypeVar("T")

_PACKAGES = ("cairnway", "litestar", "msgspec", "psycopg", "uvicorn", "fastapi", "pydantic", "eventsourcing")


@dataclass(frozen=True)
class Bench:
    postgres: str
    quick: bool

    def pick(self, full: T, quick: T) -> T:
        return quick if self.quick else full

    def serve(self, database: str | None = None, command: Sequence[str] = CAIRNWAY) -> Service:
        """One worker, by default on a new database, in default settings but for the rate limit."""
        return Service(database or new_database(self.postgres), command=command, log_level="")

    def setting(self, name: str) -> str:
        with psycopg.connect(self.postgres) as connection:
            return str(connection.execute("SELECT current_setting(%s)", [name]).fetchall()[0][0])

    def require_durability(self) -> None:
        for name in ("fsync", "synchronous_commit"):
            if self.setting(name) != "on":
                raise RuntimeError(f"PostgreSQL's {name} is off, so no figure would mean anything.")

    def machine(self) -> Table:
        memory = psutil.virtual_memory().total / 2**30
        rows = [
            ("Hardware", f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB"),
            (
                "System",
                f"{platform.system()} {platform.release()}, load {psutil.getloadavg()[0]:.1f} at start",
            ),
            ("Python", platform.python_version()),
            ("PostgreSQL", f"{self.setting('server_version')}, with fsync and synchronous_commit on"),
            ("Packages", ", ".join(f"{name} {version(name)}" for name in _PACKAGES)),
        ]
        notes = ["The server, PostgreSQL and the load generator share the cores."]
        if self.quick:
            notes.append("**This is a quick run, with smaller sizes and shorter loads. Do not quote it.**")
        return Table("The machine", ("", ""), rows, notes)


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.machine())


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def cpu_seconds(pid: int) -> float:
    times = psutil.Process(pid).cpu_times()
    return float(times.user + times.system)


def refusals(samples: Iterable[Sample]) -> str:
    """A note for a table."""
    refused = sum((sample.refusals for sample in samples), Counter[str]())
    commonest = "".join(f" `{reason}` ({count:,})" for reason, count in refused.most_common(3))
    return f"Refused, and so not counted: {refused.total():,}.{commonest}"
