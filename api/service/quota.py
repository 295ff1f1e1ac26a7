"""How much a campaign may store."""

from typing import Annotated

from msgspec import Meta

from api.store.database import Database
from api.store.heads import Head, read_head, set_quota
from domain.errors import Absent, TooLarge
from domain.values import Value

_MIB = 2**20
MAX_COMMIT = 8 * _MIB
# What the row of a token or an invitation counts for, with its receipt.
CREDENTIAL_BYTES = 512


class Quota(Value):
    """A campaign's storage: its log, its maps and images, and the tokens that it has had."""

    quota_mib: Annotated[int, Meta(description="Its own, or else the service's default.")]
    used_bytes: int


def quota_of(head: Head, default_mib: int) -> Quota:
    return Quota(head.quota_mib or default_mib, head.size)


def require_storage(head: Head, default_mib: int, added_bytes: int = 0) -> None:
    mib = head.quota_mib or default_mib
    if head.size + added_bytes > mib * _MIB:
        raise TooLarge(
            f"With this the campaign would pass its quota of {mib:,} MiB; ask the host to raise it."
        )


def require_small_commits(largest: int) -> None:
    if largest > MAX_COMMIT:
        raise TooLarge(f"One command may record at most {MAX_COMMIT // _MIB} MiB; do it in smaller parts.")


async def stored_head(database: Database, campaign: str) -> Head:
    async with database.connection() as connection:
        head = await read_head(connection, campaign)
    if head is None:
        raise Absent("There is no such campaign.")
    return head


async def change_quota(database: Database, campaign: str, mib: int | None) -> None:
    async with database.transaction() as connection:
        await set_quota(connection, campaign, mib)
