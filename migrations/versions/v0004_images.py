"""Uploaded images."""

from alembic import op

revision = "0004"
down_revision = "0003"

SCHEMA = """
-- `content` is the file as it was uploaded. It is compressed already, and an export reads it in parts.
CREATE TABLE images (
    campaign_id text COLLATE "C" NOT NULL,
    image_id    text COLLATE "C" NOT NULL,
    stamp       bigint NOT NULL,
    number      integer NOT NULL,
    summary     json NOT NULL,
    content     bytea NOT NULL,
    PRIMARY KEY (campaign_id, image_id)
);
ALTER TABLE images ALTER content SET STORAGE EXTERNAL;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
