"""Bringing a database's schema up to this release."""

from pathlib import Path

import psycopg
from psycopg.conninfo import make_conninfo

import migrations
from api.store.citus import distribute
from api.store.database import WRITABLE
from api.store.routines import install_routines

# Any number will do, so long as every release takes the same advisory lock.
_LOCK = f"SELECT pg_advisory_xact_lock({0x636169726E})"


class SchemaError(Exception):
    """The database cannot be used by this release."""


def migrate(url: str) -> None:
    """Safe when several instances start together. With nothing to change, a standby will do."""
    try:
        _migrate(url)
    except psycopg.errors.ReadOnlySqlTransaction:
        _migrate(make_conninfo(url, **WRITABLE))


def _migrate(url: str) -> None:
    with psycopg.connect(url, connect_timeout=10, prepare_threshold=None) as connection:
        if connection.info.parameter_status("server_encoding") != "UTF8":
            raise SchemaError("The database must be UTF-8; create it with ENCODING 'UTF8'.")
        # Or an instance that had waited for the lock would not see what its holder had done.
        connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        connection.execute(_LOCK)
        if _revision(connection) != migrations.HEAD:
            _upgrade(connection)
            connection.execute(_LOCK)
        install_routines(connection)
        distribute(connection)


def _revision(connection: psycopg.Connection) -> str | None:
    if connection.execute("SELECT to_regclass('alembic_version')").fetchone() == (None,):
        return None
    row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    return row[0] if row else None


def _upgrade(connection: psycopg.Connection) -> None:
    # These take longer to import than the rest of a start, and most starts have no need of them.
    from alembic import command, util
    from alembic.config import Config
    from sqlalchemy import StaticPool, create_engine
    from sqlalchemy.exc import DBAPIError

    # The first connect rolls back, which drops the lock, so it is taken again.
    engine = create_engine("postgresql+psycopg://", creator=lambda: connection, poolclass=StaticPool)
    with engine.begin() as transaction:
        transaction.exec_driver_sql(_LOCK)
        config = Config(attributes={"connection": transaction})
        config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
        try:
            command.upgrade(config, "head")
        except DBAPIError as error:
            raise error.orig or error from None
        except util.CommandError as error:
            raise SchemaError(f"A newer Cairnway made this database; upgrade to use it. {error}") from None
