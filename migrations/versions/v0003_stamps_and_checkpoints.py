"""Heads that identify their history, sizes, versions of events, and checkpoints."""

from alembic import op

revision = "0003"
down_revision = "0002"

SCHEMA = """
-- `stamp` is the random number of the append that wrote it, and `version` that of its events' form.
ALTER TABLE commits
    ADD stamp   bigint NOT NULL DEFAULT 0,
    ADD version smallint NOT NULL DEFAULT 1,
    ADD size    integer NOT NULL
        GENERATED ALWAYS AS (octet_length(events::text) + octet_length(details::text)) STORED;

-- `stamp` is the last commit's, and `size` the bytes that count towards the quota. A null quota is the
-- default. From here on `epoch` is a random number too.
ALTER TABLE campaigns
    ADD stamp     bigint NOT NULL DEFAULT 0,
    ADD size      bigint NOT NULL DEFAULT 0,
    ADD quota_mib integer;
UPDATE campaigns AS head SET size =
    (SELECT coalesce(sum(size), 0) FROM commits WHERE campaign_id = head.campaign_id)
    + (SELECT coalesce(sum(octet_length(content) + octet_length(summary::text)), 0)
       FROM maps WHERE campaign_id = head.campaign_id);

-- A repeated upload gets the same id, but another stamp. `number` counts a campaign's uploads. The order of
-- earlier ones was not kept, so they share 0. `archived` repeats the summary's, for listing.
ALTER TABLE maps
    ADD stamp    bigint NOT NULL DEFAULT 0,
    ADD number   integer NOT NULL DEFAULT 0,
    ADD archived boolean NOT NULL DEFAULT false;

-- Slot 0 holds a stream's projection, and the others a journey's checkpoints. `fingerprint` is that of the
-- code that folded it. Any row can be dropped: what it held is replayed from the log.
DROP TABLE snapshots;
CREATE TABLE snapshots (
    campaign_id     text COLLATE "C" NOT NULL,
    stream_id       text COLLATE "C" NOT NULL,
    slot            smallint NOT NULL,
    position        bigint NOT NULL,
    public_position bigint NOT NULL,
    leg             integer NOT NULL,
    fingerprint     text NOT NULL,
    projection      json NOT NULL,
    PRIMARY KEY (campaign_id, stream_id, slot)
);
-- The default compression takes longer than all the rest of a command. Nearly every build has this one.
DO $$ BEGIN
    ALTER TABLE snapshots ALTER projection SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
END $$;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
