"""The function and the view that follow the code, and so are installed afresh, not migrated."""

from hashlib import sha256

import psycopg
from psycopg import sql

APPEND_SIGNATURE = "append_commits(text, json, json, json)"

# An append wins if its campaign's head is still the one that its command was decided against, and its
# idempotency key is new. A head that another process holds is skipped, not waited for: that append loses
# and its neighbours go ahead. Each statement names the one campaign, so Citus can run the whole function
# on that campaign's worker. Plans are kept, and one made while a table was small must still use its index.
_APPEND = """
CREATE OR REPLACE FUNCTION append_commits(campaign text, heads json, new_commits json, new_snapshots json)
RETURNS boolean LANGUAGE plpgsql SET search_path FROM CURRENT SET enable_seqscan = off AS $$
DECLARE
    append record;
    added record;
BEGIN
    SELECT * INTO append FROM json_to_record(heads) AS fields (
        after_position bigint, after_stamp bigint, epoch bigint,
        position bigint, public_position bigint, stamp bigint, size bigint,
        key_hash text, request_hash text, version smallint, fingerprint text
    );
    PERFORM FROM campaigns
    WHERE campaign_id = campaign
        AND position = append.after_position AND stamp = append.after_stamp AND epoch = append.epoch
    FOR UPDATE SKIP LOCKED;
    IF FOUND AND append.key_hash IS NOT NULL THEN
        INSERT INTO receipts
        VALUES (campaign, append.key_hash, append.request_hash, append.after_position, append.position)
        ON CONFLICT DO NOTHING;
    END IF;
    IF NOT FOUND THEN
        RETURN false;
    END IF;

    UPDATE campaigns
    SET position = append.position, public_position = append.public_position,
        stamp = append.stamp, size = append.size
    WHERE campaign_id = campaign;
    FOR added IN SELECT * FROM json_to_recordset(new_commits) AS fields (
        position bigint, public_position bigint, stream text, leg integer, echo boolean,
        events json, details json
    ) LOOP
        INSERT INTO commits VALUES (
            campaign, added.position, added.public_position, added.stream, added.leg, added.echo,
            added.events, added.details, append.stamp, append.version
        );
    END LOOP;
    FOR added IN SELECT * FROM json_to_recordset(new_snapshots) AS fields (
        stream text, slot smallint, position bigint, public_position bigint, leg integer, projection json
    ) LOOP
        INSERT INTO snapshots VALUES (
            campaign, added.stream, added.slot, added.position, added.public_position, added.leg,
            append.fingerprint, added.projection
        )
        ON CONFLICT (campaign_id, stream_id, slot) DO UPDATE
        SET position = excluded.position, public_position = excluded.public_position, leg = excluded.leg,
            fingerprint = excluded.fingerprint, projection = excluded.projection;
    END LOOP;
    RETURN true;
END $$
"""

# Only the code knows which types of event are public. Any other is secret. A row that is not secret
# holds nothing that players may not see.
_EVENTS = """
CREATE OR REPLACE VIEW events AS
SELECT campaign_id,
       CASE WHEN leg > 0 THEN stream_id END AS journey_id,
       position - json_array_length(commits.events) + number AS position,
       event ->> 'type' AS type,
       (details ->> 'at')::timestamptz AS at,
       details -> 'author' ->> 'name' AS author,
       details -> 'author' ->> 'id' AS author_id,
       event ->> 'type' <> ALL ({public}::text[]) AS secret,
       (event::jsonb - 'type') #- CASE event ->> 'type' {secret_parts} ELSE '{{}}'::text[] END AS data,
       details -> 'world' ->> 0 AS world_id
FROM commits, json_array_elements(commits.events) WITH ORDINALITY AS each (event, number)
"""


def install_routines(connection: psycopg.Connection) -> None:
    """Unless they are there already, which the view's comment tells, so that a start takes no locks."""
    # This loads every game, which `cairnway --help` has no need of.
    from domain.catalogue import EVENT_TYPES

    public = {str(kind.__struct_config__.tag): [*kind.secret_part] for kind in EVENT_TYPES if kind.public}
    parts = (sql.SQL("WHEN {} THEN {}::text[]").format(tag, part) for tag, part in public.items() if part)
    view = sql.SQL(_EVENTS).format(public=sorted(public), secret_parts=sql.SQL(" ").join(parts))
    comment = f"A row for each event. {sha256((_APPEND + view.as_string()).encode()).hexdigest()[:16]}"
    if connection.execute("SELECT obj_description(to_regclass('events'), 'pg_class')").fetchone() != (
        comment,
    ):
        connection.execute(_APPEND)
        connection.execute(view)
        connection.execute(sql.SQL("COMMENT ON VIEW events IS {}").format(comment))
