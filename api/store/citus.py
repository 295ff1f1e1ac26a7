"""Spreading campaigns over a Citus cluster's workers. All of one campaign's rows lie on one worker."""

import psycopg

from api.store.database import HAS_CITUS
from api.store.routines import APPEND_SIGNATURE

# The others are placed with the first.
DISTRIBUTED = (
    *("campaigns", "commits", "receipts", "snapshots", "amendment_dice", "maps", "images"),
    *("tokens", "tickets", "leases", "webhooks"),
)


def distribute(connection: psycopg.Connection) -> None:
    """Whatever is not yet distributed, with its rows. Without the extension it does nothing."""
    if connection.execute(HAS_CITUS).fetchone() != (True,):
        return
    # A transaction that has created a function or a view must reach each worker by one connection.
    connection.execute("SET LOCAL citus.multi_shard_modify_mode = sequential")
    for table in DISTRIBUTED:
        if not connection.execute(
            "SELECT FROM pg_dist_partition WHERE logicalrelid = %s::regclass AND partmethod = 'h'", [table]
        ).rowcount:
            beside = "none" if table == DISTRIBUTED[0] else DISTRIBUTED[0]
            connection.execute(
                "SELECT create_distributed_table(%s, 'campaign_id', 'hash', %s)", [table, beside]
            )
            connection.execute("SELECT truncate_local_data_after_distributing_table(%s)", [table])
    if not connection.execute(
        """SELECT FROM pg_dist_object
           WHERE classid = 'pg_proc'::regclass AND objid = %s::regprocedure AND colocationid IS NOT NULL""",
        [APPEND_SIGNATURE],
    ).rowcount:
        connection.execute(
            "SELECT create_distributed_function(%s, '$1', %s)", [APPEND_SIGNATURE, DISTRIBUTED[0]]
        )
