"""The second format."""

from alembic import op

revision = "0002"
down_revision = "0001"

SCHEMA = """
-- Dice that the service rolled for an amendment. Every later try of it gets the same.
CREATE TABLE amendment_dice (
    campaign_id text COLLATE "C" NOT NULL,
    stream_id   text COLLATE "C" NOT NULL,
    roll_key    text COLLATE "C" NOT NULL,
    faces       integer[] NOT NULL,
    PRIMARY KEY (campaign_id, stream_id, roll_key)
);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
