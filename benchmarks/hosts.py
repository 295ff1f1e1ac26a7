"""Hosts with a past: long journeys, and crowds of campaigns."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlsplit

import psycopg
from psycopg.sql import SQL, Identifier

from benchmarks import legs
from benchmarks.bench import Bench, progress
from benchmarks.seeding import ENDLESS, Playing, grow, seat
from tests.support.services import Service

_TABLES = ("campaigns", "commits", "receipts", "snapshots", "tokens")


@contextmanager
def long_journeys(bench: Bench, events: int) -> Iterator[tuple[Service, dict[str, Playing]]]:
    """A new server, with a journey of each game at so many events.

    They are played once in a run, and the database is copied for each use. The scripts cannot be copied,
    so only one use may play on.
    """
    original, tables = _played(bench, events)
    with bench.serve(_copy(bench, original)) as service:
        for party, caller in tables.values():
            party.gm.http, caller.port = service.http, service.port
        yield service, tables


@cache
def _played(bench: Bench, events: int) -> tuple[str, dict[str, Playing]]:
    progress(f"Playing each game to {events:,} events")
    with bench.serve() as service:
        tables = {game: seat(service, begin) for game, begin in ENDLESS.items()}
        grow(tables.values(), events)
        service.sql("VACUUM ANALYZE")
    return service.database_url, tables


def _copy(bench: Bench, database_url: str) -> str:
    name, original = f"copy_{secrets.token_hex(6)}", urlsplit(database_url)
    with psycopg.connect(bench.postgres, autocommit=True) as connection:
        statement = SQL("CREATE DATABASE {} TEMPLATE {}")
        connection.execute(statement.format(Identifier(name), Identifier(original.path[1:])))
    return original._replace(path=f"/{name}").geturl()


def crowd(service: Service, campaigns: int) -> None:
    """Fills the database up to so many campaigns, with copies of one that has played a leg."""
    progress(f"Storing {campaigns:,} campaigns")
    model = seat(service, legs.begin)
    grow([model], 30)
    with psycopg.connect(service.database_url, autocommit=True) as connection:
        connection.execute(
            """CREATE TEMPORARY TABLE copies AS SELECT left(md5(n::text), 20) AS copy
               FROM generate_series(1, %s - (SELECT count(*) FROM campaigns)) n""",
            [campaigns],
        )
        for table in _TABLES:
            connection.execute(_copying(connection, table), {"model": model.party.gm.id})
        # Or autovacuum would run during the measurement.
        connection.execute("VACUUM ANALYZE")


def _copying(connection: psycopg.Connection, table: str) -> psycopg.sql.Composed:
    query = """SELECT attname FROM pg_attribute
               WHERE attrelid = %s::regclass AND attnum > 0 AND attgenerated = '' ORDER BY attnum"""
    columns = [name for (name,) in connection.execute(query, [table])]
    renamed = {"campaign_id": SQL("copy"), "stream_id": SQL("replace(stream_id, %(model)s, copy)")}
    values = SQL(", ").join(renamed.get(column, Identifier(column)) for column in columns)
    statement = SQL("INSERT INTO {0} SELECT {1} FROM copies, {0} WHERE campaign_id = %(model)s")
    return statement.format(Identifier(table), values)
