"""Learning that something has been appended."""

from collections.abc import AsyncIterator

import psycopg

from api.store.database import LIBPQ_OPTIONS, WRITABLE, Unavailable
from api.store.heads import CHANNEL


async def hints(url: str) -> AsyncIterator[list[str]]:
    """The campaigns that each notification names. Some may be missed, so they are only hints."""
    try:
        async with await psycopg.AsyncConnection.connect(
            psycopg.conninfo.make_conninfo(url, **LIBPQ_OPTIONS, **WRITABLE),
            autocommit=True,
            prepare_threshold=None,
        ) as connection:
            await connection.execute(f"LISTEN {CHANNEL}")
            async for notification in connection.notifies():
                yield notification.payload.split()
    except psycopg.Error as error:
        raise Unavailable from error
