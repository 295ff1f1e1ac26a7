"""Webhooks, and acting for others."""

from alembic import op

revision = "0005"
down_revision = "0004"

SCHEMA = """
ALTER TABLE tokens ADD chat_id text COLLATE "C";
ALTER TABLE tickets ADD acting_as text;

-- In the head, so that a command learns at no cost whether there is anything to deliver.
ALTER TABLE campaigns ADD has_webhooks boolean NOT NULL DEFAULT false;
CREATE INDEX campaigns_with_webhooks ON campaigns (campaign_id) WHERE has_webhooks;

-- `position` is its cursor among the public events, and `parts_sent` counts what has gone of
-- the next command's messages. `token_id` is the GM who answers for it. Nothing is sent before `due_at`,
-- nor by anyone but the holder of `lease_id` before `leased_until`.
CREATE TABLE webhooks (
    campaign_id   text COLLATE "C" NOT NULL,
    webhook_id    text COLLATE "C" NOT NULL,
    name          text NOT NULL,
    format        text NOT NULL,
    url           text NOT NULL,
    secret        text NOT NULL,
    token_id      text COLLATE "C" NOT NULL,
    created_by    text NOT NULL,
    created_at    timestamptz NOT NULL DEFAULT now(),
    position      bigint NOT NULL,
    parts_sent    integer NOT NULL DEFAULT 0,
    untold_since  timestamptz,
    failures      integer NOT NULL DEFAULT 0,
    failing_since timestamptz,
    stopped       text,
    last_result   json,
    due_at        timestamptz NOT NULL DEFAULT now(),
    lease_id      text,
    leased_until  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (campaign_id, webhook_id)
) WITH (fillfactor = 50);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(SCHEMA)
