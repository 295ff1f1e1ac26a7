"""What every verb needs: the database, the admin token, and errors in plain words."""

import asyncio
import secrets
import signal
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

import click
import psycopg
from msgspec.structs import replace

from api.settings import Settings, SettingsError, read_settings
from api.store.database import Database, Unavailable
from api.store.local import LocalPostgresError, default_data_dir, local_postgres
from api.store.schema import SchemaError, migrate
from domain.clashes import Clash
from domain.errors import Rejected

R = TypeVar("R")


class Verbs(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        # Leaving by an exception, and not by the signal's default, lets the last one out stop PostgreSQL.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0 if ctx.invoked_subcommand == "serve" else 143))
        try:
            return super().invoke(ctx)
        except (SettingsError, LocalPostgresError, SchemaError, Clash, Rejected, OSError) as error:
            raise click.ClickException(str(error)) from None
        except (psycopg.Error, Unavailable) as error:
            raise click.ClickException(f"The database cannot be used: {error.__cause__ or error}") from None


@contextmanager
def database() -> Iterator[Settings]:
    """The settings, with the URL of a database that is running and migrated."""
    settings = read_settings()
    with database_url(settings) as url:
        migrate(url)
        yield replace(settings, database_url=url)


def with_database(job: Callable[[Database], Awaitable[R]], *, writes: bool = True) -> R:
    async def with_pool(pool: Database) -> R:
        async with pool:
            return await job(pool)

    # psycopg cannot use the loop that is the default on Windows.
    with database() as settings, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(
            with_pool(Database(settings.database_url, 1, prepare=settings.prepared_statements, writes=writes))
        )


def database_url(settings: Settings) -> AbstractContextManager[str]:
    """The one that is set, or else that of Cairnway's own PostgreSQL, which runs meanwhile."""
    _check_url("CAIRNWAY_DATABASE_URL", settings.database_url)
    _check_url("CAIRNWAY_LISTEN_URL", settings.listen_url)
    return nullcontext(settings.database_url) if settings.database_url else local_postgres(data_dir(settings))


def _check_url(variable: str, url: str) -> None:
    try:
        psycopg.conninfo.conninfo_to_dict(url)
    except psycopg.ProgrammingError:
        # libpq's own message quotes the URL, password and all.
        raise SettingsError(f"{variable} must be like postgresql://user:password@host/name.") from None


def data_dir(settings: Settings) -> Path:
    return settings.folder or default_data_dir()


def admin_token_file(settings: Settings) -> Path:
    return data_dir(settings) / "admin-token"


def ensure_admin_token(settings: Settings) -> str:
    """Generates one on first use. Of several processes that do so at once, all get the first's."""
    if settings.admin_token:
        return settings.admin_token
    file = admin_token_file(settings)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
            print(f"cw_admin_{secrets.token_hex(20)}", file=draft, flush=True)
            file.hardlink_to(draft.name)
    if token := file.read_text().strip():
        return token
    raise SettingsError(f"{file} is empty; delete it, and a new admin token is generated.")
