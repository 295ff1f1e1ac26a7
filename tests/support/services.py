"""Real servers for the tests: PostgreSQL through the service's own launcher, and `cairnway serve`."""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

from api.client import Client
from api.store.local import local_postgres

ADMIN_TOKEN = "an-admin-token-for-tests"
CAIRNWAY = [sys.executable, "-m", "api"]
GIVEN_DATABASE = os.environ.get("CAIRNWAY_TEST_DATABASE_URL")

_schemas = []


@contextmanager
def data_folder():
    """Not under pytest's own folder, which root keeps PostgreSQL's user out of."""
    folder = Path(tempfile.mkdtemp(prefix="cairnway-"))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def throwaway_postgres():
    with data_folder() as folder, local_postgres(folder) as url:
        yield url


@contextmanager
def postgres_for_tests():
    """The one in `CAIRNWAY_TEST_DATABASE_URL`, such as a Citus cluster, or else a throwaway."""
    if not GIVEN_DATABASE:
        with throwaway_postgres() as url:
            yield url
        return
    try:
        yield GIVEN_DATABASE
    finally:
        for name in _schemas:
            sql(GIVEN_DATABASE, f"DROP SCHEMA {name} CASCADE")


def new_database(postgres_url):
    """In a given database it is a schema, since Citus would need a database made on each of its nodes."""
    name, url = f"test_{secrets.token_hex(6)}", urlsplit(postgres_url)
    if postgres_url != GIVEN_DATABASE:
        sql(postgres_url, f"CREATE DATABASE {name}")
        return url._replace(path=f"/{name}").geturl()
    sql(postgres_url, f"CREATE SCHEMA {name}")
    _schemas.append(name)
    return url._replace(query=f"{url.query}&options=-csearch_path%3D{name}".lstrip("&")).geturl()


def sql(database_url, query, *parameters):
    with psycopg.connect(database_url, autocommit=True) as connection:
        cursor = connection.execute(query, parameters or None)
        return cursor.fetchall() if cursor.description else None


def environment(database_url, **settings):
    """Settings by their names, such as `rate_limit=5`. Nothing is inherited from the developer's own."""
    usual = {"database_url": database_url, "admin_token": ADMIN_TOKEN, "rate_limit": 0, "log_level": "debug"}
    settings = usual | {"webhook_networks": "127.0.0.1"} | settings
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("CAIRNWAY_")}
    return inherited | {f"CAIRNWAY_{name.upper()}": str(value) for name, value in settings.items()}


def cairnway(database_url, *arguments, command=CAIRNWAY, **settings):
    """Runs a verb to its end."""
    variables = environment(database_url, **settings)
    return subprocess.run([*command, *arguments], env=variables, capture_output=True, text=True, timeout=120)


class Service:
    """`cairnway serve`, ready once entered. Give `--port` to start again where another was."""

    def __init__(self, database_url, *arguments, command=CAIRNWAY, **settings):
        self.database_url = database_url
        self._log = tempfile.NamedTemporaryFile("a+")  # noqa: SIM115 (closed on exit)
        self.process = subprocess.Popen(
            [*command, "serve", "--port", "0", *map(str, arguments)],
            env=environment(database_url, **settings),
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )

    def __enter__(self):
        try:
            banner = self.process.stdout.readline()
            assert banner.startswith("Cairnway is at "), self.log()
            self.url = banner.split()[-1]
            self.port = urlsplit(self.url).port
            self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
            self.admin = Client(self.http, ADMIN_TOKEN)
            assert self.http.get("/health/ready").is_success, self.log()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()
        self._log.close()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def log(self):
        return Path(self._log.name).read_text()

    def sql(self, query, *parameters):
        return sql(self.database_url, query, *parameters)
